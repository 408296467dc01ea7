"""Keeps track of the open replies: which is shown, which is streaming, and their timing."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from playground.app.changes import Change, Changes
from playground.app.folders import asked_folder
from playground.core import Event, Recording, Timing, retime
from playground.core.traffic import Traffic
from playground.formats.bundled import is_sample
from playground.simulation import Observed, as_sent


@dataclass(frozen=True, eq=False)
class OpenReply:
    """A reply that is open in the window.

    It is immutable and compared by identity, so a result cached for it can never be out of date.
    """

    recording: Recording
    source: Path | None = None  # the path to reopen at the next start
    observed: Observed | None = None  # a real bot's calls, from watching it or from a chat export
    # This identifies the reply even after it grows or is renamed.
    origin: object = field(default_factory=object)
    is_streamed: bool = False  # whether it was streamed into this window
    is_trial: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "observed", self.observed or as_sent(self.recording))

    @property
    def is_watched(self) -> bool:
        return self.observed is not None and not self.observed.past

    @property
    def is_past(self) -> bool:
        return self.observed is not None and not self.is_watched

    def bot(self, as_sent: bool) -> Observed | None:
        """Returns the real bot's calls that replace side A, if there are any.

        Messages from a chat export are used only if `as_sent` is true.
        """
        return self.observed if as_sent or self.is_watched else None

    @property
    def is_own(self) -> bool:
        return self.observed is not None or not is_sample(self.recording)

    @property
    def is_asked(self) -> bool:
        """Whether this is a test reply: a trial, or the answer to a question asked in the app."""
        is_saved = self.source is not None and self.source.parent == asked_folder()
        return self.is_trial or (self.observed is None and (self.is_streamed or is_saved))


class OpenReplies:
    """The list of open replies, in which recordings are compared by identity.

    When nothing is open, `shown` holds an empty recording.
    """

    def __init__(
        self,
        recordings: Iterable[Recording],
        changes: Changes,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._tell, self._clock = changes.tell, clock
        self._counted: tuple[OpenReply, ...] | None = None
        self._list(map(OpenReply, recordings))
        self.shown = self.all[0] if self.all else OpenReply(Recording())
        self.live: Recording | None = None  # the recording that is still growing, shown or not
        self._live_since = 0.0
        self.timing, self.retimed = Timing(), False
        self._saved: dict[object, Path] = {}  # the files of asked replies, by their origin

    def _list(self, replies: Iterable[OpenReply]) -> None:
        self.all, self._counted = list(replies), None
        self._by_id = {id(each.recording): each for each in self.all}  # there may be thousands

    def find(self, recording: Recording) -> OpenReply | None:
        return self._by_id.get(id(recording))

    @property
    def recordings(self) -> list[Recording]:
        return [reply.recording for reply in self.all]

    @property
    def recording(self) -> Recording:
        """The recording being shown, without any retiming."""
        return self.shown.recording

    @property
    def counted(self) -> tuple[OpenReply, ...]:
        """The finished replies that statistics are computed over.

        These are the user's own replies, or failing that the ones asked for in the app, or failing
        that the samples. The same tuple is returned until the replies change.
        """
        if self._counted is None:
            finished = tuple(each for each in self.all if not each.recording.live)
            own = tuple(each for each in finished if each.is_own)
            self._counted = tuple(each for each in own if not each.is_asked) or own or finished
        return self._counted

    @property
    def has_only_samples(self) -> bool:
        return bool(self.counted) and not self.counted[0].is_own

    def open(
        self, recordings: Iterable[Recording], *, source: Path | None = None, show: bool = True
    ) -> None:
        self.add([self.find(each) or OpenReply(each, source) for each in recordings], show=show)

    def add(self, replies: Sequence[OpenReply], *, show: bool = True) -> None:
        """Adds `replies`, replacing any that came from the same files. `show` plays the first."""
        if not replies:
            return
        sources = {each.source for each in replies} - {None}
        self._list(dict.fromkeys([*(e for e in self.all if e.source not in sources), *replies]))
        if show or self.shown not in self.all:
            # Retiming is turned off for a reply with measured times, so that they are seen.
            self.retimed = self.retimed and replies[0].recording.timing == "synthetic"
            self._show(replies[0], Change.RECORDINGS | Change.TIMING)
        else:
            self._tell(Change.RECORDINGS)

    def show(self, recording: Recording) -> None:
        if reply := self.find(recording):
            self._show(reply, Change.SHOWN)

    def _show(self, reply: OpenReply, change: Change) -> None:
        self.shown = reply
        self._tell(change | Change.SHOWN)

    def remove(self, recording: Recording) -> None:
        if not (reply := self.find(recording)):
            return
        index = self.all.index(reply)
        self._list(each for each in self.all if each is not reply)
        if recording is self.live:
            self.live = None
        if reply is self.shown:
            others = self.all or [OpenReply(Recording())]
            self._show(others[min(index, len(others) - 1)], Change.RECORDINGS)
        else:
            self._tell(Change.RECORDINGS)

    def replace(self, old: Recording, new: Recording) -> None:
        """Put `new` in the place of `old`, leaving the playhead where it is."""
        if reply := self.find(old):
            self._renew(reply, replace(reply, recording=new), Change.RECORDINGS | Change.TIMING)

    def observe(self, recording: Recording, bot: Observed, source: Path | None = None) -> None:
        if reply := self.find(recording):
            new = replace(reply, observed=bot, source=source or reply.source)
            self._renew(reply, new, Change.RECORDINGS | Change.TIMING | Change.SETTINGS)

    def note_saved(self, recording: Recording, path: Path) -> None:
        if reply := self.find(recording):
            self._saved[reply.origin] = path

    @property
    def files(self) -> list[Path]:
        """The paths to reopen at the next start. An asked reply is included only if it is shown."""
        found = (*(each.source for each in self.all), self._saved.get(self.shown.origin))
        return [*dict.fromkeys(filter(None, found))]

    def titled(self, title: str) -> list[OpenReply]:
        return [each for each in self.all if each.recording.title == title]

    def _renew(self, old: OpenReply, new: OpenReply, change: Change) -> None:
        self.all[self.all.index(old)] = new
        del self._by_id[id(old.recording)]
        self._by_id[id(new.recording)] = new
        if old is self.shown:
            self.shown = new
        if old.recording is self.live:
            self.live = new.recording if new.recording.live else None
        if not new.recording.live:
            self._counted = None
        self._tell(change)

    # A live stream

    @property
    def is_live(self) -> bool:
        return self.recording is self.live

    @property
    def live_ms(self) -> int:
        """The time since the request of the latest live stream was sent."""
        return int((self._clock() - self._live_since) * 1000)

    def begin_live(
        self, recording: Recording, elapsed_ms: int = 0, *, is_trial: bool = False
    ) -> None:
        """Adds and shows a live recording, whose request was sent `elapsed_ms` ago."""
        self.grow_live((), live=False)
        self.live = recording if recording.live else recording.extended((), live=True)
        self._live_since = self._clock() - max(elapsed_ms, recording.duration_ms) / 1000
        self.retimed = False
        self.add([OpenReply(self.live, is_streamed=True, is_trial=is_trial)])

    def grow_live(
        self, events: Iterable[Event], live: bool = True, traffic: Traffic | None = None
    ) -> Recording | None:
        """Appends `events` to the live recording and returns it, or None if it has been removed.

        Pass `live=False` with the last events.
        """
        if not (reply := self.live and self.find(self.live)):
            return None
        grown = reply.recording.extended(events, live=live, traffic=traffic)
        change = Change.GROWN if live else Change.GROWN | Change.RECORDINGS | Change.TIMING
        self._renew(reply, replace(reply, recording=grown), change)
        return grown

    # Timing

    def set_timing(self, timing: Timing | None) -> None:
        """Retime every finished recording, or with None play each as it was recorded."""
        self.timing, self.retimed = timing or self.timing, timing is not None
        self._tell(Change.TIMING)

    @property
    def timing_in_use(self) -> Timing | None:
        return self.timing if self.retimed else None

    def timing_of(self, reply: OpenReply) -> Timing | None:
        """Returns the synthetic timing to apply to `reply`, or None to keep its own times.

        A watched reply is never retimed, because the bot's calls were made at the original times.
        """
        return None if reply.recording.live or reply.is_watched else self.timing_in_use

    def timed(self, reply: OpenReply) -> Recording:
        timing = self.timing_of(reply)
        return retime(reply.recording, timing) if timing else reply.recording
