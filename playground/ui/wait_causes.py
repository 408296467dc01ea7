"""Describes why a bubble waited, with a colour and the responsible setting for each cause."""

from playground.core.phrase import Phrase
from playground.export.shown_lanes import UNKNOWN_WAIT, WAITS
from playground.tuning.holds import Hold, Kind
from playground.ui.colors import Colors
from playground.ui.explanations import duration
from playground.ui.panel import key_title
from playground.ui.translate import tr, translate

# Each cause has a description and the name of a field of `Colors`.
_CAUSES: dict[Kind, tuple[str, str]] = {
    "writing": (Phrase("the model writing"), "faint"),
    "stall": (Phrase("a stall of the model"), "text"),
    "working": (Phrase("thinking or a tool"), "muted"),
    "break": (Phrase("waiting for a break"), "accent"),
    "minimum": (Phrase("waiting for the lower bound"), "preview"),
    "whole": (Phrase("keeping code or a table whole"), "side_b"),
    "ending": (Phrase("waiting for the end"), "accent"),
    "preview": (Phrase("waiting for the preview"), "preview"),
    "reader": (Phrase("the reader still reading"), "good"),
    "coalescing_minimum": (Phrase("waiting for the minimum bubble size"), "side_b"),
    "further_blocks": (Phrase("further blocks"), "idle"),
    "idle": (Phrase("idle gap"), "idle"),
    "cap": (Phrase("only one more message is allowed"), "rate"),
    "pacing": (WAITS["pacing"], "pacing"),
    "rate": (WAITS["rate"], "rate"),
    "unknown": (UNKNOWN_WAIT, "muted"),
}


def color(kind: Kind, colors: Colors) -> str:
    return str(getattr(colors, _CAUSES[kind][1]))


def beside(text: str, before_ms: int) -> str:
    return tr("{now} (was {before})", now=text, before=duration(before_ms))


def lines(holds: list[Hold], before: list[Hold] | None = None) -> list[tuple[Kind, str]]:
    """Describes each wait, such as "3.0 s waiting for a break (was 2.0 s) · “Break at”".

    A cause that is in `before` but not in `holds` is listed too.
    """
    was = {each.kind: each.ms for each in before or ()}
    kinds = {each.kind for each in holds}
    gone = [each._replace(ms=0) for each in before or () if each.kind not in kinds]
    made = []
    for kind, setting, ms in (*holds, *gone):
        line = tr("{time} {wait}", time=duration(ms), wait=translate(_CAUSES[kind][0]))
        if before is not None and duration(was.get(kind, 0)) != duration(ms):
            line = beside(line, was.get(kind, 0))
        if setting and kind not in ("idle", "pacing"):  # Those two are the names of their settings.
            line = tr("{wait} · “{control}”", wait=line, control=key_title(setting))
        made.append((kind, line))
    return made or [("writing", tr("It waited for nothing."))]
