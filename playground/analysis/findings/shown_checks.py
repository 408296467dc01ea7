"""Faults in what the reader sees, which may differ from the Markdown that was cut."""

import re
from collections.abc import Callable, Iterator, Sequence

from playground.analysis.findings import as_seen
from playground.analysis.findings.checked_lane import CheckedLane, Finding
from playground.analysis.letters import Letters
from playground.channels.rendering import shown_spans
from playground.channels.spec import Markup
from playground.core import Event
from playground.core.phrase import Phrase
from playground.core.text_cache import kept_by_text
from playground.lanes import Bubble
from playground.markdown.mending import FENCED
from playground.markdown.spans import Span
from playground.wire.internals import NATIVE, InternalsFilter

_Look = Callable[[Sequence[Span], str], str]
_LOOKS: tuple[tuple[str, _Look], ...] = (
    ("text_changed", as_seen.changed_text),
    ("raw_markup", as_seen.raw_markup),
    ("wide_table", as_seen.wide_table),
)
_ANY_SIGN = re.compile(r"[*_~\\$<|`#│]|\]\(|\n[ \t]")
_ODD_SIGN = re.compile(r"[*_~\\$<|`#]|\]\(")
_RULED = re.compile(r"[|+] ?:?[-=]{3}|[-=]{3} ?[|+]|│")
_ORDINARY = re.compile(
    r"(?m)`[^`\n]++`|(?<![!-~])\*\*[^\s*_~\\$<|`#][^*_~\\$<|`#\n]*+(?<! )\*\*(?![A-Za-z0-9(*])"
    r"|^ *+(?:\*|#{1,6}) "
)
_TRIGGER = re.compile(NATIVE.trigger)
_NOT_IN_WORD = re.compile(r"[^!-~]")
_LONGEST_WORD = 40
_SAMPLE = 20  # letters that a bubble does not share with the thinking by chance
_FEWEST_LETTERS = 8
_CACHE_BYTES = 5_000_000


def as_shown(subject: CheckedLane) -> Iterator[Finding]:
    is_observed = subject.is_observed
    for index, bubble in subject.answers:
        if is_observed or _ANY_SIGN.search(bubble.text):
            source = _source(subject, bubble)
            for kind, example in _faults(bubble.text, source, bubble.markup, is_observed):
                yield Finding(kind, bubble.t, _message(kind, index + 1, example), index)


def _may_go_wrong(text: str, markup: Markup) -> bool:
    """Returns whether `text` needs checking. Most bubbles have only markup that converts well."""
    if markup.reading != "meant" or _RULED.search(text):
        return True
    return bool(
        _ODD_SIGN.search(_ORDINARY.sub("", FENCED.sub("", text) if "```" in text else text))
    )


def _source(subject: CheckedLane, bubble: Bubble) -> str:
    """Returns the model's text for `bubble`, with the fence reopened if it starts in code."""
    found, start, end = subject.transcript.structure, bubble.start, bubble.end
    if subject.is_observed:  # a real bot may change its first or last word, so include those
        start -= len(_NOT_IN_WORD.split(found.text[max(start - _LONGEST_WORD, 0) : start])[-1])
        end += len(_NOT_IN_WORD.split(found.text[end : end + _LONGEST_WORD])[0])
    fences = (it for it in found.spans_at(start) if it.kind == "fence" and it.body <= start)
    if fence := next(fences, None):
        indent = found.text[found.line_start(start) : start]
        return fence.head + indent * indent.isspace() + found.text[start:end]
    return found.text[start:end]


@kept_by_text(_CACHE_BYTES)
def _faults(text: str, source: str, markup: Markup, is_observed: bool, /) -> list[tuple[str, str]]:
    """Returns each kind of fault found in the displayed text, with an example."""
    if not (is_observed or _may_go_wrong(text, markup)):
        return []
    spans = shown_spans(text, markup)
    faults = {kind: look(spans, source) for kind, look in _LOOKS}
    if is_observed and not faults["text_changed"]:
        faults["text_changed"] = as_seen.changed_number(spans, source)
    return [(kind, " ".join(example.split())) for kind, example in faults.items() if example]


def _message(kind: str, number: int, example: str) -> Phrase:
    if kind == "text_changed":
        return Phrase(
            "In bubble {number}, the reader sees something other than {example}, which "
            "the model wrote.",
            number=number,
            example=example,
        )
    if kind == "raw_markup":
        return Phrase(
            "Bubble {number} shows markup as text: {example}", number=number, example=example
        )
    return Phrase(
        "Bubble {number} has a table that is {columns} characters wide, so it wraps on a phone.",
        number=number,
        columns=example,
    )


def internals(subject: CheckedLane) -> Iterator[Finding]:
    transcript = subject.transcript
    if not subject.is_observed and transcript.omitted.internals == NATIVE:
        return  # the filter that this check uses has already removed them
    hidden = [transcript.thinking, *transcript.hidden] if subject.is_observed else []
    samples = {sample for each in hidden for sample in _samples(Letters(each).text)}
    answer = Letters(transcript.text).text if samples else ""
    for index, bubble in enumerate(subject.delivery.bubbles):
        if _has_internals(bubble) or (samples and _has_any(bubble.text, samples, answer)):
            message = Phrase(
                "Bubble {number} shows the model's thinking, a tool call or a control mark.",
                number=index + 1,
            )
            yield Finding("internals_shown", bubble.t, message, index)


def _has_internals(bubble: Bubble) -> bool:
    if not _TRIGGER.search(bubble.text):
        return False
    prose, sieve = (
        as_seen.prose_of(shown_spans(bubble.text, bubble.markup)),
        InternalsFilter(NATIVE),
    )
    passed = sieve.passed([Event(0, "message", prose), Event(0, "text_end")])
    return "".join(event.text for event in passed) != prose


def _samples(letters: str) -> list[str]:
    last = max(len(letters) - _SAMPLE, 0)
    starts = (*range(0, last, _SAMPLE // 2), last) if len(letters) >= _FEWEST_LETTERS else ()
    return [letters[at : at + _SAMPLE] for at in starts]


def _has_any(text: str, samples: set[str], answer: str) -> bool:
    """Returns whether `text` contains a sample of the hidden text.

    Samples that are also in the answer do not count, since thinking often drafts the answer.
    """
    letters = Letters(text).text
    if letters in answer:
        return False
    sizes = {len(sample) for sample in samples}
    pieces = (letters[at : at + size] for size in sizes for at in range(len(letters)))
    return any(piece in samples and piece not in answer for piece in pieces)
