"""Finds which stretches of the answer a message shows, whatever the bot did to its markup.

A message is first compared with the text at which the last one ended, which settles nearly all
calls at the cost of one string comparison. Only the rest are matched by their letters.
"""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

import regex

from playground.analysis.letters import LETTERED_MARKUP, LETTERS, SURE, Letters, SharedLetters
from playground.core.texts import common_length
from playground.lanes import Transcript
from playground.markdown.lazy_numbers import ITEM
from playground.markdown.structure import NEVER, TIES, ProtectedSpan

MARKS = "*_~`\\"
_MARKS_AND_SPACE = MARKS + " \t\r\n"
_NO_MARK_NEXT = re.compile(r"\s{0,64}+[^\s*_~`\\]")
_LINE = re.compile(r"\S.{0,2000}")
_LINE_END = re.compile(r"[^\S\n]{0,256}+(?:\n|\Z)")
_MARKUP = re.compile(rf"{LETTERED_MARKUP.pattern}|[\s*_~`\\#>|+=:!$\[\]-]", re.MULTILINE)
_LETTERED_OR_WORD = re.compile(rf"{LETTERED_MARKUP.pattern}|([^\W_]+)", re.MULTILINE)
_SOME_MARKS = re.compile(r"[\s*_~`\\]{0,256}")
_SOME_MARKUP = re.compile(rf"(?:{_MARKUP.pattern}){{0,64}}+", re.MULTILINE)
_ENDING = re.compile(rf"(?:{_MARKUP.pattern}|[.。]){{0,64}}+", re.MULTILINE)
_TABLE_HEAD = re.compile(r".*\|.*\n[ \t>|:-]+\r?\n")
# What a chat app's own markup adds in letters: tags, entities, and the address in Slack's links.
_ADDED_MARKUP = re.compile(
    r"</?(?:[abiusp]|br|em|strong|ins|del|strike|code|pre|span|blockquote|tg-\w+|h[1-6]|[uo]l|li)"
    r'(?: [\w-]+(?:="[^"<>\n]*+")?){0,4}/?>|&(?:[lg]t|amp|quot|apos|nbsp|#\w{2,6});'
    r"|<https?://[^\s<>|]{1,2000}+\|"
)
# As in "🔧 `search`" and "💭 Thinking…", whose words the answer may well have too.
_STATUS = regex.compile(
    r"(?m)^\W{0,3}?\p{Extended_Pictographic}\ufe0f? ?(?:`[^`\n]*+`.{0,12}|\w+(?: \w+)?(?:…|\.{3}))$"
)
_LONGEST_HEAD = 4000
_MOST_SIGNS = 256  # the most symbols matched one by one at either end of a message
_MOST_STRAY_SIGNS = 24
_FARTHEST_SHORT = 20_000

Stretch = tuple[int, int]


@dataclass(slots=True)
class Placed:
    stretches: list[Stretch]  # in the order of the message
    settled: str  # the start of the message that is already matched, up to `end` in the answer
    end: int
    literal: bool = True


def _past(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _closes_a_fence(text: str) -> bool:
    if not text.endswith(("```", "~~~")):
        return False
    before, _, last = text.rpartition("\n")
    return not last.strip(" `~") and last.strip() in before


class Placer:
    def __init__(self, transcript: Transcript, letters: Callable[[], Letters]) -> None:
        self._transcript = transcript
        self._found, self._text = transcript.structure, transcript.text
        self._letters = letters
        self.short_bubbles: dict[str, Stretch] = {}  # too short to be matched by their letters

    def literally(self, text: str, cursor: int) -> Placed | None:
        """Places `text` if it continues from `cursor`, ignoring white space and added markup."""
        if (start := self._found.next_visible(cursor)) == NEVER:
            return None
        line = self._found.line_at(start) if text.startswith(">") else None
        said, end = 0, start
        if line and line.quote and line.first < start and text.startswith(line.quote):
            said, end = self._follow(text, len(line.quote), start)  # a quoted line goes on
        if end == start:
            end = start + len(text)
            # The bot's closing fence is not the start of a longer line of the answer.
            is_own = not _closes_a_fence(text) or _LINE_END.match(self._text, end)
            if self._text.startswith(text, start) and text[-1:].strip() and is_own:
                return Placed([(start, end)], text, end)
            said, end = self._follow(text, 0, start)
        if said < len(text) and (head := _TABLE_HEAD.match(text, 0, _LONGEST_HEAD)):
            after_head = self._follow(text, head.end(), start)
            said, end = after_head if after_head[1] > end else (said, end)
        if said < len(text) and LETTERS.search(text, said):
            return None
        shown = self._over_signs(text[said:], end)
        return Placed([(start, shown)], text[:said], end) if shown > start else None

    def anywhere(self, text: str, cursor: int, at_ms: int) -> Placed | None:
        """Places `text` by its letters. Returns None if it has no answer text, like a status."""
        said = self._without_head(self._said(text), cursor)
        runs = self._letters().runs(said, self._letters().index(cursor))
        size = sum(run.size for run in runs)
        if size < min(len(said.text), SURE):
            if short := self.short_bubbles.get(text) or self._further_on(text.strip(), cursor):
                return Placed([short], "", short[0], literal=False)
            if runs and self._letters().offset(runs[0].at) >= self._transcript.arrived(at_ms):
                return None  # the model had not written it yet
        if not runs:
            return None
        start = self._start(text[: said.offset(runs[0].said)], runs[0], cursor)
        placed = Placed([(start, self._letters().offset(runs[0].at))], "", start)
        self._add_runs(placed, text, said, runs)
        return placed

    def extend(self, placed: Placed, text: str) -> None:
        """Updates `placed` after an edit that left the message's settled part unchanged."""
        start, known = placed.stretches[-1][0], len(placed.settled)
        bare = text[known:].rstrip(_MARKS_AND_SPACE)
        end = placed.end + len(bare)
        if self._text.startswith(bare, placed.end) and _NO_MARK_NEXT.match(self._text, end):
            placed.settled, placed.end = text[: known + len(bare)], end  # only closers were added
            placed.stretches[-1] = (start, end)
            return
        settled, end = self._follow(text, known, placed.end)
        if not (signs := text[settled:].strip(MARKS)) or not LETTERS.search(signs):
            placed.settled, placed.end = text[:settled], end
            placed.stretches[-1] = (start, self._over_signs(signs, end) if signs else end)
            return
        said, placed.literal = self._said(text[known:]), False
        if runs := self._letters().runs(said, self._letters().index(placed.end)):
            placed.stretches[-1] = (start, placed.end)
            self._add_runs(placed, text, said, runs)

    def closed(self, end: int) -> int:
        """Moves `end` to the next sentence end, if only dropped markup lies between them."""
        ending, ends = _past(_ENDING, self._text, end), self._found.sentences.positions
        for index in range(bisect_left(ends, end), len(ends)):
            if ends[index] > ending:
                break
            if all(span.kind in TIES for span in self._found.harmed_at(ends[index])):
                return ends[index]
        return end

    def says_something(self, start: int, end: int) -> bool:
        """Whether a reader would miss this stretch, or notice it twice."""
        if not (rest := _MARKUP.sub("", self._text[start:end])):
            return False
        if LETTERS.search(rest) or len(rest) > _MOST_STRAY_SIGNS:
            return True
        first = self._found.next_visible(start)
        line = self._found.line_at(first)
        return line is not None and line.kind == "fenced" and line.first == first

    def _follow(self, text: str, said: int, at: int) -> tuple[int, int]:
        """Returns the offsets at which `text` and the answer stop agreeing, ignoring spacing."""
        answer, agreed = self._text, (said, at)
        while said < len(text) and (line := _LINE.search(text, said)):
            words, said = line[0].rstrip(), line.start()
            if (at := self._found.next_visible(at)) == NEVER:
                break
            if words.startswith(("```", "~~~")) and self._is_added(words, at, line):
                said += len(words)
                continue
            if answer.startswith(("1. ", "1) "), at) and (item := ITEM.match(words)):
                words, said, at = words[item.end(1) :], said + item.end(1), at + 1  # counted up
            if answer.startswith(words, at):
                size = len(words)
            elif not (size := len(words[: common_length(words, 0, answer, at)].rstrip())):
                break
            said, at = agreed = said + size, at + size
        return agreed

    def _is_added(self, fence: str, at: int, line: re.Match[str]) -> bool:
        """Returns whether the bot added this fence line.

        A fence on the message's last line counts as added even if the answer opens a fence there.
        """
        if not self._text.startswith(fence, at):
            return True
        end, is_last = at + len(fence), not line.string[line.end() :].strip()
        # In mid-message, this is a line of code that was cut.
        if not _LINE_END.match(self._text, end):
            return (is_last or not line.start()) and not line.string.endswith("> ", 0, line.start())
        return is_last and any(
            span.kind == "fence" and end < span.body for span in self._found.spans_at(end)
        )

    def _over_signs(self, signs: str, end: int) -> int:
        """Moves `end` past the message's final punctuation, ignoring escapes and markup."""
        for sign in signs[:_MOST_SIGNS].strip(MARKS):
            if sign not in MARKS and not sign.isspace():
                for passed in (_SOME_MARKS, _SOME_MARKUP):
                    at = _past(passed, self._text, end)
                    if self._text.startswith(sign, at):
                        end = at + 1
                        break
        return end

    def _said(self, text: str) -> Letters:
        def without_status(line: regex.Match[str]) -> str:
            return line[0] if Letters(line[0]).text in self._letters().text else " " * len(line[0])

        blanked = _ADDED_MARKUP.sub(lambda markup: " " * len(markup[0]), text)
        return Letters(_STATUS.sub(without_status, blanked))

    def _without_head(self, said: Letters, cursor: int) -> Letters:
        """Blanks out a table header or fence language that the message repeats after a cut."""
        start, answer = self._found.next_visible(cursor), self._letters()
        for span in self._found.spans_at(start):
            goes_on = span.kind == "table" or answer.index(span.end) > answer.index(start)
            head = Letters(span.head).text if span.body <= start and goes_on else ""
            at = said.text.find(head, 0, len(head) + SURE)
            if head and at >= 0 and not answer.text.startswith(said.text[at:], answer.index(start)):
                end = said.offset(at + len(head) - 1) + 1
                return Letters(" " * end + said.source[end:])
        return said

    def _further_on(self, text: str, cursor: int) -> Stretch | None:
        """Finds a short message after `cursor`, by exact match.

        The match must follow punctuation and end a sentence. Any other match is taken as chance.
        """
        start = self._text.find(text, cursor, cursor + _FARTHEST_SHORT)
        if start < 0 or LETTERS.match(self._text, max(self._found.trimmed(0, start) - 1, 0)):
            return None
        end, ends = start + len(text), self._found.sentences.positions
        index = bisect_left(ends, end)
        return (start, end) if ends[index : index + 1] == [end] else None

    def _start(self, signs: str, run: SharedLetters, cursor: int) -> int:
        """Returns the message's start in the answer, including any leading symbols they share."""
        letters = self._letters()
        first = letters.offset(run.at)
        low = letters.offset(run.at - 1) + 1 if run.at else 0
        low = max(low, cursor) if cursor <= first else low
        for sign in reversed(signs[-_MOST_SIGNS:]):
            if not sign.isspace() and (before := self._text.rfind(sign, low, first)) >= 0:
                first = before
        return first

    def _add_runs(
        self, placed: Placed, text: str, said: Letters, runs: list[SharedLetters]
    ) -> None:
        """Extends `placed` with `runs`, the matches found in the message's unsettled part."""
        stretches, skipped = placed.stretches, len(placed.settled)
        letters, matched = self._letters(), 0
        for run in runs:
            start, end = letters.offset(run.at), letters.offset(run.at + run.size - 1) + 1
            first, reached = stretches[-1]
            unmatched, matched = said.text[matched : run.said], run.said + run.size
            if reached <= start and self._is_said_otherwise(reached, start, unmatched):
                stretches[-1] = (first, end)
            else:
                stretches[-1] = (first, self.closed(reached) if reached <= start else reached)
                stretches.append((start, end))
        last_said = said.offset(run.said + run.size - 1) + 1
        settled = skipped + last_said
        foreign = LETTERS.search(said.source, last_said)
        signs = said.source[last_said : foreign.start() if foreign else None]
        size, shown = self._follow(signs, 0, end)
        shown = self._over_signs(signs[size:], shown)
        if (formula := self._formula_at(shown)) and formula.end != NEVER:
            rest = _MARKUP.sub("", self._text[shown : formula.end])
            shown = formula.end if foreign or not LETTERS.search(rest) else shown
        stretches[-1] = (stretches[-1][0], shown)
        placed.settled, placed.end, placed.literal = text[:settled], end, False

    def _is_said_otherwise(self, start: int, end: int, unmatched: str) -> bool:
        """Whether the letters that a message has in place of this stretch stand for it.

        They may be a short heading between added emoji, or a formula set in Unicode.
        """
        if not LETTERS.search(_MARKUP.sub("", self._text[start:end])):
            return True
        if not unmatched and not (self._formula_at(start) or self._formula_at(end)):
            return False
        prose = _LETTERED_OR_WORD.finditer(self._text, start, end)
        words = (each[1] for each in prose if each[1] and not self._formula_at(each.start()))
        given = iter(unmatched)
        return all(letter in given for word in words for letter in word)

    def _formula_at(self, position: int) -> ProtectedSpan | None:
        spans = self._found.spans_at(position)  # an opener that nothing closed ends at its start
        return next((each for each in spans if each.kind == "math" and each.end > position), None)
