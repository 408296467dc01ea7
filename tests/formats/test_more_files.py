import gzip
import json
import os
import sqlite3
from contextlib import closing
from unittest.mock import Mock

import pytest

from playground import InputError, load_all
from playground.app.following import Following
from playground.formats import parse
from tests.formats.test_folders import zipped


def texts(data, name="f", **more):
    return [each.text for each in parse(data, name, **more)]


def test_every_shared_file_gives_its_replies_or_names_the_export_to_open(shared):
    folder = shared / "files-more"
    for name, wanted in json.loads((folder / "expected.json").read_text()).items():
        if "or_refused" in wanted:
            with pytest.raises(InputError, match=r"result\.json|conversations\.json|Takeout"):
                load_all(folder / name)
        else:
            found = [each.text for each in load_all(folder / name)]
            same = str.split if "note" in wanted else str
            assert list(map(same, found)) == list(map(same, wanted["replies"])), name


@pytest.mark.parametrize(
    "stamp",
    [
        *("3/2/26, 9:15\u202fAM - ", "02.03.26,\xa009:15\xa0– ", "[02/03/2026, 09:15:01] "),
        *("[2026/3/2 上午9:15:01] ", "2026-03-02 09.15 - ", "2/3/2026, 9:15 p. m. - "),
    ],
)
def test_whatsapp_is_read_in_its_date_forms_and_asks_who_the_bot_is(stamp):
    said = [
        "Calls are encrypted.",
        "Ann: Hi",
        "Shop: *Yes*, 2*3*4\n\nNote: `*a*`",
        "Shop: <Media omitted>",
    ]
    export = "".join(f"{stamp}{each}\r\n" for each in said)
    assert texts(export, column="Shop") == ["**Yes**, 2*3*4\n\nNote: `*a*`"]
    with pytest.raises(InputError, match="Ann, Shop"):
        texts(export)


def test_a_web_page_is_refused_unless_it_may_be_a_reply():
    page = "<!DOCTYPE html><html><p>Hi</p></html>"
    assert texts(page, "reply.md") == texts(page, "a.html", plain=True) == [page]
    with pytest.raises(InputError, match="web page"):
        texts(page, "a.html")


def test_an_appended_gzip_opens_whole_and_a_cut_one_is_refused():
    data = b"".join(gzip.compress(b'{"reply": "%s"}\n' % each) for each in (b"One", b"Two"))
    assert texts(data, "f.jsonl.gz") == ["One", "Two"]
    with pytest.raises(InputError, match="cut off"):
        texts(data[:-12], "f.jsonl.gz")


def test_the_steps_of_an_unknown_trace_are_not_taken_for_replies():
    steps = [{"type": kind, "input": "a", "output": "Some text."} for kind in ("TOOL", "SPAN")]
    with pytest.raises(InputError, match="unknown kind"):
        texts(json.dumps({"steps": steps}), "f.json")


def test_spans_give_only_what_the_model_said():
    def span(**attributes):
        pairs = ((key.replace("__", "."), value) for key, value in attributes.items())
        return {"attributes": [{"key": key, "value": {"stringValue": it}} for key, it in pairs]}

    newer = json.dumps([{"role": "assistant", "parts": [{"type": "text", "content": "One"}]}])
    spans = [span(gen_ai__output__messages=newer), span(output__value="A tool's result")]
    spans.append(
        span(gen_ai__completion__0__role="assistant", gen_ai__completion__0__content="Two")
    )
    export = {"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}
    assert texts(json.dumps(export), "f.json") == ["One", "Two"]


def test_a_slack_export_may_have_days_without_the_bot():
    def day(text, **more):
        return json.dumps([{"type": "message", "ts": "1772442000.000100", "text": text, **more}])

    said = day("*See* <https://a.example|this> &amp; that", bot_id="B1")
    files = {
        "integration_logs.json": "[]",
        "users.json": "[{}]",
        "a/1.json": day("Hi"),
        "a/2.json": said,
    }
    assert texts(zipped(files)) == ["**See** [this](https://a.example) & that"]


def test_a_database_is_only_read_and_asks_which_table_counts(tmp_path):
    def add(script):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)

    path = tmp_path / "a #1.db"
    add("""CREATE TABLE users(name); INSERT INTO users VALUES('Ann');
           CREATE TABLE "a""b"(bot_reply, photo); INSERT INTO "a""b" VALUES('One', x'00');""")
    before = path.read_bytes()
    assert [each.text for each in load_all(path)] == ["One"] and path.read_bytes() == before
    add("CREATE TABLE faq(answer); INSERT INTO faq VALUES('Two');")
    with pytest.raises(InputError, match='a"b, faq'):
        load_all(path)
    assert [load_all(path, column=it)[0].text for it in ("faq", "users.name")] == ["Two", "Ann"]


@pytest.mark.parametrize(
    ("sheet", "cause"), [('<c r="XFD1048576"/>', "too large"), ("x", "damaged")]
)
def test_a_bad_workbook_names_the_cause(sheet, cause):
    with pytest.raises(InputError, match=cause):
        texts(zipped({"xl/workbook.xml": "x", "xl/worksheets/sheet1.xml": sheet}))


def test_backups_of_a_session_are_passed_over(tmp_path):
    for name in ("s.jsonl", "s.jsonl.bak-1-2", "s.checkpoint.a-1.jsonl", "s.jsonl.reset.2026"):
        (tmp_path / name).write_text(json.dumps({"prompt": "Hi", "reply": name}))
    assert load_all(tmp_path)[0].text == "s.jsonl" and len(load_all(tmp_path)) == 2


def test_a_followed_folder_shows_a_new_file_in_a_subfolder(tmp_path):
    (inner := tmp_path / "day").mkdir()
    (inner / "a.md").write_text("One")
    for folder in (tmp_path, inner):
        os.utime(folder, (1000, 1000))
    following = Following(Mock(all=[]), tmp_path)
    following.poll()
    (inner / "b.md").write_text("Two")
    following.poll()
    assert following.count == 2
