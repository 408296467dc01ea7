import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from playground.app.modes import COMPARE
from playground.app.preferences import Preferences
from playground.app.session import Session
from playground.core import Event, Recording
from playground.delivery.services import SERVICES
from playground.ui.send.dialog import SendDialog
from tests.delivery.fake import SIGNING, TOKEN, serving
from tests.sessions import finish
from tests.ui import mouse

QUICK = Recording([Event(10, "message", "**Hi** there"), Event(20, "message_end")], title="<b>x")
SLOW = Recording(
    [Event(10, "message", "One. " * 30), Event(20, "text_end"), Event(90_000, "message", "Two.")]
)


@pytest.fixture
def fake(monkeypatch):
    monkeypatch.setattr("playground.secrets._typed", {})
    for service in SERVICES.values():
        monkeypatch.delenv(service.secret_env, raising=False)
    with serving() as server:
        yield server


@pytest.fixture
def click(qtbot):
    def press(button):
        qtbot.waitUntil(button.isEnabled)
        session = button.window().parent().session
        mouse.click(button)
        finish(session)

    return press


def opened(window):
    window.findChild(QAction, "send").trigger()
    return window.findChildren(SendDialog)[-1]


def filled(window, fake, secret=TOKEN):
    dialog = opened(window)
    dialog.form.fields["to"].setText("42")
    dialog.form.fields["base_url"].setText(f"{fake.url}/telegram")
    dialog.form.secret.setText(secret)
    return dialog


def test_enter_only_leads_to_the_confirmation_and_a_click_sends(make_window, fake, qtbot, click):
    dialog = filled(make_window(Session([QUICK])), fake)
    qtbot.keyClick(dialog.form.secret, Qt.Key.Key_Return)
    qtbot.waitUntil(dialog.send.isVisible)
    assert not dialog.send.isEnabled()
    qtbot.waitUntil(dialog.send.isEnabled)
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert dialog.heading.text().startswith("Send to Telegram 42 through 127.0.0.1")
    click(dialog.send)
    qtbot.waitUntil(lambda: dialog.heading.text() == "Sent")
    assert fake.texts == ["Hi there"]
    row = dialog.times.topLevelItem(0)
    assert (row.text(2), row.text(5)) == ("0.02 s", "Sent to the reader")
    assert float(row.text(3).split()[0]) >= 0.02


def test_the_target_is_remembered_and_the_secret_is_in_no_file(
    make_window, fake, qtbot, click, home
):
    window = make_window(Session([QUICK]))
    dialog = filled(window, fake)
    dialog.form.in_keyring.setChecked(True)
    click(dialog.onward)
    click(dialog.send)
    qtbot.waitUntil(dialog.back.isVisible)
    assert "keyring is missing" in dialog.problem.text()
    window.close()
    assert not [p for p in home.rglob("*") if p.is_file() and b"not-a-real" in p.read_bytes()]

    again = opened(make_window(Session([QUICK]), Preferences.load()))
    assert again.form.read() == fake.chat("telegram")
    assert again.form.secret.text() == ""


@pytest.mark.parametrize(
    ("recording", "secret", "cause"),
    [(QUICK, "", "TELEGRAM_BOT_TOKEN"), (Recording(), TOKEN, "no text")],
)
def test_what_is_missing_is_named_on_the_form(make_window, fake, click, recording, secret, cause):
    dialog = filled(make_window(Session([recording])), fake, secret)
    click(dialog.onward)
    assert cause in dialog.problem.text() and not dialog.send.isVisible()


def test_a_refusal_is_shown_without_the_token(make_window, fake, qtbot, click):
    dialog = filled(make_window(Session([QUICK])), fake, "1:mistyped")
    click(dialog.onward)
    click(dialog.send)
    qtbot.waitUntil(dialog.problem.isVisible)
    assert "Check the token" in dialog.problem.text() and "mistyped" not in dialog.problem.text()


def test_another_service_gets_its_own_fields_and_not_the_typed_token(window, fake):
    form = filled(window, fake).form
    form.choose("whatsapp")
    shown = [name for name, field in form.fields.items() if field.isVisible()]
    assert (shown, form.secret.text()) == (["to", "sender", "incoming", "base_url"], "")


def test_a_signed_webhook_takes_a_second_secret(make_window, fake, qtbot, click):
    dialog = opened(make_window(Session([QUICK])))
    assert not dialog.form.signing.isVisible()
    dialog.form.choose("dingtalk")
    dialog.form.fields["base_url"].setText(f"{fake.url}/dingtalk")
    dialog.form.secret.setText(fake.secret("dingtalk"))
    dialog.form.signing.setText(SIGNING)
    click(dialog.onward)
    click(dialog.send)
    qtbot.waitUntil(lambda: dialog.heading.text() == "Sent")
    assert fake.texts == ["**Hi** there"]


def test_in_compare_side_b_can_be_sent(make_window, fake, click):
    window = make_window(Session([SLOW]))
    window.session.set_mode(COMPARE)
    dialog = filled(window, fake)
    counts = []
    for side in "ab":
        dialog.side.set_value(side)
        click(dialog.onward)
        counts.append(dialog.times.topLevelItemCount())
        click(dialog.back)
    assert counts == [2, 1]


@pytest.mark.parametrize("how", ["stop", "escape", "quit"])
def test_stopping_or_closing_ends_the_sending(make_window, fake, qtbot, click, how):
    window = make_window(Session([SLOW]))
    dialog = filled(window, fake)
    click(dialog.onward)
    click(dialog.send)
    qtbot.waitUntil(lambda: dialog.times.topLevelItem(0).text(5) == "Sent to the reader")
    task = dialog._task
    {"stop": dialog.stop.click, "escape": dialog.reject, "quit": window.close}[how]()
    qtbot.waitUntil(task.cancelled)
    assert len(fake.texts) == 1
    if how == "stop":
        qtbot.waitUntil(lambda: "1 of 2" in dialog.status.text())
