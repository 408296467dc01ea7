import json
import os
import subprocess
import sys

import pytest

from playground.cli import main
from playground.delivery.piped import items_in
from playground.delivery.streams import StreamDecoder
from tests.wire.bodies import chunk, lines, sse


@pytest.fixture
def deliver(tmp_path, monkeypatch, capsys):
    def run(data, *words):
        (path := tmp_path / "in").write_bytes(data.encode() if isinstance(data, str) else data)
        with path.open() as source:
            monkeypatch.setattr("sys.stdin", source)
            code = main(["deliver", *words])
        out, err = capsys.readouterr()
        return code, [json.loads(line)["text"] for line in out.splitlines()], err

    return run


def answer_in(pieces):
    items = StreamDecoder()
    events = [event for item in items_in(pieces) for event in items.read(item)] + items.close()
    return "".join(event.text for event in events if event.type == "message")


PLAIN = [
    "你好。",
    '{"a": 1}\n',
    "[Docs](x)",
    "data: a word\n",
    ":) hi",
    "d",
    "{",
    "id: 7\nname: x\n",
]
STREAMS = [
    sse(chunk(reasoning_content="Hmm"), chunk(content="你好。"), chunk("stop")),
    lines({"format": "stream-playground"}, {"type": "message", "text": "你好。"}),
    "\ufeff: ping\r\n\r\n" + sse(chunk(content="你好。")) + "data: [DONE]",
    "\ufeff你好。",
]


@pytest.mark.parametrize("text", PLAIN + STREAMS)
def test_the_kind_of_input_is_told_wherever_its_bytes_are_cut(text):
    data, expected = text.encode(), text if text in PLAIN else "你好。"
    assert answer_in([data]) == answer_in(bytes([byte]) for byte in data) == expected


@pytest.mark.parametrize(
    ("ending", "code", "cause"),
    [
        ("data: [DONE]\n", 0, ""),
        ("", 1, "stopped before"),
        (sse({"error": {"message": "Overloaded"}}), 1, "Overloaded"),
        ("data: {oops}\n", 2, "line 3"),
        ("Bad gateway\n", 2, "line 3"),
    ],
)
def test_the_text_so_far_is_written_however_the_stream_ends(deliver, ending, code, cause):
    ended, texts, err = deliver(sse(chunk(content="Half")) + ending)
    assert (ended, texts) == (code, ["Half"]) and cause in err


def test_bad_input_is_named(deliver):
    assert deliver("你好".encode("gbk"))[::2] == (
        2,
        "stream-playground: standard input is not UTF-8\n",
    )
    assert deliver("Hi", "--set", "rules=openclaw")[0] == 2
    assert deliver('{"error": "x"}', "--plain-text")[:2] == (0, ['{"error": "x"}'])


def test_a_call_is_written_while_the_input_is_still_open():
    words = ["deliver", "--set=block.min_chars=1", "--set=coalesce.enabled=false"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with subprocess.Popen(
        [sys.executable, "-m", "playground", *words], env=buffered, **pipes
    ) as it:
        it.stdin.write(b"One.\n\nTwo")
        first = json.loads(it.stdout.readline())
        rest, _ = it.communicate(b".")
    assert first == {"t": first["t"], "op": "send", "message": 0, "text": "One."}
    assert (json.loads(rest)["text"], it.returncode) == ("Two.", 0)


def test_the_settings_come_from_a_file(deliver, tmp_path):
    (path := tmp_path / "bot.toml").write_text('[block]\nmarker = "|"\n[pacing]\nmode = "off"\n')
    assert deliver("One.|Two.", "--settings", str(path))[:2] == (0, ["One.", "Two."])
