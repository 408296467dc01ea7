"""Faults in the bubbles themselves: how many there are, and where they are cut."""

from bisect import bisect_left
from collections.abc import Iterator

from playground.analysis.findings.checked_lane import LARGER, CheckedLane, Finding
from playground.core.phrase import Phrase
from playground.lanes import Bubble

TINY_CHARS = 20
MANY_BUBBLES = 10  # more than this floods a chat, whatever their size
BURST_BUBBLES, BURST_MS = 5, 3000


def bubble_count(subject: CheckedLane) -> Iterator[Finding]:
    # The model's own cuts are no fault of the settings. A tool's summary notifies like any bubble.
    is_marked = subject.transcript.is_at_marker
    bubbles = list(enumerate(subject.delivery.bubbles))
    if subject.transcript.marker_offsets:
        bubbles = [pair for pair in bubbles if not is_marked(pair[1].end)]
    if len(bubbles) > MANY_BUBBLES:
        message = Phrase(
            "This reply comes as {count} bubbles, and each one notifies the reader.",
            count=len(bubbles),
        )
        index, bubble = bubbles[MANY_BUBBLES]
        yield subject.advised("too_many_bubbles", bubble.t, message, index, *LARGER)
        return
    answers = [pair for pair in bubbles if pair[1].end > pair[1].start]
    for (index, first), (_, last) in zip(answers, answers[BURST_BUBBLES - 1 :], strict=False):
        if last.t - first.t <= BURST_MS and subject.past != "untimed":
            message = Phrase(
                "{count} bubbles come within {seconds} s, starting with bubble {number}.",
                number=index + 1,
                count=BURST_BUBBLES,
                seconds=BURST_MS // 1000,
            )
            keys = ("coalesce.max_chars", *LARGER)
            yield subject.advised("too_many_bubbles", first.t, message, index, *keys)
            return


def bubble_texts(subject: CheckedLane) -> Iterator[Finding]:
    found = subject.transcript.structure
    for index, bubble in subject.answers:
        if len(bubble.text) < TINY_CHARS and len(subject.answers) > 1 and subject.lane == "block":
            # A Chinese character says about as much as three Latin ones, and takes three bytes.
            is_marked = any(map(subject.transcript.is_at_marker, (bubble.start, bubble.end)))
            if len(bubble.text.encode(errors="replace")) < TINY_CHARS and not is_marked:
                message = Phrase(
                    "Bubble {number} has only {size} characters.",
                    number=index + 1,
                    size=len(bubble.text),
                )
                keys = ("coalesce.min_chars", "block.min_chars")
                yield subject.advised("tiny_bubble", bubble.t, message, index, *keys)
        elif bubble.text.startswith(("    ", "\t", "```")):
            first = found.next_visible(bubble.start)
            line = found.line_at(first)
            if line and line.kind in ("prose", "item") and found.text[first] not in "`$\\":
                message = Phrase(
                    "Bubble {number} starts in indented text, which then shows as code.",
                    number=index + 1,
                )
                yield subject.advised("prose_as_code", bubble.t, message, index, "block.max_chars")


def cuts(subject: CheckedLane) -> Iterator[Finding]:
    found = subject.transcript.structure
    text, sentence_ends = found.text, found.sentences.positions
    reported = None
    for index, bubble in subject.answers[:-1]:
        end = found.trimmed(bubble.start, bubble.end)
        spans = found.harmed_at(end)
        if not spans:
            at = bisect_left(sentence_ends, end)
            if at < len(sentence_ends) and sentence_ends[at] == end:
                continue
        elif spans[0] is reported:
            continue
        reported = spans[0] if spans else None
        kinds = [span.kind for span in spans if span.kind not in ("aside", "trailer")]
        kind, what = _CUT_FAULTS.get(kinds[-1], _IN_MARKUP) if kinds else _IN_SENTENCE
        setting = subject.setting("block.max_chars")
        fact = Phrase("Bubble {number} {what}.", number=index + 1, what=what)
        size = spans[0].end - spans[0].start if spans and spans[0].known <= len(text) else 0
        yield Finding(kind, bubble.t, _cut_advice(subject, bubble, fact, size), index, setting)


def _cut_advice(subject: CheckedLane, bubble: Bubble, fact: Phrase, size: int) -> Phrase:
    """Adds advice to `fact`. `size` is the length of the span that was cut, or 0 if unknown."""
    limit, most = subject.channel.max_size, subject.settings.block.max_chars
    is_final = bubble.blocks and bubble.blocks[-1].cause == "final"
    if subject.is_observed:
        return Phrase("{what} Have the bot cut between paragraphs or sentences.", what=fact)
    if subject.lane == "preview" or is_final:
        return Phrase("{what} The message is at the channel's limit.", what=fact)
    if 0 < limit < size:
        return Phrase("{what} That is too long for one message on this channel.", what=fact)
    if size > most:
        return Phrase(
            "{fact} Keeping it whole takes a block.max_chars of at least {size}.",
            fact=fact,
            size=size,
        )
    # A higher maximum does not help if the span already fits, or the channel allows no more.
    if size or most == limit:
        return fact
    return Phrase("{fact} Try a higher {key}.", fact=fact, key="block.max_chars")


_IN_SENTENCE = ("mid_sentence", Phrase("ends in mid-sentence"))
_IN_MARKUP = ("unbalanced_markup", Phrase("ends inside a link, formula or other markup"))
_CUT_FAULTS = {
    "fence": ("split_code", Phrase("ends inside a code block")),
    "table": ("split_table", Phrase("ends inside a table")),
    "heading": (
        "stranded_heading",
        Phrase("ends with a heading, but its text is in the next bubble"),
    ),
    "lead_in": (
        "stranded_lead_in",
        Phrase("ends with a colon, but what it introduces is in the next bubble"),
    ),
}
