import pickle
from importlib.resources import files

import pytest

from playground import Settings, simulate
from playground.analysis import Comparison
from playground.channels.spec import CHANNELS, Channels
from playground.core import from_text
from playground.core.errors import InputError
from playground.export.race import Phone
from playground.ui.language import use_language
from playground.ui.translate import tr, translate
from tests.channels import manual

DISCORD = (files("playground.resources") / "channels/discord.toml").read_text("utf-8")


def channels_in(folder, **texts):
    for name, text in {"discord": DISCORD, **texts}.items():
        (folder / f"{name}.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return Channels(folder.iterdir())


def test_every_bundled_file_is_good():
    assert CHANNELS.faults == {}
    assert next(iter(CHANNELS)) == "telegram"


def test_the_manual_has_the_figures_of_the_files():
    page = manual.PAGE.read_text(encoding="utf-8")
    assert page == manual.updated(page), "run python -m tests.channels.manual"


def test_a_copy_is_named_after_its_file_and_told_apart(tmp_path):
    (tmp_path / "._zulip.toml").write_bytes(b"\0\5\xff")
    channels = channels_in(tmp_path, Zulip="\ufeff" + DISCORD.replace("\n", "\r\n"))
    titles = {name: each.title for name, each in channels.items()}
    assert titles == {"discord": "Discord", "zulip": "Discord (zulip)"}
    assert (channels["zulip"].max_size, channels.faults) == (2000, {})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("max_size = 2000", "", "limits.max_size is missing"),
        ("max_size = 2000", "maxsize = 2000", "unknown key limits.maxsize"),
        ("max_size = 2000", 'max_size = "2000"', "limits.max_size must be a whole number"),
        ("max_size = 2000", "max_size = true", "limits.max_size must be a whole number"),
        ("max_size = 2000", "max_size = -1", "limits.max_size must be a whole number"),
        ("rate_calls = 5", "rate_calls = 0", "limits.rate_calls must be a whole number from 1"),
        ('"chars"', '"words"', "limits.unit must be one of chars"),
        ("blocks = true", "blocks = 1", "limits.blocks must be true or false"),
        ('"#36393e"', '"red;}"', "dark.background must be a colour"),
        ('"bold", ', '"blod", ', "markup.shows must be one of"),
        ('title = "Discord"', "title = 3", "title must be text"),
        ('title = "Discord"', "", "title is missing"),
        ("[light]", "[[light]]", "light must be a table"),
        ('delete = "', 'remove = "', "methods.remove must be one of"),
        ('title = "Discord"', "title = Discord", "line 1"),
    ],
)
def test_a_bad_file_names_its_key_and_stops_no_other(tmp_path, old, new, cause):
    channels = channels_in(tmp_path, zulip=DISCORD.replace(old, new))
    assert list(channels) == ["discord"]
    with pytest.raises(InputError, match=rf"^zulip\.toml: .*{cause}"):
        channels["zulip"]


def test_a_file_in_another_encoding_is_named(tmp_path):
    assert "utf-8" in channels_in(tmp_path, zulip=DISCORD.encode("utf-16")).faults["zulip"]


def test_a_custom_channel_goes_by_the_user_s_title_and_limits():
    sides = [{"channel": "custom", "limits": {"title": "Our app", "max_size": 20}}, {}]
    ours, other = (simulate(from_text("One two. " * 9), Settings.from_dict(it)) for it in sides)
    assert max(len(bubble.text) for bubble in ours.block.bubbles) <= 20
    assert Comparison([ours], [other]).labels == ("Our app", "Telegram")
    assert Phone(ours, "", "first").app == "Our app"


def test_a_title_carries_its_chinese(qapp):
    title = pickle.loads(pickle.dumps(CHANNELS["telegram-group"].title))
    use_language("zh_CN")
    try:
        assert translate(title) == "Telegram 群组"
        assert tr("{title} ({name})", title=title, name="x") == "Telegram 群组（x）"
    finally:
        use_language("en")
    assert translate(title) == "Telegram group"
