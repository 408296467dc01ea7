"""The sizes are scaled down, so that each file here is read in many pieces."""

import gzip
import json
import tracemalloc
import zipfile
from functools import partial

import pytest

from playground import InputError, load_all
from playground.formats import files, finding, load_file, reading
from playground.formats.past import json_records, messengers, replies
from tests.formats.chat_exports import APPS, telegram

TEXTS = [f"第 {number} 个回答 😀.\n\n" + "More words. " * 9 + "End." for number in range(300)]
ROWS = [
    row
    for n, text in enumerate(TEXTS)
    for row in ((60 * n, "Ann", "Hi?"), (60 * n + 2, "bot", text))
]
FILES = {name: make(ROWS) for name, make in APPS.items()} | {
    "all chats": json.dumps(
        {"chats": {"list": [json.loads(telegram(it)) for it in (ROWS[:200], ROWS[200:])]}}
    ),
    "array": json.dumps([{"reply": text, "score": float("nan")} for text in TEXTS], indent=1),
    "lines": "".join(json.dumps({"reply": text}, ensure_ascii=False) + "\n" for text in TEXTS),
    "csv": "id,reply\n" + "".join(f'1,"{text}"\n' for text in TEXTS),
}


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(finding, "chunks_of", partial(files.chunks_of, size=4001))
    monkeypatch.setattr(finding, "CHUNK_BYTES", 4001)
    monkeypatch.setattr(files, "MAX_BYTES", 10_000)
    monkeypatch.setattr(reading, "_KEPT_CHARS", 10_000)
    for module in (json_records, replies):
        monkeypatch.setattr(module, "MAX_VALUES", 1000)
    monkeypatch.setattr(json_records, "MAX_BYTES", 10_000)


def zipped(path, data):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("chat.txt", data)


SAVERS = {
    "as it is": lambda path, text: path.write_bytes(text.encode()),
    "on Windows": lambda path, text: path.write_bytes(text.replace("\n", "\r\n").encode("utf-16")),
    "gzip": lambda path, text: path.write_bytes(gzip.compress(text.encode())),
    "zip": zipped,
}


@pytest.mark.parametrize("saver", SAVERS)
@pytest.mark.parametrize("kind", FILES)
def test_past_replies_are_read_in_pieces(kind, saver, tmp_path):
    SAVERS[saver](path := tmp_path / "file", FILES[kind])
    shares = []
    recordings, contents = reading.stream_file(path, progress=shares.append)
    assert contents.replies == 300 and [each.text for each in recordings] == TEXTS
    assert len(shares) > 5 and shares == sorted(shares)


@pytest.mark.parametrize("kind", ["telegram", "csv"])
def test_memory_does_not_grow_with_the_file(kind, tmp_path, monkeypatch):
    monkeypatch.setattr(messengers, "_REMEMBERED", 10)
    rows = [
        (60 * n + at, who, "Some words. " * 200)
        for n in range(400)
        for at, who in enumerate(("Ann", "bot"))
    ]
    text = (
        telegram(rows)
        if kind == "telegram"
        else "id,reply\n" + "".join(f"1,{row[2]}\n" for row in rows)
    )
    (path := tmp_path / "file.csv").write_text(text)
    load_file(path, newest=1)  # fills the caches of patterns
    tracemalloc.start()
    try:
        load_file(path, newest=1)
        assert tracemalloc.get_traced_memory()[1] < len(text) / 2
    finally:
        tracemalloc.stop()


def test_the_newest_are_kept_by_their_date_or_else_their_place(tmp_path):
    rows = [{"date": f"2026-03-0{day}", "reply": f"On day {day}."} for day in (9, 1, 7, 2)]
    (tmp_path / "a.json").write_text(json.dumps(rows))
    loaded = load_file(tmp_path / "a.json", newest=2)
    assert [each.text for each in loaded.recordings()] == ["On day 9.", "On day 7."]
    assert loaded.contents.line().endswith("4 replies. Only the newest 2 are open.")
    (tmp_path / "b.csv").write_text(FILES["csv"])
    assert [each.text for each in load_file(tmp_path / "b.csv", newest=2).recordings()] == TEXTS[
        -2:
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (FILES["lines"].encode() + b'{"reply": oops}\n{}', "line 301: not valid JSON .* column 11"),
        (FILES["lines"].encode() + "你好".encode("gbk") + b"\n", "line 301: not UTF-8"),
        (FILES["telegram"].encode()[:-1] + b"?", f"line 1: .* column {len(FILES['telegram'])}"),
        (json.dumps({"data": TEXTS}).encode(), "one record passes the limit"),
        (b"Some prose.\n" * 1000, "larger than the limit of"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_far_into_a_file_is_named(data, cause, tmp_path):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        reading.stream_file(tmp_path / "file")


def test_the_limits_of_an_export(tmp_path, monkeypatch):
    (path := tmp_path / "a.csv").write_text(FILES["csv"])
    monkeypatch.setattr(reading, "MAX_PAST_REPLIES", 299)
    for read in (load_all, reading.stream_file):
        with pytest.raises(InputError, match="more than 299 replies"):
            read(path)
    with path.open("r+b") as file:
        file.truncate(files.MAX_EXPORT_BYTES + 1)
    with pytest.raises(InputError, match="limit of 2 GB"):
        load_file(path, newest=1)
