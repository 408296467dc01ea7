"""Matches a message to the answer by its letters alone, so that markup is ignored."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import regex

from playground.core.texts import common_length

LETTERS = regex.compile(r"[\p{L}\p{N}\p{Extended_Pictographic}]+")
# Markup that is written with letters, and that a bot may drop with no loss to the reader.
LETTERED_MARKUP = re.compile(
    r"(?:!\[[^\[\]\n]{0,300}+)?\]\((?:[^()\n]|\([^()\n]{0,200}+\)){0,2000}+\)"  # a link's address
    r"|^[ \t>]{0,40}+(?:(?:```|~~~).*|\d{1,9}[.)](?=\s))"  # a fence's language, a list's number
    r"|<https?://[^\s<>|]{1,2000}+\|"  # the address in Slack's link
    r"|</?[A-Za-z][^<>\n]{0,300}+>|&#?\w{1,8};|\[[xX]\]|\\[A-Za-z]+",
    re.MULTILINE,
)
_LINE_MARKUP = re.compile(r"^(?:> ?)?```.*\n|\n```\Z|^> ?", re.MULTILINE)
SURE = 16  # a match of this many letters counts anywhere in the answer
_LIKELY = 8  # a match of this many counts near the expected position
_CLOSE = 256
_MOST_COMPARED = 512  # when choosing between places
_MOST_MARKUP_IN_A_ROW = 8


def without_markup(text: str) -> str:
    text = _LINE_MARKUP.sub("", text)
    return LETTERED_MARKUP.sub("", text).translate(dict.fromkeys(map(ord, "*_~`\\[")))


class SharedLetters(NamedTuple):
    """Letters that a message shares with the answer."""

    said: int  # the index of the first letter in the message
    at: int  # the index of the first letter in the answer
    size: int


class Letters:
    """The letters, digits and emoji of a text, and where each stands in it."""

    def __init__(self, source: str) -> None:
        words = list(LETTERS.finditer(source))
        self.source = source
        self.text = "".join([word[0] for word in words])
        self._offsets = [word.start() for word in words]
        self._indexes = [0, *accumulate([len(word[0]) for word in words])]

    def offset(self, index: int) -> int:
        word = bisect_right(self._indexes, index) - 1
        return self._offsets[word] + index - self._indexes[word]

    def index(self, offset: int) -> int:
        """How many letters come before `offset`."""
        word = bisect_left(self._offsets, offset) - 1
        if word < 0:
            return 0
        return min(self._indexes[word] + offset - self._offsets[word], self._indexes[word + 1])

    def runs(self, said: "Letters", at: int) -> list[SharedLetters]:
        """Returns the runs of letters that the message `said` shares with this text.

        The runs are in the message's order. `at` is the letter at which it is expected to start.
        """
        runs: list[SharedLetters] = []
        done = sure = 0  # `sure` letters are known to match, so the loop cannot stall
        while done < len(said.text):
            run = self._run(said, done, at)
            run = run._replace(size=max(run.size, sure))
            past = self._past_markup(said, run)
            if past and (past.said > done or not sure):
                run = run._replace(size=past.said - done)
                following: SharedLetters | None = past
            elif sure or run.size >= _LIKELY or done + run.size == len(said.text):
                following = self._next(said, done + run.size, at + run.size)
            else:
                run, following = self._short_run(said, done, at)
            if following and not runs and self._takes_in(said, following, run):
                before = following.said - run.said
                following = SharedLetters(run.said, following.at - before, following.size + before)
            elif run.size:
                runs.append(run)
            if not following:
                break
            done, at, sure = following
        return runs

    def _run(self, said: "Letters", start: int, at: int) -> SharedLetters:
        """Returns the match of `said` from `start` with this text from `at`.

        If it ends a few letters into a phrase, those letters are dropped as a chance match.
        """
        end = start + common_length(said.text, start, self.text, at)
        phrase = said._phrases[bisect_right(said._phrases, end) - 1]
        if end - phrase < _LIKELY and not any(self._markup_from(at + end - start)):
            end = max(phrase, start)
        return SharedLetters(start, at, end - start)

    def _past_markup(self, said: "Letters", run: SharedLetters) -> SharedLetters | None:
        """Returns the next match, if `run` ended at markup that the message leaves out."""
        if run.said + run.size < len(said.text):
            for start, end in self._markup_from(run.at + run.size):
                kept = max(start - run.at, 0)
                size = common_length(said.text, run.said + kept, self.text, end, _MOST_COMPARED)
                if size > run.size - kept:
                    return SharedLetters(run.said + kept, end, size)
        return None

    def _short_run(
        self, said: "Letters", start: int, at: int
    ) -> tuple[SharedLetters, SharedLetters | None]:
        """Returns the longest short match before the next likely run, and that likely run."""
        following = self._next(said, start, at)
        end = following.said if following else len(said.text)
        room = following.at - at if following and following.at >= at else _LIKELY
        phrases = said._phrases[
            bisect_right(said._phrases, start) : bisect_left(said._phrases, end)
        ]
        runs = (self._run(said, each, at) for each in (start, *phrases))
        fitting = (run for run in runs if run.said + run.size <= end and run.size <= room)
        best = max(fitting, key=lambda run: run.size, default=SharedLetters(start, at, 0))
        return best, following

    def _next(self, said: "Letters", start: int, at: int) -> SharedLetters | None:
        """Returns the first likely run from `start`, or a clearly longer one just after it."""
        best, stop = None, len(said.text) - _LIKELY + 1
        for index in range(start, stop):
            if index >= stop:
                break
            for place in self._places(said.text[index : index + _LIKELY], at):
                run = self._grown(said.text, SharedLetters(index, place, 0), start, at)
                is_close = 0 <= run.at - at <= _CLOSE
                if run.size >= (_LIKELY if is_close else SURE) and (
                    not best or run.size > best.size + _LIKELY
                ):
                    best, stop = run, min(stop, index + SURE)
        return best

    def _places(self, sample: str, at: int) -> Iterator[int]:
        if (close := self.text.find(sample, at, at + _CLOSE)) >= 0:
            yield close
        if places := self._samples.get(sample):
            after = bisect_left(places, at)
            yield from reversed(places[max(after - 2, 0) : after + 1])

    def _grown(self, said: str, seed: SharedLetters, first: int, expected: int) -> SharedLetters:
        start, at, _ = seed
        end = start + common_length(said, start, self.text, at, _MOST_COMPARED)
        while start > first and at and said[start - 1] == self.text[at - 1]:
            start, at = start - 1, at - 1
        if 0 < expected - at < min(SURE, end - start):  # too little to be called a repeat
            start, at = start + expected - at, expected
        return SharedLetters(start, at, end - start)

    def _takes_in(self, said: "Letters", later: SharedLetters, first: SharedLetters) -> bool:
        """Returns whether the match at `later` also covers the start, so `first` is not needed."""
        at = later.at - later.said + first.said
        words = said.text[first.said : later.said]
        return first.size >= _LIKELY and 0 <= at != first.at and self.text.startswith(words, at)

    def _markup_from(self, index: int) -> Iterator[tuple[int, int]]:
        """Yields the range of the markup at `index`, then extends it over adjoining markup."""
        starts, ends = self._markup
        first = bisect_right(ends, index)
        for each in range(first, min(first + _MOST_MARKUP_IN_A_ROW, len(ends))):
            if starts[each] > index:
                return
            yield starts[first], (index := ends[each])

    @cached_property
    def _markup(self) -> tuple[list[int], list[int]]:
        spans = [tuple(map(self.index, m.span())) for m in LETTERED_MARKUP.finditer(self.source)]
        spans = [(start, end) for start, end in spans if end > start]
        return [start for start, _ in spans], [end for _, end in spans]

    @cached_property
    def _phrases(self) -> list[int]:
        """The index at which each phrase starts, followed by the total number of letters.

        A phrase is a run of words separated by single spaces.
        """
        source, indexes = self.source, self._indexes
        return [
            indexes[word]
            for word, offset in enumerate(self._offsets)
            if not word
            or source[offset - 1] != " "
            or offset - 1 - self._offsets[word - 1] > indexes[word] - indexes[word - 1]
        ] + indexes[-1:]

    @cached_property
    def _samples(self) -> dict[str, list[int]]:
        """Indexes consecutive samples of `_LIKELY` letters. Any run of `SURE` letters holds one."""
        samples: dict[str, list[int]] = {}
        for at in range(0, len(self.text), _LIKELY):
            samples.setdefault(self.text[at : at + _LIKELY], []).append(at)
        return samples
