"""Settings A and B, and their history."""

from collections import deque
from collections.abc import Callable, Mapping, MutableSequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, cast

from playground.app.changes import Change, Changes
from playground.core.phrase import Phrase
from playground.settings import KEYS, RANGES, Settings

Side = Literal["a", "b"]
Editing = Literal["a", "b", "both"]

_UNDO_STEPS = 500


class Sides(NamedTuple):
    a: Settings
    chosen_b: Settings | None = None  # until B is chosen, it is A's natural opposite

    @property
    def b(self) -> Settings:
        return self.chosen_b or _opposite(self.a)


@lru_cache(maxsize=1)
def _opposite(settings: Settings) -> Settings:
    if not settings.block.enabled:
        return settings.updated({"block.enabled": True})
    other = "message_end" if settings.block.boundary == "text_end" else "text_end"
    return settings.updated({"block.boundary": other})


class Pair(NamedTuple):
    """A ready comparison: what each side changes in A."""

    short: Phrase
    title: Phrase
    a: dict[str, Any]
    b: dict[str, Any]

    def of(self, base: Settings) -> Sides:
        return Sides(base.updated(self.a), base.updated(self.b))


PAIRS = {
    "boundaries": Pair(
        Phrase("Boundaries"),
        Phrase("text_end against message_end"),
        {"block.enabled": True, "block.boundary": "text_end"},
        {"block.enabled": True, "block.boundary": "message_end"},
    ),
    "reader": Pair(
        Phrase("vs reader"),
        Phrase("text_end against the reader boundary"),
        {"block.enabled": True, "block.boundary": "text_end"},
        {"block.enabled": True, "block.boundary": "reader"},
    ),
    "layers": Pair(
        Phrase("vs preview"),
        Phrase("Blocks against preview"),
        {"block.enabled": True},
        {"block.enabled": False, "preview.mode": "partial"},
    ),
    "rules": Pair(
        Phrase("vs OpenClaw"),
        Phrase("Native against OpenClaw"),
        {"rules": "native"},
        {"rules": "openclaw"},
    ),
}


def adjusted(settings: Settings, values: Mapping[str, Any]) -> Settings:
    """`settings` with dotted `values`. A bound that passes its partner takes it along."""
    changes = dict(values)
    for low, high in RANGES:
        if low in changes and high not in changes:
            changes[high] = max(settings.get(high), cast(int, KEYS[low].checked(changes[low])))
        elif high in changes and low not in changes:
            changes[low] = min(settings.get(low), cast(int, KEYS[high].checked(changes[high])))
    return settings.updated(changes)


class SideEditor:
    """A and B as the controls change them, with undo. A whole drag is one step."""

    def __init__(self, now: Sides, changes: Changes, only: Callable[[], Side | None]) -> None:
        """`only` gives the one side that can be edited, where the user has no choice."""
        self.now, self._tell, self.only = now, changes.tell, only
        self._chosen: Editing = "a"
        self._past: deque[Sides] = deque(maxlen=_UNDO_STEPS)
        self._future: list[Sides] = []
        self._before_drag: Sides | None = None

    @property
    def a(self) -> Settings:
        return self.now.a

    @property
    def b(self) -> Settings:
        return self.now.b

    @property
    def editing(self) -> Editing:
        return self.only() or self._chosen

    @property
    def edited_side(self) -> Side:
        return "b" if self.editing == "b" else "a"

    @property
    def edited(self) -> Settings:
        """What the controls show."""
        return self.b if self.editing == "b" else self.a

    def edit(self, editing: Editing) -> None:
        self._chosen = editing
        self._tell(Change.SETTINGS)

    def change(self, values: Mapping[str, Any]) -> None:
        """Change dotted keys on the side being edited."""
        self.apply_each(lambda settings: adjusted(settings, values))

    def apply(self, settings: Settings, side: Editing | None = None) -> None:
        """Replace all settings of `side`, by default the one being edited."""
        self.apply_each(lambda _: settings, side)

    def apply_each(
        self, varied: Callable[[Settings], Settings], side: Editing | None = None
    ) -> None:
        side, (a, b) = side or self.editing, self.now
        if side != "a" or self.only() != "a":  # while B is on show, it does not follow A
            b = self.b if side == "a" else varied(self.b)
        self.set(a if side == "b" else varied(a), b)

    def set(self, a: Settings, b: Settings | None) -> None:
        if (a, b) != self.now:
            before, self.now = self.now, Sides(a, b)
            if not self.dragging:
                self._record(before)
            self._tell(Change.SETTINGS)

    # Undo

    @property
    def dragging(self) -> bool:
        return self._before_drag is not None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def begin_drag(self) -> None:
        self._before_drag = self._before_drag or self.now

    def end_drag(self) -> None:
        before, self._before_drag = self._before_drag, None
        if before:
            self._record(before)
            self._tell(Change.SETTINGS)

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def _step(self, to: MutableSequence[Sides], away: MutableSequence[Sides]) -> None:
        self.end_drag()
        if to:
            away.append(self.now)
            self.now = to.pop()
            self._tell(Change.SETTINGS)

    def _record(self, before: Sides) -> None:
        if (before.a, before.b) != (self.now.a, self.now.b):
            self._past.append(before)
            self._future.clear()
