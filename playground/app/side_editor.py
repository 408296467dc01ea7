"""Changes to the sides and to the bot's channels, with undo."""

from collections import deque
from collections.abc import Callable, Mapping, MutableSequence, Sequence
from dataclasses import replace
from typing import Any, Literal

from playground.app.changes import Change, Changes
from playground.app.sides import Bot, Side, Sides, adjusted, app_of, on_channel
from playground.settings import CHANNELS, Settings

Editing = Literal["a", "b", "both"]
_UNDO_STEPS = 500
_State = tuple[Sides, Bot]


class SideEditor:
    """Edits settings A and B, with undo. A whole drag of a slider is one undo step."""

    def __init__(self, now: Sides, changes: Changes, only: Callable[[], Side | None]) -> None:
        """`only` gives the one side that can be edited, where the user has no choice."""
        self.now, self.bot, self._tell, self._only = now, Bot(), changes.tell, only
        self._chosen: Editing = "a"
        self._past: deque[_State] = deque(maxlen=_UNDO_STEPS)
        self._future: list[_State] = []
        self._before_drag: _State | None = None

    @property
    def a(self) -> Settings:
        return self.now.a

    @property
    def b(self) -> Settings:
        return self.now.b

    @property
    def has_baseline(self) -> bool:
        return self.bot.has_baseline

    @property
    def working(self) -> Settings:
        """The settings being worked on: B if a baseline is kept, and otherwise A."""
        return self.bot.working(self.now)

    def only(self) -> Side | None:
        return self._only() or ("b" if self.has_baseline else None)

    def of(self, side: Side) -> Settings:
        """Returns the settings that `side` stands for in the current mode."""
        return self.b if side == "b" else self.working if self._only() == "a" else self.a

    @property
    def editing(self) -> Editing:
        return self.only() or self._chosen

    @property
    def edited_side(self) -> Side:
        return "b" if self.editing == "b" else "a"

    @property
    def edited(self) -> Settings:
        """The settings that the controls show."""
        return self.of(self.edited_side)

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
        if self.has_baseline:
            b = varied(self.b)
            a = a if app_of(b) == app_of(self.b) else self._on(app_of(b)).a
        elif side != "a" or self.only() != "a":
            # While B is shown, it is fixed, so that it does not change along with A.
            b = self.b if side == "a" else varied(self.b)
        self.restore(Sides(a if side == "b" or self.has_baseline else varied(a), b), self.bot)

    def set(self, a: Settings, b: Settings | None) -> None:
        """Sets A and B as an ordinary pair, and drops any baseline."""
        others = (
            Sides(self.bot.working(it)) if self.has_baseline else it for it in self.bot.channels
        )
        self.restore(Sides(a, b), Bot(False, tuple(others)))

    def restore(self, sides: Sides, bot: Bot) -> None:
        before, after = (self.now, self.bot), (sides, bot.holding(sides))
        if after != before:
            self.now, self.bot = after
            if not self.dragging:
                self._record(before)
            self._tell(Change.SETTINGS)

    # The baseline

    def keep_baseline(self) -> None:
        self.restore(*self._kept())

    def drop_baseline(self) -> None:
        self.set(self.working, None)

    def adopt(self, advised: Sequence[Settings]) -> None:
        """Applies each of the `advised` settings to the channel that it is for.

        The settings that they replace become the baseline, unless the user has already chosen B.
        """
        now, bot = (self.now, self.bot) if self.now.chosen_b else self._kept()
        for settings in advised:
            app = app_of(settings)
            old = next(it for it in (now, *bot.channels) if app_of(bot.working(it)) == app)
            new = Sides(old.a, settings) if bot.has_baseline else old._replace(a=settings)
            now, bot = new if old is now else now, bot.holding(new)
        self.restore(now, bot)

    def _kept(self) -> _State:
        kept = [Sides(it, it) for it in (self.edited, *map(self.bot.working, self.bot.channels))]
        return kept[0], Bot(True, tuple(kept[1:])).holding(kept[0])

    # The bot's channels

    @property
    def channels(self) -> tuple[Sides, ...]:
        """The bot's channels, or just the channel being shown if the user has picked none."""
        return self.bot.channels or (self.now,)

    @property
    def own_apps(self) -> list[str]:
        return [app_of(self.bot.working(each)) for each in self.bot.channels]

    def pick(self, app: str, is_own: bool) -> None:
        """Adds `app` to the bot's channels and shows it, or removes it if `is_own` is false."""
        others = [it for it in self.bot.channels if app_of(self.bot.working(it)) != app]
        channels = (*others, self._on(app)) if is_own else tuple(others)
        has_gone = channels and not is_own and app == app_of(self.working)
        now = channels[-1] if is_own or has_gone else self.now
        self.restore(now, self.bot._replace(channels=channels))

    def go_to(self, channel: str) -> None:
        """Switches to `channel`, using its own settings if the user has picked channels."""
        if CHANNELS[channel].family != app_of(self.edited) and self.bot.channels:
            self.show(CHANNELS[channel].family)
        else:
            self.change({"channel": channel})

    def show(self, app: str) -> None:
        self.restore(self._on(app), self.bot)

    def open(self, channels: Sequence[Settings]) -> None:
        """Loads the settings of a file that has several channels, keeping any baseline."""
        plain = {app_of(each): replace(each, tables=None) for each in reversed(channels)}
        opened = [
            Sides(self._on(app).a, each) if self.has_baseline else Sides(each)
            for app, each in reversed(plain.items())
        ]
        self.restore(opened[0], self.bot._replace(channels=tuple(opened)))

    def _on(self, app: str) -> Sides:
        for sides in (self.now, *self.bot.channels):
            if app_of(self.bot.working(sides)) == app:
                return sides
        a, b = self.now
        return Sides(on_channel(a, app), b and on_channel(b, app))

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
        self._before_drag = self._before_drag or (self.now, self.bot)

    def end_drag(self) -> None:
        before, self._before_drag = self._before_drag, None
        if before:
            self._record(before)
            self._tell(Change.SETTINGS)

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def _step(self, to: MutableSequence[_State], away: MutableSequence[_State]) -> None:
        self.end_drag()
        if to:
            away.append((self.now, self.bot))
            self.now, self.bot = to.pop()
            self._tell(Change.SETTINGS)

    def _record(self, before: _State) -> None:
        sides, bot = before
        if (sides.a, sides.b, bot) != (self.a, self.b, self.bot):
            self._past.append(before)
            self._future.clear()
