"""OpenClaw's raw-stream.jsonl: every run of a gateway, appended to one log."""

import re
from collections import Counter
from datetime import UTC, datetime
from itertools import groupby
from typing import Literal, NamedTuple

from playground.core import MAX_REPLY_CHARS, Event, Recording
from playground.core.phrase import Phrase
from playground.formats.files import fault
from playground.formats.lines import (
    CUT_SHORT,
    MAX_REPLIES,
    JsonLines,
    refuse_long_reply,
    too_many_replies,
)
from playground.formats.native import MAX_TIME_MS
from playground.formats.repair import Delta, repaired
from playground.wire.corrections import with_thinking_apart
from playground.wire.values import Json, Pieces, as_text, too_long, well_formed

_LATEST_MS = 2**42  # the year 2109
_END = "assistant_message_end"
_Kind = Literal["message", "thinking"]


class _LogLine(NamedTuple):
    t: int
    kind: str  # the evtType, or _END
    row: Json


def read_raw_stream(text: str, name: str) -> list[Recording]:
    run = re.search(r'"runId": ?"[^"]*"', text)
    if run and text.count(run[0]) == text.count('"runId"'):
        refuse_long_reply(text, name, r'"delta": ?')
    runs: dict[str, list[_LogLine]] = {}
    chars: Counter[str] = Counter()
    lines, last_run = JsonLines(text, name), ""
    for number, row in lines:
        event = as_text(row.get("event")).lower()
        if not event.startswith("assistant_"):
            continue
        stamp = row.get("ts")
        if not isinstance(stamp, int | float) or not 0 <= stamp < _LATEST_MS:
            raise fault(name, Phrase('"ts" must be a time in milliseconds since 1970'), number)
        last_run = as_text(row.get("runId"))
        kind = _END if event == _END else as_text(row.get("evtType")).lower()
        runs.setdefault(last_run, []).append(_LogLine(round(stamp), kind, row))
        chars[last_run] += len(as_text(row.get("delta")))
        whole = len(as_text(row.get("rawText"))) + len(as_text(row.get("rawThinking")))
        if max(chars[last_run], whole) > MAX_REPLY_CHARS:
            raise fault(name, too_long().message, number)
        if len(runs) > MAX_REPLIES:
            raise too_many_replies(name)
    recordings = []
    for run_id, logged in sorted(runs.items(), key=lambda item: min(line.t for line in item[1])):
        recording = _LoggedRun(logged, cut=lines.cut and run_id == last_run).recording(run_id)
        if len(recording.text) + len(recording.thinking) > MAX_REPLY_CHARS:
            raise fault(name, too_long().message)
        if recording.duration_ms > MAX_TIME_MS:
            raise fault(name, Phrase('the "ts" of one run are more than a week apart'))
        recordings.append(recording)
    return recordings


class _LoggedRun:
    def __init__(self, lines: list[_LogLine], *, cut: bool) -> None:
        # On a tie the end of a message goes last: it was written after its own deltas.
        self._lines = sorted(lines, key=lambda line: (line.t, line.kind == _END))
        self._start = self._lines[0].t
        self._notes = [Phrase("The log has no time for the request, so times start at the reply.")]
        if any(a is not b for a, b in zip(lines, self._lines, strict=True)):
            self._notes.append(Phrase("Lines were out of order and were sorted by time."))
        self._cut = cut

    def recording(self, run_id: str) -> Recording:
        events: list[Event] = []
        message: list[_LogLine] = []
        for line in self._lines:
            message.append(line._replace(t=line.t - self._start))
            if line.kind == _END:
                events += self._message(message, message[-1].row)
                message = []
        if message:
            events += self._message(message, {})
        if any("<" in event.text for event in events):
            events = with_thinking_apart(events)
        if message or self._cut:
            self._notes.append(CUT_SHORT)
        started = datetime.fromtimestamp(self._start / 1000, UTC).astimezone()
        return Recording(
            tuple(events),
            title=f"OpenClaw {started:%Y-%m-%d %H:%M:%S} {well_formed(run_id[:8])}".rstrip(),
            notes=tuple(dict.fromkeys(self._notes)),
        )

    def _message(self, lines: list[_LogLine], end: Json) -> list[Event]:
        thinking = self._deltas(lines, "thinking", end.get("rawThinking"))
        text = self._deltas(lines, "message", end.get("rawText"))
        events = thinking + text
        # Add text_end only where the log has it, because some model APIs never send it.
        events += [Event(line.t, "text_end") for line in lines if line.kind == "text_end"]
        events.sort(key=lambda event: event.t)
        return [*_with_thinking_ends(events, lines), Event(lines[-1].t, "message_end")]

    def _deltas(self, lines: list[_LogLine], kind: _Kind, whole: object) -> list[Event]:
        prefix = "text" if kind == "message" else "thinking"
        deltas = [
            Delta(line.t, piece)
            for line in lines
            if line.kind.startswith(prefix) and (piece := as_text(line.row.get("delta")))
        ]
        # Text without deltas gets the time of the first line that held all of it.
        snapshots = ("text_end", "commentary_update") if kind == "message" else ("thinking_end",)
        shown = [line for line in lines if line.kind in snapshots and line.row.get("content")]
        if whole is None and not deltas and shown:
            whole = shown[-1].row["content"]
        if whole and isinstance(whole, str):
            after = deltas[-1].t if deltas else 0
            known_at = next((line.t for line in shown if line.t >= after), lines[-1].t)
            if kind == "thinking" and not shown:
                known_at = max(after, lines[0].t)  # the model thought before it wrote
            deltas, notes = repaired(deltas, whole, known_at)
            self._notes += notes
        pieces = Pieces()
        return [Event(t, kind, text) for t, piece in deltas if (text := pieces.whole(piece))]


def _with_thinking_ends(events: list[Event], lines: list[_LogLine]) -> list[Event]:
    """Adds `thinking_end` after each run of thinking, at the logged time or at the next event."""
    logged = [line.t for line in reversed(lines) if line.kind == "thinking_end"]
    closed: list[Event] = []
    for is_thinking, stretch in groupby(events, key=lambda event: event.type == "thinking"):
        group = list(stretch)
        if closed and not is_thinking:
            closed.append(_thinking_end(logged, closed[-1].t, group[0].t))
        closed += group
    if closed and closed[-1].type == "thinking":
        closed.append(_thinking_end(logged, closed[-1].t, lines[-1].t))
    return closed


def _thinking_end(logged: list[int], earliest: int, latest: int) -> Event:
    while logged and logged[-1] < earliest:
        logged.pop()
    return Event(min(logged[-1], latest) if logged else latest, "thinking_end")
