"""The `partial` and `block` previews: a message that grows, and rolls over when it is full."""

import re
from bisect import bisect_right

from playground.channels.sizes import GrowingSize
from playground.channels.spec import Method
from playground.channels.streaming import settled_end
from playground.lanes.outcome import Cause
from playground.lanes.transcript import Mark, Transcript
from playground.markdown.structure import NEVER
from playground.rules.native.block_lane import BlockSource
from playground.rules.native.chunker import Chunker, Cut
from playground.rules.native.drafts import Opening, closing_line, draft
from playground.rules.native.fit import is_sendable
from playground.rules.native.last_messages import before_notice, leaves_room, notice
from playground.rules.native.pages import Pages
from playground.rules.native.preview_base import Preview
from playground.rules.native.typing_indicator import LONGEST_RENEWAL_MS, RENEW_AT
from playground.settings import Settings

_LONGEST_GAP_MS = 4500  # the longest that text is held to save an edit, or to reach a break
_FEW_WORDS = 20  # in characters
_LAST_MOMENT = 0.95  # the share of a stream's lifetime after which it must end
_LOOKING_FOR_A_BREAK = 0.85
_STREAM_CAUTION = 0.8  # past this share of the limit, a stream appends only up to a break
_UNSETTLED_MARKS = re.compile(r"[*_~`\\]{1,8}\Z")


class TextPreview(Preview):
    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        super().__init__(transcript, settings)
        self._found = found = transcript.structure
        self._pages = Pages(found, self._channel)
        self._last_page = Pages(found, before_notice(self._channel))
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
        self._gauge: GrowingSize | None = None
        self._edit_ms = 0  # the earliest time for the next edit, if edits are limited
        self._looking_ms = self._deadline_ms = NEVER  # used if a stream has a time limit

    def advance(self, now_ms: int) -> None:
        for item in self._blocks.read() if self._blocks else ():
            if not isinstance(item, Mark):
                self._step_times.append(item[0].t)
                self._step_ends.append(item[0].end)
        super().advance(now_ms)

    def _wanted_ms(self) -> int:
        if self._closing:
            return 0
        if self.is_cut_short:
            return NEVER
        if self._steps_shown < len(self._step_times):
            next_ms = self._step_times[self._steps_shown]
            if not self._has_answered:
                return max(next_ms, self._first_send_ms())
            next_ms = max(next_ms, min(self._edit_ms, self._over_ms))
        else:
            is_open = self._is_behind or (self._growing is not None and self._growth != "edit")
            next_ms = self._over_ms if is_open else NEVER
        # No timer outlasts the turn, nor the last event when a live stream is simulated to NEVER.
        timer_ms = min(self._renew_ms, self._deadline_ms)
        is_running = self._now_ms != NEVER and not self._transcript.ended
        is_known = is_running or timer_ms <= self._transcript.last_ms
        return timer_ms if timer_ms < next_ms and is_known else next_ms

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
            self._over_ms,
        )

    def _time_of_step_with(self, offset: int) -> int:
        index = bisect_right(self._step_ends, offset)
        return self._step_times[index] if index < len(self._step_times) else NEVER

    def _update(self, now_ms: int) -> None:
        if self._closing:
            self._call(now_ms, *self._closing)
            self._closing = None
            return
        is_over, steps = now_ms >= self._over_ms, bisect_right(self._step_times, now_ms)
        is_new = steps > self._steps_shown or (is_over and self._is_behind)
        if not is_new and is_over:
            self._end_page("preview")
            return
        if not is_new and now_ms < self._deadline_ms:
            self._renew(now_ms)
            return
        is_behind = self._edits_left == 1 and self._growing is not None and not is_over
        upto = self._step_ends[steps - 1]
        view = self._transcript.arrived(now_ms) if self._blocks else upto
        opening = self._opening = self._opening or self._page.opening(self._page_after)
        if opening and opening.known <= view and opening.start < upto:
            cut = self._page.overflow(self._page_after, opening, upto, view, self._floor)
            if not (cut or is_over) and (is_behind or now_ms >= self._looking_ms):
                cut = self._early_cut(now_ms, opening, upto, view)
            if not (cut or is_behind):
                cut = self._grow(now_ms, opening, upto, view)
            if cut:
                self._roll_over(now_ms, cut)
                return
        elif not is_behind and self._is_leading_number(upto):
            first = self._found.next_visible(0)
            self._show(now_ms, self._found.text[first : self._found.trimmed(0, upto)], first, upto)
        if now_ms >= self._deadline_ms and not is_over:  # no cut is certain yet
            self._end_page("preview")
            self._page_after, self._opening = self._end, None
        self._steps_shown, self._is_behind = steps, is_behind

    @property
    def _is_last_page(self) -> bool:
        return self._messages + (self._growing is None) >= self._cap

    @property
    def _page(self) -> Pages:
        return self._last_page if self._is_last_page else self._pages

    @property
    def _floor(self) -> int:
        return self._end if self._is_stream and self._growing is not None else 0

    def _early_cut(self, now_ms: int, opening: Opening, upto: int, view: int) -> Cut | None:
        """Returns a cut for a message that is running out of edits or time, if one is possible."""
        must = now_ms >= self._deadline_ms
        size = self._sent_size + self._channel.size(self._text)
        if not (must or leaves_room(self._channel, self._messages, size)):
            return None
        end = self._settled_end(opening, upto, view)
        if not self._is_stream:
            cut = self._page.best_before(self._page_after, opening, end, view)
        elif (end := self._page.last_break(self._end, end, view)) >= self._end:
            cut = self._page.at(opening, end, view)
        else:
            cut = None
        if cut and is_sendable(cut.text, self._page.channel):
            return cut
        return self._page.at(opening, self._end, view) if must or self._edits_left == 1 else None

    def _renew(self, now_ms: int) -> None:
        assert self._growing is not None
        self._call(now_ms, "draft", self._growing, self._text)
        has_hung = now_ms - self._step_times[self._steps_shown - 1] > LONGEST_RENEWAL_MS
        self._renew_ms = NEVER if has_hung else self._renewal_after(now_ms)

    def _renewal_after(self, now_ms: int) -> int:
        lasts_ms = self._channel.draft_ms
        return now_ms + max(int(lasts_ms * RENEW_AT), 1000) if lasts_ms else NEVER

    def _is_leading_number(self, upto: int) -> bool:
        """Returns whether the reply so far is only a number.

        It may yet become a list marker, but it is safe to show, and may be the whole answer.
        """
        return not self._page_after and self._found.text[: min(upto, 32)].strip().isdigit()

    def _roll_over(self, now_ms: int, cut: Cut) -> None:
        text = cut.text if self._page.channel.fits(cut.text) else cut.draft.text
        self._sent_size += self._channel.size(text)
        self.is_cut_short = self._is_last_page
        if self.is_cut_short:
            text += notice(self._found, self._channel, cut.draft.end)
        self._show(now_ms, text, cut.opening.start, cut.draft.end, is_last=True)
        self._end_page(cut.cause)
        self._page_after, self._opening = cut.draft.end, None

    def _grow(self, now_ms: int, opening: Opening, upto: int, view: int) -> Cut | None:
        """Shows the new text, or returns a cut if it is too long once converted."""
        end = self._settled_end(opening, upto, view)
        if end <= opening.start:
            return None
        text, _, dedent, _ = draft(self._found, opening, end)
        page = self._page
        if not self._is_stream:
            text += self._closers(opening, end, view, dedent)
        elif not self._transcript.is_flushed(end, view):
            is_nearly_full = self._channel.size(text) > _STREAM_CAUTION * page.size
            if is_nearly_full and not self._has_stood_still(now_ms, end):
                end = page.last_break(self._end, end, view)
            elif self._channel.markup.reading == "meant":
                end = self._found.trimmed(opening.start, end - len(text) + settled_end(text))
            if end <= max(self._end, opening.start):
                return None
            text = draft(self._found, opening, end).text
        self._gauge = self._gauge or GrowingSize(page.channel)
        if is_sendable(text, page.channel, self._gauge if now_ms < self._over_ms else None):
            self._show(now_ms, text, opening.start, end)
        elif page.channel.fits(text):
            if self._floor:
                return page.at(opening, self._floor, view)
            return page.best_before(self._page_after, opening, end, view)
        elif _repeats_a_header(opening) and not self._floor:
            self._opening = opening._replace(head="")  # as in a block, a row may fit without it
            return self._grow(now_ms, self._opening, upto, view)
        return None

    def _has_stood_still(self, now_ms: int, end: int) -> bool:
        is_worth_it = self._growing is not None and end - self._end >= _FEW_WORDS
        return is_worth_it and now_ms - self.calls.times[-1] > _LONGEST_GAP_MS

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
            if lasts_ms := self._channel.stream_ms:
                self._looking_ms = now_ms + int(_LOOKING_FOR_A_BREAK * lasts_ms)
                self._deadline_ms = now_ms + int(_LAST_MOMENT * lasts_ms)
        elif text == self._text:
            self._end = end
            return
        elif not self._is_draft:
            self._edits_left -= 1
            added = text[len(self._text) :] if self._is_stream else text
            self._call(now_ms, self._growth, self._growing, added)
            if edits := self._channel.max_edits:  # space edits ever further apart, so they last
                self._edit_ms = now_ms + _LONGEST_GAP_MS * (edits - self._edits_left + 1) // edits
        elif not (is_last or now_ms >= self._over_ms):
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
        self._growing, self._text, self._edit_ms, self._gauge = None, "", 0, None
        self._renew_ms = self._looking_ms = self._deadline_ms = NEVER


def _repeats_a_header(opening: Opening) -> bool:
    return bool(opening.head and opening.inside and opening.inside.kind == "table")
