"""One conversation with a model."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from http.cookiejar import Cookie
from pathlib import Path

from playground.app import library
from playground.app.asking.demo import as_replay, is_demo
from playground.app.asking.link import AskWorker
from playground.app.asking.messages import Arrived, Ask, Called, Ended, ListModels, News
from playground.app.replies import OpenReplies
from playground.core import Event, Recording
from playground.core.errors import InputError
from playground.core.history import History
from playground.core.phrase import Phrase
from playground.core.traffic import Traffic
from playground.models import Ending, Profile, Question, Turn
from playground.wire import corrected, is_correction


class Asking:
    """Holds one conversation with a model. It needs a running asyncio loop.

    `changed` is called when a reply begins, waits for a tool's result, ends or cannot be saved.
    """

    def __init__(self, replies: OpenReplies, changed: Callable[[], None] = lambda: None) -> None:
        self._replies, self._changed = replies, changed
        self.saved = library.SavedReplies(replies)
        self._spare: AskWorker | None = None
        self._reading: AskWorker | None = None
        self._listing: AskWorker | None = None
        self._queued: Ask | None = None
        self._recording = Recording()
        self._cookies: tuple[Cookie, ...] = ()
        self._pending: list[Event] = []
        self._began = self._lost_events = False
        self._traffic = Traffic()
        self.call: Event | None = None  # the tool call that waits for `answer`
        self.profile: Profile | None = None
        self.history: tuple[Turn, ...] = ()
        self.prompt = ""
        self.path: Path | None = None  # the file of the latest reply
        self.ending: Ending | None = None
        self.answered = False  # whether the latest reply counts as a turn of the conversation
        self.save_fault = ""

    @property
    def busy(self) -> bool:
        return self._reading is not None

    def warm_up(self) -> None:
        """Starts a spare worker, so that the next question can be sent without delay."""
        if not (self._spare and self._spare.alive):
            self.cool_down()
            self._spare = AskWorker()

    def cool_down(self) -> None:
        if self._spare:
            self._spare.drop()
        self._spare = None

    def _link(self) -> AskWorker:
        self.warm_up()
        link, self._spare = self._spare, None
        assert link
        return link

    def ask(self, profile: Profile, prompt: str) -> None:
        """Begin a new conversation, after stopping any reply that is still coming."""
        order = _order(Question(profile, prompt), ())
        if self.busy:
            self.stop()
            self._queued = order
        else:
            self._send(order)

    def follow_up(self, prompt: str) -> None:
        assert self.profile, "there is no conversation yet"
        if self.busy:
            raise InputError(Phrase("A reply is still coming. Stop it first."))
        self._send(_order(Question(self.profile, prompt, self.history), self._cookies))

    def _send(self, order: Ask) -> None:
        question = order.question
        self.profile, self.prompt, self.history = (
            question.profile,
            question.prompt,
            question.history,
        )
        self.path, self.ending, self.save_fault, self.answered = order.path, None, "", False
        self._cookies, self._recording, self._began = order.cookies, order.recording, False
        for turn in question.history[-1:]:
            self._recording = replace(
                order.recording, history=History(earlier=(turn.prompt, turn.text))
            )
        self._reading, self._queued, self._traffic = self._link(), None, Traffic()
        self._lost_events = False
        self._reading.give(order, self._hear)
        self._changed()

    def answer(self, result: str) -> None:
        if self._reading and self.call:
            self._reading.answer(result)
            self.call = None
            self._changed()

    def stop(self) -> None:
        if self._reading:
            self._reading.stop()

    def list_models(self, profile: Profile, listed: Callable[[tuple[str, ...], str], None]) -> None:
        """Calls `listed` with the model names and an error message, which is empty on success."""
        profile.check()
        order = ListModels(Question(profile, key=profile.find_key()))

        def hear(message: News) -> None:
            if isinstance(message, Ended):
                listed(message.models, message.ending.advice)

        self.forget_listing()
        self._listing = self._link()
        self._listing.give(order, hear)

    def forget_listing(self) -> None:
        if self._listing:
            self._listing.drop()
        self._listing = None

    def close(self) -> None:
        """Stops every worker. A reply in progress is stopped, and its file is ended properly."""
        self.cool_down()
        self.forget_listing()
        if self._reading:
            self._reading.drop()
        self._reading = None

    def _hear(self, message: News) -> None:
        match message:
            case Arrived():
                self._take(message)
            case Called():
                self.call = message.call
                self._changed()
            case Ended():
                self._end(message)
            case Traffic():
                goes_on = len(message.requests) > len(self._traffic.requests)
                self._traffic = message
                if self._began and (goes_on or not self._seems_over):
                    self._grow()

    def _take(self, message: Arrived) -> None:
        if not self._began:
            self._began = True
            self._replies.begin_live(replace(self._recording, traffic=self._traffic))
        if message.save_fault and not self.save_fault:
            self.save_fault = message.save_fault
            self._changed()
        self._pending += message.events
        # Events that have queued up by then are added in one step.
        asyncio.get_running_loop().call_soon(self._take_pending)

    def _take_pending(self) -> None:
        if self._reading and self._pending and not self._seems_over:
            self._grow()

    @property
    def _seems_over(self) -> bool:
        """Whether the last pending event ends a message.

        If so, the worker is about to report the end of the reply or the next round's request.
        """
        return bool(self._pending) and self._pending[-1].type == "message_end"

    def _grow(self) -> None:
        events, self._pending = self._pending, []
        if self._add(events, live=True) is None:
            self.stop()  # the user has closed the recording

    def _add(self, events: list[Event], *, live: bool) -> Recording | None:
        events = self._after_corrections(events)
        # Frames refer to events by index, and a correction has shifted the indexes.
        if self._lost_events:
            self._traffic = Traffic(self._traffic.requests)
        return self._replies.grow_live(events, live, self._traffic)

    def _after_corrections(self, events: list[Event]) -> list[Event]:
        """Applies any corrections to the live reply, and returns the events still to be added."""
        if not (any(map(is_correction, events)) and (live := self._replies.live)):
            return events
        right = corrected([*live.events, *events])
        self._lost_events |= len(right) != len(live.events) + len(events)
        self._replies.replace(live, replace(live, events=right))
        return []

    def _end(self, ended: Ended) -> None:
        events, self._pending = self._pending, []
        self._reading = self.call = None
        self.ending, self.save_fault = ended.ending, ended.save_fault
        self._cookies = ended.cookies or self._cookies
        if self._began and (live := self._replies.live):
            if ended.turn is None:  # the worker died
                t = events[-1].t if events else live.duration_ms
                events += [Event(t, "flow_error", ended.ending.advice), Event(t, "message_end")]
            if recording := self._add(events, live=False):
                self._keep(recording, ended.turn or Turn.of(recording))
        if self._queued:
            self._send(self._queued)
        else:
            self._changed()

    def _keep(self, recording: Recording, turn: Turn) -> None:
        self.answered = bool(recording.text or (self.ending and self.ending.kind == "done"))
        if self.answered:
            self.history += (turn,)
        if self.path:
            self.saved.note(self.path, recording)


def _order(question: Question, cookies: tuple[Cookie, ...]) -> Ask:
    question.check()
    if is_demo(question.profile):
        return Ask(question, as_replay(question), library.new_path(), True, cookies)
    question = replace(question, key=question.profile.find_key())
    return Ask(question, question.recording(), library.new_path(), False, cookies)
