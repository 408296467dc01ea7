"""Recordings, settings A and B, and scenes in one file. Nothing in it can hold a key."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from playground.app.modes import COMPARE, LAYERS
from playground.app.preferences import TIMING_RANGES
from playground.app.replies import OpenReply
from playground.app.scenes import Scene, Script
from playground.app.session import Session
from playground.app.sides import Bot, Sides
from playground.core import Recording, Timing, retime
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats import data_dir, dumps, read_text, write_atomically
from playground.formats.detect import is_workspace
from playground.formats.files import check_size, fault, name_of, read_start
from playground.formats.workspace import (
    FORMAT,
    VERSION,
    entries,
    read_document,
    recording_of,
    recordings_in,
)
from playground.settings import Settings
from playground.simulation import Observed
from playground.watch.stored_calls import observed_dict, observed_from
from playground.wire.values import Json

WITHOUT_TOUR = "present_without_tour"  # a key of the preferences
_DEFAULTS, _NO_BOT = Sides(Settings()), Bot()


@dataclass(frozen=True)
class Workspace:
    recordings: Sequence[Recording] = ()  # the first is the one being shown
    sides: Sides = _DEFAULTS
    compare: bool = False
    timing: Timing | None = None  # None plays each recording as it was recorded
    scenes: Sequence[Scene] = ()
    watched: Mapping[int, Observed] = field(default_factory=dict)  # by the recording's index
    bot: Bot = _NO_BOT

    @classmethod
    def of(cls, session: Session, scenes: Sequence[Scene] = ()) -> "Workspace":
        replies = session.replies
        finished = [each for each in replies.all if not each.recording.live]
        finished.sort(key=lambda each: each is not replies.shown)
        return cls(
            [each.recording for each in finished],
            session.sides.now,
            session.mode.is_two_sided or session.shows_bot,
            replies.timing_in_use,
            scenes,
            {at: bot for at, each in enumerate(finished) if (bot := each.bot(session.as_sent))},
            session.sides.bot,
        )

    @property
    def on_show(self) -> Scene:
        recording, (a, b) = self.recordings[0], (self.sides.a, self.sides.b)
        if self.compare and 0 in self.watched:
            return Scene(recording, (self.watched[0], b))
        played = retime(recording, self.timing) if self.timing else recording
        return Scene(played, (a, b) if self.compare else (self.bot.working(self.sides),))

    def enter(self, session: Session, source: Path) -> None:
        """Loads the workspace into `session`. Open replies stay, and the settings can be undone."""
        if not self.recordings:
            return
        replies = session.replies
        known = [(each.recording, each.observed) for each in replies.all if each.source != source]
        own = [(each, self.watched.get(index)) for index, each in enumerate(self.recordings)]
        new = [OpenReply(each, source, bot) for each, bot in own if (each, bot) not in known]
        replies.add(new, show=False)
        session.sides.restore(self.sides, self.bot)
        session.set_mode(COMPARE if self.compare else LAYERS)
        replies.set_timing(self.timing)
        replies.show(next(e.recording for e in replies.all if (e.recording, e.observed) == own[0]))


def holds_workspace(path: str | Path) -> bool:
    """Returns whether the file's content is a workspace. A pipe is skipped: it reads only once."""
    try:
        return os.path.isfile(path) and is_workspace(read_start(path))
    except InputError:
        return False  # whoever reads the file next says why it cannot be read


def load_workspace(path: str | Path) -> Workspace:
    name = name_of(path)
    document = read_document(read_text(path), name)
    if (view := document.get("view", LAYERS.name)) not in (LAYERS.name, COMPARE.name):
        raise fault(name, Phrase('"view" must be layers or compare'))
    a = _settings(document.get("a", {}), "a", name)
    b = None if document.get("b") is None else _settings(document["b"], "b", name)
    scenes = enumerate(entries(document, "scenes", name))
    recordings = recordings_in(document, name)
    return Workspace(
        recordings,
        Sides(a, b),
        view == COMPARE.name,
        _timing(document.get("timing"), name),
        [_scene(entry, f"scenes[{index}]", name) for index, entry in scenes],
        _watched(entries(document, "watched", name), len(recordings), name),
        _bot(document.get("bot", {}), name),
    )


def _bot(stored: object, name: str) -> Bot:
    try:
        return Bot.from_dict(stored)
    except InputError as error:
        raise fault(name, fault("bot", error.message).message) from None


def _watched(listed: list[Any], recordings: int, name: str) -> dict[int, Observed]:
    watched = {}
    for index, entry in enumerate(listed):
        observed = _observed(entry, place := f"watched[{index}]", name)
        if type(number := entry.get("recording")) is not int or not 0 <= number < recordings:
            raise fault(name, Phrase("{place} must name one of the recordings", place=place))
        watched[number] = observed
    return watched


def _observed(entry: object, place: str, name: str) -> Observed:
    try:
        return observed_from(entry)
    except InputError as error:
        raise fault(name, fault(place, error.message).message) from None


def _settings(values: Any, place: str, name: str) -> Settings:
    try:
        return Settings.from_dict(values)
    except InputError as error:
        raise fault(name, fault(place, error.message).message) from None


def _timing(values: object, name: str) -> Timing | None:
    if values is None:
        return None
    given: Json = values if isinstance(values, dict) else dict.fromkeys(TIMING_RANGES)
    timing: Json = {key: given[key] for key in TIMING_RANGES if key in given}
    for key, value in timing.items():
        low, high = TIMING_RANGES[key]
        if type(value) not in (int, float) or not low <= value <= high:
            cause = Phrase(
                "{key} must be a number from {low} to {high}",
                key=f"timing.{key}",
                low=low,
                high=high,
            )
            raise fault(name, cause)
    return Timing(**timing)


def _scene(entry: object, place: str, name: str) -> Scene:
    if not isinstance(entry, dict) or "a" not in entry:
        raise fault(name, Phrase('{scene} must have "a" and "recording"', scene=place))
    recording = recording_of(entry.get("recording"), f"{place}.recording", name)
    sides = tuple(_settings(entry[key], f"{place}.{key}", name) for key in "ab" if key in entry)
    script = {key: entry.get(key) or "" for key in Script._fields}
    if key := next((key for key, text in script.items() if not isinstance(text, str)), None):
        raise fault(name, Phrase('"{key}" must be text', key=f"{place}.{key}"))
    if "watched" in entry:
        bot = _observed(entry["watched"], f"{place}.watched", name)
        return Scene(recording, (bot, sides[-1]), Script(**script))
    return Scene(recording, sides, Script(**script))


def dump_workspace(workspace: Workspace, name: str, **more: object) -> bytes:
    """Serializes `workspace`. Raises InputError if the result could not be opened again."""
    a, b = workspace.sides
    head: Json = {
        "format": FORMAT,
        "version": VERSION,
        "view": (COMPARE if workspace.compare else LAYERS).name,
        "a": a.to_dict(),
        "b": b and b.to_dict(),
        "timing": workspace.timing and asdict(workspace.timing),
    }
    if workspace.bot != _NO_BOT:
        head["bot"] = workspace.bot.to_dict()
    if watched := workspace.watched.items():
        head["watched"] = [{"recording": index} | observed_dict(bot) for index, bot in watched]
    scenes = (_object(_head(each), recording=_rows(each.recording)) for each in workspace.scenes)
    text = _object(
        head | more, recordings=_list(map(_rows, workspace.recordings)), scenes=_list(scenes)
    )
    data = (text + "\n").encode()
    check_size(len(data), name)
    read_document(text, name)
    return data


def _head(scene: Scene) -> Json:
    settings = (side.settings if isinstance(side, Observed) else side for side in scene.sides)
    head: Json = {key: text for key, text in scene.script._asdict().items() if text}
    head |= {key: side.to_dict() for key, side in zip("ab", settings, strict=False)}
    return head | {"watched": observed_dict(scene.observed)} if scene.observed else head


def _object(values: Json, **written: str) -> str:
    fields = {key: json.dumps(value) for key, value in values.items()} | written
    return "{\n" + ",\n".join(f'"{key}": {text}' for key, text in fields.items()) + "\n}"


def _list(items: Iterable[str]) -> str:
    return "[\n" + ",\n".join(items) + "\n]"


def _rows(recording: Recording) -> str:
    return _list(dumps(recording).rstrip("\n").split("\n"))


class SceneStore:
    """The user's own scenes, kept as a workspace in the data folder."""

    def __init__(self) -> None:
        self._path = data_dir() / "scenes.json"

    def load(self) -> list[Scene]:
        """A damaged or newer file raises InputError, and so is never written over."""
        return list(load_workspace(self._path).scenes) if os.path.exists(self._path) else []

    def add(self, scenes: Sequence[Scene]) -> None:
        """Puts `scenes` at the front. A scene that is already stored is moved, not duplicated."""
        if scenes:
            self.save([*scenes, *(each for each in self.load() if each not in scenes)])

    def change(self, before: Sequence[Scene], scenes: Sequence[Scene]) -> None:
        """Replaces `before` with `scenes`, keeping any that a workspace has added meanwhile."""
        self.save([*(each for each in self.load() if each not in (*before, *scenes)), *scenes])

    def save(self, scenes: Sequence[Scene]) -> None:
        workspace = Workspace(scenes=scenes)
        write_atomically(self._path, dump_workspace(workspace, name_of(self._path)))
