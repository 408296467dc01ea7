"""The fake's Feishu, DingTalk and WeCom. `python -m tests.delivery.vendors` holds them to SDKs."""

import base64
import hashlib
import hmac
import json
import time
from urllib.parse import parse_qsl

TOKEN = "12345:not-a-real-token"
HOOK_TOKEN = "not-a-real-hook-token"
SIGNING = "SECnot-a-real-signing-secret"
APP_ID = "cli_42"
LOG_IN = "open-apis/auth/v3/tenant_access_token/internal"
_CARDS = "/open-apis/cardkit/v1/cards"
_ACCESS = "t-not-a-real-access-token"


class Refused(Exception):
    pass


def need(condition, status, body):
    if not condition:
        raise Refused(status, body)


def _signed(key, message):
    digest = hmac.new(key.encode(), message.encode(), hashlib.sha256).digest()
    return base64.b64encode(digest).decode()


def _size(body):
    return len(json.dumps(body, ensure_ascii=False).encode())


def log_in(body):
    if body != {"app_id": APP_ID, "app_secret": TOKEN}:
        return {"code": 10014, "msg": f"app secret invalid: {body}"}
    return {"code": 0, "msg": "ok", "tenant_access_token": _ACCESS, "expire": 7200}


def feishu(fake, verb, path, headers, body):
    def check(condition, code, said, status=400):
        need(condition, status, {"code": code, "msg": said})

    if "/bot/v2/hook/" in path:
        check(path == f"/open-apis/bot/v2/hook/{HOOK_TOKEN}", 19001, f"invalid {path}", 200)
        at = body.get("timestamp", "0")
        is_signed = body.get("sign") == _signed(f"{at}\n{SIGNING}", "")
        check(is_signed and abs(time.time() - int(at)) < 3600, 19021, "sign match fail", 200)
        check(body["msg_type"] == "interactive" and _size(body) <= 20_000, 9499, "Bad Request")
        (element,) = body["card"]["body"]["elements"]
        check(element["content"].count("\n| --- |") <= 3, 11246, "table number over limit", 200)
        fake.add(element["content"])
        return {"code": 0, "msg": "success", "data": {}}
    check(headers["Authorization"] == f"Bearer {_ACCESS}", 99991663, "Invalid access token")
    if path.startswith(_CARDS):
        return _card(fake, verb, path.removeprefix(_CARDS), body, check)
    number = path.removeprefix("/open-apis/im/v1/messages/om_")
    check(verb == "POST" or number in fake.messages, 230011, "The message is recalled.")
    if verb == "DELETE":
        del fake.messages[number]
        fake.streaming.discard(number)
        return {"code": 0, "msg": "success", "data": {}}
    check(len(body.get("uuid", "")) <= 50, 99992402, "field validation failed")
    if verb == "POST" and body["msg_type"] == "interactive":
        card = fake.cards[json.loads(body["content"])["data"]["card_id"]]
        check(not card["message"] or body.get("uuid") in fake.keys, 200780, "card is sent twice")
        if not card["message"]:
            card["message"] = fake.add(card["content"], body.get("uuid"))
            fake.streaming.add(card["message"])
        return {"code": 0, "msg": "success", "data": {"message_id": f"om_{card['message']}"}}
    check(body["msg_type"] == "post" and isinstance(body["content"], str), 230001, "invalid")
    check(_size(body) <= 30_000, 230025, "The length of the message content reaches its limit.")
    ((element,),) = json.loads(body["content"])["zh_cn"]["content"]
    check(element["tag"] == "md" and "<at " not in element["text"], 230001, "would mention")
    if verb == "POST":
        check(path == "/open-apis/im/v1/messages?receive_id_type=chat_id", 99992402, "invalid")
        check(body["receive_id"] == "oc_42", 230002, "The bot can not be outside the group.")
        number = fake.add(element["text"], body.get("uuid"))
    else:
        check(verb == "PUT", 230001, "This message is not a card.")
        check(fake.edits[number] < 20, 230072, "The message has reached the number of edits.")
        fake.edits[number] += 1
        fake.messages[number] = element["text"]
    return {"code": 0, "msg": "success", "data": {"message_id": f"om_{number}"}}


def _card(fake, verb, path, body, check):
    check(_size(body) <= 30_000, 200860, "Card content exceeds limit")
    if (verb, path, body.get("type")) == ("POST", "", "card_json"):
        data, number = json.loads(body["data"]), f"7{len(fake.requests)}"
        check(data["schema"] == "2.0" and data["config"]["streaming_mode"], 300303, "no streaming")
        (element,) = data["body"]["elements"]
        fake.cards[number] = element | {"message": None, "sequence": 0}
        return {"code": 0, "msg": "success", "data": {"card_id": number}}
    _, number, action = path.split("/", 2)
    card = fake.cards[number]
    check(body["sequence"] > card["sequence"], 300317, "sequence number compare failed")
    card["sequence"] = body["sequence"]
    if (verb, action) == ("PATCH", "settings"):
        check(json.loads(body["settings"]) == {"config": {"streaming_mode": False}}, 10002, "bad")
        fake.streaming.discard(card["message"])
    else:
        check((verb, action) == ("PUT", f"elements/{card['element_id']}/content"), 300313, "bad")
        check(card["message"] in fake.streaming, 300309, "streaming mode is closed")
        fake.messages[card["message"]] = body["content"]
    return {"code": 0, "msg": "success", "data": {}}


def _robot(condition, code, said):
    need(condition, 200, {"errcode": code, "errmsg": said})


def dingtalk(fake, verb, path, headers, body):
    route, _, query = path.partition("?")
    query = dict(parse_qsl(query))
    token, at = query.get("access_token"), query.get("timestamp", "0")
    _robot((route, token) == ("/robot/send", HOOK_TOKEN), 300005, f"token {token} is not exist")
    _robot(abs(time.time() - int(at) / 1000) < 3600, 310000, "invalid timestamp")
    _robot(query.get("sign") == _signed(SIGNING, f"{at}\n{SIGNING}"), 310000, "sign not match")
    _robot(headers["Content-Type"].startswith("application/json"), 43004, "invalid Content-Type")
    _robot(body["msgtype"] == "markdown" and body["markdown"]["title"], 400402, "title is missing")
    _robot(len(body["markdown"]["text"].encode()) <= 20_000, 460101, "message too long")
    now_s = fake.clock()
    fake.robot_times = [each for each in fake.robot_times if each > now_s - 60] + [now_s]
    if len(fake.robot_times) > 20:
        fake.barred_until_s = now_s + 600
    _robot(now_s >= fake.barred_until_s, 410100, "send too fast")
    fake.add(body["markdown"]["text"])
    return {"errcode": 0, "errmsg": "ok"}


def wecom(fake, verb, path, headers, body):
    _robot(path == f"/cgi-bin/webhook/send?key={HOOK_TOKEN}", 93000, f"invalid webhook url {path}")
    _robot(body["msgtype"] in ("markdown", "markdown_v2"), 40008, "invalid message type")
    content = body[body["msgtype"]]["content"]
    _robot(content.strip(), 44004, "empty content")
    _robot(len(content.encode()) <= 4096, 40058, "content exceed max length 4096")
    fake.add(content)
    return {"errcode": 0, "errmsg": "ok"}
