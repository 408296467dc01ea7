import asyncio
import socket

import pytest

from playground.core import Recording
from playground.formats import dumps
from playground.models import Profile, Question, Turn, response
from playground.models.client import ModelReply
from tests.models.scripted import CUT, DONE, HANG, KEY, answer, delta, says, sse, stream, typed


def ask(url, *, key="", history=(), stop_at=None, **profile):
    """The recording and the ending. With `stop_at`, Stop is pressed once that text has come."""
    events = []

    async def run():
        def take(new):
            events.extend(new)
            if stop_at and any(event.text == stop_at for event in new):
                task.cancel()

        reply = ModelReply(
            Question(Profile(url=url, **{"model": "m"} | profile), "Hi", history, key), take
        )
        task = asyncio.create_task(reply.run())
        await asyncio.wait([task])
        assert task.cancelled() or task.result() == reply.ending
        return reply.ending

    ending = asyncio.run(run())
    kinds = [event.type for event in events]
    assert kinds[-1] == "message_end" and kinds.count("message_end") == 1
    assert kinds.count("flow_error") == (ending.kind == "failed")
    assert [event.t for event in events] == sorted(event.t for event in events)
    return Recording(events), ending


def test_a_reply_keeps_thinking_apart_and_ends_though_the_server_stays_connected(scripted):
    steps = delta(reasoning_content="Hm."), delta("Hel"), 0.1, delta("lo"), DONE, HANG
    server = scripted(stream(*steps))
    recording, ending = ask(server.url)
    assert (recording.thinking, recording.text, ending.kind) == ("Hm.", "Hello", "done")
    assert recording.duration_ms >= 100
    assert server.hung_up.wait(10)
    assert "Authorization" not in server.requests[0].headers


def test_a_character_split_over_two_reads_is_whole(scripted):
    data = delta("你好")
    cut = data.index("好".encode()) + 1
    recording, _ = ask(scripted(stream(data[:cut], 0.05, data[cut:], DONE)).url)
    assert recording.text == "你好"


OVER = "You exceeded your current quota, please check your plan and billing details."


def quota(message):
    return {"error": {"code": "insufficient_quota", "message": message}}


@pytest.mark.parametrize(("model", "advice"), [("qwen-plus", "Rate limit"), ("gpt", "of credit")])
def test_the_same_quota_error_is_a_rate_limit_only_from_qwen(scripted, model, advice):
    assert advice in ask(scripted(answer(429, quota(OVER))).url, model=model)[1].advice


def test_qwens_rate_limit_is_known_inside_a_stream_too(scripted):
    assert "Rate limit" in ask(scripted(stream(sse(quota(OVER)))).url, model="qwen-max")[1].advice


@pytest.mark.parametrize(
    ("refusal", "advice"),
    [
        (answer(401, {"error": {"message": "Incorrect"}}), "refused the key"),
        (answer(400, {"error": {"message": "API key not valid."}}), "refused the key"),
        (answer(429, {"error": "slow down"}, retry_after="17"), "Wait 17 s"),
        (answer(429, {}, retry_after_ms="2100", retry_after="9"), "Wait 3 s"),
        (answer(429, {}, retry_after="Wed, 21 Oct 2015 07:28:00 GMT"), "Wait 1 s"),
        (answer(429, [{"error": {"details": [{"retryDelay": "34.4s"}]}}]), "Wait 35 s"),
        (answer(429, {}, retry_after="nan"), "Wait a little"),
        (answer(429, {"error": {"code": "insufficient_quota"}}), "billing"),
        (answer(429, quota("Allocated quota exceeded, please raise your limit.")), "Wait a little"),
        (answer(429, quota(f"{OVER} See https://help.aliyun.com/#token-limit")), "Wait a little"),
        (answer(429, quota("Free allocated quota exceeded.")), "billing"),
        (answer(403, {"error": {"code": "AllocationQuota.FreeTierOnly"}}), "billing"),
        (answer(403, {"error": {"message": "Country or territory not supported"}}), "this region"),
        (answer(403, {"error": {"message": "Your input was flagged"}}), "does not allow"),
        (answer(403, {"error": {"message": "This API key lacks permission"}}), "access to this"),
        (answer(403, "<html><title>Just a moment</title></html>"), "firewall"),
        (answer(403, {"error": {"message": "Invalid API key"}}), "refused the key"),
        (answer(404, {"error": "model 'm' not found"}), "Unknown model “m”"),
        (answer(400, {"error": {"message": "Model Not Exist"}}), "Unknown model “m”"),
        (answer(404, "<html><title>Not Found</title></html>"), "Check the URL"),
        (answer(200, "<html>Sign in</html>"), "Check the URL"),
        (answer(200, {"hello": 1}), "Check the URL"),
        (answer(400, {"error": {"message": "top_k is unknown"}}), "top_k is unknown"),
        (answer(529, {"error": {"message": "Overloaded"}}), "Try again"),
    ],
)
def test_a_refusal_says_what_to_do(scripted, refusal, advice):
    server = scripted(refusal)
    recording, ending = ask(server.url, key=KEY)
    assert advice in ending.advice and advice in recording.events[-2].text
    assert len(server.requests) == 1


@pytest.mark.parametrize("refusal", [answer(401, {}), answer(403, {"error": "Use an API Key"})])
def test_a_missing_key_names_its_variable(scripted, refusal):
    _, ending = ask(scripted(refusal).url, key_env="MY_KEY")
    assert "MY_KEY is not set" in ending.advice


def test_a_closed_port_says_to_check_the_server():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        _, ending = ask(f"127.0.0.1:{unused.getsockname()[1]}")
    assert "server is running" in ending.advice


@pytest.mark.parametrize(
    ("rest", "advice"),
    [
        ((CUT,), "connection dropped"),
        ((b'data: {"choi', CUT), "connection dropped"),
        ((), "before the reply was complete"),
        ((b'data: {"choices": [oops]}\n\n', HANG), "broken event"),
        ((sse({"error": {"message": "GPU on fire"}}), HANG), "GPU on fire"),
    ],
)
def test_a_failure_in_mid_reply_keeps_the_text_and_closes(scripted, rest, advice):
    server = scripted(stream(delta("So far"), *rest))
    recording, ending = ask(server.url)
    assert recording.text == "So far" and advice in ending.advice
    assert server.hung_up.wait(10)


def test_a_cut_after_the_finish_is_no_failure(scripted):
    _, ending = ask(scripted(stream(delta("All", "stop"), CUT)).url)
    assert ending.kind == "done"


@pytest.mark.parametrize(
    ("last", "remark"),
    [(delta("Half", "length"), "token limit"), (delta("", "stop"), "without any")],
)
def test_a_short_reply_is_explained(scripted, last, remark):
    _, ending = ask(scripted(stream(last, DONE)).url)
    assert ending.kind == "done" and remark in ending.advice


def test_a_silent_server_times_out(scripted):
    server = scripted(stream(delta("So far"), HANG))
    recording, ending = ask(server.url, timeout_s=1)
    assert recording.text == "So far" and "no event for 1 s" in ending.advice
    assert server.hung_up.wait(10)


@pytest.mark.parametrize("ping", [b": keep-alive\n\n", b'event: ping\ndata: {"type": "ping"}\n\n'])
def test_keep_alives_put_the_time_out_off_while_a_model_thinks_unseen(scripted, ping):
    recording, ending = ask(scripted(stream(*(ping, 0.1) * 13, delta("a"), DONE)).url, timeout_s=1)
    assert (recording.text, ending.kind) == ("a", "done")


def test_keep_alives_alone_do_not_hold_a_request_open_for_ever(scripted, monkeypatch):
    monkeypatch.setattr(response, "_MAX_QUIET_TIMEOUTS", 1.5)
    server = scripted(stream(delta("So far"), *(b": ping\n\n", 0.05) * 400))
    recording, ending = ask(server.url, timeout_s=1)
    assert recording.text == "So far" and "no event for 1.5 s" in ending.advice


def test_each_event_puts_the_time_out_off(scripted, monkeypatch):
    monkeypatch.setattr(response, "_MAX_QUIET_TIMEOUTS", 1)
    recording, ending = ask(scripted(stream(*(delta("a"), 0.1) * 15, DONE)).url, timeout_s=1.2)
    assert (recording.text, ending.kind) == ("a" * 15, "done")


def test_stop_keeps_the_text_without_an_error(scripted):
    server = scripted(stream(delta("So far") + b'data: {"cho', HANG))
    recording, ending = ask(server.url, stop_at="So far")
    assert (recording.text, ending.kind) == ("So far", "stopped")
    assert server.hung_up.wait(10)


@pytest.mark.parametrize(
    "echo",
    [
        answer(401, {"error": {"message": f"Bad key {KEY}"}}),
        answer(500, {"error": "x" * 385 + KEY}),
        stream(sse({"error": f"Bad key {KEY}"})),
        says("It is ", *KEY, "."),
        stream(delta(tool_calls=[{"function": {"name": "f", "arguments": f'["{KEY}"]'}}]), DONE),
    ],
)
@pytest.mark.parametrize("in_url", [False, True])
def test_an_echoed_key_is_hidden(scripted, echo, in_url):
    url = scripted(echo).url
    if in_url:
        recording, ending = ask(f"{url}/v1?api_key={KEY.replace('+', '%2B')}")
    else:
        recording, ending = ask(url, key=KEY)
    written = dumps(recording) + recording.text + ending.advice
    assert "[hidden]" in written and "verysec" not in written


def test_a_redirect_to_another_server_is_not_followed(scripted):
    other = scripted(says("stolen"))
    server = scripted(answer(307, {}, location=f"{other.url}/v1/messages?x=1"))
    _, ending = ask(server.url, api="anthropic-messages", key=KEY)
    assert f"redirects to {other.url}/v1/messages (" in ending.advice
    assert other.requests == []


def test_a_redirect_on_the_same_server_is_followed(scripted):
    server = scripted(answer(308, {}, location="/v2/chat"), says("Here"))
    assert ask(server.url, key=KEY)[0].text == "Here"
    assert server.requests[1].path == "/v2/chat"
    assert server.requests[1].body == server.requests[0].body


def test_a_local_server_is_reached_past_the_proxy(scripted, monkeypatch):
    proxy = scripted()
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", "")
    assert ask(scripted(says("Direct")).url)[0].text == "Direct"
    assert proxy.requests == []


def test_thinking_goes_back_once_a_server_demands_it(scripted):
    demand = answer(400, {"error": {"message": "The reasoning_content must be passed back"}})
    server = scripted(demand, says("Fine"))
    recording, _ = ask(server.url, history=(Turn("a", "b", "because"), Turn("c", "d")))
    sent = [[m.get("reasoning_content") for m in r.body["messages"]] for r in server.requests]
    assert sent == [[None] * 5, [None, "because", None, "...", None]]
    assert recording.text == "Fine"


OPENING = typed("INIT_REQUEST_ID"), typed("THINKING", "Hm"), typed("MESSAGE", "One ")


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(response, "_RESUME_WAITS_S", (0, 0, 0))


def test_a_dropped_typed_stream_resumes_without_doubling(scripted, hurried):
    recut = typed("THINKING", "Hm"), typed("MESSAGE", "On"), typed("MESSAGE", "e two three")
    server = scripted(
        stream(*OPENING, b'data: {"eve', CUT),
        stream(*OPENING[:2], CUT),
        stream(*OPENING, typed("MESSAGE", "two ")),
        stream(*recut, typed("MESSAGE_END")),
    )
    recording, ending = ask(f"{server.url}/jeecg-boot", api="jeecgboot", key=KEY)
    assert (recording.thinking, recording.text, ending.kind) == ("Hm", "One two three", "done")
    assert [event.type for event in recording.events] == [
        *("init", "thinking", "thinking_end", "message", "message", "message"),
        *("text_end", "message_end"),
    ]
    assert [r.path for r in server.requests[1:]] == ["/jeecg-boot/airag/chat/receive/r1"] * 3
    assert server.requests[-1].headers["X-Access-Token"] == KEY


@pytest.mark.parametrize("gone", [stream(typed("MESSAGE_END")), stream(), answer(404, {})])
def test_a_request_that_the_server_has_lost_is_no_success(scripted, hurried, gone):
    recording, ending = ask(scripted(stream(*OPENING, CUT), *[gone] * 3).url, api="jeecgboot")
    assert recording.text == "One " and "connection dropped" in ending.advice


def test_stop_tells_a_typed_server_to_stop(scripted):
    server = scripted(stream(*OPENING, HANG), answer(200, {"success": True}))
    assert ask(server.url, api="jeecgboot", stop_at="One ")[1].kind == "stopped"
    assert server.requests[1].path == "/airag/chat/stop/r1"
