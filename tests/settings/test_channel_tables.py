"""One settings file for all of a bot's channels."""

import asyncio

import pytest

from playground import InputError, Settings, load_settings, relay
from playground.delivery.target import Target
from playground.formats.settings_file import channels_of, dump_settings

FILE = """channel = "whatsapp"
[pacing]
mode = "off"
[channels.whatsapp]
block.boundary = "reader"
[channels.feishu.block]
enabled = false
[channels.telegram-rich]
block.min_chars = 7
[channels.discord]
block = { min_chars = 1, break_preference = "sentence" }
coalesce.enabled = false
"""


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "bot.toml").write_text(FILE)
    return path


def quick(**values):
    return Settings.from_dict({"pacing.mode": "off", **values})


def test_a_table_overrides_the_top_level_for_its_channel_alone(path):
    assert load_settings(path) == quick(channel="whatsapp", block={"boundary": "reader"})
    assert load_settings(path, channel="feishu") == quick(
        channel="feishu", block={"enabled": False}
    )
    assert load_settings(path, channel="slack") == quick(channel="slack")
    assert not load_settings(path, channel="feishu-card").block.enabled


def test_a_target_takes_its_own_table_and_later_changes_hold(path):
    settings = load_settings(path).updated({"tool_summaries": True})
    feishu = Target("feishu", to="oc_1", app_id="cli_1").fitted(settings)
    assert (feishu.block.enabled, feishu.block.boundary, feishu.tool_summaries) == (
        False,
        "text_end",
        True,
    )
    telegram = Target("telegram", to="1").fitted(settings)
    assert (telegram.channel, telegram.block.min_chars) == ("telegram-rich", 7)


def test_relay_takes_the_table_of_its_chat(path):
    sent = []

    class Chat:
        markup = "discord"

        async def send(self, text):
            sent.append(text)

    async def stream():
        yield "One is here. Two is here."

    asyncio.run(relay(stream(), load_settings(path), Chat()))
    assert sent == ["One is here.", "Two is here."]


def test_what_is_saved_opens_the_same(path):
    channels = [*channels_of(load_settings(path)), quick(channel="sms", limits={"price": 2})]
    path.write_text(dump_settings(*channels))
    assert channels_of(load_settings(path)) == channels


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[channels.feisu]", "channels.feisu.*feishu"),
        ("[channels.qq]\nblock.min_char = 3", "channels.qq.*block.min_char"),
        ('channels = ["qq"]', "must hold tables"),
        ('[channels.qq]\nchannel = "sms"', "another channel"),
    ],
)
def test_a_bad_table_is_named(path, text, cause):
    path.write_text(text)
    with pytest.raises(InputError, match=cause):
        load_settings(path)
