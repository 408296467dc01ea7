import asyncio
import json
import time

import httpx
import openai
import pytest
from aiohttp import web

from playground.core import Event, Recording
from playground.formats import samples
from playground.models import Profile, Question
from playground.models.client import ModelReply
from playground.server import named, serving
from tests.models.scripted import HANG, KEY, answer, delta, says, stream

RECORDINGS = {
    "tools": Recording(
        (
            Event(10, "thinking", "Hm."),
            Event(20, "thinking_end"),
            Event(30, "message", "查一下。"),
            Event(30, "text_end"),
            Event(40, "tool_start", name="search", id="c1"),
            Event(50, "tool_end", name="search", id="c1", args={"q": "x"}, result="</data>"),
            Event(50, "message_end"),
            Event(200, "message", "Found\u2028it."),
            Event(200, "message_end"),
        )
    ),
    "error": Recording(
        (Event(0, "message", "So far"), Event(5, "flow_error", "Boom"), Event(5, "message_end"))
    ),
    "flow": Recording((Event(0, "flow_finished", "Output"), Event(0, "message_end"))),
    "stall": Recording((Event(0, "message", "So far"), Event(600_000, "message_end"))),
}
TEXT = RECORDINGS["tools"].text
HI = [{"role": "user", "content": "Hi"}]


def served(use, recordings=RECORDINGS, **options):
    """Runs `use(url)`, which may block, against a server."""

    async def run():
        async with serving(recordings, **options) as url:
            return await asyncio.to_thread(use, url)

    return asyncio.run(run())


def official(url):
    http = openai.DefaultHttpxClient(trust_env=False)
    return openai.OpenAI(base_url=f"{url}/v1", api_key="none", http_client=http)


def plain(url):
    return httpx.Client(base_url=url, trust_env=False, timeout=30)


def frames(response):
    return (json.loads(line[5:]) for line in response.iter_lines() if line)


def send(http, app="", **body):
    return http.stream("POST", "/airag/chat/send", json={"content": "Hi", "appId": app, **body})


def test_the_official_client_lists_streams_and_reads_whole_replies():
    def use(url):
        with official(url) as client:
            assert [model.id for model in client.models.list()] == list(RECORDINGS)
            create, began = client.chat.completions.create, time.monotonic()
            options = {"stream": True, "stream_options": {"include_usage": True}}
            *chunks, usage = create(model="tools", messages=HI, **options)
            assert time.monotonic() - began >= 0.19
            assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks) == TEXT
            assert chunks[-1].choices[0].finish_reason == "stop"
            assert usage.usage.completion_tokens == 3
            message = create(model="tools", messages=HI).choices[0].message
            assert (message.content, message.reasoning_content) == (TEXT, "Hm.")
            assert create(model="flow", messages=HI).choices[0].message.content == "Output"
            with pytest.raises(openai.NotFoundError, match="tools, error"):
                create(model="gpt", messages=HI)
            for streamed in (True, False):
                with pytest.raises(openai.APIError, match="Boom"):
                    list(create(model="error", messages=HI, stream=streamed))

    served(use)


def test_a_bot_that_offers_tools_gets_the_turn_round_by_round():
    def use(url):
        asked = {"model": "tools", "tools": [{"type": "function", "function": {"name": "search"}}]}
        with official(url) as client:
            first = client.chat.completions.create(messages=HI, **asked).choices[0]
            result = {"role": "tool", "tool_call_id": "c1", "content": "x"}
            second = client.chat.completions.create(messages=[*HI, first.message, result], **asked)
        return first, second.choices[0]

    first, second = served(use)
    assert (first.message.content, first.finish_reason) == ("查一下。", "tool_calls")
    assert first.message.tool_calls[0].function.arguments == '{"q": "x"}'
    assert (second.message.content, second.finish_reason) == ("Found\u2028it.", "stop")


def test_a_message_that_only_calls_a_tool_is_a_round_of_its_own():
    kinds = ("tool_start", "tool_end", "message_end")
    events = [Event(0, kind, name=name) for name in "ab" for kind in kinds]

    def use(url):
        body = {"tools": [{}], "messages": [*HI, {"role": "assistant", "tool_calls": [{}]}]}
        with plain(url) as http:
            return http.post("/v1/chat/completions", json=body).json()["choices"][0]["message"]

    second = served(use, {"only": Recording(events)})
    assert [call["function"]["name"] for call in second["tool_calls"]] == ["b"]


@pytest.mark.parametrize("api", ["openai-completions", "jeecgboot"])
def test_our_own_client_reads_back_what_was_served(api):
    recordings = named(("sample", each) for each in samples()) | RECORDINGS

    def gist(recording):
        tools = [event.name for event in recording.events if event.type == "tool_start"]
        errors = [event.text for event in recording.events if event.type == "flow_error"]
        return recording.text, recording.thinking, tools, errors

    async def run():
        async with serving(recordings, speed=1e6) as url:
            for name, recording in recordings.items():
                events = []
                await ModelReply(Question(Profile("", api, url, name), "Hi"), events.extend).run()
                assert gist(Recording(events)) == gist(recording), name

    asyncio.run(run())


def test_a_client_that_drops_misses_nothing_even_after_the_end():
    def use(url):
        with plain(url) as http:
            with send(http, "tools", conversationId="c") as response:
                first = next(frames(response))
            receive = f"/jeecg-boot/airag/chat/receive/{first['requestId']}"
            return first, list(frames(http.get(receive))), list(frames(http.get(receive)))

    first, resumed, again = served(use)
    assert first["conversationId"] == "c" and first["topicId"]
    assert resumed == again and resumed[0] == first
    assert [frame["event"] for frame in resumed] == [
        *("INIT_REQUEST_ID", "THINKING", "THINKING_END", "MESSAGE"),
        *("TOOL_EXEC_BEFORE", "TOOL_EXEC_DONE", "MESSAGE", "MESSAGE", "MESSAGE_END"),
    ]


@pytest.mark.parametrize(
    ("app", "last_event"), [("error", "ERROR"), ("flow", "FLOW_FINISHED"), ("stall", "ERROR")]
)
def test_every_ending_sends_message_end_and_closes(app, last_event):
    def use(url):
        with plain(url) as http, send(http, app) as response:
            return [frame["event"] for frame in frames(response)]

    assert served(use, idle_s=0.5)[-2:] == [last_event, "MESSAGE_END"]


def test_a_request_is_released_after_its_idle_time():
    def use(url):
        with plain(url) as http:
            with send(http, "flow") as response:
                request_id = next(frames(response))["requestId"]
            time.sleep(0.4)
            gone = http.get(f"/airag/chat/receive/{request_id}")
            return gone.status_code, http.get(f"/airag/chat/stop/{request_id}").json()["success"]

    assert served(use, idle_s=0.1) == (404, False)


def test_stop_ends_the_stream_and_the_relayed_request(scripted):
    model = scripted(stream(delta("So far"), HANG))

    def use(url):
        with plain(url) as http, send(http) as response:
            events = frames(response)
            _, text = next(events), next(events)
            assert http.get(f"/airag/chat/stop/{text['requestId']}").json()["success"]
            assert model.hung_up.wait(10)
            return text["data"]["message"], [frame["event"] for frame in events]

    relays = {"mine": Question(Profile(url=model.url))}
    assert served(use, relays=relays) == ("So far", ["MESSAGE_END"])


def test_a_relayed_models_keep_alives_hold_its_request(scripted):
    model = scripted(stream(*(b": ping\n\n", 0.1) * 22, *says("Late")[2]))

    def use(url):
        with plain(url) as http, send(http) as response:
            return [frame["event"] for frame in frames(response)][1:]

    relays = {"mine": Question(Profile(url=model.url))}
    assert served(use, relays=relays, idle_s=2) == ["MESSAGE", "MESSAGE_END"]


def test_a_relay_keeps_each_conversation_and_never_shows_its_key(scripted):
    model = scripted(says("One"), says("Two"), answer(401, {"error": f"bad {KEY}"}))

    def use(url):
        with plain(url) as http:
            with send(http, "mine") as response:
                last = list(frames(response))[-1]
            ids = {name: last[name] for name in ("conversationId", "topicId")}
            with send(http, "mine", **ids) as response:
                response.read()
            with send(http, "mine") as response:
                return response.read().decode()

    failure = served(use, relays={"mine": Question(Profile(url=model.url), key=KEY)})
    sent = [[each["content"] for each in request.body["messages"]] for request in model.requests]
    assert sent == [["Hi"], ["Hi", "One", "Hi"], ["Hi"]]
    assert "refused the key" in failure and "verysecret" not in failure


def test_web_pages_and_foreign_host_names_are_refused():
    def use(url):
        foreign = [
            {"Origin": "https://page.example"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
            {"Host": "page.example", "Origin": "http://page.example"},
            {"Host": "localhost.page.example"},
            {"Sec-Fetch-Site": "cross-site"},
        ]
        with plain(url) as http:
            for headers in foreign:
                for path in ("/airag/chat/send", "/v1/chat/completions"):
                    assert (
                        http.post(path, headers=headers, json={"content": "Hi"}).status_code == 403
                    )
                assert http.get("/airag/chat/stop/1", headers=headers).status_code == 403
            for headers in ({"Origin": url}, {"Host": "localhost:1"}, {"Host": "bot.internal"}):
                assert http.get("/v1/models", headers=headers).status_code == 200

    served(use, allowed_hosts=["Bot.internal"])


def test_bad_requests_get_a_reason():
    def use(url):
        with plain(url) as http:
            for body in (b"", b"[]", b"\xff", b"[" * 100_000):
                for path in ("/airag/chat/send", "/v1/chat/completions"):
                    response = http.post(path, content=body)
                    assert response.status_code == 400 and "JSON object" in response.text
            with send(http, "nope") as response:
                assert response.status_code == 404 and b"tools, error" in response.read()

    served(use)


def test_recordings_of_one_name_are_numbered():
    assert list(named((name, Recording()) for name in ("a", "a", "b", "a"))) == [
        "a",
        "a-2",
        "b",
        "a-3",
    ]


@pytest.mark.parametrize("route", ["/v1/chat/completions", "/airag/chat/send"])
def test_a_client_that_leaves_before_the_headers_logs_no_error(route, caplog, monkeypatch):
    prepare, left = web.StreamResponse.prepare, []

    async def after_the_client_left(response, request):
        if not left:
            left.append(request.transport.close())
        return await prepare(response, request)

    def use(url):
        body = {"model": "tools", "stream": True, "messages": HI, "content": "Hi"}
        with plain(url) as http:
            with pytest.raises(httpx.TransportError):
                http.post(route, json=body)
            assert http.post(route, json=body).status_code == 200

    monkeypatch.setattr(web.StreamResponse, "prepare", after_the_client_left)
    served(use)
    assert not caplog.records
