"""Summaries for a pull request or a team chat."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from playground.analysis import METRICS, Comparison, Result, metrics_for
from playground.analysis.amounts import amount
from playground.analysis.result import HEADLINE, KINDS, Shift
from playground.core.phrase import Phrase
from playground.review.change import regressions
from playground.review.summary import Summary
from playground.review.summary_context import SummaryContext
from playground.settings import Settings

Translate = Callable[[str], str]

_FIGURES = ("bubbles", "first_text_ms", "reader_wait_ms", "latency_mean_ms", "done_ms", "cost")
BEFORE, AFTER, UNDER_B = Phrase("Before"), Phrase("After"), Phrase("Under B")
SHIFT_NAMES = {
    "worse": Phrase("Worse"),
    "better": Phrase("Better"),
    "mixed": Phrase("Mixed"),
    "same": Phrase("Same"),
}
_NAMED = 5
_TITLE_CHARS = 80


def headline(summary: Summary) -> Phrase:
    count, total = f"{summary.with_findings:,}", f"{summary.replies:,}"
    if not summary.with_findings:
        return Phrase("No reply has a finding.")
    return Phrase("Replies with findings: {count} of {total}.", count=count, total=total)


def tally(shifts: Iterable[Shift], under: str = UNDER_B) -> Phrase:
    counts = Counter(shifts)
    return Phrase(
        "{under}: {better} better, {worse} worse, {mixed} mixed, {same} the same.",
        under=under,
        better=counts["better"],
        worse=counts["worse"],
        mixed=counts["mixed"],
        same=counts["same"],
    )


def reply_name(index: int, titles: Sequence[str] = ()) -> str:
    """Returns the reply's title, or "Reply N" without `titles`, which often quote a user."""
    title = titles[index] if titles else ""
    return _short(title) or Phrase("Reply {number}", number=index + 1)


def worsened(old: Result, new: Result, translate: Translate) -> str:
    """The headline figures that differ, as in "Bubbles 4 → 7"."""
    pairs = [
        (METRICS[name], *(translate(amount(name, each.figure(name))) for each in (old, new)))
        for name in HEADLINE[:-1]
    ]
    pairs.append((METRICS["findings"], *(kinds_of(each, translate) or "0" for each in (old, new))))
    return "; ".join(
        f"{translate(name)} {one} → {other}" for name, one, other in pairs if one != other
    )


def kinds_of(result: Result, translate: Translate, most: int | None = None) -> str:
    counts = Counter(finding.kind for finding in result.findings)
    return ", ".join(
        translate(KINDS.get(kind, kind)) + (f" ×{counts[kind]}" if counts[kind] > 1 else "")
        for kind in result.kinds[:most]
    )


def review_markdown(
    basis: SummaryContext,
    titles: Sequence[str],
    results: Sequence[Result],
    translate: Translate = str,
) -> str:
    summary = Summary(results)
    kinds = [(KINDS.get(kind, kind), f"{count:,}") for kind, count in summary.findings.items()]
    figures = [
        (title, *(amount(name, value) for value in spread))
        for name, title in metrics_for(
            each for each in basis.sides if isinstance(each, Settings)
        ).items()
        if name in _FIGURES and (spread := summary.distribution(name))
    ]
    heads = ("", Phrase("Mean"), Phrase("Median"), "p95", Phrase("Worst"))
    worst = sorted(range(len(results)), key=lambda at: results[at].badness, reverse=True)
    listed = [
        (at, kinds_of(results[at], translate)) for at in worst[:_NAMED] if results[at].findings
    ]
    return _joined(
        f"**{translate(headline(summary))}**",
        _basis(basis, translate),
        _table((Phrase("Finding"), Phrase("Replies")), kinds, translate),
        _table(heads, figures, translate),
        _named(Phrase("The worst replies:"), listed, titles, translate),
    )


def comparison_markdown(
    basis: SummaryContext,
    titles: Sequence[str],
    comparison: Comparison,
    translate: Translate = str,
    *,
    has_baseline: bool = False,
) -> str:
    rows = [
        (row.label, *(amount(row.metric, side and side.mean) for side in (row.a, row.b)))
        for row in comparison.rows
    ]
    old, new = comparison.results
    worse = [(at, worsened(old[at], new[at], translate)) for at in regressions(old, new)[:_NAMED]]
    many, names = len(old) > 1, (BEFORE, AFTER) if has_baseline else ("A", "B")
    shifts = map(Result.shift_to, old, new)
    return _joined(
        f"**{translate(comparison.sentence(*names))}**",
        _basis(basis, translate, names),
        _table((Phrase("Mean") if many else "", *names), rows, translate),
        translate(tally(shifts, AFTER if has_baseline else UNDER_B)) if many else "",
        _named(Phrase("What got worse:"), worse, titles, translate),
    )


def _basis(basis: SummaryContext, translate: Translate, names: Sequence[str] = "AB") -> str:
    return "\n".join(
        f"- {translate(line)}" for line in basis.lines(partial(_code, translate=translate), names)
    )


def _named(
    heading: str, replies: Sequence[tuple[int, str]], titles: Sequence[str], translate: Translate
) -> str:
    items = [
        f"{number}. {_code(reply_name(index, titles), translate)}: {about}"
        for number, (index, about) in enumerate(replies, 1)
    ]
    return "\n".join([translate(heading), "", *items]) if items else ""


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]], translate: Translate) -> str:
    lines = (heads, ("---", *["--:"] * (len(heads) - 1)), *rows)
    return "\n".join(f"| {' | '.join(map(translate, line))} |" for line in lines) if rows else ""


def _short(title: str) -> str:
    return title if len(title) <= _TITLE_CHARS else title[:_TITLE_CHARS] + "…"


def _code(text: str, translate: Translate) -> str:
    """Wraps a user's text in a code span, so it cannot form a link, image, tag or mention."""
    printable = "".join(char if char.isprintable() else " " for char in translate(text))
    return "`{}`".format(" ".join(printable.replace("`", "'").split()) or "–")


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"
