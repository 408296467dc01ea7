"""What Compare says about its figures, and what holds for the controls of every mode."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QWidget

from playground.app.modes import COMPARE, MODES
from playground.app.session import Session
from playground.core import from_text
from playground.formats import samples
from playground.ui.widgets import NumberBox, Segmented, Slider

CONTROLS = (QAbstractButton, QComboBox, NumberBox, Segmented, Slider)


def test_synthetic_timing_and_repairs_are_named_in_compare(make_window, qtbot):
    made_up = replace(from_text("One.\n\nTwo."), notes=("Line 3 was cut short.",))
    window = make_window(Session([made_up, replace(samples()[0], title="Mine", timing="measured")]))
    window.session.set_mode(COMPARE)
    verdict = window.mode_widget(COMPARE).verdict
    assert verdict.basis.text() == "Timing is synthetic. Line 3 was cut short."
    window.session.replies.show(window.session.replies.recordings[1])
    assert verdict.basis.isHidden()
    verdict.across.setChecked(True)
    qtbot.waitUntil(
        lambda: verdict.basis.text() == "Timing is synthetic in 1 of 2.", timeout=60_000
    )
    window.session.replies.remove(made_up)
    assert not verdict.across.isEnabled() and "second reply" in verdict.across.toolTip()


def test_sides_that_come_out_the_same_say_why(make_window):
    window = make_window(Session([from_text("Yes.")]))
    window.session.set_mode(COMPARE)
    assert "too short to be sent in parts" in window.mode_widget(COMPARE).verdict.sentence.text()


@pytest.mark.parametrize("mode", ["layers", "compare", "tune"])
def test_every_control_has_a_tooltip_and_is_reached_by_tab(window, qtbot, mode):
    window.session.set_mode(MODES[mode])
    qtbot.wait(20)
    parts = (window.panel, window.timeline, window.mode_widget(MODES[mode]))
    controls = [
        each
        for part in parts
        for each in part.findChildren(QWidget)
        if isinstance(each, CONTROLS) and each.isVisible() and each.isEnabled()
    ]
    reached = set()
    for _ in range(200):
        qtbot.keyClick(QApplication.focusWidget() or window, Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())

    def names(widgets):
        return [each.accessibleName() or each.property("text") or each for each in widgets]

    assert not names(each for each in controls if each not in reached)
    assert not names(each for each in controls if not each.toolTip())


def test_a_chat_is_drawn_again_when_only_the_markup_changes(make_window):
    window = make_window(Session([from_text("Some **bold** words, and `code`.")]))
    window.session.set_mode(COMPARE)
    window.session.playhead.seek(window.session.playhead.end_ms)
    view = window.mode_widget(COMPARE).a.view
    converted = view.grab().toImage()
    window.session.sides.change({"markup.convert": False})
    window.session.playhead.seek(window.session.playhead.end_ms)
    assert view.grab().toImage() != converted
