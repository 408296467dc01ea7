"""Makes a log's deltas add up to the text that the message is known to have had."""

from itertools import accumulate
from typing import NamedTuple

from playground.core.phrase import Phrase
from playground.core.texts import common_length

_WINDOW = 16  # how many deltas ahead to search for one that is out of order


class Delta(NamedTuple):
    t: int
    text: str


def repaired(deltas: list[Delta], whole: str, known_at: int) -> tuple[list[Delta], list[Phrase]]:
    """Deltas in time order that join to `whole`, and what had to be done to them.

    Text that follows the last delta is placed at `known_at`.
    """
    joined = "".join(delta.text for delta in deltas)
    if joined == whole:
        return deltas, []
    notes = []
    pieces = [delta.text for delta in deltas]
    if joined not in whole:
        pieces = _reordered(pieces, whole)
    if (reordered := "".join(pieces)) != joined:
        notes.append(Phrase("Deltas were out of order and were put right against rawText."))
        deltas = [Delta(delta.t, piece) for delta, piece in zip(deltas, pieces, strict=True)]
    if reordered == whole:
        return deltas, notes
    deltas = _recut(deltas, reordered, whole, known_at)
    if len(whole) > len(reordered):
        count = len(whole) - len(reordered)
        note = Phrase(
            "{count} characters had no deltas and were taken from the end of their message "
            "(rawText or rawThinking).",
            count=count,
        )
    else:
        note = Phrase("Some deltas did not match rawText, which was used in their place.")
    return deltas, [*notes, note]


def _reordered(pieces: list[str], whole: str) -> list[str]:
    """The same pieces in the order of `whole`, for as long as one nearby fits next."""
    pieces, at = list(pieces), 0
    for place in range(len(pieces)):
        nearby = range(place, min(place + _WINDOW, len(pieces)))
        fitting = [index for index in nearby if whole.startswith(pieces[index], at)]
        if not fitting:
            break
        # "a" fits where "and" belongs, so prefer a piece that another can follow.
        best = next(
            (
                index
                for index in fitting
                if any(
                    other != index and whole.startswith(pieces[other], at + len(pieces[index]))
                    for other in nearby
                )
            ),
            fitting[0],
        )
        pieces[place : best + 1] = [pieces[best], *pieces[place:best]]
        at += len(pieces[place])
    return pieces


def _recut(deltas: list[Delta], joined: str, whole: str, known_at: int) -> list[Delta]:
    """Splits `whole` at the deltas' boundaries, going by length where the two texts differ."""
    same_start = common_length(joined, 0, whole, 0)
    same_end = common_length(joined[same_start:][::-1], 0, whole[same_start:][::-1], 0)
    result, at = [], 0
    ends = accumulate(len(delta.text) for delta in deltas)
    for delta, end in zip(deltas, ends, strict=True):
        if end > same_start:
            left = len(joined) - end
            end = len(whole) - left if left <= same_end else min(end, len(whole) - same_end)
        if end > at:
            result.append(Delta(delta.t, whole[at:end]))
            at = end
    return [*result, Delta(known_at, whole[at:])] if at < len(whole) else result
