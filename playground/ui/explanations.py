"""Turns the engine's keys, such as the cause of a cut, into the words that the window shows."""

from collections.abc import Mapping
from typing import Any

from playground.channels.spec import CHANNELS
from playground.core.phrase import Phrase
from playground.export.shown_lanes import WAITS
from playground.lanes.outcome import Block, Bubble
from playground.ui.colors import Colors
from playground.ui.translate import sentences, tr, translate

_CAUSES = {
    "paragraph": Phrase("paragraph break"),
    "newline": Phrase("line break"),
    "sentence": Phrase("sentence end"),
    "whitespace": Phrase("cut between words"),
    "hard": Phrase("hard cut"),
    "code_line": Phrase("cut between code lines"),
    "table_row": Phrase("cut between table rows"),
    "text_end": Phrase("end of the text"),
    "message_end": Phrase("end of the message"),
    "marker": Phrase("the model's marker"),
    "final": Phrase("final reply"),
    "preview": Phrase("live preview"),
    "tool_summary": Phrase("tool summary"),
    "observed": Phrase("as the bot sent it"),
}
_REASONS = {
    "paragraph": Phrase("It was cut at a paragraph break."),
    "newline": Phrase("It was cut at a line break."),
    "sentence": Phrase("It was cut at the end of a sentence."),
    "whitespace": Phrase("It was cut between words, because no sentence ended within the bounds."),
    "hard": Phrase(
        "It was cut between two characters, because there was no space within the bounds."
    ),
    "code_line": Phrase("The code was too long for one bubble, so it was cut between lines."),
    "table_row": Phrase("The table was too long for one bubble, so it was cut between rows."),
    "text_end": Phrase("It ends where the model's text ended."),
    "message_end": Phrase("It ends where the model's message ended."),
    "marker": Phrase("It ends where the model wrote the cut marker."),
    "final": Phrase("It is the final reply, held until the turn was over."),
    "preview": Phrase("It was sent early, then grew in place."),
    "tool_summary": Phrase("It reports a finished tool."),
    "observed": Phrase("A real bot sent it, so only its time is known."),
}
_KEPT = {
    "fence": Phrase("code kept whole"),
    "table": Phrase("table kept whole"),
    "math": Phrase("formula kept whole"),
    "link": Phrase("link kept whole"),
    "url": Phrase("address kept whole"),
    "code": Phrase("inline code kept whole"),
    "emphasis": Phrase("emphasis kept whole"),
    "aside": Phrase("brackets kept whole"),
    "heading": Phrase("heading kept with its text"),
    "lead_in": Phrase("lead-in kept with what it introduces"),
    "rule": Phrase("horizontal rule kept with the text before it"),
    "quote": Phrase("block quote kept whole"),
    "trailer": Phrase("emoji or citation kept with its sentence"),
    "marker": Phrase("list marker kept with its item"),
}
_RELEASES = {
    "idle": Phrase("Sent when no block had come for the idle gap."),
    "full": Phrase("Sent because the bubble could hold no more."),
    "tool": Phrase("Sent because a tool was starting."),
    "marker": Phrase("Sent because nothing is merged across a cut marker."),
    "end": Phrase("Sent because the reply was over."),
    "first": Phrase("Sent as soon as there was enough to start reading."),
    "read": Phrase("Sent as the reader finished what was shown."),
    "hold": Phrase("Sent because it had been held for the longest time allowed."),
    "late": Phrase("The reader was waiting, so it left at the first clean break."),
}
_OPS = {
    "send": Phrase("send"),
    "edit": Phrase("edit"),
    "append": Phrase("append"),
    "stop": Phrase("stop"),
    "delete": Phrase("delete"),
    "typing": Phrase("typing"),
    "draft": Phrase("draft"),
}


def duration(ms: float | None) -> str:
    """Formats a duration, such as "40 ms", "7.6 s" or "2 min 05 s"."""
    if ms is None:
        return "–"
    if 0 < ms < 99.5:
        return tr("{ms} ms", ms=round(ms))
    if ms < 99_950:
        return tr("{seconds} s", seconds=f"{ms / 1000:.1f}")
    minutes, seconds = divmod(round(ms / 1000), 60)
    return tr("{minutes} min {seconds} s", minutes=minutes, seconds=f"{seconds:02}")


def cause(key: str) -> str:
    return translate(_CAUSES.get(key, key))


def kept(key: str) -> str:
    """Names the markup that was kept whole by moving a cut. An empty key gives no text."""
    return translate(_KEPT.get(key, Phrase("markup kept whole"))) if key else ""


def release(key: str) -> str:
    """Returns a sentence on why the coalescer sent a bubble, or "" if coalescing is off."""
    return translate(_RELEASES.get(key, key))


def op(key: str) -> str:
    return translate(_OPS.get(key, key))


def method(channel: str, key: str, *, streamed: bool = False) -> str:
    """The channel's own name for an op. A `streamed` message is one that grows by appends."""
    methods: Mapping[Any, str] = CHANNELS[channel].methods
    started = streamed and key == "send" and methods.get("start")
    return started or methods.get(key) or op(key)


def wait_names() -> list[str]:
    """Returns the names of the waits, in the order of `Waits`."""
    return [translate(name) for name in WAITS.values()]


def wait_colors(colors: Colors) -> list[str]:
    """Returns the colours of the waits, in the order of `Waits`."""
    return [colors.accent, colors.idle, colors.pacing, colors.rate]


def cut(piece: Bubble | Block) -> str:
    """Describes a cut, such as "paragraph break, code kept whole"."""
    block = _last_block(piece)
    if block and block.kept:
        return tr("{cause}, {kept}", cause=cause(piece.cause), kept=kept(block.kept))
    return cause(piece.cause)


def caption(index: int, bubble: Bubble) -> str:
    """Returns a bubble's caption, such as "#2 · 238 chars · paragraph break"."""
    return tr(
        "#{number} · {chars} chars · {cut}",
        number=index + 1,
        chars=len(bubble.text),
        cut=cut(bubble),
    )


def why(bubble: Bubble) -> str:
    """Explains why the bubble ends where it does, and why it was sent when it was."""
    parts = [translate(_REASONS.get(bubble.cause, ""))]
    block = _last_block(bubble)
    if block and block.forced and block.cause not in ("code_line", "table_row"):
        parts.append(tr("Going on would have passed the maximum."))
    if block and block.kept:
        parts.append(tr("The cut moved: {kept}.", kept=kept(block.kept)))
    if len(bubble.blocks) > 1:
        parts.append(tr("{count} blocks were merged into it.", count=len(bubble.blocks)))
    parts.append(release(bubble.release))
    return sentences(parts)


def _last_block(piece: Bubble | Block) -> Block | None:
    if isinstance(piece, Block):
        return piece
    return piece.blocks[-1] if piece.blocks else None
