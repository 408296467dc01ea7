import pytest

from playground.app.modes import EVERY_CHANNEL, TUNE
from playground.channels.spec import CHANNELS
from playground.settings import Settings
from playground.simulation import simulate
from playground.ui.tune.goals import GoalsCard
from tests.sessions import played
from tests.ui.mouse import click


@pytest.fixture
def mode(window, qtbot):
    window.session.set_mode(EVERY_CHANNEL)
    mode = window.mode_widget(EVERY_CHANNEL)
    qtbot.waitUntil(lambda: is_current(window), timeout=30_000)
    return mode


def is_current(window):
    return not (window.session.simulator.is_busy or window.scheduler.stale)


def test_each_channel_has_its_own_figures_and_follows_the_settings(window, mode, qtbot):
    values = {"block.min_chars": 1, "coalesce.enabled": False, "block.break_preference": "sentence"}
    window.session.sides.change({**values, "limits.max_messages": 2})
    qtbot.waitUntil(lambda: is_current(window), timeout=30_000)
    counts = {name: int(card.figures.figures[0][0]) for name, card in mode.cards.items()}
    free = simulate(played(window.session), Settings.from_dict(values)).block.metrics.bubbles
    assert list(counts) == CHANNELS.apps and free > 5
    assert [counts[name] for name in ("telegram", "qq", "line", "none")] == [2, 2, 2, free]
    assert mode.cards["sms"].header.badge.startswith("costs 0.")
    assert mode.cards["qq"].limits.text().startswith("5,000\xa0characters†")


def test_a_card_opens_its_channel_whose_figures_the_panel_then_shows(window, mode):
    click(mode.cards["feishu"].use)
    assert (window.session.mode.name, window.session.sides.a.channel) == ("layers", "feishu")
    figures = window.panel.channel_facts.text().replace("\xa0", " ")
    assert figures == "28,000 bytes · 5 in 1 s · 20 edits a message"
    assert "Markup†" in window.panel.channel_facts.toolTip()


def test_an_app_is_chosen_first_and_then_a_way_to_send_on_it(window, qtbot):
    row = window.panel.rows["channel"]
    assert row.app.count() == len(CHANNELS.apps) < len(CHANNELS)
    row.app.activated.emit(CHANNELS.apps.index("feishu"))
    qtbot.waitUntil(lambda: row.way.findText("Streaming card") > 0)
    row.way.activated.emit(row.way.findText("Streaming card"))
    assert window.session.sides.a.channel == "feishu-card"
    window.session.sides.change({"channel": "telegram-rich"})
    qtbot.waitUntil(lambda: row.app.currentText() == "Telegram" and row.way.currentIndex() == 3)
    window.session.sides.change({"channel": "sms"})
    qtbot.waitUntil(lambda: not row.way.isVisible())


def test_tune_offers_a_goal_for_cost_once_there_is_a_price(window, qtbot):
    window.session.set_mode(TUNE)
    card = window.mode_widget(TUNE).findChild(GoalsCard)
    qtbot.waitUntil(card.numbers["cost"].isHidden)
    window.session.sides.change({"channel": "sms"})
    qtbot.waitUntil(card.numbers["cost"].isVisible)
    card.numbers["cost"].edited.emit(0.03)
    assert card._tuner.wishes.goals.ceilings["cost"] == 0.03
