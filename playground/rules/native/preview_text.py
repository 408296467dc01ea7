"""The `partial` and `block` previews: a message that grows, and rolls over when it is full."""

import re
from bisect import bisect_right

from playground.channels.spec import Method
from playground.lanes.outcome import Cause
from playground.lanes.transcript import Mark, Transcript
from playground.markdown.structure import NEVER
from playground.markdown.ties import rule_known
from playground.rules.native.block_lane import BlockSource
from playground.rules.native.chunker import Chunker, Cut
from playground.rules.native.drafts import Opening, closing_line, draft
from playground.rules.native.preview_base import Preview
from playground.rules.native.typist import LONGEST_RENEWAL_MS, RENEW_AT
from playground.settings import Settings

# Every edit carries the whole message, so even a channel with no limit needs a page size.
_LARGEST_PAGE = 100_000
_STREAM_CAUTION = 0.8  # past this share of the limit, a stream appends only up to a break
_UNSETTLED_MARKS = re.compile(r"[*_~`\\]{1,8}\Z")


class TextPreview(Preview):
    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        super().__init__(transcript, settings)
        self._found = found = transcript.structure
        self._page_size = size = self._channel.max_size or _LARGEST_PAGE
        self._sure_chars = size if self._channel.unit == "chars" else size // 4  # always fit
        self._pager = Chunker(found, self._channel, size // 2, size, patient=False)
        # A step makes the text up to its end showable: a token, or a finished block.
        self._step_times, self._step_ends = transcript.token_times, transcript.token_ends
        self._blocks: BlockSource | None = None
        if settings.preview.mode == "block":
            low, high = settings.preview.min_chars, settings.preview.max_chars
            chunker = Chunker(found, self._channel, low, high, eager_at="paragraph")
            self._blocks = BlockSource(transcript, chunker, "text_end")
            self._step_times, self._step_ends = [], []
        self._steps_shown = 0
        self._has_answered = False
        self._page_after = 0
        self._opening: Opening | None = None
        self._growing: int | None = None  # the message that is growing
        self._text = ""
        self._end = 0
        self._closing: tuple[Method, int, str] | None = None  # stops a stream, or sends a draft
        self._is_draft = self._channel.preview == "draft"
        self._growth: Method = "append" if self._is_stream else "edit"
        if self._is_draft:
            self._starting = self._growth = "draft"
        self._renew_ms = NEVER  # when a draft must be repeated, or else vanish
        self._is_behind = False  # text waits for the last edit
        self._is_full = False  # the last message that the channel allows has ended

    def advance(self, now_ms: int) -> None:
        for item in self._blocks.read() if self._blocks else ():
            if not isinstance(item, Mark):
                self._step_times.append(item[0].t)
                self._step_ends.append(item[0].end)
        super().advance(now_ms)

    def _wanted_ms(self) -> int:
        if self._closing:
            return 0
        if self._is_full:
            return NEVER
        if self._steps_shown < len(self._step_times):
            next_ms = self._step_times[self._steps_shown]
            if not self._has_answered:
                return max(next_ms, self._first_send_ms())
        else:
            is_open = self._is_behind or (self._growing is not None and self._growth != "edit")
            next_ms = self._transcript.last_ms if is_open and self._transcript.ended else NEVER
        # A simulation of a live stream runs to NEVER, and must not renew a draft for ever.
        is_known = self._now_ms != NEVER or self._renew_ms <= self._transcript.last_ms
        return self._renew_ms if self._renew_ms < next_ms and is_known else next_ms

    def _next_method(self) -> str:
        if self._closing:
            return self._closing[0]
        return self._starting if self._growing is None else self._growth

    def _first_send_ms(self) -> int:
        transcript, preview = self._transcript, self._settings.preview
        if (first := self._found.next_visible(0)) == NEVER:
            return NEVER
        enough = transcript.offset_of(first + max(preview.first_chars - 1, 0))
        return min(
            self._time_of_step_with(enough),
            self._time_of_step_with(first) + preview.interval_ms,
            transcript.last_ms if transcript.ended else NEVER,
        )

    def _time_of_step_with(self, offset: int) -> int:
        index = bisect_right(self._step_ends, offset)
        return self._step_times[index] if index < len(self._step_times) else NEVER

    def _update(self, now_ms: int) -> None:
        if self._closing:
            self._call(now_ms, *self._closing)
            self._closing = None
            return
        is_over = self._transcript.ended and now_ms >= self._transcript.last_ms
        steps = bisect_right(self._step_times, now_ms)
        if steps == self._steps_shown and not (is_over and self._is_behind):
            if is_over:
                self._end_page("preview")
            else:
                self._renew(now_ms)
            return
        is_behind = self._edits_left == 1 and self._growing is not None and not is_over
        upto = self._step_ends[steps - 1]
        view = self._transcript.arrived(now_ms) if self._blocks else upto
        opening = self._opening = self._opening or self._pager.opening(self._page_after)
        if opening and opening.known <= view and opening.start < upto:
            if cut := self._overflow(opening, upto, view):
                self._roll_over(now_ms, cut)
                return
            if not is_behind:
                self._grow(now_ms, opening, upto, view)
        elif not is_behind and self._is_leading_number(upto):
            first = self._found.next_visible(0)
            self._show(now_ms, self._found.text[first : self._found.trimmed(0, upto)], first, upto)
        self._steps_shown, self._is_behind = steps, is_behind

    def _renew(self, now_ms: int) -> None:
        assert self._growing is not None
        self._call(now_ms, "draft", self._growing, self._text)
        has_hung = now_ms - self._step_times[self._steps_shown - 1] > LONGEST_RENEWAL_MS
        self._renew_ms = NEVER if has_hung else self._renewal_after(now_ms)

    def _renewal_after(self, now_ms: int) -> int:
        lasts_ms = self._channel.draft_ms
        return now_ms + max(int(lasts_ms * RENEW_AT), 1000) if lasts_ms else NEVER

    def _is_leading_number(self, upto: int) -> bool:
        """A number may yet become a list marker, but it is safe to show, and may be the answer."""
        return not self._page_after and self._found.text[: min(upto, 32)].strip().isdigit()

    def _overflow(self, opening: Opening, upto: int, view: int) -> Cut | None:
        fits_to = opening.origin - len(opening.head) + self._sure_chars
        if self._found.trimmed(0, upto) <= fits_to:
            return None
        floor = self._end if self._is_stream and self._growing is not None else 0
        cut = self._pager.cut(self._page_after, floor=floor)
        if cut and floor:  # a stream goes on as it began, with or without a table's header
            cut = cut._replace(draft=draft(self._found, opening, cut.draft.end))
        is_due = cut and cut.known <= view and self._found.next_visible(cut.draft.end) < upto
        return cut if is_due else None

    def _roll_over(self, now_ms: int, cut: Cut) -> None:
        text = cut.text if self._channel.fits(cut.text) else cut.draft.text
        self._show(now_ms, text, cut.opening.start, cut.draft.end, is_last=True)
        self._end_page(cut.cause)
        self._page_after, self._opening = cut.draft.end, None
        self._is_full = self._messages >= self._cap

    def _grow(self, now_ms: int, opening: Opening, upto: int, view: int) -> None:
        end = self._settled_end(opening, upto, view)
        if end <= opening.start:
            return
        text, _, dedent = draft(self._found, opening, end)
        if not self._is_stream:
            text += self._closers(opening, end, view, dedent)
        elif self._channel.size(text) > _STREAM_CAUTION * self._page_size:
            if not self._transcript.is_flushed(end, view):
                end = self._last_break(end, view)
            if end <= max(self._end, opening.start):
                return
            text = draft(self._found, opening, end).text
        if self._channel.fits(text):
            self._show(now_ms, text, opening.start, end)
        elif _repeats_a_header(opening) and not (self._is_stream and self._growing is not None):
            self._opening = opening._replace(head="")  # as in a block, a row may fit without it
            self._grow(now_ms, self._opening, upto, view)

    def _last_break(self, end: int, view: int) -> int:
        """What was appended cannot be taken back, so stop where the message could end."""
        found, last = self._found, 0
        for breaks in (found.sentences, found.rows):
            count = min(bisect_right(breaks.positions, end), bisect_right(breaks.known, view))
            while breaks is found.sentences and count and breaks.positions[count - 1] > self._end:
                at = breaks.positions[count - 1]
                if not found.spans_at(at, view) and rule_known(found, at, NEVER) <= view:
                    break
                count -= 1
            last = max(last, breaks.positions[count - 1] if count else 0)
        return last

    def _settled_end(self, opening: Opening, upto: int, view: int) -> int:
        """`upto`, less the markup at the end whose meaning the next characters will decide."""
        text, end = self._found.text, upto
        if end == view and not self._is_stream:
            marks = _UNSETTLED_MARKS.search(text, max(end - 8, 0), end)
            end = marks.start() if marks else end
        while end > opening.start:
            if text[end - 1].isspace():
                end = self._found.trimmed(opening.start, end)
            elif (line := self._found.line_at(end - 1)) and line.known <= view:
                is_empty_fence = line.kind == "fence" and not self._is_stream
                if not is_empty_fence or self._transcript.is_flushed(end, view):
                    break
                end = line.first
            else:
                end = text.rfind("\n", opening.start, end)
        return end

    def _closers(self, opening: Opening, end: int, view: int, dedent: int) -> str:
        closers = ""
        for span in self._found.spans_at(end, view):
            if span.known <= view and span.end <= end:
                continue
            if span.kind == "fence":
                return closing_line(span, dedent)
            # An open aside or bracket is only text, and a lone $ is most often a price.
            if span.start >= opening.start and span.kind != "aside" and span.closer not in "]$":
                closers = span.closer + closers
        return closers

    def _show(self, now_ms: int, text: str, start: int, end: int, *, is_last: bool = False) -> None:
        if self._growing is None:
            since_ms = self._transcript.time_at(start)
            self._growing = self._send(now_ms, text, "preview", since_ms, self._starting)
            self._has_answered = True
            self._edits_left = NEVER if self._is_draft else self._channel.max_edits or NEVER
        elif text == self._text:
            self._end = end
            return
        elif not self._is_draft:
            self._edits_left -= 1
            added = text[len(self._text) :] if self._is_stream else text
            self._call(now_ms, self._growth, self._growing, added)
        elif not (is_last or (self._transcript.ended and now_ms >= self._transcript.last_ms)):
            self._call(now_ms, "draft", self._growing, text)  # else the message itself is next
        if self._is_draft:
            self._renew_ms = self._renewal_after(now_ms)
        self._text, self._end = text, end

    def _end_page(self, cause: Cause) -> None:
        if (message := self._growing) is not None:
            self._reasons[message] = self._reasons[message]._replace(cause=cause)
            if self._growth != "edit":
                self._closing = (
                    ("send", message, self._text) if self._is_draft else ("stop", message, "")
                )
        self._growing, self._text, self._renew_ms = None, "", NEVER


def _repeats_a_header(opening: Opening) -> bool:
    return bool(opening.head and opening.inside and opening.inside.kind == "table")
