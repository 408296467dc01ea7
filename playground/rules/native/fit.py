"""How much text fits in a block, and which spans must therefore stay whole."""

from playground.channels.sizes import GrowingSize, fits_as_sent
from playground.markdown.structure import NEVER, ProtectedSpan, Structure
from playground.settings import Channel

_STILL_OPEN = NEVER - 1  # the end given to an open span: after any cut, but assumed to fit
_SMALLEST_CHECKED = 64  # below this limit, no cut could make room for what the markup adds


def is_sendable(text: str, channel: Channel, gauge: GrowingSize | None = None) -> bool:
    if channel.max_size < _SMALLEST_CHECKED:
        return channel.fits(text)
    return gauge.fits(text) if gauge else fits_as_sent(text, channel)


class NeedsMoreText(Exception):
    """The answer depends on text that has not arrived."""


class Fit:
    """Checks what fits, for one cut at a time. `known` records how much text the checks read."""

    def __init__(
        self, found: Structure, max_chars: int, channel: Channel, *, patient: bool
    ) -> None:
        """Unless `patient`, a span that is still open is assumed to fit."""
        self._found, self._channel, self._patient = found, channel, patient
        self.max_chars = min(max_chars, channel.max_size or max_chars)
        self._counts_units = channel.unit != "chars" and 0 < channel.max_size < 4 * self.max_chars
        self.known = 0

    def reach(self, origin: int, added: str = "") -> int:
        """The furthest end of a block that starts at `origin` and also holds `added`."""
        end = origin + self.max_chars - len(added)
        if self._counts_units:
            room = self._channel.max_size - self._channel.size(added)
            piece = self._found.text[origin : max(end, origin)]
            if self._channel.size(piece) > room:
                codec, width = ("utf-8", 1) if self._channel.unit == "bytes" else ("utf-16-le", 2)
                kept = piece.encode(codec, "surrogatepass")[: max(room, 0) * width]
                return origin + len(kept.decode(codec, "ignore"))
        return end

    def overflow(self, limit: int, stop: int = NEVER) -> int:
        """The moment when visible text is certain to lie between `limit` and `stop`, or NEVER."""
        visible = self._found.next_visible(limit)
        line = self._found.line_at(visible) if visible < stop else None
        return max(visible + 1, line.known) if line else NEVER

    def stays_whole(self, span: ProtectedSpan, view: int) -> bool:
        """Whether `span`, open at the moment `view`, closes soon enough to fit in a block."""
        return span.start < self.end_of(span, self.reach(span.start), view) < NEVER

    def end_of(self, span: ProtectedSpan, limit: int, view: int) -> int:
        """Where `span`, open at the moment `view`, ends; NEVER if that is past `limit`."""
        decided = span.known
        if decided > limit:
            too_long = self.overflow(limit)
            if not self._patient and min(decided, too_long) > view:
                return _STILL_OPEN
            if too_long < decided:
                self.known = max(self.known, too_long)
                return NEVER
            if decided == NEVER:
                raise NeedsMoreText
        elif not self._patient and decided > view:
            return _STILL_OPEN
        self.known = max(self.known, decided)
        return span.end if span.end <= limit else NEVER
