"""Our own recording format: a header line, then one event a line."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from playground.core import EVENT_TYPES, MAX_REPLY_CHARS, Event, Recording, retime
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats.files import fault, write_atomically
from playground.formats.lines import (
    CUT_SHORT,
    MAX_REPLIES,
    JsonLines,
    refuse_long_reply,
    too_many_replies,
)
from playground.wire import corrected, is_correction
from playground.wire.values import Json, Pieces, ToolData, as_text, too_long, well_formed

FORMAT = "stream-playground"
VERSION = 1
MAX_TIME_MS = 7 * 24 * 3_600_000

_LABELS = ("title", "prompt", "model", "api")
_WITH_TEXT = ("message", "thinking")
_HAS_TEXT = r'type": ?"(?:message|thinking)"'
_TEXT_FIELD = rf'"(?:{_HAS_TEXT}, ?"text": ?|text": ?(?="[^"\n]*+", ?"{_HAS_TEXT}))'
_encode = json.JSONEncoder(ensure_ascii=False).encode


def header_line(recording: Recording) -> str:
    header: Json = {"format": FORMAT, "version": VERSION}
    header |= {key: value for key in _LABELS if (value := getattr(recording, key))}
    header["timing"] = recording.timing
    if recording.notes:
        header["notes"] = recording.notes
    return _line(header)


def event_line(event: Event) -> str:
    row: Json = {"t": event.t, "type": event.type}
    if event.type in _WITH_TEXT:
        row["text"] = event.text
    elif event.type in ("tool_start", "tool_end"):
        row["name"] = event.name
    for key, default in Event._field_defaults.items():
        if (value := getattr(event, key)) != default:
            row[key] = value
    return _line(row)


def _line(row: Json) -> str:
    line: str = well_formed(_encode(row))
    # Escaped, since many readers of JSON Lines would break the line at these.
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line + "\n"


def dumps(recording: Recording) -> str:
    return header_line(recording) + "".join(map(event_line, recording.events))


def save(recording: Recording, path: str | Path) -> None:
    write_atomically(path, dumps(recording))


def read_recordings(text: str, name: str) -> list[Recording]:
    """One recording for each header line, so files joined with `cat` open too."""
    refuse_long_reply(text, name, _TEXT_FIELD, '"format"')
    turns: list[_RecordingBuilder] = []
    tool_data = ToolData()
    lines = JsonLines(text, name)
    for number, row in lines:
        try:
            if turns and ("type" in row or "format" not in row):
                turns[-1].add(row)
            else:
                turns.append(_RecordingBuilder(row, tool_data))
        except InputError as error:
            raise fault(name, error.message, number) from None
        if len(turns) > MAX_REPLIES:
            raise too_many_replies(name)
    if not turns:
        raise fault(name, Phrase("the header of the recording is cut off"), 1)
    return [turn.recording(cut=lines.cut and turn is turns[-1]) for turn in turns]


class _RecordingBuilder:
    def __init__(self, header: Json, tool_data: ToolData) -> None:
        self._tool_data = tool_data
        self._header = _checked_header(header)
        self._events: list[Event] = []
        self._timed = True
        self._now = self._chars = 0
        self._pieces = {kind: Pieces() for kind in _WITH_TEXT}

    def add(self, row: Json) -> None:
        t, kind, text = row.get("t"), row.get("type"), row.get("text")
        if not self._events:
            self._timed = t is not None
        if not (type(t) is int and self._timed and self._now <= t <= MAX_TIME_MS):
            t = self._checked_time(t)
        self._now = t
        if kind not in EVENT_TYPES:
            kind = _checked_type(kind)
        if kind in _WITH_TEXT:
            if not isinstance(text, str):
                raise _must_be_text("text")
            event = Event(t, kind, self._pieces[kind].whole(text))
        else:
            event = _event(t, kind, row, self._tool_data)
        self._chars += len(event.text)
        if self._chars > MAX_REPLY_CHARS and kind != "flow_error":
            if kind != "flow_finished" or len(event.text) > MAX_REPLY_CHARS:
                raise too_long()
            self._chars -= len(event.text)  # it only repeats the answer
        self._events.append(event)

    def _checked_time(self, t: Any) -> int:
        if (t is not None) != self._timed:
            raise InputError(Phrase('"t" must be on every event or on none'))
        if t is None:
            return 0
        if type(t) not in (int, float) or not 0 <= t <= MAX_TIME_MS:
            raise InputError(
                Phrase(
                    '"t" must be milliseconds since the request, from 0 to {most}, not {value}',
                    most=MAX_TIME_MS,
                    value=_shown(t),
                )
            )
        if round(t) < self._now:
            raise InputError(
                Phrase('"t" goes back from {before} to {after}', before=self._now, after=t)
            )
        whole: int = round(t)
        return whole

    def recording(self, *, cut: bool) -> Recording:
        events, recording = self._events, self._header
        if any(map(is_correction, events)):
            events = corrected(events)
        if not events or events[-1].type != "message_end":
            events.append(Event(self._now, "message_end"))
            cut = True
        notes = (*recording.notes, CUT_SHORT) if cut else recording.notes
        if self._tool_data.is_full:
            notes = (*notes, ToolData.LEFT_OUT)
        recording = replace(recording, events=tuple(events), notes=notes)
        return recording if self._timed else retime(recording)


def _checked_header(header: Json) -> Recording:
    if as_text(header.get("format")).strip().lower() != FORMAT:
        raise InputError(Phrase('a recording starts with "format": "{name}"', name=FORMAT))
    version: Any = header.get("version")
    if type(version) not in (int, float) or version < VERSION:
        raise InputError(
            Phrase('"version" must be {known}, not {value}', known=VERSION, value=_shown(version))
        )
    if version > VERSION:
        raise InputError(
            Phrase(
                "recording version {version} is newer than this program reads ({known}); "
                "update Stream Playground",
                version=_shown(version),
                known=VERSION,
            )
        )
    timing = _text(header, "timing").strip().lower() or "measured"
    if timing not in ("measured", "synthetic"):
        raise InputError(
            Phrase('"timing" must be measured or synthetic, not {value}', value=_shown(timing))
        )
    title, prompt, model, api = (_text(header, key) for key in _LABELS)
    notes = header.get("notes")
    return Recording(
        title=title,
        prompt=prompt,
        model=model,
        api=api.strip().lower(),
        timing="measured" if timing == "measured" else "synthetic",
        notes=tuple(filter(as_text, well_formed(notes))) if isinstance(notes, list) else (),
    )


def _checked_type(kind: object) -> Any:
    if (typed := as_text(kind).strip().lower()) in EVENT_TYPES:
        return typed
    raise InputError(
        Phrase(
            '"type" must be one of {choices}, not {value}',
            choices=", ".join(EVENT_TYPES),
            value=_shown(kind),
        )
    )


def _event(t: int, kind: Any, row: Json, tool_data: ToolData) -> Event:
    match kind:
        case "init":
            return Event(
                t,
                kind,
                request_id=_id(row, "request_id"),
                conversation_id=_id(row, "conversation_id"),
                topic_id=_id(row, "topic_id"),
            )
        case "tool_start" | "tool_end":
            if row.get("name") is None:
                raise _must_be_text("name")
            args, result = tool_data.kept(row.get("args")), tool_data.kept(row.get("result"))
            return Event(t, kind, "", _text(row, "name"), _id(row, "id"), args, result)
        case "flow_finished" | "flow_error":
            return Event(t, kind, _text(row, "text"))
    # A recording that was written to a pipe may hold a correction.
    marked = Event(t, kind, name=as_text(row.get("name")))
    return marked if is_correction(marked) else Event(t, kind)


def _text(row: Json, key: str) -> str:
    if not isinstance(row.get(key), str | None):
        raise _must_be_text(key)
    return as_text(well_formed(row.get(key)))


def _id(row: Json, key: str) -> str:
    return str(row[key]) if type(row.get(key)) is int else _text(row, key)


def _must_be_text(key: str) -> InputError:
    return InputError(Phrase('"{key}" must be there, as text in quotes', key=key))


def _shown(value: object) -> str:
    return as_text(well_formed(_encode(value)[:60]))
