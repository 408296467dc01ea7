"""Decides where a growing preview message ends and the next one begins."""

from bisect import bisect_right

from playground.lanes.outcome import Cause
from playground.markdown.keep_together import rule_known
from playground.markdown.structure import NEVER, Structure
from playground.rules.native.chunker import Chunker, Cut
from playground.rules.native.drafts import Opening, draft
from playground.rules.native.last_messages import TIGHT
from playground.settings import Channel

# Every edit carries the whole message, so even a channel with no limit needs a page size.
_LARGEST_PAGE = 100_000


class Pages:
    """Finds page breaks. Each method uses only the text up to `view`, which has arrived."""

    def __init__(self, found: Structure, channel: Channel) -> None:
        self._found, self.channel = found, channel
        self.size = size = channel.max_size or _LARGEST_PAGE
        fullness = TIGHT if channel.max_messages else 0
        self._chunker = Chunker(found, channel, size // 2, size, patient=False, fullness=fullness)
        self.opening = self._chunker.opening

    def overflow(
        self, after: int, opening: Opening, upto: int, view: int, floor: int
    ) -> Cut | None:
        """The cut that the text up to `upto` needs, if any. A stream has been sent to `floor`."""
        found = self._found
        text = opening.head + found.text[opening.origin : min(upto, opening.origin + self.size + 1)]
        if self.channel.size(text) <= self.size:
            return None
        cut = self._chunker.unfitted(after, floor=floor)
        if not cut or cut.known > view or found.next_visible(cut.draft.end) >= upto:
            return None
        cut = self._chunker.fitted(cut, after, floor)
        # A stream goes on as it began, with or without a table's header.
        return cut._replace(draft=draft(found, opening, cut.draft.end)) if floor else cut

    def best_before(self, after: int, opening: Opening, end: int, view: int) -> Cut | None:
        """Returns the best cut before `end`, for a page that must end although it is not full."""
        size = end - 1 - opening.origin + len(opening.head)
        cut = self._chunker.within(size).cut(after) if end - 1 > opening.start else None
        return cut if cut and cut.known <= view else None

    def at(self, opening: Opening, end: int, view: int) -> Cut:
        found = self._found
        spans = (each for each in found.spans_at(end, view) if each.kind == "fence")
        fence = next((each for each in spans if each.known > view or each.end > end), None)
        is_break = self.last_break(end - 1, end, view) == end
        cause: Cause = "hard" if not is_break else "code_line" if fence else "sentence"
        return Cut(opening, draft(found, opening, end), fence, view, cause, True, "")

    def last_break(self, shown: int, end: int, view: int) -> int:
        """Returns the last break up to `end`. A stream stops there, as it cannot undo an append."""
        found, last = self._found, 0
        for breaks in (found.sentences, found.rows):
            count = min(bisect_right(breaks.positions, end), bisect_right(breaks.known, view))
            while breaks is found.sentences and count and breaks.positions[count - 1] > shown:
                at = breaks.positions[count - 1]
                if not found.spans_at(at, view) and rule_known(found, at, NEVER) <= view:
                    break
                count -= 1
            last = max(last, breaks.positions[count - 1] if count else 0)
        return last
