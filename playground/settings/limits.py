"""Settings that override a channel's limits and abilities; see `Channel`."""

from dataclasses import dataclass

from playground.channels.spec import PreviewAbility, RateModel, Unit
from playground.core.phrase import Phrase
from playground.settings.keys import setting


@dataclass(frozen=True, slots=True)
class LimitSettings:
    max_size: int | None = setting(
        None,
        Phrase("Message size"),
        Phrase(
            "The longest message; 0 for no limit. A lower one splits more. Leave it empty for the "
            "channel's own."
        ),
        follows=lambda settings: settings.channel_limits.max_size,
        step=100,
    )
    unit: Unit | None = setting(
        None,
        Phrase("Counted in"),
        Phrase("In bytes, a Chinese character counts three times, so less text fits."),
        titles={"chars": Phrase("Characters"), "utf16": "UTF-16", "bytes": Phrase("Bytes")},
    )
    rate_model: RateModel | None = setting(
        None,
        Phrase("Kind of rate limit"),
        Phrase(
            "A bucket allows a burst and regains one call each period. A window allows that many "
            "calls in any period."
        ),
        titles={"bucket": Phrase("Bucket"), "window": Phrase("Window")},
    )
    rate_calls: int | None = setting(
        None,
        Phrase("Calls allowed"),
        Phrase("Sends and edits share this budget. With fewer calls, they wait longer."),
        follows=lambda settings: settings.channel_limits.rate_calls,
        low=1,
        high=10_000,
    )
    rate_ms: int | None = setting(
        None,
        Phrase("Rate period, ms"),
        Phrase("A longer period makes calls wait longer; 0 for no rate limit."),
        follows=lambda settings: settings.channel_limits.rate_ms,
        step=100,
    )
    blocks: bool | None = setting(
        None,
        Phrase("Allows block streaming"),
        Phrase("A channel that takes no blocks delivers the preview instead."),
    )
    preview: PreviewAbility | None = setting(
        None,
        Phrase("Preview method"),
        Phrase(
            "Edits can mend text already shown; a stream can only add to it; with none there is "
            "no preview."
        ),
        titles={
            "edit": Phrase("Editing"),
            "stream": Phrase("Streaming"),
            "draft": Phrase("Drafts"),
            "none": Phrase("None"),
        },
    )
    max_messages: int | None = setting(
        None,
        Phrase("Messages a reply"),
        Phrase(
            "The most messages for one reply; 0 for no limit. The last one waits for "
            "the end, and takes all the remaining text."
        ),
        follows=lambda settings: settings.channel_limits.max_messages,
        only=("rules", "native"),
    )
    max_edits: int | None = setting(
        None,
        Phrase("Edits a message"),
        Phrase(
            "The most edits of one message; 0 for no limit. The last edit is saved for "
            "the final text."
        ),
        follows=lambda settings: settings.channel_limits.max_edits,
        only=("rules", "native"),
    )
    price: float | None = setting(
        None,
        Phrase("Price"),
        Phrase("The price of a message or an SMS segment, in your own currency."),
        follows=lambda settings: settings.channel_limits.price,
        step=0.001,
    )
    title: str | None = setting(
        None,
        Phrase("Name"),
        Phrase("Your own name for the channel, in comparisons, Present and exports."),
        leads=True,
    )
