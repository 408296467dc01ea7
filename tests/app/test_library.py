from pathlib import Path

import pytest

from playground.app import library
from playground.app.session import Session
from playground.core import Event, Recording, from_text
from playground.core.errors import InputError
from playground.formats import load, save


def saved(title):
    path = library.new_path()
    save(from_text("Hello there.", title=title), path)
    return path


def test_a_tape_can_be_opened_at_any_moment():
    path = library.new_path()
    tape = library.ReplyWriter(path, Recording(title="问题", live=True))
    tape.add([Event(5, "message", "你好")])
    assert (load(path).title, load(path).text, tape.fault) == ("问题", "你好", "")
    tape.close()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full, a disk that is full")
def test_a_full_disk_is_reported_and_not_raised():
    tape = library.ReplyWriter(Path("/dev/full"), Recording())
    tape.add([Event(5, "message", "Hi")])
    assert "the disk is full" in tape.fault


def test_the_list_has_the_newest_first_and_keeps_its_order_through_a_rename():
    old, _ = saved("Old"), saved("New")
    library.new_path().write_bytes(b"\xff damaged")
    library.SavedReplies(Session().replies).rename(old, " 旧的\n回复 ")
    damaged, *good = library.entries()
    assert [entry.title for entry in good] == ["New", "旧的 回复"]
    assert damaged.title == damaged.path.stem


@pytest.mark.parametrize("streamed", [True, False])
def test_the_session_follows_the_shelf(streamed, tmp_path):
    session, path = Session(), saved("Old")
    replies = library.SavedReplies(session.replies)
    if streamed:
        session.replies.open([load(path)])
        replies.note(path, session.replies.recording)
    replies.show(path)
    replies.rename(path, "New")
    replies.show(path)
    with pytest.raises(InputError, match="needs a name"):
        replies.rename(path, " ")
    assert session.replies.recordings == [load(path)] and session.replies.recording.title == "New"
    replies.save_as(path, tmp_path / "copy.jsonl")
    replies.delete(path)
    assert session.replies.recordings == [] and library.entries() == []
    assert load(tmp_path / "copy.jsonl").text == "Hello there."


def test_a_title_gives_a_safe_file_name():
    assert library.file_name('../为什么: "a/b"?') == "为什么-a-b.jsonl"
    assert library.file_name("?") == "recording.jsonl"
