"""The settings that shape what is sent, and when."""

from dataclasses import dataclass
from typing import Literal

from playground.core.phrase import Phrase
from playground.settings.keys import Tuned, setting

NATURAL_PAUSE_MS = (800, 2500)
_SIZE_SLIDER = {"slider": 4000, "step": 10}  # stays within the usual limit of 4,096
_TIME_SLIDER = {"slider": 10_000, "step": 50}


@dataclass(frozen=True, slots=True)
class BlockSettings:
    enabled: bool = setting(
        True,
        Phrase("Block streaming"),
        Phrase(
            "Sends finished pieces as bubbles: text comes early, in more messages. When off, the "
            "preview is delivered, or one final reply."
        ),
    )
    boundary: Literal["text_end", "message_end", "reader"] = setting(
        "text_end",
        Phrase("Boundary"),
        Phrase(
            "text_end sends each block as it is written: early text, more bubbles. "
            "message_end waits for the whole message: a long silence, few bubbles. "
            "reader sends a little at once, then more whenever that has been read."
        ),
        segmented=True,
        tuned=Tuned(),
    )
    first_chars: int = setting(
        30,
        Phrase("First bubble, chars"),
        Phrase(
            "The first bubble ends at the first sentence end after this many "
            "characters. A larger one comes later, and takes longer to read."
        ),
        only=("block.boundary", "reader"),
        slider=500,
        step=5,
        tuned=Tuned((5, 10, 20, 30, 50, 80, 120, 200), (10, 30, 80)),
    )
    max_hold_ms: int = setting(
        20_000,
        Phrase("Longest hold, ms"),
        Phrase(
            "The longest gap between bubbles while text is ready. A shorter one suits people who "
            "skim, and makes more bubbles."
        ),
        only=("block.boundary", "reader"),
        slider=60_000,
        step=500,
        tuned=Tuned(
            (5000, 10_000, 15_000, 20_000, 30_000, 45_000, 60_000),
            (10_000, 20_000, 30_000, 60_000),
        ),
    )
    min_chars: int = setting(
        200,
        Phrase("Lower bound"),
        Phrase(
            "The least and the most text in a block. Small blocks show text sooner, in more "
            "bubbles. Large ones keep code and paragraphs whole, and make the reader wait."
        ),
        range_title=Phrase("Bounds, chars"),
        tuned=Tuned(
            (20, 50, 100, 150, 200, 300, 400, 500, 600, 800, 1000, 1200),
            (1, 50, 100, 150, 200, 300, 400, 500, 600, 800, 1000, 1500),
        ),
        **_SIZE_SLIDER,
    )
    max_chars: int = setting(
        800,
        Phrase("Upper bound"),
        low=1,
        above="block.min_chars",
        tuned=Tuned(
            (100, 150, 200, 300, 400, 500, 600, 800, 1000, 1200, 1600, 2000),
            (100, 200, 300, 400, 600, 800, 1200, 2000),
        ),
    )
    break_preference: Literal["paragraph", "newline", "sentence"] = setting(
        "paragraph",
        Phrase("Break at"),
        Phrase(
            "The smallest unit after which a block may end. Sentences come sooner; "
            "paragraphs read better."
        ),
        titles={
            "paragraph": Phrase("Paragraph"),
            "newline": Phrase("Newline"),
            "sentence": Phrase("Sentence"),
        },
        group="more",
        tuned=Tuned(),
    )
    marker: str | None = setting(
        None,
        Phrase("Cut marker"),
        Phrase(
            "A string, such as [[SPLIT]], that your prompt tells the model to write where a bubble "
            "should end. It is never shown, except in code. It may make bubbles of any small size."
        ),
        group="more",
    )


@dataclass(frozen=True, slots=True)
class CoalesceSettings:
    enabled: bool = setting(
        True,
        Phrase("Coalescing"),
        Phrase("Merges blocks that follow each other closely: fewer bubbles, each a little later."),
    )
    idle_ms: int = setting(
        600,
        Phrase("Idle gap, ms"),
        Phrase(
            "How long to wait for another block. A longer gap merges more, and delays every "
            "bubble by as much."
        ),
        tuned=Tuned(
            (0, 100, 200, 400, 600, 800, 1000, 1500, 2000, 3000, 4000, 5000),
            (0,),
        ),
        **_TIME_SLIDER,
    )
    min_chars: int = setting(
        80,
        Phrase("Minimum bubble size"),
        Phrase(
            "Text is held until there is the minimum, which avoids tiny bubbles but delays short "
            "lines. The maximum ends a merge."
        ),
        range_title=Phrase("Bubble size, chars"),
        group="more",
        tuned=Tuned((0, 40, 80, 120, 200, 300, 400, 500, 600, 800, 1000, 1200), (0,)),
        **_SIZE_SLIDER,
    )
    max_chars: int = setting(
        1200,
        Phrase("Maximum bubble size"),
        low=1,
        above="coalesce.min_chars",
        tuned=Tuned(
            (200, 300, 400, 600, 800, 1000, 1200, 1600, 2000, 3000, 4000),
            (4000,),
        ),
    )
    across_tools: bool = setting(
        False,
        Phrase("Merge across tools"),
        Phrase(
            "Keeps holding text while a tool runs: fewer bubbles, but the reader waits for the "
            "tool."
        ),
        group="more",
    )


@dataclass(frozen=True, slots=True)
class PacingSettings:
    mode: Literal["off", "natural", "custom"] = setting(
        "natural",
        Phrase("Pacing"),
        Phrase(
            "A random pause before each bubble but the first feels human, and makes the reply end "
            "later. natural is 800 to 2,500 ms."
        ),
        titles={"off": Phrase("off"), "natural": Phrase("natural"), "custom": Phrase("custom")},
        segmented=True,
    )
    min_ms: int = setting(
        NATURAL_PAUSE_MS[0],
        Phrase("Shortest pause"),
        Phrase(
            "Longer pauses leave time to read, and add up over many bubbles. Moving this chooses "
            "custom pacing."
        ),
        range_title=Phrase("Pause, ms"),
        implies={"pacing.mode": "custom"},
        **_TIME_SLIDER,
    )
    max_ms: int = setting(NATURAL_PAUSE_MS[1], Phrase("Longest pause"), above="pacing.min_ms")
    seed: int = setting(
        0,
        Phrase("Pacing seed"),
        Phrase("Another seed draws other pauses. The same seed always gives the same run."),
        low=-(2**63),
        high=2**63 - 1,
        group="more",
    )

    @property
    def range_ms(self) -> tuple[int, int]:
        if self.mode == "custom":
            return self.min_ms, self.max_ms
        return NATURAL_PAUSE_MS if self.mode == "natural" else (0, 0)


@dataclass(frozen=True, slots=True)
class PreviewSettings:
    mode: Literal["off", "partial", "block", "progress"] = setting(
        "partial",
        Phrase("Preview"),
        Phrase(
            "One message that grows. partial shows the latest text, for the most edits; "
            "block adds finished pieces; progress shows a status, then the answer."
        ),
        titles={
            "off": Phrase("off"),
            "partial": Phrase("partial"),
            "block": Phrase("block"),
            "progress": Phrase("progress"),
        },
        tuned=Tuned(),
        segmented=True,
    )
    interval_ms: int = setting(
        1000,
        Phrase("Edit every, ms"),
        Phrase("Frequent edits look smoother, and run into the channel's rate limit sooner."),
        tuned=Tuned((500, 1000, 1500, 2000, 3000, 5000), (1000, 2000)),
        **_TIME_SLIDER,
    )
    first_chars: int = setting(
        30,
        Phrase("First preview, chars"),
        Phrase("More text in the first preview makes a better notification, and comes later."),
        slider=500,
        step=5,
        group="more",
        tuned=Tuned((10, 20, 30, 50, 80, 120), (10, 30)),
    )
    min_chars: int = setting(
        200,
        Phrase("Smallest step"),
        Phrase("The pieces that a block preview adds. Small ones come sooner and cost more edits."),
        range_title=Phrase("Steps, chars"),
        only=("preview.mode", "block"),
        **_SIZE_SLIDER,
    )
    max_chars: int = setting(800, Phrase("Largest step"), low=1, above="preview.min_chars")


@dataclass(frozen=True, slots=True)
class MarkupSettings:
    convert: bool = setting(
        True,
        Phrase("Convert Markdown"),
        Phrase(
            "Turn this off if your prompt has the model write the app's own markup, which then "
            "passes as it is."
        ),
        group="more",
        only=("rules", "native"),
    )
    mentions: bool = setting(
        False,
        Phrase("Allow mentions"),
        Phrase("The model may notify a person or link a channel. It can never notify everyone."),
        group="more",
        only=("rules", "native"),
    )


@dataclass(frozen=True, slots=True)
class ReaderSettings:
    chars_per_s: int = setting(
        24,
        Phrase("Reading speed, chars/s"),
        Phrase(
            "A faster reader runs out of text sooner: the wait is longer, and the reader boundary "
            "sends more bubbles."
        ),
        low=1,
        high=10_000,
        slider=100,
    )
    cjk_chars_per_s: int | None = setting(
        None,
        Phrase("Reading speed in Chinese, chars/s"),
        Phrase(
            "The same for Chinese, Japanese and Korean characters. Left empty, it is 8, or the "
            "speed above if that is lower."
        ),
        follows=lambda settings: settings.reader.cjk_speed,
        low=1,
        high=10_000,
        slider=100,
    )

    @property
    def cjk_speed(self) -> int:
        return self.cjk_chars_per_s or min(8, self.chars_per_s)
