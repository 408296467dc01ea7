"""What the window remembers between runs."""

import json
import os
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from playground.app.modes import LAYERS, MODES, REVIEW_AGAINST_B
from playground.app.playhead import SPEEDS
from playground.app.session import Session
from playground.app.sides import Bot, Sides
from playground.core import Timing
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats import data_dir, read_text, write_atomically
from playground.settings import Settings

VERSION = 1
THEMES = ("system", "light", "dark")
LANGUAGES = ("system", "en", "zh_CN")
TIMING_RANGES: dict[str, tuple[float, float]] = {
    "first_token_ms": (0, 600_000),
    "tokens_per_s": (1, 10_000),
    "jitter": (0, 1),
    "stalls": (0, 1000),
    "stall_ms": (0, 600_000),
    "seed": (0, 1_000_000),
}


class _NewerVersion(Exception):
    pass


@dataclass
class Preferences:
    theme: str = "system"
    language: str = "system"
    geometry: str = ""
    split: list[int] = field(default_factory=list)  # the heights of the panes and the timeline
    unfolded: list[str] = field(default_factory=list)
    folder: str = ""  # where the last file dialog ended
    preset: str = ""
    mode: str = LAYERS.name
    a: dict[str, Any] = field(default_factory=dict)
    b: dict[str, Any] = field(default_factory=dict)  # empty until B is chosen
    bot: dict[str, Any] = field(default_factory=dict)
    timing: dict[str, Any] = field(default_factory=dict)
    retimed: bool = False
    speed: float = 1.0
    files: list[str] = field(default_factory=list)
    shown: str = ""  # the title of the recording being shown
    shown_place: int = 0  # its index among the recordings with that title
    against_b: bool = False  # whether Review compares A with B
    extra: dict[str, Any] = field(default_factory=dict)  # JSON values that features store, by key

    def __post_init__(self) -> None:
        self.problem = ""  # why the stored preferences were not used
        self.reopening: list[Path] = []  # files of the last run that are still being read
        self._may_save = True
        self.shows_welcome = False

    @staticmethod
    def path() -> Path:
        return data_dir() / "preferences.json"

    @classmethod
    def load(cls) -> "Preferences":
        """Loads the preferences. If the file is unusable, returns defaults with `problem` set."""
        preferences, path = cls(), cls.path()
        try:
            if os.path.exists(path):
                return cls._checked(json.loads(read_text(path)))
            preferences.shows_welcome = True
        except _NewerVersion:
            preferences._may_save = False
            preferences.problem = Phrase(
                "{path} is from a newer version of Stream Playground. It is left as it is, "
                "and this window will not remember its settings.",
                path=str(path),
            )
        except (OSError, ValueError, TypeError, RecursionError):
            kept = path.with_name("preferences.damaged.json")
            try:
                path.replace(kept)
            except OSError:
                kept, preferences._may_save = path, False
            preferences.problem = Phrase(
                "The preferences were damaged, so the defaults are in use. "
                "The old file is kept as {path}.",
                path=str(kept),
            )
        return preferences

    @classmethod
    def _checked(cls, stored: object) -> "Preferences":
        if not isinstance(stored, dict) or not isinstance(stored.get("version"), int):
            raise ValueError("version")
        if stored["version"] > VERSION:
            raise _NewerVersion
        preferences = cls()
        for entry in fields(cls):
            default = getattr(preferences, entry.name)
            value = stored.get(entry.name, default)
            if not isinstance(value, (int, float) if entry.name == "speed" else type(default)):
                raise TypeError(entry.name)
            setattr(preferences, entry.name, value)
        if not (
            preferences.theme in THEMES
            and preferences.language in LANGUAGES
            and preferences.speed in SPEEDS
            and all(isinstance(each, str) for each in preferences.files + preferences.unfolded)
            and all(isinstance(each, int) and 0 <= each < 2**16 for each in preferences.split)
        ):
            raise ValueError("value")
        preferences.restore(Session())
        return preferences

    def save(self) -> None:
        """Raises InputError where the disk is full or the folder is read-only."""
        if self._may_save:
            text = json.dumps({"version": VERSION, **asdict(self)}, indent=2)
            write_atomically(self.path(), text + "\n")

    def remember(self, session: Session) -> None:
        replies, (a, b) = session.replies, session.sides.now
        self.a, self.b = a.to_dict(), b.to_dict() if b else {}
        self.bot = session.sides.bot.to_dict()
        self.timing, self.retimed = asdict(replies.timing), replies.retimed
        self.mode, self.speed = session.mode.name, session.playhead.speed
        self.against_b = session.chosen_mode == REVIEW_AGAINST_B
        self.files = list(dict.fromkeys(map(str, (*self.reopening, *replies.files))))
        if not self.reopening:
            self.shown = str(replies.recording.title)
            self.shown_place = [*replies.titled(self.shown), replies.shown].index(replies.shown)

    def restore(self, session: Session) -> None:
        """Restores everything but the recordings into `session`, without adding an undo step."""
        timing = {name: self.timing[name] for name in TIMING_RANGES if name in self.timing}
        for name, value in timing.items():
            if not TIMING_RANGES[name][0] <= value <= TIMING_RANGES[name][1]:
                raise InputError(name)
        b = Settings.from_dict(self.b) if self.b else None
        session.sides.now = Sides(Settings.from_dict(self.a), b)
        session.sides.bot = Bot.from_dict(self.bot)
        session.replies.timing, session.replies.retimed = Timing(**timing), self.retimed
        session.chosen_mode, session.playhead.speed = MODES.get(self.mode, LAYERS), self.speed
        if self.against_b:
            session.chosen_mode = REVIEW_AGAINST_B
