import pytest

from playground.core.errors import InputError
from playground.delivery.target import Target
from playground.settings import Settings

HOOK = "http://127.0.0.1:1/api/webhooks/7/hush"


@pytest.mark.parametrize(
    "values",
    [
        {"to": "1:hush"},
        {"to": ""},
        {"to": "1", "base_url": "http://127.0.0.999"},
        {"to": "1", "base_url": HOOK},
        {"to": "1", "base_url": "http://127.0.0.1/bot1:hush"},
        {"to": "1", "base_url": "http://me:hush@127.0.0.1"},
        {"to": "1", "base_url": "127.0.0.1:hush"},
    ],
)
def test_a_bad_address_is_refused_without_repeating_it(values):
    with pytest.raises(InputError) as caught:
        Target("telegram", **values)
    assert "hush" not in str(caught.value)


@pytest.mark.parametrize("secret", ["", "hu sh", "hush\nX: 1", "hush/../x", "hush密"])
def test_a_token_that_cannot_go_into_a_request_is_refused(secret):
    with pytest.raises(InputError, match="Bot token"):
        Target("telegram", "1").connect(secret)


def test_the_confirmation_names_the_host_that_will_be_called_and_no_secret():
    assert (
        Target("discord-webhook").connect(HOOK).describe()
        == "Discord webhook 7 through 127.0.0.1:1"
    )
    moved = Target("discord-webhook", base_url="http://127.0.0.1:2/")
    assert moved.connect(HOOK).describe() == "Discord webhook 7 through 127.0.0.1:2"


@pytest.mark.parametrize(
    ("target", "channel", "preview"),
    [
        (Target("telegram", " 5 "), "telegram", "edit"),
        (Target("telegram", "-1005"), "telegram-group", "edit"),
        (Target("slack", "C1"), "slack", "edit"),
        (Target("slack", "C1", thread="1.2"), "slack", "stream"),
        (Target("whatsapp", "1", sender="2"), "whatsapp", "none"),
        (Target("telegram-draft", "5"), "telegram-draft", "draft"),
        (Target("telegram-draft", "-5"), "telegram-group", "edit"),
        (Target("telegram-rich", "-5"), "telegram-rich", "edit"),
        (Target("feishu", "oc_1", app_id="cli_1"), "feishu", "edit"),
        (Target("feishu-webhook"), "feishu-webhook", "none"),
    ],
)
def test_the_prediction_is_made_for_what_the_target_can_do(target, channel, preview):
    fitted = target.fitted(Settings.from_dict({"channel": "none"}))
    assert (fitted.channel, fitted.channel_limits.preview) == (channel, preview)
