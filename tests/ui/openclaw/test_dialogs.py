import json

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from playground.rules.openclaw import PROFILES
from playground.settings import KEYS
from playground.ui.openclaw.config_in import ImportDialog
from playground.ui.openclaw.config_out import ConfigExportDialog
from playground.ui.openclaw.config_patch import PatchDialog
from tests.ui.mouse import click

CONFIG = """// 我的机器人
{agents: {defaults: {blockStreamingDefault: "on", blockStreamingChunk: {maxChars: 9000}}},
 channels: {
  telegram: {botToken: "123:SECRET", chunkMode: "length", accounts: {default: {},
    work: {streaming: {mode: "partial", block: {enabled: true}}}}},
  slack: {streaming: {mode: "SECRET"}}}}"""


@pytest.fixture
def config(tmp_path):
    (path := tmp_path / "bot.txt").write_text(CONFIG, encoding="utf-8")
    return path


def choose(choice, title):
    choice.setCurrentText(title)
    choice.activated.emit(choice.currentIndex())


def rows(dialog):
    items = map(dialog.values.topLevelItem, range(dialog.values.topLevelItemCount()))
    return [(item.text(1), item.text(2)) for item in items]


def pick(window, path):
    dialog = window.findChildren(QFileDialog)[-1]
    dialog.filesSelected.emit([str(path)])
    dialog.reject()


PASTED = {
    "paste": CONFIG,
    "fence": f"```json5\n{CONFIG}\n```\n",
    "long fence": f'\r\n  ````json title="a.json"\r\n{CONFIG}\r\n  `````\r\n',
    "tildes": f"~~~\n{CONFIG}~~~",
    "open fence": f"```\n{CONFIG}",
}


@pytest.mark.parametrize("way", ["menu", "drop", "argument", *PASTED])
def test_a_config_opens_in_its_dialog_and_never_as_a_reply(window, config, home, way):
    count, data = len(window.session.replies.recordings), QMimeData()
    if way == "menu":
        window.findChild(QAction, "openclaw-open").trigger()
        pick(window, config)
    elif way == "argument":
        window.files.open_or_raise([str(config)])
    else:
        data.setText(PASTED[way]) if way in PASTED else data.setUrls([QUrl.fromLocalFile(config)])
        window.files.take(data)
    dialog = window.findChild(ImportDialog)
    assert ("4000", "agents.defaults.blockStreamingChunk.maxChars says 9000") in rows(dialog)
    assert dialog.warnings.texts[0].startswith("Text is lost")
    assert "channels.telegram.streaming.chunkMode" in dialog.warnings.texts[-1]
    assert "SECRET" not in repr(vars(dialog))
    click(dialog.use)
    assert window.session.sides.a.rules == "openclaw"
    assert len(window.session.replies.recordings) == count
    window.save_preferences()
    assert not [f for f in home.rglob("*") if f.is_file() and b"SECRET" in f.read_bytes()]


@pytest.mark.parametrize(
    "text",
    [f"```\n{CONFIG}\n```\nThen restart.", f"```\n{CONFIG}\n```\n```\nls\n```", "```\n{}\n```"],
)
def test_a_reply_that_quotes_a_config_or_other_json_stays_a_reply(window, text):
    data = QMimeData()
    data.setText(text)
    window.files.take(data)
    assert window.findChild(ImportDialog) is None
    assert window.session.replies.recording.text == text


def test_channel_account_and_api_decide_what_is_shown(window, config):
    window.files.open([config])
    dialog = window.findChild(ImportDialog)
    choose(dialog.account, "work")
    choose(dialog.api, "anthropic-messages")
    assert dialog.warnings.texts[0].startswith("text_end has no effect with anthropic-messages")
    choose(dialog.channel, "Slack")
    assert not dialog.use.isEnabled()
    assert "streaming.mode must be one of" in dialog.warnings.texts[0]
    choose(dialog.channel, "Telegram group")
    click(dialog.use)
    assert (window.session.sides.a.channel, window.session.sides.a.openclaw.api) == (
        "telegram-group",
        "anthropic-messages",
    )


def test_a_damaged_config_is_an_error_that_quotes_nothing(window, tmp_path):
    (path := tmp_path / "openclaw.json").write_text("oops {token: SECRET")
    count = len(window.session.replies.recordings)
    window.files.open([path])
    [toast] = window.toasts.shown
    assert "openclaw.json, line 1" in toast.text
    assert "SECRET" not in toast.text
    assert len(window.session.replies.recordings) == count


def test_the_top_bar_warns_while_text_is_lost_and_leads_to_the_fix(window, config, qtbot):
    alert = window.findChild(QPushButton, "openclaw-alert")
    assert not alert.isVisible()
    window.files.open([config])
    click(window.findChild(ImportDialog).use)
    qtbot.waitUntil(alert.isVisible)
    assert alert.text() == "Text is lost"
    click(alert)
    dialog = window.findChild(ConfigExportDialog)
    assert dialog.warnings.texts[0].startswith("Text is lost")
    assert not any("this run and its export use" in text for text in dialog.warnings.texts)
    click(dialog.copy)
    streaming = json.loads(QApplication.clipboard().text())["channels"]["telegram"]["streaming"]
    assert streaming == {"mode": "partial", "block": {"enabled": True}}
    window.session.sides.undo()
    qtbot.waitUntil(alert.isHidden)


def test_the_fragment_is_saved_only_as_a_new_file(window, config):
    for target in (config, config.with_name("new.json")):
        window.findChild(QAction, "openclaw-export").trigger()
        dialog = window.findChildren(ConfigExportDialog)[-1]
        assert "The cuts will differ" in dialog.warnings.texts[0]
        choose(dialog.channel, "WhatsApp")
        click(dialog.save)
        pick(window, target)
    assert config.read_text(encoding="utf-8") == CONFIG
    assert window.toasts.shown[0].error
    assert list(json.loads(target.read_text())["channels"]) == ["whatsapp"]


def pasted(window, text):
    data = QMimeData()
    data.setText(text)
    window.files.take(data)
    return window.findChildren(ImportDialog)[-1]


def titles(choice):
    return [choice.itemText(index) for index in range(choice.count())]


def test_a_channel_without_rules_shows_its_keys_and_cannot_be_used(window):
    dialog = pasted(window, "{channels: {zalo: {token: 'SECRET', streaming: {mode: 'partial'}}}}")
    row = dialog.values.topLevelItem(0)
    assert titles(dialog.channel) == ["zalo"]
    assert (row.text(0), row.text(1)) == ("channels.zalo.streaming.mode", "partial")
    assert "cannot predict what OpenClaw sends" in dialog.warnings.texts[0]
    assert not dialog.use.isEnabled()
    assert "SECRET" not in repr(vars(dialog))


@pytest.mark.parametrize(
    "text",
    [
        '"discord": {"maxLinesPerMessage": 31},',
        "channels.discord.maxLinesPerMessage: 31",
        "openclaw config set channels.discord.maxLinesPerMessage 31\nopenclaw gateway restart",
    ],
)
def test_a_pasted_fragment_offers_only_its_own_channel(window, text):
    dialog = pasted(window, text)
    assert titles(dialog.channel) == ["Discord"]
    click(dialog.use)
    assert (window.session.sides.a.channel, window.session.sides.a.openclaw.max_lines) == (
        "discord",
        31,
    )


def test_a_fragment_without_a_channel_waits_for_one(window):
    dialog = pasted(window, "blockStreamingDefault: 'on'")
    assert (dialog.channel.currentText(), dialog.use.isEnabled()) == ("None in this file", False)
    choose(dialog.channel, "WhatsApp")
    click(dialog.use)
    assert (window.session.sides.a.channel, window.session.sides.a.block.enabled) == (
        "whatsapp",
        True,
    )


def test_the_file_gives_the_api_the_account_and_the_refused_keys(window):
    window.session.sides.apply(window.session.sides.a.updated({"openclaw.api": "ollama"}))
    dialog = pasted(
        window,
        """{agents: {defaults: {model: 'p/m'}},
        models: {providers: {p: {api: 'anthropic-messages'}}},
        channels: {discord: {accounts: {客服: {}}, guilds: {'1': {streaming: {}}}}}}""",
    )
    assert titles(dialog.account) == ["客服"]
    assert ("anthropic-messages", "models.providers.p.api") in rows(dialog)
    assert "rejects channels.discord.guilds.1.streaming" in dialog.warnings.texts[0]
    click(dialog.use)
    assert window.session.sides.a.openclaw.api == "anthropic-messages"


@pytest.mark.parametrize("channel", sorted(set(KEYS["channel"].choices) - set(PROFILES))[:1])
def test_the_export_refuses_a_channel_without_rules(window, channel):
    window.session.sides.apply(window.session.sides.a.updated({"channel": channel}))
    window.findChild(QAction, "openclaw-export").trigger()
    dialog = window.findChild(ConfigExportDialog)
    assert f"do not cover {channel}" in dialog.warnings.texts[0]
    assert (dialog.fragment.toPlainText(), dialog.copy.isEnabled()) == ("", False)
    choose(dialog.channel, "Slack")
    assert dialog.copy.isEnabled()


@pytest.fixture
def patching(window, config):
    config.write_text(CONFIG.replace('mode: "SECRET"', ""), encoding="utf-8")
    window.findChild(QAction, "openclaw-export").trigger()
    dialog = window.findChild(ConfigExportDialog)
    dialog.account.setText("default")
    assert list(json.loads(dialog.fragment.toPlainText())["channels"]["telegram"]) == ["accounts"]
    click(dialog.patch)
    pick(window, config)
    return window.findChild(PatchDialog)


@pytest.mark.parametrize("is_confirmed", [True, False])
def test_a_patch_is_shown_first_and_written_only_when_confirmed(patching, config, is_confirmed):
    before = config.read_text(encoding="utf-8")
    assert patching.account.currentText() == "default"
    assert 'mode: "partial"' in patching.diff.toPlainText()
    assert "SECRET" not in patching.diff.toPlainText()
    click(patching.write) if is_confirmed else patching.reject()
    after = config.read_text(encoding="utf-8")
    assert (after != before) is is_confirmed
    assert after.startswith("// 我的机器人\n")
    assert 'botToken: "123:SECRET"' in after


def test_a_file_that_changed_after_the_diff_is_left_alone(patching, config):
    config.write_text("{}")
    click(patching.write)
    assert "changed after the diff" in patching.warnings.texts[0]
    assert config.read_text() == "{}"
