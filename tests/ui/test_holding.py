"""A chat with nothing new says how much text is being held."""

from playground import Settings
from playground.app.modes import LAYERS
from playground.app.session import Session
from playground.app.sides import Sides
from tests.sessions import run_of
from tests.ui.chat.runs import recording_of

# A token each second from 1 s on.
REPLY = recording_of("One.", "\n\nTwo", " and more.", "\n\nThree.")
AT_ONCE = {"block.min_chars": 1, "coalesce.enabled": False, "pacing.mode": "off"}


def test_the_sign_counts_what_has_arrived_and_is_not_shown(make_window):
    window = make_window(Session([REPLY], Sides(Settings().updated(AT_ONCE))))
    mode, playhead = window.mode_widget(LAYERS), window.session.playhead
    sign, chat = mode.blocks.holding, mode.blocks.view
    for at_ms, text, is_over_the_chat in (
        (500, "Nothing sent yet · waiting for text", True),
        (1500, "Nothing sent yet · 4 chars held", True),
        (3500, "13 chars held", False),
    ):
        playhead.seek(at_ms)
        assert (sign.text, sign.isVisible()) == (text, True)
        assert sign.geometry().intersects(chat.geometry()) == is_over_the_chat
        assert mode.preview.holding.isHidden()
    playhead.seek(playhead.end_ms)
    assert sign.isHidden()


def test_the_first_screen_has_a_sign_until_its_first_bubble(window):
    pane, session = window.mode_widget(LAYERS).blocks, window.session
    for at_ms in range(0, run_of(session).block.bubbles[0].t, 500):
        session.playhead.seek(at_ms)
        assert pane.holding.isVisible() and pane.holding.text.startswith("Nothing sent yet")
