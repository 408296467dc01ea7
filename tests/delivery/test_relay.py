"""On a virtual clock, into a user's own object."""

import asyncio
import json
import threading
from datetime import timedelta
from unittest.mock import Mock
from urllib.error import HTTPError

import aiohttp
import httpx
import pytest

from playground import InputError, Settings, relay, simulate
from playground.core import from_text
from tests.delivery.test_timed_calls import VirtualLoop, replayed, run_virtually
from tests.replies import bare, random_settings, random_turn

PREVIEW = {"block.enabled": False, "preview.first_chars": 1, "preview.interval_ms": 1000}
WORDS = [f"w{number} " for number in range(100)]


class Own:
    """`faults` maps the number of a call to an exception, or to seconds of stall."""

    def __init__(self, faults=None):
        self.faults, self.log, self.messages = faults or {}, [], {}

    async def _call(self, op, text=""):
        self.log.append((asyncio.get_running_loop().time(), op, text))
        fault = self.faults.get(len(self.log) - 1, 0)
        if isinstance(fault, Exception):
            raise fault
        await asyncio.sleep(fault)

    async def send(self, text):
        number = len(self.log)
        await self._call("send", text)
        self.messages[number] = text
        return number

    async def edit(self, number, text):
        await self._call("edit", text)
        self.messages[number] = text

    async def delete(self, number):
        await self._call("delete")
        del self.messages[number]

    async def typing(self):
        await self._call("typing")

    async def draft(self, text):
        await self._call("draft", text)

    @property
    def texts(self):
        return list(self.messages.values())


class Flood(Exception):
    def __init__(self, retry_after):
        self.retry_after = retry_after


async def model(items=WORDS, gap_s=0.1, then=None):
    for item in items:
        await asyncio.sleep(gap_s)
        yield item
    if then:
        await then()


def relayed(stream, chat, values=PREVIEW):
    return run_virtually(relay(stream, Settings.from_dict(values), chat))


@pytest.mark.parametrize("seed", range(40))
def test_a_chat_that_keeps_up_ends_as_simulated_and_on_time(seed):
    recording, settings, chat = random_turn(seed), random_settings(seed), Own()
    if settings.channel_limits.preview == "stream":
        settings = settings.updated({"limits.preview": "edit"})
    report = run_virtually(relay(replayed(recording.events), settings, chat))
    lane = simulate(recording, settings).delivered_lane
    assert [(row.predicted_ms, row.op) for row in report.rows] == [call[:2] for call in lane.calls]
    assert chat.texts == report.messages == [bubble.text for bubble in lane.bubbles]
    assert report.complete and all(0 <= (row.late_ms or 0) <= 2 for row in report.rows)


@pytest.mark.parametrize("fault", [6, Flood(6), Flood(timedelta(seconds=6))])
def test_after_six_seconds_only_the_newest_text_is_sent(fault):
    chat = Own({1: fault})
    report = relayed(model(), chat)
    (stalled_s, _, _), (resumed_s, _, text) = chat.log[1:3]
    assert 6 <= resumed_s - stalled_s < 6.01 and len(text.split()) >= 60
    assert chat.texts == report.messages == ["".join(WORDS).strip()]
    assert report.complete and len(chat.log) <= 7


def test_replies_to_one_chat_go_out_whole_and_in_order_and_other_chats_do_not_wait():
    chats = [Own() for _ in range(4)]
    for chat, chat_id in zip(chats, (1, 1, 1, 2), strict=True):
        chat.chat_id = chat_id

    async def main():
        streams = (model(gap_s=gap_s) for gap_s in (0.1, 0.01, 0.2, 0.1))
        await asyncio.gather(*map(relay, streams, [Settings.from_dict(PREVIEW)] * 4, chats))

    run_virtually(main())
    times = [at_s for chat in chats[:3] for at_s, _, _ in chat.log]
    assert times == sorted(times) and chats[3].log[0][0] == times[0]
    assert all(at_s - times[0] > index - 2.01 for index, at_s in enumerate(times))
    assert all(chat.texts == ["".join(WORDS).strip()] for chat in chats)


def test_a_stream_may_itself_relay_to_the_same_chat():
    chat = Own()

    async def tool():
        await relay(model(["A file."]), Settings(), chat)

    assert relayed(model(["Done."], then=tool), chat, {}).complete
    assert chat.texts == ["A file.", "Done."]


@pytest.mark.parametrize("cancels", [False, True])
def test_an_interrupt_drops_what_is_waiting(cancels):
    chat = Own()
    paced = bare(1, 80).updated({"pacing": {"mode": "custom", "min_ms": 5000, "max_ms": 5000}})

    async def main():
        paragraphs = [f"P{number}.\n\n" for number in range(6)]
        old = [asyncio.create_task(relay(model(paragraphs), paced, chat)) for _ in range(2)]
        await asyncio.sleep(2)
        for task in old if cancels else ():
            task.cancel()
        new = asyncio.create_task(relay(model(["New."]), paced, chat, interrupt=True))
        return await asyncio.gather(*old, new, return_exceptions=True)

    *old, new = run_virtually(main())
    assert chat.texts == ["P0.", "New."] and new.complete
    assert chat.log[-1][0] - chat.log[0][0] < 2.5
    assert cancels or [(it.complete, it.messages) for it in old] == [(False, ["P0."]), (False, [])]


def test_an_interrupt_takes_a_status_down():
    chat, settings = Own(), Settings.from_dict({"block.enabled": False, "preview.mode": "progress"})

    async def main():
        events = [{"type": "tool_start", "name": "search"}] * 99
        old = asyncio.create_task(relay(model(events, 1), settings, chat))
        await asyncio.sleep(20)
        assert chat.texts
        await asyncio.gather(old, relay(model(["New."]), Settings(), chat, interrupt=True))

    run_virtually(main())
    assert chat.texts == ["New."]


@pytest.mark.parametrize("filler", [[], [{"type": "ping"}, ""] * 999])
def test_a_model_that_stalls_ends_the_reply(filler):
    chat, stream = Own(), model(["Half a", *filler], 1, then=asyncio.Event().wait)
    report = run_virtually(relay(stream, None, chat, stall_s=30))
    assert chat.texts == ["Half a"] and chat.log[-1][0] < VirtualLoop.now + 32
    assert "30 s" in report.model_error and not report.complete and not stream.ag_frame


def test_a_slow_model_is_no_stall():
    assert run_virtually(relay(model(WORDS[:9], 29), None, Own(), stall_s=30)).complete
    with pytest.raises(InputError, match="stall_s"):
        run_virtually(relay([], None, Own(), stall_s=0))


def test_the_next_reply_counts_what_the_last_one_spent():
    chat = Own()

    async def main():
        for _ in range(4):
            await relay(model(["Hi"], 0), Settings(), chat)

    run_virtually(main())
    assert round(chat.log[3][0] - chat.log[0][0], 1) == 1


def test_a_wait_that_one_reply_was_given_holds_the_other():
    chat = Own({0: Flood(5)})

    async def main():
        await asyncio.gather(*(relay(model(["Hi"], gap), Settings(), chat) for gap in (0, 1)))

    run_virtually(main())
    assert chat.log[1][0] - chat.log[0][0] >= 5 and chat.texts == ["Hi", "Hi"]


def answered(status, headers=None, text=""):
    request = httpx.Request("POST", "https://chat.example")
    response = httpx.Response(status, headers=headers, text=text, request=request)
    return httpx.HTTPStatusError("refused", request=request, response=response)


def wrapped(cause):
    error = RuntimeError("could not send")
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("error", "wait_s", "is_sure"),
    [
        (TimeoutError(), 1, False),
        (answered(500), 1, False),
        (httpx.RemoteProtocolError("gone"), 1, False),
        (httpx.WriteError("gone"), 1, False),
        (aiohttp.ServerDisconnectedError(), 1, False),
        (wrapped(ConnectionResetError()), 1, False),
        (httpx.ConnectError("no route"), 1, True),
        (answered(503, {"Retry-After": "20"}), 20, True),
        (answered(429, {"retry-after": "7"}), 7, True),
        (answered(429, {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}), 0, True),
        (wrapped(answered(429)), 1, True),
        (
            aiohttp.ClientResponseError(Mock(), (), status=429, headers={"Retry-After": "5"}),
            5,
            True,
        ),
        (HTTPError("", 429, "", {"Retry-After": "4"}, None), 4, True),
    ],
)
def test_an_own_chats_error_is_read_by_its_status_and_the_send_repeated(error, wait_s, is_sure):
    chat = Own({0: error})
    report = relayed(model(), chat)
    assert chat.log[1][0] - chat.log[0][0] == pytest.approx(wait_s, abs=0.01)
    assert chat.texts == report.messages == ["".join(WORDS).strip()]
    assert (report.complete, report.doubts) == (is_sure, set() if is_sure else {"doubled"})


def test_an_own_chats_answer_to_an_edit_is_read_from_its_body():
    chat = Own({1: answered(400, text="Bad Request: message is not modified")})
    assert relayed(model(), chat).complete and len(chat.log) == 11


@pytest.mark.parametrize("can_delete", [True, False])
def test_an_edit_that_takes_effect_late_cannot_pass_for_the_final_text(can_delete):
    chat = Own({2: TimeoutError()})
    chat.delete = chat.delete if can_delete else None
    report = relayed(model(), chat)
    if 0 in chat.messages:
        chat.messages[0] = chat.log[2][2]
    assert (chat.texts == ["".join(WORDS).strip()]) == report.complete == can_delete
    assert report.messages == (chat.texts if can_delete else [])
    assert can_delete or "may not show its final text" in report.summary[-1]


@pytest.mark.parametrize(("word", "notice"), [("Hello", "could not be sent"), ("你好", "未能发出")])
def test_the_reader_is_told_when_a_reply_is_given_up(word, notice):
    chat = Own({1: answered(400)})
    report = run_virtually(relay(model([f"{word}.\n\n"] * 3), bare(1, 80), chat))
    assert len(chat.texts) == 2 and notice in chat.texts[1]
    assert report.messages == [f"{word}."] and not report.complete


def test_an_outage_that_never_ends_is_given_up_after_three_minutes():
    chat = Own(dict.fromkeys(range(999), answered(503)))
    assert "send raised" in relayed(model(), chat).error
    assert 180 <= chat.log[-1][0] - chat.log[0][0] < 190 and len(chat.log) < 30


@pytest.mark.parametrize("wait_s", [8, 400])
@pytest.mark.parametrize("values", [PREVIEW | {"channel": "telegram-draft"}, {"typing": True}])
def test_a_rate_limit_on_a_draft_or_on_typing_does_not_hold_the_message(values, wait_s):
    chat = Own({0: Flood(wait_s)})
    assert relayed(model(WORDS[:30]), chat, values).complete
    assert len(chat.log) == 2 and chat.log[1][0] < VirtualLoop.now + 3.2


def test_an_edit_that_fails_is_made_again_and_typing_that_fails_is_let_go():
    chat = Own({2: RuntimeError("hiccup")})
    assert relayed(model(), chat).complete and chat.texts == ["".join(WORDS).strip()]
    chat = Own({0: RuntimeError("no rights")})
    report = relayed(model(WORDS[:5]), chat, {"typing": True})
    assert report.complete and [row.outcome for row in report.rows] == ["refused", "done"]


def test_a_chat_that_refuses_ends_the_reply_and_no_token_is_told(caplog):
    chat = Own({0: ValueError("403 at https://chat.example/bot1:hush/send for 123456:hush-hush")})
    report = relayed(model(), chat)
    assert not report.complete and "send raised ValueError: 403" in report.error
    assert "ValueError" in caplog.text
    assert "hush" not in json.dumps(report.to_dict()) + repr(report) + caplog.text


def test_a_stream_that_breaks_has_its_text_delivered():
    async def fail():
        raise ConnectionError

    chat = Own()
    with pytest.raises(ConnectionError) as caught:
        relayed(model(WORDS[:25], then=fail), chat)
    assert chat.texts == caught.value.report.messages == ["".join(WORDS[:25]).strip()]


@pytest.mark.parametrize("values", [{}, PREVIEW, PREVIEW | {"channel": "telegram-draft"}])
@pytest.mark.parametrize("stall_s", [0, 99])
def test_a_cancel_delivers_what_has_come_if_the_chat_is_quick(values, stall_s):
    chat = Own(dict.fromkeys(range(9), stall_s))

    async def main():
        stream, clock = model(), asyncio.get_running_loop().time
        start_s = clock()
        with pytest.raises(TimeoutError) as caught:
            await asyncio.wait_for(relay(stream, Settings.from_dict(values), chat), 2.55)
        assert clock() - start_s < 4.6 and len(asyncio.all_tasks()) == 1 and not stream.ag_frame
        return caught.value.__cause__.report

    report = run_virtually(main())
    assert report.text == "".join(WORDS[:25]) and report.complete == (not stall_s)
    assert chat.texts == report.messages == ([] if stall_s else [report.text.strip()])


def test_text_that_turns_out_to_be_thinking_is_taken_back():
    chat = Own()
    relayed(model([*WORDS[:30], "\n</think>", "\n\nAnswer."]), chat)
    assert chat.texts == ["Answer."]
    chat = Own()
    relayed(model(["<th", "ink>Hmm</think>", "Answer."]), chat)
    assert [text for _, _, text in chat.log] == ["Answer."]


REASONED = [*WORDS[:30], "\n</think>", "\n\nAnswer."]


def chunks(name, pieces, field="content"):
    deltas = [*({"delta": {field: it}} for it in pieces), {"delta": {}, "finish_reason": "stop"}]
    return [{"object": "chat.completion.chunk", "model": name, "choices": [it]} for it in deltas]


@pytest.mark.parametrize("name", ["", "a-local-model"])
def test_reasoning_that_cannot_be_deleted_is_reported_and_held_back_next_time(name):
    chat, items = Own(), chunks(name, REASONED) if name else REASONED
    chat.delete = None
    report = relayed(model(items), chat)
    assert not report.complete and report.to_dict()["doubts"] == ["leaked"]
    chat = Own() if name else chat
    chat.log.clear()
    assert relayed(model(items), chat).complete
    assert [text for _, _, text in chat.log] == ["Answer."]


def test_reasoning_after_a_tool_call_is_reported():
    items = ["Looking.", {"type": "text_end"}, {"type": "tool_start", "name": "a"}, *REASONED]
    assert relayed(model(items), Own()).doubts == {"leaked"}


def test_a_known_models_text_is_held_until_it_is_known_to_be_the_answer():
    def shown(items):
        chat = Own()
        report = relayed(model(items), chat)
        return report.complete, [text for _, _, text in chat.log]

    name = "deepseek-ai/DeepSeek-R1"
    assert shown(chunks(name, REASONED)) == (True, ["Answer."])
    assert shown(chunks(name, WORDS[:30])) == (True, ["".join(WORDS[:30]).strip()])
    assert shown(chunks(name, WORDS[:30])[:-1]) == (False, [])
    apart = chunks(name, ["Hmm"], "reasoning_content")[:-1] + chunks(name, WORDS[:30])
    assert shown(apart)[1][0] == "w0"


@pytest.mark.parametrize(("size", "is_whole"), [(100, False), (400, True)])
def test_a_reply_that_a_cap_cuts_short_is_not_complete(size, is_whole):
    report = relayed(model(), Own(), {"limits.max_messages": 2, "limits.max_size": size})
    assert report.complete == ("w99" in report.messages[-1]) == is_whole


def test_a_marker_cuts_and_is_never_shown():
    chat = Own()
    relayed(model(["One.<", "br>Two", "."]), chat, {"block.marker": "<br>"})
    assert chat.texts == ["One.", "Two."]


def test_an_object_that_blocks_and_only_sends_gets_whole_messages_from_a_list():
    class Plain:
        def send(self, text):
            sent.append((text, threading.current_thread() is threading.main_thread()))

    sent = []
    asyncio.run(relay(["One.\n\n", "**Two.**"], bare(1, 80), Plain()))
    assert sent == [("One.", False), ("**Two.**", False)]


def test_an_object_that_names_its_markup_gets_it():
    class Telegram:
        markup = "telegram"

        async def send(self, text, entities):
            sent.append((text, entities))

    sent, discord = [], Own()
    discord.markup = "discord"
    relayed(model(["# Hi"]), Telegram())
    relayed(model(["#### Hi"]), discord)
    assert sent == [("Hi", [{"type": "bold", "offset": 0, "length": 2}])]
    assert discord.texts == ["**Hi**"]


def test_an_object_of_another_shape_is_refused_before_the_stream_is_read():
    class Other(Own):
        async def edit(self, *, name):
            pass

    for chat, cause in [("telegram", "connect"), (Other(), r"edit\(id, text\)")]:
        with pytest.raises(InputError, match=cause):
            relayed(None, chat)


@pytest.mark.parametrize("marker", ["", "w40"])
def test_the_reader_boundary_cuts_as_simulated(marker):
    text = " ".join(f"Now w{number} is here." for number in range(120))
    recording, chat = from_text(text), Own()
    settings = Settings.from_dict({"block.boundary": "reader", "block.marker": marker})
    report = run_virtually(relay(replayed(recording.events), settings, chat))
    calls = simulate(recording, settings).delivered_lane.calls
    assert [row.predicted_ms for row in report.rows] == [call.t for call in calls]
    assert chat.texts == [call.text for call in calls] and len(calls) > 2
