"""Formats the human-readable output of `watch`."""

from collections.abc import Iterator

from playground.analysis import METRICS
from playground.analysis.amounts import amount, seconds
from playground.app.scorecard import NOTHING, REMARKS, RESULTS, SAW, Scorecard
from playground.cli.tables import one_line, table
from playground.watch.explain import Explanation
from playground.watch.known_bots import cure
from playground.watch.verdicts import Problem, remarks_of, summary_of
from playground.watch.watcher import Watched

_MOST_LINES = 15


def described(watched: Watched) -> str:
    lane = watched.lane
    rows: list[list[str]] = [["  Until it asks the model", seconds(watched.asked_after_ms)]]
    rows += [
        [f"  {label}", amount(metric, lane.figure(metric))]
        for metric, label in METRICS.items()
        if metric != "findings"
    ]
    said = ((it, f"{it.message} {cure(watched.known_bot, it.kind)}") for it in lane.findings)
    findings = [f"  {seconds(it.t):>8}  {it.kind}: {one_line(text, 500)}" for it, text in said]
    title = one_line(watched.recording.title, 60)
    return "\n".join([title, table(rows, "<>"), *(findings or ["  No findings."])])


def scorecard(card: Scorecard) -> Iterator[str]:
    """Yields the scorecard's paragraphs. The table comes late, so that it stays on the screen."""
    verdicts = [verdict for _, verdict in card.trials]
    for verdict in (each for each in verdicts if not each.passed):
        bubbles = (_bubble(number, text) for number, text in enumerate(verdict.shown, 1))
        lines = [*map(_problem, verdict.faults), f"  {SAW if verdict.shown else NOTHING}", *bubbles]
        yield "\n".join([f"{RESULTS[False]}: {verdict.trial.name}", *lines])
    if remarks := remarks_of(verdicts):
        yield "\n".join([REMARKS, *map(_problem, remarks)])
    if verdicts:
        rows = [[it.trial.name, RESULTS[it.passed], it.trial.gets] for it in verdicts]
        yield f"{table(rows, '<<<')}\n\n{summary_of(verdicts)}"
    if notes := [one_line(note, 2000) for note in card.notes()]:
        yield "\n".join(notes)


def _bubble(number: int, text: str) -> str:
    lines = [one_line(line, 300) for line in text.split("\n") if line.strip()]
    lines[_MOST_LINES:-1] = ["…"] * bool(lines[_MOST_LINES:-1])
    return f"  {number:>3} │ " + "\n      │ ".join(lines)


def _problem(problem: Problem) -> str:
    return "  - " + "\n    ".join(one_line(line, 500) for line in problem.lines)


def explained(nearest: Explanation) -> str:
    flags = [f"--set {key}={str(value).lower()}" for key, value in nearest.changes.items()]
    return f"Nearest native settings: {' '.join(flags) or 'the defaults'}\n{nearest.verdict}"
