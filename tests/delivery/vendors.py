"""Holds the fake to the vendors' own clients, and our requests to theirs.

    pip install lark-oapi DingtalkChatbot wechatpy discord.py anthropic
    python -m tests.delivery.vendors

They are large, so they are no dependencies and this is no part of the tests.
"""

import asyncio
import json
import os
import runpy
from pathlib import Path
from types import SimpleNamespace

import playground
from tests.delivery.fake import APP_ID, HOOK_TOKEN, SIGNING, TOKEN, serving

PREVIEW = {"block.enabled": False, "preview.first_chars": 1, "preview.interval_ms": 100}


def ours(fake, service, **values):
    async def model():
        yield "a"
        await asyncio.sleep(0.5)
        yield "b"

    fake.requests.clear()
    settings = playground.Settings.from_dict(values)
    assert asyncio.run(playground.relay(model(), settings, fake.chat(service))).complete
    for request in fake.requests:
        request.body.pop("uuid", None)  # random
    return [request.body for request in fake.requests]


def feishu(fake):
    import lark_oapi as lark
    from lark_oapi.api.im import v1

    def post(body, text):
        content = {"zh_cn": {"content": [[{"tag": "md", "text": text}]]}}
        return body.msg_type("post").content(json.dumps(content)).build()

    def create(to):
        body = post(v1.CreateMessageRequestBody.builder().receive_id(to), "a")
        asked = v1.CreateMessageRequest.builder().receive_id_type("chat_id").request_body(body)
        return messages.create(asked.build())

    client = lark.Client.builder().app_id(APP_ID).app_secret(TOKEN).domain(fake.url)
    messages = client.build().im.v1.message
    sent = create("oc_42").data.message_id
    body = post(v1.UpdateMessageRequestBody.builder(), "ab")
    edit = v1.UpdateMessageRequest.builder().message_id(sent).request_body(body).build()
    assert messages.update(edit).success()
    theirs = [request.body for request in fake.requests]
    assert messages.delete(v1.DeleteMessageRequest.builder().message_id(sent).build()).success()
    assert (messages.update(edit).code, create("oc_7").code) == (230011, 230002)
    assert ours(fake, "feishu", **PREVIEW) == theirs


def feishu_card(fake):
    import lark_oapi as lark
    from lark_oapi.api.cardkit import v1
    from lark_oapi.api.im import v1 as im

    created, _, _, closed = made = ours(fake, "feishu-card", **PREVIEW)
    fake.requests.clear()
    client = lark.Client.builder().app_id(APP_ID).app_secret(TOKEN).domain(fake.url).build()
    cards = client.cardkit.v1
    body = v1.CreateCardRequestBody.builder().type("card_json").data(created["data"]).build()
    card = cards.card.create(v1.CreateCardRequest.builder().request_body(body).build()).data.card_id
    content = json.dumps({"type": "card", "data": {"card_id": card}})
    body = im.CreateMessageRequestBody.builder().receive_id("oc_42").msg_type("interactive")
    asked = im.CreateMessageRequest.builder().receive_id_type("chat_id")
    client.im.v1.message.create(asked.request_body(body.content(content).build()).build())
    body = v1.ContentCardElementRequestBody.builder().content("ab").sequence(1).build()
    asked = v1.ContentCardElementRequest.builder().card_id(card).element_id("answer")
    assert cards.card_element.content(asked.request_body(body).build()).success()
    body = v1.SettingsCardRequestBody.builder().settings(closed["settings"]).sequence(2).build()
    asked = v1.SettingsCardRequest.builder().card_id(card).request_body(body)
    assert cards.card.settings(asked.build()).success()
    assert [request.body for request in fake.requests] == made
    assert fake.texts[-1] == "ab" and not fake.streaming


def dingtalk(fake):
    from dingtalkchatbot.chatbot import DingtalkChatbot

    url = f"{fake.url}/dingtalk/robot/send?access_token={HOOK_TOKEN}"
    assert DingtalkChatbot(url, secret="SECwrong").send_markdown("ab", "ab")["errcode"] == 310000
    assert DingtalkChatbot(url, secret=SIGNING).send_markdown("ab", "ab")["errcode"] == 0
    theirs = fake.requests[-1].body
    assert ours(fake, "dingtalk") == [{key: theirs[key] for key in ("msgtype", "markdown")}]


def wecom(fake):
    """wechatpy has no group robots, so only the envelope of an answer is held to it."""
    from wechatpy.enterprise import WeChatClient
    from wechatpy.exceptions import APILimitedException, WeChatClientException

    client = WeChatClient("corp", "secret", access_token="unused")
    (body,) = ours(fake, "wecom")
    url = f"{fake.url}/wecom/cgi-bin/webhook/send?key="
    assert client.post(url + HOOK_TOKEN, data=body, params=None)["errcode"] == 0
    fake.faults = {3: "rate"}
    for key, kind in [("wrong", WeChatClientException), (HOOK_TOKEN, APILimitedException)]:
        try:
            client.post(url + key, data=body, params=None)
        except WeChatClientException as error:
            assert type(error) is kind
        else:
            raise AssertionError(f"no {kind.__name__}")


def discord_example(fake):
    """Its handler, with Anthropic's helper stream. There is no gateway to bring it a message."""
    import discord

    stream = Path(__file__).parents[3] / "shared" / "streams" / "anthropic-thinking.sse"
    fake.canned = {"model/v1/messages": stream.read_bytes()}
    names = {"ANTHROPIC_BASE_URL": f"{fake.url}/model", "ANTHROPIC_API_KEY": "none", "MODEL": "m"}
    os.environ.update(names)
    discord.http.Route.BASE = f"{fake.url}/discord"
    example = runpy.run_path(Path(__file__).parents[2] / "docs" / "examples" / "discord_bot.py")

    async def main():
        async with example["client"] as client:
            await client.http.static_login(TOKEN)
            author, channel = SimpleNamespace(bot=False), client.get_partial_messageable(42)
            asked = {"mentions": [], "guild": None, "clean_content": "Hi"}
            await example["on_message"](SimpleNamespace(author=author, channel=channel, **asked))

    asyncio.run(main())
    assert " ".join(fake.texts).split() == playground.load(stream).text.split()


if __name__ == "__main__":
    for check in (feishu, feishu_card, dingtalk, wecom, discord_example):
        with serving() as server:
            check(server)
        print(check.__name__, "agrees")
