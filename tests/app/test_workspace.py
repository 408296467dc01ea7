import json
from dataclasses import replace
from pathlib import Path

import pytest

from playground.app.modes import COMPARE
from playground.app.preferences import Preferences
from playground.app.scenes import Scene, Script, race_of
from playground.app.session import Session
from playground.app.workspace import (
    SceneStore,
    Workspace,
    dump_workspace,
    holds_workspace,
    load_workspace,
)
from playground.core import Event, Recording, Timing, from_text
from playground.core.errors import InputError
from playground.formats import load_all, samples, save
from playground.settings import Settings
from playground.wire.values import MAX_BYTES
from tests.sessions import as_left

FIXTURE = Path(__file__).parents[1] / "fixtures" / "workspace-v1.json"
TEXT = FIXTURE.read_text(encoding="utf-8")


def changed(**values):
    return json.dumps(json.loads(TEXT) | values)


def test_version_1_opens():
    workspace = load_workspace(FIXTURE)
    a, b = workspace.on_show.runs()
    assert [(each.t, each.text) for each in a.block.bubbles] == [
        (500, "Hello there."),
        (1600, "你好，世界。"),
    ]
    assert [each.t for each in b.block.bubbles] == [1600]
    assert [(s.recording.text, s.sides[0].channel) for s in workspace.scenes] == [("Yes.", "slack")]
    assert load_all(FIXTURE) == workspace.recordings


def test_watched_runs_are_kept_apart_from_equal_recordings_and_come_back(tmp_path):
    workspace = load_workspace(FIXTURE.with_name("workspace-v1-watched.json"))
    bot, ours = workspace.on_show.runs()
    assert [each.kind for each in bot.delivered_lane.findings] == ["not_modified"]
    assert (bot.delivered_lane.metrics.first_text_ms, ours.observed) == (700, "")
    session, path = Session([replace(workspace.recordings[0])]), tmp_path / "w.json"
    workspace.enter(session, path)
    assert [bool(each.observed) for each in session.replies.all] == [False, True]
    path.write_bytes(dump_workspace(Workspace.of(session, [Scene.on_show(session)]), "w"))
    again = load_workspace(path)
    assert [again.on_show] == again.scenes == [workspace.on_show]
    assert [phone.caption for phone in race_of(again.on_show).phones] == ["Your bot", "Simulated"]


def test_a_colleague_sees_the_same_and_keeps_it_after_a_restart(tmp_path):
    mine, path = Session(samples()), tmp_path / "w.json"
    mine.replies.open([from_text("One\u2028two. " * 60, title="Mine")])
    mine.set_mode(COMPARE)
    mine.sides.set(Settings(channel="slack"), Settings(rules="openclaw"))
    mine.replies.set_timing(Timing(tokens_per_s=7, seed=3))
    path.write_bytes(dump_workspace(Workspace.of(mine, [Scene.on_show(mine)]), "w"))
    theirs, workspace = Session(samples()), load_workspace(path)
    for _ in range(2):
        workspace.enter(theirs, path)
    assert [Scene.on_show(theirs)] == [Scene.on_show(mine)] == workspace.scenes
    assert theirs.replies.recordings == mine.replies.recordings
    preferences = Preferences()
    preferences.remember(theirs)
    again, problems = as_left(preferences)
    assert (again.replies.recordings, problems) == (mine.replies.recordings, [])
    theirs.sides.undo()
    assert theirs.sides.a == Settings()


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        json.dumps(json.loads(TEXT), indent=4, sort_keys=True).encode(),
        json.dumps(dict(reversed(json.loads(TEXT).items())), indent=1).encode(),
        changed(later="ignored").encode(),
    ],
    ids=["notepad", "powershell", "sorted", "reversed", "one line"],
)
def test_it_opens_however_it_was_saved_or_named(tmp_path, data):
    (path := tmp_path / "demo.txt").write_bytes(data)
    assert holds_workspace(path) and load_workspace(path) == load_workspace(FIXTURE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (changed(version=2), "version 2 is newer"),
        (changed(version="1"), '"version" must be 1'),
        (TEXT[:400], "cut short"),
        (TEXT.replace('"view":', "view:"), "line 4: not valid JSON"),
        (changed(a={"chanel": "slack"}), "a: unknown setting 'chanel'"),
        (changed(b=[]), "b: settings must be a table"),
        (changed(view=[]), '"view" must be'),
        (changed(timing={"tokens_per_s": 0}), "timing.tokens_per_s must be a number from 1"),
        (changed(timing=3), "timing.first_token_ms must be"),
        (changed(recordings={}), '"recordings" must be a list'),
        (changed(recordings=[[7]]), r"recordings\[0\], line 1: not a JSON object"),
        (TEXT.replace("1500", "15"), r'recordings\[0\], line 4: "t" goes back'),
        (changed(scenes=[None]), r"scenes\[0\] must have"),
        (changed(scenes=[{"a": {}}]), r"scenes\[0\].recording"),
        (TEXT.replace("null", "[" * 5000), "nested more than"),
        (changed(watched=[{"calls": [], "recording": 1}]), "must name one of the recordings"),
        (changed(watched=[{"calls": [{"t": 0}]}]), r"watched\[0\]: calls\[0\].op"),
        (changed(watched=[{"calls": [], "refusals": [{}]}]), "a refusal needs"),
    ],
    ids=range(18),
)
def test_a_bad_file_names_its_fault(tmp_path, text, cause):
    (path := tmp_path / "w.json").write_text(text, encoding="utf-8")
    assert holds_workspace(path)
    with pytest.raises(InputError, match=rf"w\.json.*{cause}"):
        load_workspace(path)


def test_a_huge_file_is_refused(tmp_path):
    with (path := tmp_path / "w.json").open("wb") as file:
        file.write(FIXTURE.read_bytes())
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        load_workspace(path)


def test_a_recording_that_quotes_a_workspace_is_not_one(tmp_path):
    events = [Event(1, "tool_end", name="read", result=json.loads(TEXT)), Event(2, "message_end")]
    save(Recording(events), path := tmp_path / "r.json")
    assert not holds_workspace(path) and not holds_workspace(tmp_path)


def test_scenes_are_remembered_once_each_unless_saved_twice():
    one, other = (Scene(each, (Settings(),)) for each in samples()[:2])
    for scene in (one, other, one):
        SceneStore().add([scene])
    assert SceneStore().load() == [one, other]
    SceneStore().save([other, other])
    assert SceneStore().load() == [other, other]


def test_a_scenes_words_are_kept_and_must_be_text(home):
    scene = Scene(samples()[0], (Settings(),), Script("题", "问 {x}", "<b>", "", "\ud83d"))
    SceneStore().save([scene])
    assert SceneStore().load() == [scene]
    (path := home / "scenes.json").write_text(path.read_text().replace('"<b>"', "7"))
    with pytest.raises(InputError, match=r'scenes\[0\].name_a" must be text'):
        SceneStore().load()


def test_scenes_from_a_newer_version_are_not_written_over(home):
    (path := home / "scenes.json").write_text(changed(version=2))
    with pytest.raises(InputError, match="newer"):
        SceneStore().add([Scene(samples()[0], (Settings(),))])
    assert path.read_text() == changed(version=2)
