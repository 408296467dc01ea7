import gzip
import io
import json
import sys

import pytest

from playground.core import MAX_REPLY_CHARS
from playground.core.errors import InputError
from playground.formats import dumps, load, load_all, parse
from tests.formats.test_native import FIXTURE
from tests.wire.bodies import BODIES, GEMINI, chat, chunk, lines, ollama, sse

CHUNK = json.dumps(chunk(content="a"))
SAVED_AS = {
    "crlf": lambda text: text.replace("\r\n", "\n").replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
    "indented": lambda text: ("  " + text.replace("\n", " \n  ")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def test_the_real_streams_give_what_is_expected(shared):
    entries = json.loads((shared / "streams/expected.json").read_bytes())
    assert entries
    for entry in entries:
        [recording] = load_all(shared / "streams" / entry["file"])
        found = {
            "text": recording.text,
            "thinking": recording.thinking,
            "tools": [event.name for event in recording.events if event.type == "tool_start"],
            "error": any(event.type == "flow_error" for event in recording.events),
        }
        assert found == {key: entry[key] for key in found}, entry["file"]
        assert parse(dumps(recording), "f") == [recording]


@pytest.mark.parametrize("how", SAVED_AS)
@pytest.mark.parametrize("text", [*BODIES.values(), FIXTURE.read_text("utf-8")], ids=len)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text, how):
    assert parse(SAVED_AS[how](text), "f") == parse(text, "f")


@pytest.mark.parametrize("api", BODIES)
def test_a_stream_is_known_by_its_content(api, tmp_path):
    (tmp_path / "reply.md").write_bytes(BODIES[api].encode())
    recording = load(tmp_path / "reply.md")
    assert (recording.api, recording.text) == (api, "你好 there")
    assert (recording.title, recording.timing) == ("reply.md", "synthetic")


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(chat("a", "b").encode())))
    recording = load("-")
    assert (recording.title, recording.text) == ("standard input", "ab")


@pytest.mark.parametrize(
    "text",
    [
        f"A chunk looks like this:\n\ndata: {CHUNK}\n\ndata: [DONE]\n",
        "A stream looks like this:\n" + f"data: {CHUNK}\n" * 20,
        "```\n" + f"data: {CHUNK}\n" * 20 + "```\n",
        f"{CHUNK}\n\nThat is one chunk.",
        f"{json.dumps(chunk(), indent=2)}\n\nThat is one chunk, whose text is in [delta]",
        "data: the plural of datum\nevent: something that happens\n",
        "error: no such module\n",
        '{"name": "Ada"} is an object.',
        "[1] Smith, 2020\n[2] Jones, 2021",
        "[ ] milk\n[x] eggs",
        '"To be, or not to be"',
        "Roses are red,\nViolets are blue,\nSugar is sweet,\nAnd so are you,",
        "Well, answer, please\nOne, two, three",
        "name | reply\n---|---\na | b",
        'a:"x"\nb:"y"',
        "[A link](https://example.com) and {braces}",
        "---\ntitle: Notes\n---\ninteractions: few\n\nNo response came.",
        "curl is a tool.\n\n* It fetches URLs.\n> A quote.",
        "HTTP/1.1 200 OK is a status line.",
        "[" * 90_000,
    ],
    ids=lambda text: text[:20],
)
def test_prose_that_only_looks_like_data_stays_prose(text):
    [recording] = parse(text, "f")
    assert (recording.text, recording.timing) == (text, "synthetic")


@pytest.mark.parametrize("broken", ['data: {"choices": [{"de', "data: {oops}", "oops", 'x"}}]}'])
@pytest.mark.parametrize("before", [0, 1, 9])
def test_a_broken_line_is_named(broken, before):
    text = sse(*[CHUNK] * before) + f"{broken}\n\n" + sse(*[CHUNK] * 9, "[DONE]")
    with pytest.raises(InputError, match=f"^f.sse, line {2 * before + 1}: not"):
        parse(text, "f.sse")


@pytest.mark.parametrize("api", BODIES)
def test_a_stream_cut_short_opens_up_to_the_cut(api):
    data = BODIES[api].encode()
    for end in range(data.index(b"\n"), len(data)):
        [recording] = parse(data[:end], "f")
        assert "你好 there".startswith(recording.text)
        assert (recording.api, recording.events[-1].type) == (api, "message_end")


@pytest.mark.parametrize(
    "before",
    [
        'HTTP/2 200 \r\ncontent-type: text/event-stream\r\nnel: {"a": 1}\r\n\r\n',
        "HTTP/1.1 100 Continue\n\nHTTP/1.1 200 OK\nDate: today\n\n",
        "me@box:~$ curl -N http://localhost/v1 \\\n  -d '{\n  \"stream\": true\n}'\n",
        "*   Trying 127.0.0.1:80...\n> POST /v1 HTTP/1.1\n>\n} [5 bytes data]\n< HTTP/1.1 200\n<\n",
        "  % Total    % Received % Xferd\n     Dload  Upload   Total\n"
        "\r  0     0    0     0    0     0      0      0 --:--:-- --:--:-- --:--:--     0",
    ],
)
def test_what_curl_prints_around_a_body_is_skipped(before):
    assert parse(before + chat("a", "b") + "me@box:~$ ", "f") == parse(chat("a", "b"), "f")


def test_an_http_error_is_shown_as_one():
    [recording] = parse('HTTP/1.1 401 No\n\n{\n "error": {"message": "Wrong key"}\n}', "f")
    assert [event.text for event in recording.events] == ["Wrong key", ""]
    with pytest.raises(InputError, match="HTTP 502"):
        parse("HTTP/1.1 502 Bad Gateway\nServer: nginx\n\n<html></html>", "f")


@pytest.mark.parametrize(
    "body",
    [
        *(body for api, body in BODIES.items() if api != "jeecgboot"),
        BODIES["openai-completions"].replace("data: [DONE]", "").replace("data: ", ""),
    ],
    ids=len,
)
def test_several_replies_give_several_recordings(body):
    found = parse(body * 2 + BODIES["jeecgboot"], "f")
    assert [each.title for each in found] == ["f (1)", "f (2)", "f (3)"]
    assert {(each.thinking, each.text) for each in found} == {("Hm.", "你好 there")}


def test_a_pretty_printed_array_is_a_stream():
    assert parse(json.dumps(GEMINI, indent=2), "f") == parse(BODIES["gemini"], "f")


def test_ollamas_own_times_are_used():
    [recording] = parse(
        lines(
            {**ollama(content="a"), "created_at": "2026-01-01T08:00:00.100000001+08:00"},
            {**ollama(content="b"), "created_at": "2026-01-01T00:00:00.35Z"},
            {**ollama(True), "created_at": "2026-01-01T00:00:00.4Z", "total_duration": 10**9},
        ),
        "f",
    )
    assert recording.timing == "measured"
    assert [event.t for event in recording.events] == [700, 950, 1000, 1000]


def test_a_reply_that_was_not_streamed_gets_tokens():
    [recording] = parse(lines(ollama(True, content="One two three")), "f")
    assert [event.text for event in recording.events[:3]] == ["One", " two", " three"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "it is empty"),
        (lambda: b"\xef\xbb\xbf \r\n", "it is empty"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture"),
        (lambda: "Hello\n你好，世界".encode("gbk"), "line 2: not UTF-8"),
        (lambda: "café".encode("latin-1"), "line 1: not UTF-8"),
        (lambda: lines({"a": 1}, {"a": 2}), "unknown kind, with the keys a. We read"),
        (lambda: "x" * (MAX_REPLY_CHARS + 1), "longer than 1,000,000"),
        (lambda: chat(*["x" * 1000] * 1001), "longer than 1,000,000"),
        (lambda: bytes(2**26 + 1), "limit of 64 MB"),
        (lambda: gzip.compress(b"x" * (2**26 + 1), 1), "limit of 64 MB"),
        (lambda: b"\x1f\x8bnot gzip at all", "damaged"),
    ],
)
def test_bad_input_names_the_file_and_the_cause(make, cause):
    with pytest.raises(InputError, match=f"^f.txt.*{cause}"):
        parse(make(), "f.txt")


def test_the_length_limit_is_for_each_reply():
    assert len(parse(chat("x" * 600_000) * 2, "f")) == 2


def test_a_stream_may_begin_with_many_keep_alives():
    assert parse(": keep-alive\n\n" * 500 + chat("a"), "f") == parse(chat("a"), "f")


@pytest.mark.parametrize("text", [BODIES["ollama"], FIXTURE.read_text("utf-8")], ids=len)
def test_data_in_a_wrapper_is_not_silently_taken_for_prose(text):
    with pytest.raises(InputError, match="line 1"):
        parse("// saved on Monday\n" + text, "f")
    assert "remove the ```" in parse(f"```json\n{text}```\n", "f")[0].notes[0]
