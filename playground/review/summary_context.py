"""Describes which replies, channel and settings a summary covers."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from playground.core import Recording
from playground.core.phrase import Phrase
from playground.core.recording import synthetic_count
from playground.lanes import Past
from playground.settings import KEYS, RULES, Settings
from playground.simulation import Observed, Source, idle_settings

_BLOCK_KEYS = (
    "block.boundary",
    "block.min_chars",
    "block.max_chars",
    "coalesce.idle_ms",
    "pacing.mode",
)
_PREVIEW_KEYS = ("preview.mode", "preview.interval_ms")
_NAMED_FILES = 3
_DEFAULTS = Settings()


class SummaryContext(NamedTuple):
    replies: int
    synthetic: int
    origin: str  # the title of a single reply, or else the files; empty unless asked for
    sides: tuple[Source, ...]
    past: Mapping[Past, int] = {}  # how many replies are judged as they were sent

    @classmethod
    def of(
        cls,
        recordings: Sequence[Recording],
        files: Iterable[str | Path | None],
        sides: Sequence[Source],
        *,
        retimed: bool = False,
        quotes: bool = False,
    ) -> "SummaryContext":
        """Describes the replies. Titles may quote a user, so names appear only with `quotes`."""
        synthetic = synthetic_count(recordings, retimed=retimed)
        origin = recordings[0].title if len(recordings) == 1 else ""
        origin = (origin or origin_of(files)) if quotes else ""
        return cls(len(recordings), synthetic, origin, tuple(sides))

    def lines(self, quote: Callable[[str], str] = str, names: Sequence[str] = "AB") -> list[str]:
        """Returns the description as Phrases. `quote` wraps user text, and `names` label sides."""
        lines: list[str]
        if not self.origin:
            lines = [Phrase("Replies: {count}", count=f"{self.replies:,}")]
        elif self.replies == 1:
            lines = [Phrase("Reply: {title}", title=quote(self.origin))]
        else:
            count, files = f"{self.replies:,}", quote(self.origin)
            lines = [Phrase("Replies: {count}, from {files}", count=count, files=files)]
        for name, source in zip(names, self.sides, strict=False):
            line, is_pair = _described(source, quote), len(self.sides) > 1
            lines.append(Phrase("{side} · {label}", side=name, label=line) if is_pair else line)
        lines += limits_of_export(self.past, self.replies)
        if self.synthetic == self.replies:
            lines.append(Phrase("Timing is synthetic."))
        elif self.synthetic:
            lines.append(
                Phrase(
                    "Timing is synthetic in {count} of {total}.",
                    count=self.synthetic,
                    total=self.replies,
                )
            )
        return lines


def limits_of_export(past: Mapping[Past, int], replies: int) -> list[Phrase]:
    """Which figures are missing for the replies that are judged as they were sent."""
    untimed = past.get("untimed", 0)
    if not (count := untimed + past.get("timed", 0)):
        return []
    lines = [
        Phrase(
            "Judged as they were sent: {count} of {total}.",
            count=f"{count:,}",
            total=f"{replies:,}",
        ),
        Phrase("An export cannot give latency, edits or API calls."),
    ]
    if untimed:
        lines.append(
            Phrase(
                "The times of {count} are missing too, because the export has only minutes, "
                "the question is missing, or a message was edited.",
                count=f"{untimed:,}",
            )
        )
    if untimed < count:
        lines.append(Phrase("Times count from the question, and may be off by a second."))
    return lines


def _described(source: Source, quote: Callable[[str], str]) -> Phrase:
    if isinstance(source, Observed) and source.past:
        return Phrase("As the bot sent them, on {app}.", app=source.settings.channel_limits.title)
    if isinstance(source, Observed):
        return Phrase(
            "A real bot, watched on a stand-in for {app}.",
            app=source.settings.channel_limits.family.title(),
        )
    return Phrase(
        "Channel: {channel}. Kind of bot: {rules}. Settings: {settings}, and the defaults.",
        channel=source.channel_limits.title,
        rules=RULES[source.rules],
        settings=quote(" ".join(_pairs(source))),
    )


def origin_of(files: Iterable[str | Path | None]) -> str:
    """The names of a few files, or the folder of many."""
    paths = [os.path.abspath(each) for each in dict.fromkeys(files) if each]
    names = ", ".join(os.path.basename(path) for path in paths[:_NAMED_FILES])
    if len(paths) <= _NAMED_FILES:
        return names
    folders = {os.path.dirname(path) for path in paths}
    top = min(folders, key=len)
    is_one_place = all(Path(folder).is_relative_to(top) for folder in folders)
    return f"{os.path.basename(top)}/" if is_one_place else f"{names}, …"


def _pairs(settings: Settings) -> list[str]:
    """Returns `key=value` pairs, as for --set, of the main and the non-default settings."""
    idle = idle_settings(settings)
    main = [
        key
        for key in (_BLOCK_KEYS if settings.streams_blocks else _PREVIEW_KEYS)
        if key not in idle
    ]
    shown = {*main, *settings.differences(_DEFAULTS)} - {"channel", "rules"}
    values = ((key, settings.get(key)) for key in KEYS if key in shown)
    return [f"{key}={str(v).lower() if isinstance(v, bool) else v}" for key, v in values]
