import json

import pytest

from playground.formats import load_file, parse
from tests.formats.chat_exports import CHAT, WHOLE, telegram

LITELLM = {
    "call_type": "completion",
    "response": {"choices": [{"message": {"role": "assistant", "content": WHOLE}}]},
}


def test_a_row_keeps_its_short_values_and_no_key():
    row = {
        "id": 7, "question": "Hi?", "answer": "Hello.", "lang": "zh", "tokens_out": 12,
        "meta": {"channel": "web", "api_key": "hunter2"}, "context": "x" * 300, "token": "abc",
        "note": "sk-abcdefghijklmnop", "hook": "https://a.example/send?access=1",
    }  # fmt: skip
    fields = parse(json.dumps([row]), "log.json")[0].history.fields
    assert fields == {"id": "7", "lang": "zh", "tokens_out": "12", "meta.channel": "web"}


def test_a_chat_app_gives_the_id_date_chat_and_sender():
    assert parse(telegram(), "chat")[0].history.fields == {
        "id": "2", "date": "2026-03-02T09:00:04", "chat": "Cafe", "sender": "Cafe Bot",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("row", "is_used"),
    [
        ({"reply": WHOLE, "ttft_ms": 2500, "duration_ms": "20000"}, True),
        ({"reply": WHOLE, "usage": {"timeToFirstTokenSeconds": 2.5, "latency_s": 20}}, True),
        (
            LITELLM
            | {"startTime": 1.7e9, "completionStartTime": 1.7e9 + 2.5, "endTime": 1.7e9 + 20},
            True,
        ),
        ({"reply": WHOLE, "ttft": 2500, "latency": 20000}, False),
        ({"reply": WHOLE, "ttft_ms": 25000, "duration_ms": 20000}, False),
        ({"reply": WHOLE, "ttft_ms": "n/a", "duration_ms": 20000}, False),
    ],
)
def test_a_logs_times_are_used_where_they_are_clear(row, is_used):
    [reply] = parse(json.dumps([row]), "log.json")
    plain = parse(WHOLE, "f")[0]
    expected = (2500, 20_000) if is_used else (plain.events[0].t, plain.duration_ms)
    assert (reply.events[0].t, reply.duration_ms, reply.timing) == (*expected, "synthetic")


def tree(*rows):
    keys = ("uuid", "parent_message_uuid", "sender", "text")
    return json.dumps([{"chat_messages": [dict(zip(keys, row, strict=True)) for row in rows]}])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (
            telegram([*CHAT, (64, "bot", "")]),
            "Telegram export: 2 replies from Cafe Bot, sent as 4 messages. "
            "Left out: 1 without text.",
        ),
        (
            "id,Reply\n1,Hello there.\n2,\n3,<think>Hm.</think>\n",
            "CSV, column “Reply”: 1 reply. Left out: 2 without text.",
        ),
        (
            tree(
                ("1", "", "human", "Hi?"),
                ("2", "1", "assistant", "A."),
                ("3", "1", "assistant", "B."),
            ),
            "Claude export: 1 reply. Left out: 1 on another branch of a chat.",
        ),
        (
            '{"reply": "One is here.", "model": "m1"}\n{"reply": "Two is here."}\n{"reply": "Thr',
            "JSON, column “reply”: 2 replies from m1. "
            "Left out: 1 cut short at the end of the file.",
        ),
    ],
    ids=lambda value: value[:8],
)
def test_one_line_says_what_was_read(text, line, tmp_path):
    (tmp_path / "file").write_text(text)
    assert load_file(tmp_path / "file").contents.line() == line
