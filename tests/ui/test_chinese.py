"""In Chinese, nothing that the window holds, paints or exports is left in English."""

import html
import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QDialog,
    QFileDialog,
    QGraphicsScene,
    QLabel,
    QLineEdit,
    QMenu,
    QWidget,
)

from playground import simulate
from playground.app.modes import COMPARE, LAYERS, TUNE
from playground.app.preferences import Preferences
from playground.app.scenes import Scene, race_of, title_of
from playground.app.session import Session
from playground.app.sides import PAIRS
from playground.channels.spec import CHANNELS
from playground.core import from_text
from playground.export.page import render_page
from playground.export.table import render_csv
from playground.formats import load, parse, sample_paths, samples, save
from playground.settings import Settings
from playground.tuning import SEARCHED
from playground.ui.chat.message import MessageRow
from playground.ui.colors import LIGHT
from playground.ui.language import use_language
from playground.ui.present.stage import Stage
from playground.ui.translate import translate
from tests.sessions import finish, select
from tests.ui.mouse import click
from tests.ui.test_tune import is_at_rest

NAMES = """
    Stream Playground Token OpenClaw Telegram Discord Slack WhatsApp Webhook BotFather
    OpenAI Chat Completions Responses Anthropic Messages Gemini Ollama JeecgBoot Azure
    DeepSeek Qwen OpenRouter LM Studio Dify Coze LINE Matrix QQ Teams
    aiogram Bolt python telegram bot SDK Markdown PR SPLIT
    AI API URL ID JSON UTF GIF Ctrl Shift Enter Esc PgUp PgDown Language English
"""
VALUES = """
    channel rules agent auto off partial block progress newline length null
    reader typing tap jitter stalls openclaw ollama openai responses completions anthropic messages
"""
ALLOWED = {*NAMES.split(), *VALUES.split()}
# Addresses, file patterns, and keys such as block.min_chars, text_end and sendMessage.
CODE = re.compile(
    r"https?://\S+|\*\.\w+|\w+([._]\w+)+|\b[a-z]+[A-Z]\w*|\{.*\}|doctor --fix", re.ASCII
)
# A channel's sources are cited as they are published.
SOURCES = {text for channel in CHANNELS.values() for text in channel.sources.values()}
CITED = re.compile("|".join(map(re.escape, sorted(filter(None, SOURCES), key=len, reverse=True))))
PROPERTIES = ("text", "title", "windowTitle", "toolTip", "placeholderText", "accessibleName")
REPLY = "先看配置，再看日志。\n\n```\n" + "第一行\n" * 30 + "```\n\n" + "这句话很长，" * 20 + "完。"


def english(texts, also=frozenset()):
    allowed = ALLOWED | also
    plain = (html.unescape(re.sub(r"<[^>]*>", " ", text)) for text in texts)
    return sorted(
        {
            text
            for text in plain
            if set(re.findall("[A-Za-z]{2,}", CODE.sub("", CITED.sub("", text)))) - allowed
        }
    )


def held(root):
    for each in (root, *root.findChildren(QWidget), *root.findChildren(QAction)):
        if isinstance(each.parent(), QGraphicsScene):
            continue  # pyqtgraph's own menu, which is never shown
        for name in PROPERTIES:
            typed = name == "text" and isinstance(each, QLineEdit)
            if isinstance(text := each.property(name), str) and not typed:
                yield text
        if isinstance(each, QAbstractItemView) and (model := each.model()):
            for row in range(model.rowCount()):
                yield str(model.index(row, 0).data() or "")


@pytest.fixture
def chinese(qapp):
    use_language("zh_CN")
    yield
    use_language("en")


@pytest.fixture
def read(monkeypatch):
    """`read(widget)` gives all the text that it holds, and what has been painted so far."""
    painted, draw = set(), QPainter.drawText

    def record(painter, *arguments):
        painted.update(each for each in arguments if isinstance(each, str))
        return draw(painter, *arguments)

    monkeypatch.setattr(QPainter, "drawText", record)

    def read(widget):
        QApplication.processEvents()
        widget.grab()
        return painted | set(held(widget))

    return read


@pytest.fixture
def reply():
    return replace(from_text(REPLY), title="配置", prompt="怎么查？")


@pytest.fixture
def window(chinese, make_window, reply):
    preferences = Preferences(extra={"tune": {"locked": list(SEARCHED)[1:]}})
    return make_window(Session([reply]), preferences)


def test_the_reading_finds_english_that_is_held_or_painted(make_window, read):
    assert {"Undo", "first token"} <= set(english(read(make_window())))


def test_layers_and_compare(window, read):
    session, texts = window.session, set()
    for changes in (
        {"block.min_chars": 5, "block.max_chars": 40, "coalesce.enabled": False},
        {"channel": "discord", "block.enabled": False, "preview.mode": "progress"},
        {"channel": "whatsapp", "block.enabled": True, "block.boundary": "message_end"},
        {"channel": "telegram", "rules": "openclaw", "openclaw.api": "openai-completions"},
    ):
        session.sides.change(changes)
        click(window.mode_widget(LAYERS).blocks.drawer.findings)
        select(session, 0)
        for at_ms in (100, session.playhead.end_ms):
            session.playhead.seek(at_ms)
            texts |= read(window)
    session.set_mode(COMPARE)
    for pair in PAIRS.values():
        session.sides.set(*pair.of(Settings()))
        texts |= read(window)
    assert "块级流式" in texts and english(texts) == []


def test_tune(window, read, qtbot):
    window.session.set_mode(TUNE)
    mode, texts = window.mode_widget(TUNE), read(window)
    qtbot.waitUntil(lambda: is_at_rest(mode), timeout=60_000)
    texts |= read(window)
    assert "最佳" in texts and english(texts) == []


def test_the_whole_tour(window, read, qtbot):
    qtbot.keyClick(window, Qt.Key.Key_F5, Qt.KeyboardModifier.ShiftModifier)
    (presenter,) = (each for each in window.findChildren(QWidget) if hasattr(each, "slides"))
    texts = set()
    for _ in range(presenter.slides.count):
        finish(window.session)
        texts |= read(presenter)
        qtbot.keyClick(presenter, Qt.Key.Key_End)
        texts |= read(presenter)
        qtbot.keyClick(presenter, Qt.Key.Key_Right)
    assert "更快不一定更流畅" in texts and english(texts) == []


def test_every_dialog(window, read):
    actions = [each for menu in window.findChildren(QMenu) for each in menu.actions()]
    asking = [each for each in actions if each.text().endswith("…")]
    texts = set()
    for action in asking:
        action.trigger()
        (dialog,) = (each for each in window.findChildren(QDialog) if each.isVisible())
        if isinstance(dialog, QFileDialog):  # the rest is the user's files
            texts |= {dialog.windowTitle(), *dialog.nameFilters()}
            texts |= {each.text() for each in dialog.findChildren(QLabel)}
        else:
            texts |= read(dialog)
        dialog.reject()
    assert len(asking) > 10 and english(texts) == []


def test_an_openclaw_config(window, read):
    config = "{channels: {telegram: {streamMode: 'off', streaming: {mode: 'progress'}}}}"
    window.files.show_config(config, "配置")
    (dialog,) = (each for each in window.findChildren(QDialog) if each.isVisible())
    texts = read(dialog)
    assert "生效值" in texts and english(texts) == []


def test_the_page_and_the_table(chinese, reply):
    sides = (Settings(), Settings().updated({"block.enabled": False}))
    runs = [simulate(reply, side) for side in sides]
    page = render_page([race_of(Scene(reply, sides))], translate, "zh_CN")
    shown = re.sub(r"(?s)<(script|style).*?</\1>", "", page)
    texts = [*re.split("<[^>]*>", shown), *re.findall('(?:aria-label|title)="([^"]*)"', shown)]
    # Settings, lanes and causes are given as files have them, so that they can be looked up.
    values = set(re.findall("[a-z]+", repr(Settings()).lower()))
    assert "全部设置" in texts and english(texts, values) == []
    assert english(render_csv(runs, translate).decode("utf-8-sig").split(","), values) == []


@pytest.mark.parametrize("channel", ["telegram", "slack"])
def test_a_status_is_in_chinese_in_a_chat_and_a_page(chinese, channel, read, monkeypatch):
    changes = {"channel": channel, "block.enabled": False, "preview.mode": "progress"}
    recording = load(sample_paths()["thinking-zh"])
    race = race_of(Scene(recording, (Settings.from_dict(changes),)))
    page = render_page([race], translate, "zh_CN")
    assert "思考中…" in page and "Thinking…" not in page and "Writing…" not in page
    drawn, make = [], MessageRow.__init__
    monkeypatch.setattr(
        MessageRow,
        "__init__",
        lambda *given, **more: drawn.append(given[2]) or make(*given, **more),
    )
    Stage(race, LIGHT, QSize(800, 600), still=True).image(5000)
    assert "💭 思考中…" in {*drawn, *read(QWidget())}


def test_samples_are_named_in_chinese(chinese):
    assert english(translate(each.title) for each in samples()) == []
    saved = Scene(load(sample_paths()["retry"]), (Settings(),))
    assert translate(title_of(saved)) == "退避重试（英文）"


def test_a_note_is_in_chinese_after_it_was_saved(window, read, tmp_path):
    stream = 'data: {"choices":[{"delta":{"content":"你好"},"finish_reason":"length"}]}\n\n'
    save(parse(stream, "问候")[0], tmp_path / "saved.jsonl")
    window.session.replies.open([load(tmp_path / "saved.jsonl")])
    assert any("模型达到 Token 上限后停止。" in text for text in read(window))
