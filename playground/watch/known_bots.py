"""Bots whose own settings cure a fault. Each cure was checked by running the bot with it."""

import re
from typing import NamedTuple

from playground.core.phrase import Phrase


class KnownBot(NamedTuple):
    mark: str  # a pattern that matches the bot's command or system prompt
    cures: dict[str, Phrase]  # by the kind of finding


KNOWN_BOTS = {
    "nanobot": KnownBot(
        r"\bnanobot\b",
        {"rate_limited": Phrase("In nanobot, set channels.telegram.streamEditInterval to 1.0.")},
    ),
    "AstrBot": KnownBot(
        r"\bastrbot\b",
        {"rate_limited": Phrase("In AstrBot, turn provider_settings.streaming_response off.")},
    ),
    "Hermes": KnownBot(
        r"\bhermes\b",
        {
            "rate_limited": Phrase(
                "In Hermes, under streaming, set transport to edit, edit_interval to 1.0 and "
                "buffer_threshold to 100000."
            )
        },
    ),
}


def recognised(*clues: str) -> str:
    marks = (
        name
        for clue in clues
        for name, bot in KNOWN_BOTS.items()
        if re.search(bot.mark, clue, re.I)
    )
    return next(marks, "")


def cure(bot: str, kind: str) -> str:
    return KNOWN_BOTS[bot].cures.get(kind, "") if bot else ""
