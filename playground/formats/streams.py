"""Reads a model's saved response body into recordings."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from playground.core import MAX_REPLY_CHARS, Event, Events, Recording, retime, tokenize
from playground.core.phrase import Phrase
from playground.core.traffic import Traffic
from playground.formats.files import fault
from playground.formats.lines import CUT_SHORT, MAX_REPLIES, refuse_long_reply, too_many_replies
from playground.wire import corrected
from playground.wire.corrections import is_correction
from playground.wire.dialects.ag_ui import AgUi
from playground.wire.framing import Frame, frames_in
from playground.wire.reader import EventReader, error_in
from playground.wire.values import Json, LimitError, as_index, as_text, well_formed

MAX_WAIT_MS = 24 * 3_600_000  # a longer wait means that the clock was wrong
_READ_BYTES = 2**18
# These patterns let an overlong reply be refused without parsing it. Each key identifies a dialect.
# Its value matches the text before each piece, and something a reply has at most once.
_OUTLINES = {
    '"choices"': (
        r'"delta": ?\{(?:"role": ?"assistant", ?)?(?:"content": ?null, ?)?'
        r'"(?:reasoning_)?content": ?',
        r'"finish_reason": ?"\w',
    ),
    '"content_block_': (r'_delta", ?"(?:text|thinking)": ?', '"message_start"'),
    '"response.': (r'_text\.delta",.{0,200}?"delta": ?', r'"response\.created"'),
    '"candidates"': (r'"parts": ?\[\{"text": ?', '"finishReason"'),
    '"created_at"': (r'"message": ?\{"role": ?"assistant", ?"content": ?', '"done": ?true'),
    '"requestId"': (r'"data": ?\{"message": ?(?!"\s*<jeecg)', '"MESSAGE_END"'),
}


def read_stream(text: str, name: str) -> list[Recording]:
    """One recording for each reply in `text`; none if it holds no payload that we know."""
    for mark, (field, once) in _OUTLINES.items():
        if len(text) > MAX_REPLY_CHARS and text.find(mark, 0, _READ_BYTES) >= 0:
            refuse_long_reply(text, name, field, once, r"\[DONE\]")
            break
    return read_frames(((frame, None) for frame in frames_of(text)), name)


def frames_of(text: str) -> Iterator[Frame]:
    # Stripped, so that a cut-off last line is still the last after an editor added a line end.
    data = text.rstrip().encode(errors="replace")
    return frames_in(data[at : at + _READ_BYTES] for at in range(0, len(data), _READ_BYTES))


def keys_in(text: str) -> list[str]:
    """Returns the keys of the first payloads, to describe an unknown stream to the user."""
    payloads = (each.value for each in islice(frames_of(text), 20) if each.kind == "payload")
    return list(dict.fromkeys(well_formed(key) for payload in payloads for key in payload))


def read_frames(frames: Iterable[tuple[Frame, int | None]], name: str) -> list[Recording]:
    """Each frame comes with its milliseconds since the request, where the capture has them."""
    replies = [_StreamedReply()]
    for frame, t in frames:
        reader = replies[-1].reader
        if frame.kind == "payload":
            if reader.opens_next(frame.value):
                replies.append(_StreamedReply())
                if len(replies) > MAX_REPLIES:
                    raise too_many_replies(name)
            try:
                replies[-1].read(frame.value, t)
            except LimitError as error:
                raise fault(name, error.message, frame.line) from None
            replies[-1].note(frame.raw)
        elif frame.kind == "done":
            reader.reply.t = max(reader.reply.t, t or 0)
            reader.done()
            replies[-1].note(frame.raw)
        elif frame.kind == "cut":
            if not reader.complete:
                reader.reply.note(CUT_SHORT)
        elif frame.kind == "broken":
            raise fault(name, frame.value, frame.line)
        elif not reader.complete or "{" in frame.value:  # a shell prompt may follow a reply
            raise fault(name, Phrase("not an event of the stream"), frame.line)
    return [reply.recording() for reply in replies if reply.is_known]


def epoch_ms(stamp: object) -> int | None:
    try:
        moment = datetime.fromisoformat(as_text(stamp))
    except ValueError:
        return None
    return round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)


class _StreamedReply:
    def __init__(self) -> None:
        self.reader = EventReader()
        self.is_known = False
        self._events: list[Event] = []
        self._frames: list[str] = []  # the raw text behind each event
        self._unused: list[str] = []
        self._payloads = 0
        self._timed = True
        self._first_stamp: int | None = None
        self._total_ns: object = None

    def read(self, payload: Json, t: int | None) -> None:
        reply = self.reader.reply
        if reply.ended:
            return
        self._payloads += 1
        if t is None and self._timed:
            t = self._own_time(payload)
        if t is not None and t <= MAX_WAIT_MS:
            reply.t = max(reply.t, t)
        elif not error_in(payload):
            self._timed = False
        self.reader.read(payload)
        # A lone error counts as a reply. An error after unknown events does not, because their text
        # would be lost.
        self.is_known |= self.reader.recognised or (reply.ended and self._payloads == 1)

    def note(self, raw: str) -> None:
        """`raw` has just been read. It is shown with the next events that come."""
        self._unused.append(raw)
        if events := self.reader.take():
            self._events += events
            self._frames += ["\n\n".join(self._unused).strip()] * len(events)
            self._unused.clear()

    def _own_time(self, payload: Json) -> int | None:
        """Returns the time since the first timestamp in the stream. Ollama and AG-UI send them."""
        stamp = epoch_ms(payload.get("created_at"))
        if self.reader.api == AgUi.api or AgUi.claims(payload):
            stamp = as_index(payload.get("timestamp"))
        if stamp is None:
            return None
        if self._first_stamp is None:
            self._first_stamp = stamp
        self._total_ns = payload.get("total_duration")
        return stamp - self._first_stamp

    def recording(self) -> Recording:
        reader = self.reader
        reader.close()
        self.note("")
        events, frames = self._events, self._frames
        if any(map(is_correction, events)):
            places = corrected(event._replace(t=place) for place, event in enumerate(events))
            events, frames = corrected(events), [frames[each.t] for each in places]
        recording = Recording(
            tuple(events),
            model=reader.model,
            api=reader.api,
            notes=tuple(reader.reply.notes),
        )
        if (self._payloads == 1 or reader.came_whole) and reader.finished and reader.reply.chars:
            whole = Traffic.of(["\n\n".join(dict.fromkeys(frames)).strip()])  # on the first token
            return retime(replace(_as_tokens(recording), traffic=whole))
        recording = replace(recording, traffic=Traffic.of(frames))
        if not (self._timed and recording.duration_ms):
            return retime(recording)
        return recording if self._first_stamp is None else self._from_request(recording)

    def _from_request(self, recording: Recording) -> Recording:
        if isinstance(self._total_ns, int | float):
            wait = int(self._total_ns) // 10**6 - recording.duration_ms
            if 0 <= wait <= MAX_WAIT_MS:
                events = (event._replace(t=event.t + wait) for event in recording.events)
                return replace(recording, events=tuple(events))
        note = Phrase("The time of the request is not in the file, so times start at the reply.")
        return replace(recording, notes=(*recording.notes, note))


def _as_tokens(recording: Recording) -> Recording:
    note = Phrase("The reply came in one piece, so its tokens are made up too.")
    return replace(
        recording, events=Events(recording.events, tokenize), notes=(*recording.notes, note)
    )
