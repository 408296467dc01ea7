import io
import pickle

import pytest

from playground import InputError, Settings


def test_nested_dotted_and_typed_values_mean_the_same():
    nested = Settings.from_dict({"block": {"min_chars": 120, "enabled": False}, "channel": "slack"})
    typed = Settings.from_dict(
        {"block.min_chars": " 120", "block.enabled": "False", "channel": "Slack"}
    )
    assert nested == typed == Settings.from_dict(nested.to_dict())
    assert nested.differences(Settings()) == ["channel", "block.enabled", "block.min_chars"]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"block": {"min_char": 1}}, "did you mean block.min_chars"),
        ({"block": 3}, "block is a group"),
        ({"block.min_chars": 900}, r"block.min_chars \(900\) is above block.max_chars \(800\)"),
        ({"pacing.min_ms": 3000}, "above pacing.max_ms"),
        ({"block.max_chars": 0}, "block.max_chars must be a whole number from 1"),
        ({"block.max_chars": True}, "whole number"),
        ({"coalesce.idle_ms": float("nan")}, "whole number"),
        ({"channel": ["irc"]}, "channel must be one of telegram"),
        ({"tool_summaries": "maybe"}, "true or false"),
    ],
)
def test_a_bad_value_names_its_key(values, message):
    with pytest.raises(InputError, match=message):
        Settings.from_dict(values)


def test_a_user_can_adjust_a_channel():
    channel = Settings.from_dict({"channel": "discord", "limits.unit": "utf16"}).channel_limits
    assert channel.fits("😀" * 1000) and not channel.fits("😀" * 1001)


def test_settings_can_be_read_while_another_thread_pickles_them():
    settings, file = Settings(channel="slack"), io.BytesIO()

    class Interrupted(pickle.Pickler):
        def reducer_override(self, value):
            if value is settings.block:
                assert settings.channel_limits
            return NotImplemented

    Interrupted(file).dump(settings)
    assert pickle.loads(file.getvalue()) == settings
