import asyncio
import threading
from dataclasses import replace

import pytest

from playground.app import library
from playground.app.asking import Asking, demo_profile
from playground.app.changes import Change
from playground.app.session import Session
from playground.core import Recording
from playground.core.errors import InputError
from playground.formats import load, sample_paths
from playground.models import Profile, Question, Tool
from playground.models.client import ModelReply
from playground.server import serving
from playground.simulation import simulate
from tests.models.scripted import DONE, HANG, KEY, answer, calls, delta, says, stream, typed
from tests.models.scripted import scripted as scripted
from tests.sessions import run_of


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


def drive(steps):
    """Runs `await steps(asking, session)`, and waits until every worker has exited."""

    async def run():
        session = Session()
        asking = Asking(session.replies)
        session.start()
        try:
            await steps(asking, session)
        finally:
            asking.close()
            session.stop()
        await until(lambda: len(asyncio.all_tasks()) == 1)

    asyncio.run(run())


def test_a_conversation_grows_in_the_session_and_replays_from_its_files(
    scripted, monkeypatch, home
):
    monkeypatch.setenv("MY_KEY", KEY)
    go_on = threading.Event()
    first = stream(delta(reasoning_content="Hm"), delta("One."), go_on, delta(" Two."), DONE)
    server = scripted(first, answer(401, {"error": KEY}), says("Three."))

    async def steps(asking, session):
        asking.ask(Profile(url=server.url, model="deepseek-chat", key_env="MY_KEY"), "Count")
        await until(lambda: session.replies.recording.text == "One.")
        assert session.replies.is_live and load(asking.path).text == "One."
        with pytest.raises(InputError, match="still coming"):
            asking.follow_up("Too soon")
        go_on.set()
        await until(lambda: not asking.busy)
        assert load(asking.path) == session.replies.recording
        assert (
            simulate(load(asking.path)).to_dict() == simulate(session.replies.recording).to_dict()
        )
        for ending in ("failed", "done"):
            asking.follow_up("More")
            await until(lambda: not asking.busy)
            assert asking.ending.kind == ending

    drive(steps)
    assert server.requests[2].headers["Authorization"] == f"Bearer {KEY}"
    assert server.requests[2].body["messages"] == [
        {"role": "user", "content": "Count"},
        {"role": "assistant", "content": "One. Two.", "reasoning_content": "Hm"},
        {"role": "user", "content": "More"},
    ]
    assert [entry.title for entry in library.entries()] == ["More", "More", "Count"]
    assert not any("verysecret" in path.read_text("utf-8") for path in home.rglob("*.jsonl"))


def test_a_frozen_window_leaves_the_times_alone_and_gets_one_batch(scripted):
    frozen = threading.Event()
    server = scripted(stream(delta("a"), frozen, *(delta("b"), 0.002) * 50, DONE))

    async def steps(asking, session):
        asking.ask(Profile(url=server.url), "Hi")
        await until(lambda: session.replies.recording.text)
        batches = []
        session.changes.watch(lambda change: Change.GROWN in change and batches.append(change))
        frozen.set()
        # The loop does not turn until the worker has said all, yet the reply is read and saved.
        asking._reading._worker._thread.submit(bool).result(30)
        assert '"message_end"' in asking.path.read_text("utf-8")
        await until(lambda: not asking.busy)
        assert session.replies.recording.text == "a" + "b" * 50 and len(batches) == 1

    drive(steps)


@pytest.mark.parametrize("how", ["stop", "close", "remove"])
def test_leaving_in_mid_reply_hangs_up_and_ends_the_file(scripted, how):
    server = scripted(stream(*(delta("a"), 0.02) * 3000))

    async def steps(asking, session):
        asking.ask(Profile(url=server.url), "Hi")
        await until(lambda: session.replies.recording.text)
        if how == "remove":
            session.replies.remove(session.replies.recording)
        else:
            getattr(asking, how)()
        await until(lambda: not asking.busy)
        assert how == "close" or (asking.ending.kind, session.replies.live) == ("stopped", None)

    drive(steps)
    saved = load(library.entries()[0].path)
    assert server.hung_up.wait(10) and saved.text.startswith("a") and not saved.notes


def test_stop_before_the_request_leaves_nothing(scripted):
    server = scripted()

    async def steps(asking, session):
        asking.ask(Profile(url=server.url), "Hi")
        asking.stop()
        await until(lambda: not asking.busy)
        assert (asking.ending.kind, session.replies.recordings) == ("stopped", [])

    drive(steps)
    assert server.requests == [] and library.entries() == []


def test_a_worker_that_dies_ends_the_turn_with_its_text(scripted):
    server = scripted(stream(delta("So far"), HANG))

    async def steps(asking, session):
        asking.ask(Profile(url=server.url), "Hi")
        await until(lambda: session.replies.recording.text)
        asking._reading._worker.process.kill()
        await until(lambda: not asking.busy)
        kinds = [event.type for event in session.replies.recording.events]
        assert kinds == ["message", "flow_error", "message_end"]
        assert load(asking.path).text == "So far"

    drive(steps)


def test_a_folder_that_cannot_be_written_loses_nothing(scripted, home, tmp_path):
    (home / "recordings").write_text("a file in the folder's place")
    server = scripted(says("Kept"))

    async def steps(asking, session):
        asking.ask(Profile(url=server.url), "Hi")
        await until(lambda: not asking.busy)
        assert asking.ending.kind == "done" and "cannot save" in asking.save_fault
        asking.saved.save_as(asking.path, tmp_path / "rescued.jsonl")

    drive(steps)
    assert load(tmp_path / "rescued.jsonl").text == "Kept"


def test_a_typed_follow_up_carries_the_ids_and_the_session_cookie(scripted):
    status, headers, steps = stream(typed("MESSAGE", "One"), typed("MESSAGE_END"))
    server = scripted(*[(status, headers | {"Set-Cookie": "JSESSIONID=7; Path=/"}, steps)] * 2)

    async def steps(asking, session):
        asking.ask(Profile(api="jeecgboot", url=server.url), "Hi")
        await until(lambda: not asking.busy)
        asking.follow_up("More")
        await until(lambda: not asking.busy)

    drive(steps)
    assert server.requests[1].body == {"content": "More", "conversationId": "c1", "topicId": "t1"}
    assert server.requests[1].headers["Cookie"] == "JSESSIONID=7"


def test_the_demo_streams_a_sample_labelled_as_a_replay():
    name, path = next(iter(sample_paths().items()))
    sample = load(path)

    async def steps(asking, session):
        asking.ask(demo_profile(name), "Hi")
        await until(lambda: session.replies.recording.thinking or session.replies.recording.text)
        asking.stop()
        await until(lambda: not asking.busy)
        replay = session.replies.recording
        assert sample.thinking.startswith(replay.thinking) and sample.text.startswith(replay.text)
        assert (replay.title, replay.timing) == (f"Replay: {sample.title}", sample.timing)

    drive(steps)


def test_a_call_waits_for_its_answer_and_the_turn_stays_one_recording(scripted):
    go_on = threading.Event()
    last = stream(go_on, delta("Sunny."), DONE)
    server = scripted(calls("weather", '{"city": "Oslo"}', "Let me check."), last, says("Yes."))

    async def steps(asking, session):
        asking.ask(Profile(url=server.url, tools=(Tool("weather"),)), "Hi")
        await until(lambda: asking.call and session.replies.recording.text)
        assert asking.call.args == {"city": "Oslo"}
        transcript = run_of(session).transcript
        asking.answer("晴")
        await until(lambda: session.replies.recording.events[-1].type == "message_end")
        assert session.replies.is_live and asking.call is None
        go_on.set()
        await until(lambda: not asking.busy)
        assert session.replies.recordings == [load(asking.path)]
        assert run_of(session).transcript.continues(transcript)  # so the views keep their place
        assert session.replies.recording.text == "Let me check.Sunny."
        assert len(session.replies.recording.traffic.frames()) == len(
            session.replies.recording.events
        )
        asking.follow_up("Sure?")
        await until(lambda: not asking.busy)

    drive(steps)
    said = server.requests[2].body["messages"]
    assert [each["content"] for each in said] == ["Hi", "Let me check.", "晴", "Sunny.", "Sure?"]
    assert said[1]["tool_calls"][0]["id"] == said[2]["tool_call_id"] == "c1"


def test_the_demo_plays_the_tool_sample_round_by_round():
    sample, profile = load(sample_paths()["tools"]), demo_profile("tools")
    assert [tool.delay_ms for tool in profile.tools] == [1800, 1300, 2200]
    hurried = tuple(replace(tool, delay_ms=0) for tool in profile.tools)

    async def run():
        async with serving({"tools": sample}, speed=1e6) as url:
            question, events = Question(replace(profile, url=url, tools=hurried), "Hi"), []
            await ModelReply(question, events.extend).run()
            return events

    def gist(recording):
        ends = [each for each in recording.events if each.type in ("tool_end", "message_end")]
        return recording.text, [(each.type, each.result) for each in ends]

    assert gist(Recording(asyncio.run(run()))) == gist(sample)
