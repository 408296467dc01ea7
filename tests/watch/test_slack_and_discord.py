"""What the stand-ins for Slack and Discord accept and refuse."""

import asyncio
import json
import zlib

import aiohttp
import pytest

from playground import Settings
from playground.channels.rendering import shown_text
from playground.channels.spec import CHANNELS
from playground.watch.refusals import Refusal
from playground.watch.stand_ins.slack.content import markdown_of
from playground.watch.watcher import Watcher
from tests.watch import bots
from tests.watch.clients import Discord, Slack, serve


def watched(kind, steps, **settings):
    """`steps(client)` runs before the bot asks the model."""

    async def answer(client, text):
        await steps(client)
        await bots.whole(bots.ask(client.url, text))

    async def main():
        watcher = Watcher(Settings.from_dict(settings), quiet_s=0.05, timeout_s=10)
        async with watcher.serving() as url, bots.running(serve(kind(url), answer)):
            return await watcher.watch(bots.REPLY), watcher.unknown_methods

    return asyncio.run(main())


def section(text):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text}}


def rich(*elements):
    return {
        "type": "rich_text",
        "elements": [{"type": "rich_text_section", "elements": [*elements]}],
    }


@pytest.mark.parametrize(
    ("params", "shown"),
    [
        ({"text": "*a* &lt;b&gt; <https://a.example/c_d|e> 2*3*4"}, "a <b> e 2*3*4"),
        ({"text": "**a** [b](c)\n## d"}, "*a* [b](c)\n## d"),
        ({"text": "Run ```a = *b*\nc``` now"}, "Run\na = *b*\nc\nnow"),
        ({"markdown_text": "**a** b"}, "a b"),
        ({"text": "hidden", "blocks": json.dumps([section("*a*"), section("b")])}, "a\n\nb"),
        ({"blocks": [rich({"text": "a", "style": {"bold": True}}, {"text": " *b*"})]}, "a *b*"),
    ],
)
def test_a_slack_message_reads_as_slack_shows_it(params, shown):
    assert shown_text(markdown_of(params), CHANNELS["slack"].markup) == shown


@pytest.mark.parametrize(
    ("params", "error"),
    [
        ({}, "no_text"),
        ({"markdown_text": "x" * 12_001}, "msg_too_long"),
        ({"markdown_text": "a", "text": "b"}, "markdown_text_conflict"),
        ({"blocks": [section("x" * 3001)]}, "invalid_blocks"),
        ({"blocks": [{"type": "markdown", "text": "x" * 7000}] * 2}, "msg_blocks_too_long"),
    ],
)
def test_slack_refuses(params, error):
    with pytest.raises(Refusal) as refusal:
        markdown_of(params)
    assert refusal.value.reason == error


def test_slack_streams_and_edits():
    errors = []

    async def steps(slack):
        async def call(method, **params):
            answer = await slack.call(method, channel=slack.to, **params)
            errors.append(answer.get("error"))
            return answer.get("ts")

        await call("chat.startStream")
        ts = await call("chat.startStream", thread_ts=slack.thread, markdown_text="One")
        await call("chat.update", ts=ts, text="a")
        await call("chat.appendStream", ts=ts, chunks=[{"type": "markdown_text", "text": " two"}])
        await call("chat.stopStream", ts=ts, markdown_text=".")
        await call("chat.appendStream", ts=ts, markdown_text="late")
        await call("chat.update", ts=ts, text="x" * 4001)
        await call("chat.delete", ts=slack.thread)
        await call("files.flyAway")

    run, unknown = watched(Slack, steps)
    assert [each.text for each in run.lane.bubbles] == ["One two."] and unknown == ["files.flyAway"]
    assert [*filter(None, errors)] == [
        "invalid_thread_ts", "streaming_state_conflict", "message_not_in_streaming_state",
        "msg_too_long", "cant_delete_message", "unknown_method",
    ]  # fmt: skip


def test_discord_keeps_to_the_channels_file_and_a_delete_is_free():
    answers = []

    async def steps(discord):
        path = f"/channels/{discord.to}/messages"
        for _ in range(2):
            sent = (await discord.call("POST", path, content="a", nonce=1, enforce_nonce=True))[2]
        answers.append(await discord.call("PATCH", f"{path}/{sent['id']}", content="x" * 51))
        answers.append(await discord.send(" "))
        answers.append(await discord.call("DELETE", f"{path}/{sent['id']}"))
        answers.append(await discord.call("DELETE", f"{path}/{sent['id']}"))
        answers.append(await discord.call("POST", path, embeds=[{"description": "b"}]))
        answers.append(await discord.send("c"))
        await discord.call("POST", "/webhooks/1/secret")

    run, unknown = watched(
        Discord, steps, limits={"max_size": 50, "rate_calls": 2, "rate_ms": 1000}
    )
    assert [status for status, _, _ in answers] == [400, 400, 204, 404, 200, 429]
    assert "50 or fewer" in answers[0][2]["errors"]["content"]["_errors"][0]["message"]
    assert answers[-1][2]["retry_after"] == 1 and unknown == ["POST /webhooks/ID/TOKEN"]
    assert [(each.op, each.text) for each in run.observed.calls] == [
        ("send", "a"),
        ("delete", ""),
        ("send", "b"),
    ]


def test_discords_gateway_compresses_and_writes_in_private_without_the_servers_intent():
    async def main():
        watcher, unpacker = Watcher(Settings()), zlib.decompressobj()
        async with (
            watcher.serving() as url,
            bots.running(watcher.watch(bots.REPLY)),
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{url}/?v=10&compress=zlib-stream") as socket,
        ):
            await socket.send_json({"op": 1, "d": None})
            await socket.send_json({"op": 2, "d": {"intents": 1 << 12}})
            return [json.loads(unpacker.decompress(await socket.receive_bytes())) for _ in range(5)]

    frames = asyncio.run(main())
    assert [each["t"] or each["op"] for each in frames] == [
        10,
        11,
        "READY",
        "GUILD_CREATE",
        "MESSAGE_CREATE",
    ]
    assert frames[-1]["d"]["content"] == "Hello" and "guild_id" not in frames[-1]["d"]
