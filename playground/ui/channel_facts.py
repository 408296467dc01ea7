"""Summarises a channel's limits on one line, and lists their sources."""

from playground.channels.facts import MARK, facts
from playground.channels.spec import Channel, Fact
from playground.core.phrase import Phrase
from playground.ui.translate import tr, translate

_NAMES: dict[Fact, Phrase] = {
    "max_size": Phrase("Message size"),
    "unit": Phrase("Counted in"),
    "rate": Phrase("Rate"),
    "preview": Phrase("Preview"),
    "max_messages": Phrase("Messages a reply"),
    "max_edits": Phrase("Edits a message"),
    "price": Phrase("Price"),
    "typing": Phrase("Show typing"),
    "markup": Phrase("Markup"),
}


def summary(channel: Channel) -> str:
    figures = (translate(text) for _, text in facts(channel))
    # No-break spaces let the line wrap only between figures.
    return tr(", ").join(each.replace(" ", "\xa0") for each in figures)


def sources(channel: Channel) -> list[str]:
    lines = [tr("† Not confirmed by the vendor's documents.")] if channel.unconfirmed else []
    for fact, name in _NAMES.items():
        sign = MARK if fact in channel.unconfirmed else ""
        if fact in channel.sources or sign:
            source = channel.sources.get(fact, "–")
            lines.append(tr("{name}: {value}", name=translate(name) + sign, value=source))
    return lines
