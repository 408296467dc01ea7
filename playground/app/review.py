"""What the Review mode shows: the replies with their results, filtered and in order."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args

from playground.analysis import Comparison, Result
from playground.analysis.result import Shift
from playground.app.background_review import ResultSet
from playground.app.replies import OpenReply
from playground.app.results import Results
from playground.core import Recording
from playground.review import Summary, SummaryContext
from playground.review.markdown import comparison_markdown, review_markdown
from playground.simulation import Observed, Source

Field = tuple[str, str]  # the name and value of a custom field in the user's data
_MOST_VALUES = 20


@dataclass(eq=False)
class ReviewRow:
    """One row of the table. It keeps its old results until new ones come, to avoid flicker."""

    reply: OpenReply
    number: int = 0  # the reply's position from 1, which summaries refer to
    results: tuple[Result, ...] = ()  # for each side
    shift: Shift | None = None  # how the result changes from A to B
    is_current: bool = False

    @cached_property
    def title(self) -> str:
        return title_of(self.reply.recording)

    @property
    def fields(self) -> Mapping[str, str]:
        return self.reply.recording.history.fields

    def passes(self, wanted: str) -> bool:
        """`wanted` is a kind of finding, a shift, "any", "none", or empty for all."""
        kinds = (finding.kind for result in self.results for finding in result.findings)
        if wanted in ("any", "none"):
            return bool(self.results) and any(kinds) == (wanted == "any")
        return not wanted or wanted == self.shift or wanted in kinds


class Review:
    def __init__(self) -> None:
        self.result_set: ResultSet | None = None
        self.entries: list[ReviewRow] = []
        self.rows: list[ReviewRow] = []  # the entries that pass the filter and the search, sorted
        self.summaries = [Summary([])]
        self.wanted = self.search = ""
        self.fields: Counter[Field] = Counter()  # the fields to filter by, with their reply counts
        self.field: Field | None = None
        self.order, self.descending = "findings", True  # a metric, "title" or "shift"
        self._found: tuple[str, set[ReviewRow]] = ("", set())

    def take(self, result_set: ResultSet) -> bool:
        """Takes in the results so far. Returns whether they are all in."""
        is_ready = result_set.finished
        if not self.result_set or result_set.replies is not self.result_set.replies:
            old = {entry.reply: entry for entry in self.entries}
            self.entries = [old.get(each) or ReviewRow(each) for each in result_set.replies]
            for number, entry in enumerate(self.entries, 1):
                entry.number = number
            self._found, self.fields = ("", set()), _filters(result_set.replies)
            self.field = self.field if self.field in self.fields else None
        self.result_set, sides = result_set, len(result_set.sides)
        if sides != len(self.summaries):
            self.order, self.descending = "shift" if sides == 2 else "findings", True
            self.wanted = "" if self.wanted in get_args(Shift) else self.wanted
        for entry in self.entries:
            found = [result for known in result_set.known if (result := known.get(entry.reply))]
            entry.is_current = len(found) == sides
            results = tuple(found) if entry.is_current else entry.results
            if len(results) != sides:
                entry.results, entry.shift = (), None
            elif results != entry.results:
                entry.results = results
                entry.shift = results[0].shift_to(results[1]) if sides == 2 else None
        known = [entry.results for entry in self.entries if entry.results]
        self.summaries = [Summary([each[side] for each in known]) for side in range(sides)]
        self.arrange()
        return is_ready

    def arrange(self) -> None:
        rows = self.entries
        if self.search:
            found = self._matches()
            rows = [entry for entry in rows if entry in found]
        if self.field:
            rows = [entry for entry in rows if self.field in entry.fields.items()]
        if self.wanted:
            rows = [entry for entry in rows if entry.passes(self.wanted)]
        judged = sorted((e for e in rows if e.results), key=self._rank, reverse=self.descending)
        self.rows = judged + [entry for entry in rows if not entry.results]

    def _rank(self, entry: ReviewRow) -> Any:
        result = entry.results[-1]
        if self.order == "title":
            return entry.title.casefold()
        if self.order == "shift" and entry.shift:
            return entry.results[0].regression(result), entry.results[0].badness
        if self.order in ("findings", "shift"):
            return result.badness
        return result.figure(self.order) or 0

    def _matches(self) -> set[ReviewRow]:
        """Returns the rows that contain every word of the search, in any of their `_texts`."""
        if self._found[0] != self.search:
            words = [re.compile(re.escape(word), re.I).search for word in self.search.split()]
            found = {e for e in self.entries if all(any(map(has, self._texts(e))) for has in words)}
            self._found = self.search, found
        return self._found[1]

    def _texts(self, entry: ReviewRow) -> tuple[str, ...]:
        recording, source = entry.reply.recording, entry.reply.source
        name = source.name if source else ""
        fields = "\n".join(map(":".join, entry.fields.items()))
        return f"#{entry.number}", entry.title, recording.prompt, name, fields, recording.text


def _filters(replies: Sequence[OpenReply]) -> Counter[Field]:
    """Counts the fields that are useful as filters: those that split replies into a few groups."""
    found = Counter(field for each in replies for field in each.recording.history.fields.items())
    values = Counter(name for name, _ in found)
    return Counter(
        {
            field: count
            for field, count in sorted(found.items())
            if values[field[0]] <= _MOST_VALUES and count < len(replies)
        }
    )


def title_of(recording: Recording) -> str:
    return recording.title or recording.text[:80]


def comparison_of(shown: Results, result_set: ResultSet) -> Comparison:
    """Compares the two sides of a finished `ResultSet`.

    Side A is named after a real bot only if every reply has a real bot's calls.
    """
    a, bot = copy(shown.simulated_a), _sources(result_set)[0]
    if isinstance(bot, Observed):
        a.observed, a.settings = bot.title, bot.settings
    return Comparison([a], [shown.runs["b"]], result_set.results())


def _sources(result_set: ResultSet) -> tuple[Source, ...]:
    bot = (
        result_set.replies[0].observed
        if 0 < len(result_set.bots) == len(result_set.replies)
        else None
    )
    return (bot or result_set.sides[0], *result_set.sides[1:])


def as_markdown(
    shown: Results,
    result_set: ResultSet | None,
    translate: Callable[[str], str],
    has_baseline: bool,
) -> str:
    """Summarises a finished `ResultSet`, or without one, A against B on the reply being shown."""
    replies = result_set.replies if result_set else [shown.request.reply]
    sides = _sources(result_set) if result_set else shown.request.sources[:2]
    retimed = bool(result_set.timing if result_set else shown.request.timing)
    basis = SummaryContext.of([each.recording for each in replies], (), sides, retimed=retimed)
    basis = basis._replace(past=result_set.past if result_set else {shown.runs["a"].past: 1})
    if result_set and len(sides) == 1:
        return review_markdown(basis, (), result_set.results()[0], translate)
    pair = [shown.runs["a"]], [shown.runs["b"]]
    comparison = comparison_of(shown, result_set) if result_set else Comparison(*pair)
    return comparison_markdown(basis, (), comparison, translate, has_baseline=has_baseline)
