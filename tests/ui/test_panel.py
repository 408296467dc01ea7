import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QInputDialog, QLineEdit

from playground.app.modes import LAYERS
from playground.app.preferences import Preferences
from playground.settings import KEYS, Settings
from playground.ui.panel.rows import SettingRow
from playground.ui.widgets import Choice, NumberBox, Segmented, Switch
from tests.sessions import run_of
from tests.settings.test_keys import MARKER, PRICE
from tests.ui.mouse import click

LEFT = Qt.MouseButton.LeftButton


def handle_at(slider, value):
    return QPoint(round(slider.x_of(value)), 10)


def type_into(qtbot, box, text):
    box.lineEdit().setText(text)
    qtbot.keyClick(box, Qt.Key.Key_Return)


def test_every_setting_has_a_control_that_changes_it_and_a_tooltip(make_window, qtbot):
    window = make_window(preferences=Preferences(unfolded=["more", "limits"]))
    assert set(window.panel.rows) == set(KEYS)
    for key, row in window.panel.rows.items():
        widget, before = row.inputs[row.keys.index(KEYS[key])], window.session.sides.a.get(key)
        assert len(widget.toolTip()) > 40
        if isinstance(widget, NumberBox):
            type_into(qtbot, widget, str((before or 500) + 1))
        elif isinstance(widget, QLineEdit):
            qtbot.keyClicks(widget, "New\r")
        elif isinstance(widget, Switch):  # that of other rules is hidden
            click(widget) if widget.isVisible() else qtbot.keyClick(widget, Qt.Key.Key_Space)
        else:
            assert isinstance(widget, Choice | Segmented)
            qtbot.keyClick(
                widget, Qt.Key.Key_Down if isinstance(widget, Choice) else Qt.Key.Key_Right
            )
        assert window.session.sides.a.get(key) != before, key
        window.session.sides.undo()
        assert window.session.sides.a == Settings()


def test_the_panes_follow_a_drag_before_it_ends_and_it_undoes_in_one_step(window, qtbot):
    slider, figures = (
        window.panel.rows["block.min_chars"].slider,
        window.mode_widget(LAYERS).blocks.figures,
    )
    before = figures.figures
    qtbot.mousePress(slider, LEFT, pos=handle_at(slider, 200))
    for value in (300, 500, 700):
        qtbot.mouseMove(slider, handle_at(slider, value))
    assert window.session.sides.a.block.min_chars == pytest.approx(700, abs=20)
    assert (
        int(figures.figures[0][0]) == len(run_of(window.session).block.bubbles) < int(before[0][0])
    )
    qtbot.mouseRelease(slider, LEFT)
    qtbot.keyClick(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert figures.figures == before and slider.values == [200, 800]


def test_both_handles_work_by_keyboard(window, qtbot):
    slider = window.panel.rows["block.min_chars"].slider
    slider.setFocus(Qt.FocusReason.TabFocusReason)
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Tab, Qt.Key.Key_PageDown):
        qtbot.keyClick(slider, key)
    assert (window.session.sides.a.block.min_chars, window.session.sides.a.block.max_chars) == (
        210,
        700,
    )


@pytest.mark.parametrize(
    ("typed", "value"),
    [("1,500", 1500), ("３５０", 350), (" 90 ", 90), ("soon", 600), ("", 600), ("-5", 0)],
)
def test_a_number_is_read_as_people_type_it(window, qtbot, typed, value):
    box = window.panel.rows["coalesce.idle_ms"].inputs[0]
    type_into(qtbot, box, typed)
    assert (window.session.sides.a.coalesce.idle_ms, box.text()) == (value, str(value))


@pytest.mark.parametrize(
    ("key", "typed", "values"),
    [
        (MARKER, "<Cut/>", ["<Cut/>"]),
        (PRICE, "0.25", [0.25]),
        (PRICE, "0,5", []),
        (PRICE, "nan", []),
    ],
)
def test_a_text_and_a_decimal_get_controls_from_their_declarations(qtbot, key, typed, values):
    row, heard = SettingRow([key]), []
    qtbot.addWidget(row)
    row.changed.connect(lambda name, value: heard.append(value))
    qtbot.keyClicks(row.inputs[0], typed + "\r")
    assert heard == values


def test_an_empty_box_shows_and_steps_from_the_value_that_it_follows(window, qtbot):
    window.session.sides.change({"channel": "discord"})
    box = window.panel.rows["limits.max_size"].inputs[0]
    assert (box.text(), box.lineEdit().placeholderText()) == ("", "2000")
    qtbot.keyClick(box, Qt.Key.Key_Down)
    assert window.session.sides.a.limits.max_size == 1900


def test_undo_works_from_inside_a_number_box(window, qtbot):
    box = window.panel.rows["coalesce.idle_ms"].inputs[0]
    box.setFocus()
    box.selectAll()
    qtbot.keyClicks(box, "70\r")
    assert window.session.sides.a.coalesce.idle_ms == 70
    qtbot.keyClick(box, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert window.session.sides.a.coalesce.idle_ms == 600


def test_a_control_without_effect_is_dimmed_and_says_why(window):
    row = window.panel.rows["coalesce.idle_ms"]
    assert not row.graphicsEffect().isEnabled()
    window.session.sides.change({"coalesce.enabled": False})
    assert row.graphicsEffect().isEnabled() and "Coalescing is off" in row.slider.toolTip()
    assert window.panel.sections["coalesce"].note.text() == "Coalescing is off."


def test_a_clamped_value_shows_what_is_in_effect(window):
    window.session.sides.change({"channel": "discord", "block.max_chars": 3000})
    row = window.panel.rows["block.max_chars"]
    assert row.inputs[1].text() == "3000" and row.effective.text() == "In effect: 200 – 2000"


def test_a_timing_slider_retimes_and_is_labelled(window, qtbot):
    qtbot.keyClick(window.panel.timing.choice, Qt.Key.Key_Down)
    type_into(qtbot, window.panel.timing.rows["first_token_ms"].inputs[0], "4000")
    tokens = window.mode_widget(LAYERS).tokens
    assert tokens.figures.figures[0][0] == "4.0 s" and tokens.header.badge == "synthetic timing"


def test_a_preset_is_applied_marked_when_changed_and_saved_under_a_name(window, qtbot, home):
    preset = window.panel.preset
    qtbot.keyClick(preset, Qt.Key.Key_Down)
    assert preset.currentText() == "Pace of the reader" and window.session.sides.a != Settings()
    window.session.sides.change({"block.min_chars": 77})
    assert preset.edited
    preset.ask_name()
    dialog = window.findChild(QInputDialog)
    dialog.setTextValue("Mine")
    dialog.accept()
    assert (preset.currentText(), preset.edited) == ("Mine", False)
    assert (home / "presets" / "Mine.toml").exists()
