import json
import shutil
from pathlib import Path

import pytest

from playground.app import opening
from playground.app.preferences import Preferences
from playground.app.presets import Presets
from playground.core.errors import InputError
from playground.settings import Settings
from tests.sessions import as_left

FIXTURE = Path(__file__).parents[1] / "fixtures" / "preferences-v1.json"


def reopened(session):
    preferences = Preferences()
    preferences.remember(session)
    preferences.save()
    preferences = Preferences.load()
    session, problems = as_left(preferences)
    return session, problems


def test_version_1_still_opens():
    shutil.copy(FIXTURE, Preferences.path())
    session, problems = as_left(Preferences.load())
    assert not problems and not session.sides.can_undo
    assert (session.sides.a.block.min_chars, session.sides.b.channel, session.mode.name) == (
        120,
        "slack",
        "compare",
    )
    assert (
        session.replies.timing.tokens_per_s,
        session.replies.retimed,
        session.playhead.speed,
    ) == (50, True, 2)


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\x89PNG\0\0",
        b"[]",
        b'{"version": 1, "theme"',
        b"[" * 100_000,
        *(
            json.dumps({"version": 1, key: value}).encode()
            for key, value in [
                ("theme", "pink"),
                ("speed", 0),
                ("files", [3]),
                ("split", [10**30]),
                ("a", {"block": {"min_chars": -1}}),
                ("b", []),
                ("timing", {"tokens_per_s": 0}),
                ("timing", {"jitter": "much"}),
            ]
        ),
    ],
    ids=lambda damage: repr(damage[:50]),
)
def test_damaged_preferences_are_kept_aside_and_named(damage, home):
    Preferences.path().write_bytes(damage)
    preferences = Preferences.load()
    assert preferences == Preferences() and "preferences.damaged.json" in preferences.problem
    assert (home / "preferences.damaged.json").read_bytes() == damage


def test_newer_preferences_are_not_overwritten():
    Preferences.path().write_text('{"version": 2}')
    preferences = Preferences.load()
    preferences.save()
    assert "newer version" in preferences.problem
    assert Preferences.path().read_text() == '{"version": 2}'


def test_files_and_pasted_text_come_back_and_a_lost_file_is_named(tmp_path):
    session, _ = as_left(Preferences())
    for name in ("kept.md", "lost.md"):
        (tmp_path / name).write_text(f"This is {name}")
        recordings, source, *_ = opening.read(tmp_path / name)
        session.replies.open(recordings, source=source)
    session.replies.add(opening.paste("# 你好\n\n世界")[0])
    (tmp_path / "lost.md").unlink()
    session, problems = reopened(session)
    assert [each.text for each in session.replies.recordings[-2:]] == [
        "This is kept.md",
        "# 你好\n\n世界",
    ]
    assert session.replies.recording.title == "你好"
    assert len(problems) == 1 and "lost.md" in problems[0]


def test_closing_deletes_our_copy_of_pasted_text_but_no_file_of_the_user(tmp_path, home):
    session, _ = as_left(Preferences())
    (tmp_path / "mine.md").write_text("Mine")
    recordings, source, *_ = opening.read(tmp_path / "mine.md")
    session.replies.open(recordings, source=source)
    opening.close(session.replies)
    session.replies.add(opening.paste("Pasted")[0])
    assert list((home / "pasted").iterdir())
    opening.close(session.replies)
    assert (tmp_path / "mine.md").exists() and not list((home / "pasted").iterdir())


def test_a_bundled_preset_keeps_the_channel_and_ones_own_sets_it():
    slack = Settings.from_dict({"channel": "slack"})
    Presets().save("我的", slack)
    presets = Presets()
    assert presets.applied("Responsive", slack).channel == "slack"
    assert presets.applied("我的", Settings()) == slack
    presets.delete("我的")
    assert "我的" not in Presets().names


@pytest.mark.parametrize("name", ["", "../up", "a" * 300, "Balanced"])
def test_a_name_that_cannot_be_a_preset_is_refused(name):
    with pytest.raises(InputError):
        Presets().save(name, Settings())
