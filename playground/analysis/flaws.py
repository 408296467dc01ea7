"""Finds answer text that is missing from the final chat, or appears in it twice."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from playground.analysis.letters import LETTERED_MARKUP, LETTERS
from playground.analysis.placing import Placer, Stretch
from playground.lanes import Flaw, Transcript
from playground.markdown.structure import ProtectedSpan


class TablesAsLists:
    """The tables that a bot has turned into lists, with every cell there once."""

    def __init__(self, transcript: Transcript, texts: Sequence[str]) -> None:
        self._found, self._texts = transcript.structure, texts
        self._verdicts: dict[ProtectedSpan, bool] = {}

    def at(self, position: int) -> ProtectedSpan | None:
        for span in self._found.spans_at(position + 1):
            if span.kind == "table" and span.head and span.end <= len(self._found.text):
                if span not in self._verdicts:
                    self._verdicts[span] = self._has_every_cell(span)
                return span if self._verdicts[span] else None
        return None

    def outside(self, start: int, end: int) -> Iterator[Stretch]:
        starts, lines = self._found.line_starts, self._found.lines
        for line in lines[max(bisect_right(starts, start) - 1, 0) : bisect_right(starts, end)]:
            if (table := self.at(line.first)) and start < table.end:
                yield start, min(table.start, end)
                start = table.end
        yield start, end

    def _has_every_cell(self, table: ProtectedSpan) -> bool:
        """Returns whether the chat has all of the table's words, and no row twice.

        A list may omit the first column's name, and may repeat the names of the others.
        """
        names = table.head.lstrip("| ").partition("\n")[0].partition("|")[2]
        body, surplus = self._found.text[table.body : table.end], self._surplus
        rows = filter(None, map(_words, body.split("\n")))
        is_doubled = any(all(surplus[word] >= n for word, n in row.items()) for row in rows)
        is_whole = all(surplus[word] >= 0 for word in _words(f"{names}\n{body}"))
        return is_whole and not is_doubled

    @cached_property
    def _surplus(self) -> Counter[str]:
        words = _words("\n".join(self._texts))
        words.subtract(_words(self._found.text))
        return words


def _words(text: str) -> Counter[str]:
    return Counter(LETTERS.findall(LETTERED_MARKUP.sub(" ", text)))


def flaws_of(
    transcript: Transcript,
    placer: Placer,
    bubbles: list[list[Stretch]],
    relisted: TablesAsLists,
    drops: list[int],
) -> tuple[tuple[Flaw, ...], tuple[Stretch, ...]]:
    """Returns the lost or doubled text, and the stretches that were left out on purpose.

    `drops` holds the offsets of the tool calls at which the bot discards unsent text.
    """
    found, covered, coverer = transcript.structure, 0, 0
    flaws: list[Flaw] = []
    left_out: list[Stretch] = []

    def size(start: int, end: int) -> int:
        """How much the model wrote there, not counting white space around it."""
        if (start := found.next_visible(start)) >= end:
            return 0
        if covered and not placer.says_something(start, end):
            return 0
        if end < len(transcript.text) and not covered and not placer.says_something(0, end):
            return 0
        return transcript.answer_index(found.trimmed(start, end)) - transcript.answer_index(start)

    def lose(start: int, end: int, index: int | None) -> None:
        if (count := bisect_right(drops, end)) and found.next_visible(start) < drops[count - 1]:
            left_out.append((start, start := drops[count - 1]))
        is_lost = transcript.ended and size(start, end)
        if is_lost and (lost := sum(size(*each) for each in relisted.outside(start, end))):
            flaws.append(Flaw("lost", lost, index, start))

    placed = [(start, index, end) for index, each in enumerate(bubbles) for start, end in each]
    for start, index, end in sorted(placed):
        if start > covered:
            if start - covered > 2 or not transcript.text[covered:start].isspace():
                lose(covered, start, index)
        elif start < covered:
            twice = relisted.outside(start, min(covered, end))
            if doubled := sum(size(*each) for each in twice):
                flaws.append(Flaw("doubled", doubled, max(index, coverer), start))
        if end > covered:
            covered, coverer = end, index
    lose(covered, len(transcript.text), None)
    return tuple(flaws), tuple(left_out)
