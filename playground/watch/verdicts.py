"""Whether a bot passed a trial, with the evidence for each fault and what to change."""

from collections.abc import Iterator, Sequence
from html import unescape
from typing import Any, NamedTuple

from playground.analysis import Finding, Lane
from playground.analysis.amounts import seconds
from playground.core.phrase import Phrase
from playground.simulation import Refused
from playground.watch.known_bots import cure
from playground.watch.refusals import MEANINGS, PLANTED
from playground.watch.stand_ins import log
from playground.watch.trials import TOO_SOON, Trial
from playground.watch.watcher import Watched

_QUOTED_CHARS = 80
_ADVICE = {
    "text_lost": Phrase(
        "Send the rest of the text when the stream ends, and retry a refused call."
    ),
    "text_doubled": Phrase("Edit or delete the preview in place of sending its text again."),
    "text_changed": Phrase("Escape the signs in sums, names and addresses before you convert."),
    "raw_markup": Phrase("Convert the model's Markdown to the app's own formatting."),
    "internals_shown": Phrase("Send only the answer. Drop reasoning_content and <think> tags."),
    "rate_limited": Phrase("The services publish only part of their limits, so ours may differ."),
    TOO_SOON: Phrase("After a 429, send nothing until its wait is over."),
}


class Problem(NamedTuple):
    kind: str
    message: str
    call: str = ""  # describes the call at fault
    advice: str = ""

    @property
    def lines(self) -> list[str]:
        return [line for line in self[1:] if line]


class Verdict(NamedTuple):
    trial: Trial
    faults: list[Problem]
    remarks: list[Problem]  # other findings, which fail no trial
    shown: list[str]  # the chat as the reader saw it in the end

    @property
    def passed(self) -> bool:
        return not self.faults

    def to_dict(self) -> dict[str, Any]:
        return {
            "trial": self.trial.name,
            "passed": self.passed,
            "faults": [each._asdict() for each in self.faults],
            "remarks": [each._asdict() for each in self.remarks],
        }


def verdict_of(watched: Watched) -> Verdict:
    trial, lane = watched.trial, watched.lane
    assert trial
    faults, remarks = list[Problem](), list[Problem]()
    for problem, is_sure in _problems(watched, trial, lane):
        (faults if is_sure and problem.kind in trial.fails_on else remarks).append(problem)
    if not watched.got_text:
        said = Phrase("The bot does not stream, so it got no text from a stream that broke.")
        faults, remarks = [], [Problem("no_stream", said)]
    if watched.exit_code:
        said = Phrase("The bot crashed, with exit code {code}.", code=watched.exit_code)
        remarks.append(Problem("crash", said))
    shown = [bubble.shown for bubble in lane.bubbles]
    return Verdict(trial, faults, remarks, shown)


def summary_of(verdicts: Sequence[Verdict]) -> Phrase:
    passed = sum(each.passed for each in verdicts)
    return Phrase("Trials passed: {passed} of {count}.", passed=passed, count=len(verdicts))


def remarks_of(verdicts: Sequence[Verdict]) -> list[Problem]:
    """Returns the remarks, keeping only the first of any that differ just in their values."""
    found: dict[object, Problem] = {}
    for each in (each for verdict in verdicts for each in verdict.remarks):
        found.setdefault((each.kind, getattr(each.message, "template", "")), each)
    return [*found.values()]


def _problems(watched: Watched, trial: Trial, lane: Lane) -> Iterator[tuple[Problem, bool]]:
    """Yields each problem and whether it is certain. A limit is certain only if a call hit it."""
    refused = watched.observed.refused
    for finding in lane.findings:
        kind = finding.kind
        refusal = next((it for it in refused if (it.t, it.kind) == (finding.t, kind)), None)
        if refusal and refusal.reason == log.TOO_SOON:
            kind = TOO_SOON
        is_about_text = kind in ("text_lost", "text_doubled")
        advice = (
            cure(watched.known_bot, kind)
            or (is_about_text and trial.advice)
            or _ADVICE.get(kind, "")
        )
        call = _refusal_line(refusal) if refusal else _call_at_fault(watched, lane, finding)
        is_sure = bool(refusal and refusal.text) or kind not in MEANINGS
        yield Problem(kind, finding.message, call, advice), is_sure


def _call_at_fault(watched: Watched, lane: Lane, finding: Finding) -> str:
    calls = watched.observed.calls
    refused = [it for it in watched.observed.refused if it.kind == PLANTED or it.text]
    if finding.kind == "text_lost" and refused:
        return _refusal_line(refused[-1])
    number = None if finding.bubble is None else lane.bubbles[finding.bubble].message
    writing = [at for at, call in enumerate(calls) if call.text and number in (None, call.message)]
    if not writing or (number is None and finding.kind != "text_lost"):
        return Phrase("The bot made no call with text.") if finding.kind == "text_lost" else ""
    call, method = calls[writing[-1]], watched.methods[writing[-1]]
    text = " ".join(unescape(call.text).split())
    example = (
        finding.message.values.get("example", "") if isinstance(finding.message, Phrase) else ""
    )
    is_at_end = finding.kind in ("text_lost", "mid_sentence")
    start = len(text) - _QUOTED_CHARS if is_at_end else text.find(str(example)) - _QUOTED_CHARS // 4
    return Phrase(
        "The call: {method} at {time}, with “{text}”",
        method=method,
        time=seconds(call.t),
        text=_quoted(text, max(start, 0)),
    )


def _refusal_line(call: Refused) -> Phrase:
    return Phrase(
        "The call: {method} at {time}, with “{text}”, was refused: {reason}",
        method=call.method,
        time=seconds(call.t),
        text=_quoted(" ".join(call.text.split()), 0),
        reason=call.reason if call.status == 400 else f"{call.status} {call.reason}",
    )


def _quoted(text: str, start: int) -> str:
    end = start + _QUOTED_CHARS
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
