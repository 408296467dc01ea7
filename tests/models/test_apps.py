"""Dify and Coze asked live, and live text that turns out not to be the answer."""

import json
import threading

import pytest

from playground.cli import main
from playground.core import Event, Recording
from playground.formats import dumps, load, parse
from playground.models import Profile, Turn
from playground.wire.corrections import was_thinking
from tests.app.test_asking import drive, until
from tests.models.scripted import DONE, KEY, answer, delta, sse, stream
from tests.models.test_client import ask
from tests.sessions import run_of
from tests.wire.test_products import BODIES, dify

HISTORY = (Turn("Before", "Said", conversation_id="c"),)


@pytest.mark.parametrize(
    ("api", "urls", "path", "body"),
    [
        (
            "dify",
            ("", "/v1/", "/v1/chat-messages"),
            "/v1/chat-messages",
            {
                "query": "Hi",
                "inputs": {},
                "response_mode": "streaming",
                "user": "stream-playground",
                "conversation_id": "c",
            },
        ),
        (
            "coze",
            ("", "/v3", "/v3/chat"),
            "/v3/chat",
            {
                "bot_id": "m",
                "user_id": "stream-playground",
                "stream": True,
                "additional_messages": [
                    {"role": role, "type": kind, "content": text, "content_type": "text"}
                    for role, kind, text in [
                        ("user", "question", "Before"),
                        ("assistant", "answer", "Said"),
                        ("user", "question", "Hi"),
                    ]
                ],
            },
        ),
    ],
)
def test_an_app_is_asked_in_its_own_way(scripted, api, urls, path, body):
    server = scripted(*[stream("".join(BODIES[api][:2]).encode())] * len(urls))
    for url in urls:
        recording, ending = ask(server.url + url, api=api, key=KEY, history=HISTORY)
        assert (recording.thinking, recording.text, ending.kind) == ("Hm.", "你好 there", "done")
        assert Turn.of(recording).conversation_id == "c"
        request = server.requests[-1]
        assert (request.path, request.body) == (path, body)
        assert request.headers["Authorization"] == f"Bearer {KEY}"


def test_cozes_refusal_comes_with_http_200(scripted):
    server = scripted(answer(200, {"code": 4100, "msg": "authentication is invalid"}))
    _, ending = ask(server.url, api="coze")
    assert (ending.kind, "authentication is invalid" in ending.advice) == ("failed", True)


CORRECTED = {
    "openai-completions": ([delta("Hm.")], [delta("</thi"), delta("nk>Yes"), DONE], "Hm."),
    "dify": (
        [sse(dify("message", answer="Hm."))],
        [sse(dify("message_replace", answer="Yes")), sse(dify("message_end"))],
        "",
    ),
}


@pytest.mark.parametrize("api", CORRECTED)
def test_record_saves_only_the_answer_as_the_answer(scripted, api, tmp_path):
    first, rest, thinking = CORRECTED[api]
    server, output = scripted(stream(*first, 0.02, *rest)), tmp_path / "reply.jsonl"
    words = ["--url", server.url, "--api", api, "--prompt", "Hi", "-o", str(output)]
    assert main(["record", *words]) == 0
    rows = [json.loads(line) for line in output.read_text().splitlines()]
    assert [row["text"] for row in rows if row.get("type") == "message"] == ["Yes"]
    assert load(output).thinking == thinking


@pytest.mark.parametrize("api", CORRECTED)
def test_the_reply_on_show_is_put_right(scripted, api):
    first, rest, thinking = CORRECTED[api]
    go_on = threading.Event()
    server = scripted(stream(*first, go_on, *rest))

    async def steps(asking, session):
        asking.ask(Profile(api=api, url=server.url), "Hi")
        await until(lambda: session.replies.recording.text == "Hm.")
        go_on.set()
        await until(lambda: not asking.busy)
        assert (session.replies.recording.thinking, session.replies.recording.text) == (
            thinking,
            "Yes",
        )
        assert run_of(session).to_dict()["block"]["bubbles"][0]["text"] == "Yes"
        assert (asking.history[0].text, load(asking.path).events) == (
            "Yes",
            session.replies.recording.events,
        )

    drive(steps)


def test_a_correction_in_a_file_is_applied():
    events = [Event(1, "message", "Hm."), was_thinking(2), Event(3, "message", "Yes")]
    [recording] = parse(dumps(Recording(events)), "f")
    assert (recording.thinking, recording.text) == ("Hm.", "Yes")
