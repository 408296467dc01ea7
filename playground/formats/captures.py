"""HTTP traffic that a tool saved: a browser's HAR, or a VCR cassette."""

import base64
import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from playground.core import Recording
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats.detect import kind_of
from playground.formats.files import decoded, fault, unpacked, with_line_feeds
from playground.formats.lines import MAX_REPLIES, too_many_replies, whole_json
from playground.formats.streams import MAX_WAIT_MS, epoch_ms, frames_of, read_frames, read_stream
from playground.wire.values import (
    MAX_BYTES,
    Json,
    as_dict,
    as_dicts,
    as_text,
    json_or_text,
    well_formed,
)


def read_har(text: str, name: str) -> list[Recording]:
    bodies = _Bodies(name)
    entries = as_dicts(as_dict(as_dict(whole_json(text, name)).get("log")).get("entries"))
    for number, entry in enumerate(entries, 1):
        request = as_dict(as_dict(entry.get("request")).get("postData")).get("text")
        content = as_dict(as_dict(entry.get("response")).get("content"))
        body = content.get("text")
        if as_text(content.get("encoding")).lower() == "base64":
            body = _from_base64(body)
        found = _event_source(entry, bodies.place(number)) or [
            _fitted(recording, as_dict(entry.get("timings")))
            for recording in bodies.replies(number, body)
        ]
        bodies.keep(number, found, request)
    return bodies.all(
        Phrase("no reply of a model is in this HAR file; save it with its response content")
    )


def read_cassette(text: str, name: str) -> list[Recording]:
    # Imported here because PyYAML is slow to load and seldom needed.
    from playground.formats.yaml_data import parse_yaml

    parse = whole_json if text.lstrip().startswith("{") else parse_yaml
    cassette = as_dict(parse(text, name))
    bodies = _Bodies(name)
    exchanges = as_dicts(cassette.get("interactions") or cassette.get("http_interactions"))
    for number, exchange in enumerate(exchanges, 1):
        request, response = (_body(as_dict(exchange.get(side))) for side in ("request", "response"))
        bodies.keep(number, bodies.replies(number, response), request)
    return bodies.all(Phrase("no reply of a model is in this cassette"))


class _Bodies:
    """Collects the replies of one file. All of its bodies together share the size limit."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._room = MAX_BYTES
        self._found: list[Recording] = []

    def place(self, number: int) -> str:
        return Phrase("{file}, response {number}", file=self._name, number=number)

    def replies(self, number: int, body: object) -> list[Recording]:
        if not (text := self._text(number, body)):
            return []
        return read_stream(text, self.place(number)) if kind_of(text) == "stream" else []

    def keep(self, number: int, found: list[Recording], request: object) -> None:
        if not found:
            return
        if not isinstance(request, dict):
            request = json_or_text(self._text(number, request))
        prompt = _prompt(as_dict(request))
        # Any web service may answer with an error; it counts only if a model was asked.
        self._found += [replace(each, prompt=prompt) for each in found if each.api or prompt]
        if len(self._found) > MAX_REPLIES:
            raise too_many_replies(self._name)

    def all(self, if_none: str) -> list[Recording]:
        if not self._found:
            raise fault(self._name, if_none)
        return self._found

    def _text(self, number: int, body: object) -> str:
        if not isinstance(body, bytes):
            return with_line_feeds(as_text(body))
        data = unpacked(body, self.place(number), self._room)
        self._room = max(0, self._room - len(data))
        try:
            return "".join(decoded([data], self._name, may_be_cut=True))
        except InputError:
            return ""  # a picture or a font among the traffic


def _body(message: Json) -> object:
    """Returns the body from wherever the Python, Ruby or Go VCR libraries store it."""
    body = message.get("body") or message.get("content") or message.get("parsed_body")
    if "base64_string" in as_dict(body):
        return _from_base64(as_dict(body)["base64_string"])
    if "string" in as_dict(body):
        return as_dict(body)["string"]
    return json.dumps(body, default=str) if isinstance(body, dict) else body


def _from_base64(body: object) -> bytes:
    # Polly.js keeps a JSON list of pieces, each encoded by itself.
    pieces = json_or_text(as_text(body)) if as_text(body).startswith("[") else [body]
    try:
        return b"".join(base64.b64decode(as_text(piece)) for piece in pieces)
    except ValueError:
        return b""


def _prompt(request: Json) -> str:
    """Returns the user's last message. Nothing else is read, since a request holds API keys."""
    for key in ("messages", "contents", "input"):
        for message in reversed(as_dicts(request.get(key))):
            if message.get("role", "user") == "user" and (text := _said(message)):
                return text
    return as_text(well_formed(request.get("prompt") or request.get("input"))) or _said(request)


def _said(message: Json) -> str:
    content = message.get("content") or message.get("parts")
    parts = [as_text(part.get("text")) for part in as_dicts(content)]
    return as_text(well_formed(as_text(content) or "\n".join(filter(None, parts))))


def _event_source(entry: Json, place: str) -> list[Recording]:
    """Chrome lists each server-sent event with its time of arrival, in seconds."""
    messages = as_dicts(entry.get("_eventSourceMessages"))
    started = epoch_ms(entry.get("startedDateTime"))
    events = ["data: " + as_text(each.get("data")).replace("\n", " ") for each in messages]
    if started is None or kind_of(body := "\n".join(events)) != "stream":
        return []
    times = [_number(message.get("time"), 1e11) for message in messages]
    if not all(times):
        return []

    def timed() -> Iterator[tuple[Any, int]]:
        for frame in frames_of(body):
            yield frame, round(times[min(frame.line, len(times)) - 1] * 1000) - started

    return read_frames(timed(), place)


def _fitted(recording: Recording, timings: Json) -> Recording:
    """Stretches made-up times to fit the times of the first and last byte in the HAR file."""
    phases = ("blocked", "dns", "connect", "send", "wait")
    wait = sum(_number(timings.get(phase), MAX_WAIT_MS) for phase in phases)
    receive = _number(timings.get("receive"), MAX_WAIT_MS)
    first = next((event.t for event in recording.events if event.t), 0)
    span = recording.duration_ms - first
    # Recorders that buffer the body give no time for receiving it.
    if recording.timing == "measured" or not span or receive < len(recording.events):
        return recording
    events = (
        event._replace(t=round(wait + max(event.t - first, 0) * receive / span))
        for event in recording.events
    )
    note = Phrase("The first and last times are from the HAR file. Those between are made up.")
    return replace(recording, events=tuple(events), notes=(*recording.notes, note))


def _number(value: object, most: float) -> float:
    return value if isinstance(value, int | float) and 0 < value <= most else 0
