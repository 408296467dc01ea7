"""The watcher on a real port: which request counts, and what it says while it waits."""

import asyncio
from dataclasses import replace

import aiohttp
import pytest

from playground import Settings
from playground.core import Event, Recording
from playground.core.errors import InputError
from playground.watch.stand_in_model import ASIDE
from playground.watch.watcher import Watcher
from tests.watch.bots import REPLY, TEXT, ask, call, poll, running, watch, whole

OTHER = Recording([Event(5, "message", "Another reply altogether.")])


def watched(answer, recordings=(REPLY,)):
    """`answer(url, text, send)` is all that the bot does."""

    def bot(url):
        return poll(url, lambda text, send: answer(url, text, send))

    return asyncio.run(watch(bot, recordings, quiet_s=0.3))


def texts(run):
    return [bubble.text for bubble in run.lane.bubbles]


def test_side_requests_use_up_no_recording_and_times_count_from_the_real_one():
    asides = []

    async def answer(url, text, send):
        await send("…")
        asides.append(await whole(ask(url, text, system="Generate a title.", stream=False)))
        await asyncio.sleep(0.05)
        await send(await whole(ask(url, text, system="Give each answer a title.")))
        asides.append(await whole(ask(url, f"Is “{text}” rude?", stream=False)))

    first, second = watched(answer, [REPLY, OTHER])
    assert (texts(first), texts(second)) == (["…", TEXT], ["…", OTHER.text])
    assert asides == [ASIDE] * 4
    placeholder, reply = first.observed.calls
    assert placeholder.t <= -50 and reply.t >= REPLY.duration_ms and first.asked_after_ms >= 50


def test_a_streamed_title_gives_way_to_the_request_that_follows():
    async def answer(url, text, send):
        await whole(ask(url, text, system="Write a short title."))
        await send(await whole(ask(url, text)))

    (run,) = watched(answer)
    assert texts(run) == [TEXT] and run.asked_after_ms >= REPLY.duration_ms


def test_a_reply_that_was_taken_for_a_title_is_asked_for_again():
    async def answer(url, text, send):
        await send(await whole(ask(url, text, system="Give each answer a title.", stream=False)))

    (run,) = watched(answer)
    assert (texts(run), run.lane.bubbles[0].shown) == ([TEXT], TEXT)
    assert run.lane.kinds == ("raw_markup",)  # it sent Markdown as plain text


def test_a_tool_call_leaves_only_its_pause_whatever_tools_the_bot_has():
    events = [
        Event(0, "message", "Let me look that up for you."),
        Event(10, "tool_start", name="exec", args={"command": "true"}),
        Event(90, "tool_end", name="exec"),
        Event(100, "message", "It is raining in Bergen."),
    ]

    async def answer(url, text, send):
        tools = [{"type": "function", "function": {"name": "exec"}}]
        await send(await whole(ask(url, text, tools=tools)))

    (run,) = watched(answer, [replace(OTHER, events=events)])
    assert texts(run) == ["Let me look that up for you.\n\nIt is raining in Bergen."]
    assert run.lane.findings == []


def served(check, **options):
    async def main():
        watcher = Watcher(Settings(), **options)
        async with watcher.serving() as url:
            await check(watcher, url)

    asyncio.run(main())


async def status_of(verb, url, **options):
    async with aiohttp.request(verb, url, **options) as response:
        return response.status


def test_it_says_which_address_is_missing():
    async def check(watcher, url):
        async with running(watcher.watch(REPLY)):
            assert "Waiting for a bot" in watcher.status()
            await status_of("GET", f"{url}/version")  # a probe is no fault
            assert "Waiting for a bot" in watcher.status()
            await status_of("POST", f"{url}/123:secret/getMe")
            assert "/<token>/getMe" in watcher.status()
            await call(url, "getUpdates", timeout=5)
            await status_of("GET", f"{url}/v1/models")
            assert "ask the model" in watcher.status()

    async def only_model(watcher, url):
        assert await whole(ask(url, "Warm up")) == ASIDE
        with pytest.raises(InputError, match=r"after 0\.1 s.*no chat service"):
            await watcher.watch(REPLY)

    async def only_telegram(watcher, url):
        await call(url, "setWebhook", url="https://bot.example")
        assert "long polling" in watcher.status()
        async with running(watcher.watch(REPLY)):
            await call(url, "getUpdates", timeout=5)
            assert "check its model address" in watcher.status()

    served(check)
    served(only_model, timeout_s=0.1)
    served(only_telegram)


def test_a_message_comes_once_but_again_to_a_bot_that_starts_anew():
    async def check(watcher, url):
        async with running(watcher.watch(REPLY)):
            assert (await call(url, "getUpdates", offset=-1))["result"] == []
            (update,) = (await call(url, "getUpdates", offset=2**31, timeout=5))["result"]
            assert (await call(url, "getUpdates", offset=update["update_id"] + 1))["result"] == []
            assert (await call(url, "getUpdates"))["result"] == [update]
            with pytest.raises(TimeoutError):  # or a bot that polls without a time-out would spin
                async with asyncio.timeout(0.3):
                    for _ in range(2):
                        await call(url, "getUpdates", offset=update["update_id"] + 1)
            assert (await call(url, "getMe"))["result"]["has_main_web_app"] is False

    served(check)


def test_parameters_come_in_a_query_a_form_or_parts():
    async def check(watcher, url):
        fields, path = {"chat_id": "1001", "text": "你好 & <b>"}, f"{url}/botx/sendmessage"
        parts = aiohttp.FormData(fields)
        parts.add_field("file", b"\xff", filename="a.bin")
        assert await status_of("GET", path, params=fields) == 200
        assert await status_of("POST", path, data=fields) == 200
        assert await status_of("POST", path, data=parts) == 200
        assert [each.text for each in watcher.observed().calls] == [fields["text"]] * 3
        for kind in ("application/json", "multipart/form-data"):
            assert await status_of("POST", path, data="{", headers={"Content-Type": kind}) == 400
        assert await status_of("POST", f"{url}/botx/flyAway") == 404

    served(check)


def test_it_has_the_guards_of_serve():
    async def check(watcher, url):
        assert url.startswith("http://127.0.0.1:")
        for path in ("/botx/getMe", "/v1/chat/completions"):
            for header in ({"Host": "other.test"}, {"Origin": "http://other.test"}):
                assert await status_of("POST", url + path, headers=header) == 403
            assert await status_of("POST", url + path, json="x" * 2**24) == 413

    served(check)
