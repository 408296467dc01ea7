"""The `progress` preview: a status while the model works, and then the whole answer."""

from bisect import bisect_right
from collections import deque

from playground.core.phrase import Phrase
from playground.lanes.outcome import Status
from playground.lanes.transcript import Phase, Transcript
from playground.markdown.structure import NEVER
from playground.rules.native.chunker import Cut
from playground.rules.native.last_messages import packed
from playground.rules.native.outbox import tool_summary
from playground.rules.native.preview_base import Preview
from playground.settings import Settings


class ProgressPreview(Preview):
    """The answer is a new message, not an edit of the status, so that it notifies the reader."""

    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        super().__init__(transcript, settings)
        self._typist.is_on = False  # the status says more
        self._phases_shown = 0
        self._status = ""
        self._status_message: int | None = None
        self._answer: deque[tuple[Cut, str]] = deque()
        self._is_packed = False
        self._to_stop: int | None = None

    def _pack(self) -> None:
        transcript, self._is_packed = self._transcript, True
        tools = [mark.offset for mark in transcript.marks if mark.type == "tool_start"]
        after = tools[-1] if tools and self._settings.drops_narration else 0
        room = self._cap - self._messages
        cuts, notice = packed(transcript.structure, self._channel, after, room)
        self._answer += ((cut, cut.text + notice * (cut is cuts[-1])) for cut in cuts)
        self.is_cut_short = (
            bool(cuts) and transcript.structure.next_visible(cuts[-1].draft.end) != NEVER
        )

    def _spares_a_message(self) -> bool:
        """Returns whether an extra message is allowed. A packed answer may need them all."""
        is_counted = self._is_packed and self._channel.max_messages
        return not is_counted and super()._spares_a_message()

    def _wanted_ms(self) -> int:
        phases = self._transcript.phases
        if self._phases_shown < len(phases):
            return phases[self._phases_shown].t
        has_text = self._answer or not self._is_packed
        unfinished = has_text or self._status or self._to_stop is not None
        return self._transcript.last_ms if self._transcript.ended and unfinished else NEVER

    def _next_method(self) -> str:
        if self._to_stop is not None:
            return "stop"
        if self._is_stream:
            return "start"
        if self._status_message is None:
            return "send"
        # The method depends on when the call is made, so wait until all three are allowed.
        return max(("send", "edit", "delete"), key=lambda each: self._budget.of(each).free_at_ms)

    def _update(self, now_ms: int) -> None:
        transcript = self._transcript
        self._phases_shown = bisect_right(transcript.phases, now_ms, key=lambda phase: phase.t)
        if now_ms >= self._over_ms and not self._is_packed:
            self._pack()
        if now_ms < self._over_ms:
            self._set_status(now_ms, self._worded(transcript.phases[self._phases_shown - 1]))
        elif self._to_stop is not None:
            self._call(now_ms, "stop", self._to_stop)
            self._to_stop = None
        elif self._answer and not (self._is_stream and self._status):
            cut, text = self._answer.popleft()
            since_ms, method = transcript.time_at(cut.opening.start), self._starting
            message = self._send(now_ms, text, cut.cause, since_ms, method)
            self._to_stop = message if self._is_stream else None
        else:
            self._set_status(now_ms, "")

    def _worded(self, phase: Phase) -> str:
        if phase.kind == "tool":
            text = tool_summary(phase.name, self._channel) + " …"
        else:
            text = Phrase("💭 Thinking…") if phase.kind == "thinking" else Phrase("✍️ Writing…")
        return text if self._channel.fits(text) else "…"

    def _set_status(self, now_ms: int, status: str) -> None:
        if status == self._status:
            return
        self._status = status
        if self._is_stream:
            self._statuses.append(Status(now_ms, status))
        elif self._status_message is None:
            if status and self._spares_a_message():
                self._status_message = self._new_message(now_ms, status)
        elif not status:
            self._call(now_ms, "delete", self._status_message)
        elif self._edits_left:
            self._edits_left -= 1
            self._call(now_ms, "edit", self._status_message, status)
