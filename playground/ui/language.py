"""Chooses the language that `tr` and Qt's own dialogs speak."""

import re
from importlib.resources import files

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontDatabase

from playground.core.errors import InputError
from playground.core.phrase import Phrase

# Named, because the system's own fallback may pick Japanese shapes for Chinese text.
CHINESE_FONTS = ("PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "Source Han Sans SC")
NO_CHINESE_FONT = Phrase(
    "No font for Chinese is installed. On Debian or Ubuntu, run this and start again: "
    "sudo apt-get install -y fonts-noto-cjk"
)
_HANZI = re.compile("[\u4e00-\u9fff]")
_NAME = "language"


def has_chinese_font() -> bool:
    return bool(QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese))


def lacks_font(text: str) -> bool:
    return bool(_HANZI.search(text)) and not has_chinese_font()


def require_font(text: str) -> None:
    """Raises InputError if `text` or the captions need a Chinese font and none is installed."""
    if lacks_font(text) or (current_language() != "en" and not has_chinese_font()):
        raise InputError(NO_CHINESE_FONT)


def system_language() -> str:
    """Returns the user's first supported language. Any Chinese maps to Simplified Chinese."""
    for tag in QLocale.system().uiLanguages():
        if known := {"zh": "zh_CN", "en": "en"}.get(tag.partition("-")[0]):
            return known
    return "en"


def current_language() -> str:
    app = QCoreApplication.instance()
    return "zh_CN" if app and app.findChildren(QTranslator, _NAME) else "en"


def language_of(choice: str) -> str:
    return system_language() if choice == "system" else choice


def use_language(choice: str) -> None:
    """Switches to "en", "zh_CN" or "system". Existing widgets are not translated again."""
    app = QCoreApplication.instance()
    assert app, "Qt must be started first"
    for translator in app.findChildren(QTranslator, _NAME):
        app.removeTranslator(translator)
        translator.setParent(None)
    language = language_of(choice)
    if language == "en":
        return
    folders = {
        "qtbase": QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath),
        "playground": str(files("playground.resources") / "translations"),
    }
    for catalogue, folder in folders.items():
        translator = QTranslator(app)
        translator.setObjectName(_NAME)
        translator.load(f"{catalogue}_{language}", folder)
        app.installTranslator(translator)
