"""Describes findings and their fixes, naming each setting as the settings panel does."""

import re

from playground.analysis import METRICS, Finding
from playground.analysis.amounts import LEAST_SHOWN_MS, amount
from playground.analysis.result import HEADLINE, KINDS
from playground.app.fix_effects import Effect
from playground.core.phrase import Phrase
from playground.review import Summary
from playground.review.markdown import tally
from playground.settings import KEYS
from playground.tuning.fixes import Fix
from playground.ui.explanations import duration
from playground.ui.panel import key_title, value_title
from playground.ui.translate import sentences, tr, translate

# A key inside an OpenClaw config path is not matched, since users must type that as it is.
_KEY = re.compile(
    rf"(?<![\w.])(?:{'|'.join(re.escape(key) for key in KEYS if '.' in key)})\b", re.ASCII
)


def stated(finding: Finding) -> str:
    return _KEY.sub(lambda key: tr("“{name}”", name=key_title(key[0])), translate(finding.fact))


def offered(fix: Fix | None) -> str:
    """Describes a fix and its effect, such as "+2.1 s to first text, −2 bubbles"."""
    if fix is None:
        return tr("No setting that was tried helps.")
    changes = [
        tr("“{control}” → {value}", control=key_title(key), value=value_title(key, value))
        for key, value in fix.changes.items()
    ]
    said = tr(
        "{changes}. The effect: {costs}.", changes=_listed(changes), costs=_listed(_costs(fix))
    )
    brings = [translate(KINDS.get(kind, kind)) for kind in fix.brings]
    return sentences(
        [said, tr("It also causes: {kinds}.", kinds=_listed(brings)) if brings else ""]
    )


def on_all(effect: Effect) -> str:
    """Describes a fix's effect on all replies, such as "On all 150 replies: 12 better, …"."""
    change, count = effect.change, len(effect.change.old)
    which = Phrase("On all {count} replies", count=count)
    which = Phrase("On a sample of {count} replies", count=count) if effect.is_sampled else which
    moved = []
    for name in HEADLINE:
        spreads = (Summary(each).distribution(name) for each in (change.old, change.new))
        before, after = (translate(amount(name, spread and spread.mean)) for spread in spreads)
        if before != after:
            moved.append(f"{translate(METRICS[name])} {before} → {after}")
    means = tr("Means: {figures}.", figures=_listed(moved)) if moved else ""
    return sentences([tally(change.shifts.elements(), which), means])


def _costs(fix: Fix) -> list[str]:
    def signed(rise: float, size: object) -> str:
        return f"{'+' if rise > 0 else '−'}{size}"

    costs = []
    for metric, words in (
        ("first_text_ms", Phrase("to first text")),
        ("reader_wait_ms", Phrase("of the reader's wait")),
    ):
        if abs(rise := fix.rise(metric)) >= LEAST_SHOWN_MS:
            costs.append(tr("{time} {wait}", time=signed(rise, duration(abs(rise))), wait=words))
    if rise := fix.rise("bubbles"):
        words = Phrase("bubble") if abs(rise) == 1 else Phrase("bubbles")
        costs.append(tr("{time} {wait}", time=signed(rise, round(abs(rise))), wait=words))
    return costs or [tr("no later, and no more bubbles")]


def _listed(parts: list[str]) -> str:
    return tr(", ").join(parts)
