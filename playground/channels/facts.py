"""Describes a channel's limits in words, for the window and the manual."""

from collections.abc import Iterator

from playground.channels.spec import Channel, Fact
from playground.core.phrase import Phrase

MARK = "†"  # marks a figure that the vendor's documents do not confirm
_PREVIEWS = {
    "none": Phrase("cannot be edited"),
    "edit": Phrase("can be edited"),
    "stream": Phrase("can be streamed"),
    "draft": Phrase("grows as a draft"),
}


def facts(channel: Channel) -> Iterator[tuple[Fact, Phrase]]:
    size = f"{channel.max_size:,}"
    sizes = {
        "chars": Phrase("{count} characters", count=size),
        "utf16": Phrase("{count} UTF-16 units", count=size),
        "bytes": Phrase("{count} bytes", count=size),
    }
    yield "max_size", sizes[channel.unit] if channel.max_size else Phrase("any length")
    yield "rate", _rate(channel)
    if channel.max_edits and channel.preview in ("edit", "stream"):
        yield "max_edits", Phrase("{count} edits a message", count=channel.max_edits)
    else:
        yield "preview", _PREVIEWS[channel.preview]
    if channel.max_messages:
        yield "max_messages", Phrase("{count} messages a reply", count=channel.max_messages)
    if channel.price and channel.segments:
        yield "price", Phrase("{price} a segment", price=f"{channel.price:g}")
    elif channel.price:
        yield "price", Phrase("{price} a message", price=f"{channel.price:g}")


def _rate(channel: Channel) -> Phrase:
    """Describes the rate that can be sustained, ignoring any initial burst."""
    calls, seconds = (
        channel.rate_calls if channel.rate_model == "window" else 1,
        channel.rate_ms / 1000,
    )
    if not seconds:
        return Phrase("at any rate")
    if calls / seconds >= 1.5:
        return Phrase("about {count} messages a second", count=round(calls / seconds))
    if calls == seconds:
        return Phrase("about one message a second")
    return Phrase("about {count} messages a minute", count=f"{60 * calls / seconds:.3g}")


def mark(channel: Channel, fact: Fact) -> str:
    """Returns `MARK` for an unconfirmed fact. A size is unconfirmed if its unit is."""
    doubted = {"max_size" if each == "unit" else each for each in channel.unconfirmed}
    return MARK if fact in doubted else ""
