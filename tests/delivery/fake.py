"""A strict stand-in for every service on a loopback port.

It refuses what the real ones are documented to refuse. `faults` maps the number of a request,
counted from 0, to what goes wrong with it.
"""

import json
import re
import threading
import time
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from playground.delivery.target import Target
from playground.watch.refusals import Refusal
from playground.watch.stand_ins.telegram.content import content_of
from tests.delivery import fake_cn
from tests.delivery.fake_cn import APP_ID, HOOK_TOKEN, SIGNING, TOKEN, Refused, need

ADDRESSES = {
    "telegram": {"to": "42"},
    "telegram-draft": {"to": "42"},
    "telegram-rich": {"to": "42"},
    "discord-bot": {"to": "42"},
    "discord-webhook": {},
    "slack": {"to": "U42"},
    "whatsapp": {"to": "+1 555 010-0123", "sender": "42"},
    "feishu": {"to": "oc_42", "app_id": APP_ID},
    "feishu-card": {"to": "oc_42", "app_id": APP_ID},
    "feishu-webhook": {},
    "dingtalk": {},
    "wecom": {},
}
HOOKS = {
    "discord-webhook": "/webhooks/7/",
    "feishu-webhook": "/open-apis/bot/v2/hook/",
    "dingtalk": "/robot/send?access_token=",
    "wecom": "/cgi-bin/webhook/send?key=",
}
_DISCORD_USER = {"id": "7", "username": "bot", "discriminator": "0", "avatar": None}
_DISCORD_MESSAGE = {"channel_id": "42", "type": 0, "author": _DISCORD_USER}
SIGNED = ("dingtalk", "feishu-webhook")


class Request(NamedTuple):
    at_s: float
    action: str
    body: dict


class Services:
    """What the services hold and answer, with no socket."""

    feishu, dingtalk, wecom = fake_cn.feishu, fake_cn.dingtalk, fake_cn.wecom

    def __init__(self, url, clock=time.monotonic):
        self.url, self.clock = url, clock
        self.keys = {}  # the message that each nonce or uuid made
        self.cards = {}
        self.robot_times, self.barred_until_s = [], 0
        self.chat_id = 42
        self.takes_rich, self.is_agent = True, False
        self.messages = {}
        self.requests = []
        self.faults = {}
        self.streaming = set()
        self.drafts = []
        self.edits = Counter()
        self.is_forum = False
        self.canned = {}  # a model's stream, by path
        self.retry_after_s = 0.3

    @property
    def texts(self):
        return list(self.messages.values())

    @property
    def actions(self):
        return [request.action for request in self.requests]

    def target(self, service, **more):
        return Target(service, base_url=f"{self.url}/{service}", **ADDRESSES[service] | more)

    def secret(self, service):
        return f"{self.url}/elsewhere{HOOKS[service]}{HOOK_TOKEN}" if service in HOOKS else TOKEN

    def chat(self, service, token="", **more):
        signing = SIGNING if service in SIGNED else ""
        return self.target(service, **more).connect(token or self.secret(service), signing)

    def add(self, text, key=None):
        if key in self.keys:
            return self.keys[key]
        number = str(len(self.requests))
        self.messages[number] = text
        if key:
            self.keys[key] = number
        return number

    def respond(self, verb, url, headers, body, fault=None):
        """A status, a body and headers."""
        # Feishu's SDK takes no base URL with a path.
        _, service, path = re.sub("^(?=/open-apis/)", "/feishu", url).split("/", 2)
        service = service.partition("-")[0]
        if path == "users/@me":
            return 200, _DISCORD_USER, {}
        if path == fake_cn.LOG_IN:  # not counted, so that faults fall on the same calls everywhere
            return 200, fake_cn.log_in(body), {}
        fault = fault or self.faults.get(len(self.requests))
        action = path.rpartition("/")[2] if service in ("telegram", "slack") else verb
        self.requests.append(Request(self.clock(), action, body))
        if isinstance(fault, tuple):
            return (*fault, {})
        if fault == "rate":
            return self.too_fast(service)
        if fault == "deleted":
            self.messages.clear()
        if fault == "expired":
            self.streaming.clear()
        try:
            status, answer = 200, getattr(self, service)(verb, f"/{path}", headers, body)
        except Refused as refusal:
            status, answer = refusal.args
        spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": str(self.retry_after_s)}
        return 502 if fault == "502" else status, answer, spent if fault == "spent" else {}

    def too_fast(self, service):
        wait = self.retry_after_s
        return {
            "telegram": (429, {"ok": False, "parameters": {"retry_after": wait}}, {}),
            "discord": (429, {"retry_after": wait}, {}),
            "slack": (429, {"ok": False, "error": "ratelimited"}, {"Retry-After": str(wait)}),
            "whatsapp": (400, {"error": {"code": 131056}}, {}),
            "feishu": (429, {"code": 99991400}, {"x-ogw-ratelimit-reset": str(wait)}),
            "dingtalk": (200, {"errcode": 130101, "errmsg": "send too fast"}, {}),
            "wecom": (200, {"errcode": 45009, "errmsg": "api freq out of limit"}, {}),
        }[service]

    def telegram(self, verb, path, headers, body):
        def check(condition, reason, status=400):
            need(condition, status, {"ok": False, "description": reason})

        check(path.startswith(f"/bot{TOKEN}/"), f"Unauthorized: {path}", 401)
        moved = {"ok": False, "parameters": {"migrate_to_chat_id": self.chat_id}}
        need(body["chat_id"] != 42 or self.chat_id == 42, 400, moved)
        check(body["chat_id"] == self.chat_id, "Bad Request: chat not found")
        check(body.get("message_thread_id") != 1, "Bad Request: message thread not found")
        method, number = path.rpartition("/")[2], str(body.get("message_id"))
        if method == "deleteMessage":
            check(self.messages.pop(number, None), "Bad Request: message to delete not found")
            return {"ok": True, "result": True}
        if method == "sendChatAction":
            check(body["action"] == "typing", "Bad Request: wrong parameter action in request")
            return {"ok": True, "result": True}
        rich = body.get("rich_message")
        check(method == "editMessageText" or bool(rich) == ("Rich" in method), "Bad Request")
        check(self.takes_rich or not rich, "Bad Request: can't parse rich message")
        try:
            text = content_of(body).shown.text.replace("\t", " ")
        except Refusal as refusal:
            raise Refused(refusal.status, refusal.body()) from None
        check(text, "Bad Request: message text is empty")
        check(len(text) <= (32768 if rich else 4096), "Bad Request: message is too long")
        for entity in body.get("entities", ()):
            check("//refused." not in entity.get("url", ""), "Bad Request: wrong HTTP URL")
        if method in ("sendMessageDraft", "sendRichMessageDraft"):
            check(body["draft_id"], "Bad Request: draft_id must be non-zero")
            self.drafts.append((body["draft_id"], text))
            return {"ok": True, "result": True}
        if method in ("sendMessage", "sendRichMessage"):
            return {"ok": True, "result": {"message_id": int(self.add(text))}}
        check(method == "editMessageText", "Not Found", 404)
        check(number in self.messages, "Bad Request: MESSAGE_ID_INVALID")
        check(self.messages[number] != text, "Bad Request: message is not modified")
        self.messages[number] = text
        return {"ok": True, "result": {"message_id": int(number)}}

    def discord(self, verb, path, headers, body):
        need(headers["User-Agent"].startswith("DiscordBot ("), 403, {})
        if path.startswith("/webhooks"):
            need(path.startswith(f"/webhooks/7/{HOOK_TOKEN}"), 401, {"message": f"Invalid {path}"})
            need(verb != "POST" or "wait=true" in path, 204, None)
            forum = "Webhooks posted to forum channels must have a thread_name or thread_id"
            need(not self.is_forum or "thread_id=" in path, 400, {"message": forum, "code": 220001})
        else:
            said = headers["Authorization"]
            need(said == f"Bot {TOKEN}", 401, {"message": f"401: Unauthorized {said}"})
            need((verb, path) != ("POST", "/channels/42/typing"), 204, None)
            need(path.startswith("/channels/42/messages"), 404, {"message": "Unknown Channel"})
        number = path.partition("?")[0].rpartition("/")[2]
        need(verb == "POST" or number in self.messages, 404, {"code": 10008})
        if verb == "DELETE":
            del self.messages[number]
            raise Refused(204, None)
        need(body["allowed_mentions"] == {"parse": []}, 400, {"message": "would mention"})
        need(body["content"].strip(), 400, {"code": 50006})
        need(len(body["content"]) <= 2000, 400, {"code": 50035})
        need(len(body.get("nonce", "")) <= 25, 400, {"code": 50035})
        if verb == "POST":
            number = self.add(body["content"], body.get("enforce_nonce") and body["nonce"])
        else:
            self.messages[number] = body["content"]
        return {"id": number, "content": body["content"], **_DISCORD_MESSAGE}

    def slack(self, verb, path, headers, body):
        def check(condition, error):
            need(condition, 200, {"ok": False, "error": error})

        check(headers["Authorization"] == f"Bearer {TOKEN}", "invalid_auth")
        method, number = path.removeprefix("/chat."), body.get("ts")
        if path.endswith(".setStatus"):
            check(path.startswith("/agents.") == self.is_agent, "method_deprecated")
            check(body["channel_id"] and body["thread_ts"] and body["status"], "invalid_arguments")
            return {"ok": True}
        if method in ("postMessage", "update"):
            check(body["text"].strip(), "no_text")
            check(len(body["text"].encode()) <= 4000, "msg_too_long")
        if method == "postMessage":
            number = self.add(body["text"])
        elif method == "startStream":
            check(body.get("thread_ts"), "invalid_arguments")
            number = self.add(body["markdown_text"])
            self.streaming.add(number)
        else:
            check(body["channel"] == "D42", "channel_not_found")
            check(number in self.messages, "message_not_found")
            if method == "update":
                check(number not in self.streaming, "streaming_state_conflict")
                self.messages[number] = body["text"]
            elif method == "delete":
                del self.messages[number]
            else:
                check(number in self.streaming, "message_not_in_streaming_state")
                self.messages[number] += body.get("markdown_text", "")
                if method == "stopStream":
                    self.streaming.remove(number)
        text = self.messages.get(number, "")
        check(len(text.encode()) <= 11_000, "msg_too_long")
        check(not re.search("<[!@#]", text), "would_mention")
        return {"ok": True, "channel": "D42", "ts": number}

    def whatsapp(self, verb, path, headers, body):
        def check(condition, reason, status=400):
            need(condition, status, {"error": {"message": reason, "code": 100}})

        said = headers["Authorization"]
        check(said == f"Bearer {TOKEN}", f"Malformed access token {said}", 401)
        check((verb, path) == ("POST", "/42/messages"), "Unknown path")
        if "typing_indicator" in body:
            check(body["status"] == "read" and body["message_id"].startswith("wamid."), "Bad id")
            return {"success": True}
        check((body["messaging_product"], body["to"]) == ("whatsapp", "+15550100123"), "Bad to")
        check(0 < len(body["text"]["body"].strip()) <= 4096, "Bad length")
        return {"messages": [{"id": "wamid." + self.add(body["text"]["body"])}]}


class Fake(Services, ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        ThreadingHTTPServer.__init__(self, ("127.0.0.1", 0), Handler)
        super().__init__(f"http://127.0.0.1:{self.server_port}")
        self.closing = threading.Event()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        fake = self.server
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        if stream := fake.canned.get(self.path[1:]):
            return self.answer(200, stream, {})
        count = len(fake.requests)
        answer = fake.respond(self.command, self.path, self.headers, body)
        fault = fake.faults.get(count) if len(fake.requests) > count else None
        if fault == "silence":
            return fake.closing.wait(30)
        return None if fault == "cut" else self.answer(*answer)

    do_GET = do_PATCH = do_PUT = do_DELETE = do_POST

    def answer(self, status, body, headers):
        data = json.dumps(body).encode() if isinstance(body, dict) else body or b""
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        for name, value in {**headers, "Content-Length": str(len(data))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        pass


@contextmanager
def serving():
    with Fake() as fake:
        thread = threading.Thread(target=fake.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield fake
        finally:
            fake.closing.set()
            fake.shutdown()
            thread.join()
