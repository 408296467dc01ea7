"""What each chat app allows and shows. Each file in resources/channels gives one app."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Annotated, Any, Literal

from playground.channels.typed_toml import Colour, Count, Pattern, Words, read, table_of
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.core.texts import utf16_length

Unit = Literal["chars", "utf16", "bytes"]
RateModel = Literal["bucket", "window"]
PreviewAbility = Literal["none", "edit", "stream", "draft"]
Fact = Literal[
    "max_size", "unit", "rate", "preview", "max_messages", "max_edits", "price", "typing", "markup"
]
Method = Literal["send", "edit", "start", "append", "stop", "delete", "typing", "draft"]
_Calls = Annotated[int, range(1, 10_001)]
Feature = Literal[
    "bold", "italic", "strike", "code", "link", "quote", "list", "rule", "table",
    "pre", "language", "colours", "spoiler", "math",
]  # fmt: skip
# How an app marks emphasis. "spaced" markers need a word boundary; "entities" use no markers.
Form = Literal["commonmark", "discord", "spaced", "entities"]
# How the text is taken: as the model meant it, as CommonMark does, or as the app's own markup.
Reading = Literal["meant", "strict", "own"]


@dataclass(frozen=True, slots=True)
class Skin:
    background: Colour
    bot: Colour
    user: Colour
    text: Colour
    muted: Colour
    link: Colour
    code: Colour
    radius: Annotated[int, range(41)]  # of a bubble, or of the avatar where rows are flat
    tail: Literal["", "first", "last"] = ""  # which bubble of a run has one
    avatar: Colour = ""  # set where the app shows flat rows instead of bubbles
    tag: Colour = ""  # behind "APP", if not the avatar's colour


@dataclass(frozen=True, slots=True)
class Markup:
    """The formatting that an app can show, and the syntax for it."""

    shows: tuple[Feature, ...]
    form: Form = "commonmark"
    headings: Annotated[int, range(7)] = 0  # how many levels
    bold: str = "**"
    italic: str = "*"
    strike: str = "~~"
    link: str = "[label](address)"
    bullet: str = "-"
    rule: str = "———"
    backslash: bool = False  # keeps a literal sign from being read as markup
    escapes: dict[str, str] = field(default_factory=dict, hash=False)
    escapes_code: bool = False
    finds_links: bool = True  # a bare address can be tapped
    mention: Pattern = ""  # of a person or a channel
    everyone: Pattern = ""  # matches a mention of a whole group, which is always disabled
    # From the settings:
    reading: Reading = "meant"
    mentions: bool = False


@dataclass(frozen=True, slots=True)
class Rate:
    """A bucket holds `calls` and regains one every `ms`. A window admits `calls` in any `ms`."""

    model: RateModel
    calls: _Calls
    ms: Count


@dataclass(frozen=True, slots=True)
class OwnRates:
    """API methods that share these rates instead of the channel's main rate."""

    methods: tuple[Method, ...]
    rates: tuple[Rate, ...]


@dataclass(frozen=True, slots=True)
class Limits:
    """A limit or a period of 0 means that there is none."""

    max_size: Count
    unit: Unit
    rate_model: RateModel
    rate_calls: _Calls
    rate_ms: Count
    blocks: bool
    preview: PreviewAbility
    more_rates: tuple[Rate, ...] = ()  # these apply in addition to the rate above
    budgets: tuple[OwnRates, ...] = ()
    max_messages: Count = 0  # for one reply
    max_edits: Count = 0  # for one message
    max_blocks: Count = 0  # paragraphs, list items and rows in a message
    max_tables: Count = 0
    json_layers: Annotated[int, range(3)] = 0  # how often the text is escaped before it is measured
    stream_chars: Count = 0  # the most characters in a preview; 0 to use `max_size`
    stream_bytes: Count = 0  # the most bytes in a preview; 0 to use `max_size`
    stream_ms: Count = 0  # how long a message can grow
    draft_ms: Count = 0  # how long a draft stays
    typing_ms: Count = 0  # how long "typing" stays; 0 where there is none
    price: float = 0.0  # of a message, or of each of its `segments`
    segments: bool = False
    keeps_order: bool = True  # messages arrive in the order in which they were sent

    def size(self, text: str) -> int:
        if self.unit == "chars" or text.isascii():
            return len(text)
        if self.unit == "bytes":
            return len(text.encode("utf-8", "surrogatepass"))
        return utf16_length(text)

    def fits(self, text: str) -> bool:
        return not self.max_size or self.size(text) <= self.max_size


@dataclass(frozen=True, slots=True, kw_only=True)
class Channel(Limits):
    name: str
    title: Words = field(compare=False)
    markup: Markup
    light: Skin = field(compare=False)
    dark: Skin = field(compare=False)
    app: Words = field(default="", compare=False)  # the name in Present, if not the title
    family: str = field(default="", compare=False)  # the app's first channel, which names its file
    way: Words = field(default=Phrase("Messages"), compare=False)  # its name within its app
    is_stream: bool = False  # it takes Markdown as it is
    place: Count = field(default=1000, compare=False)  # its sort order in lists
    methods: dict[Method, str] = field(default_factory=dict, compare=False)  # the API's own names
    sources: dict[Fact, str] = field(default_factory=dict, compare=False)
    unconfirmed: tuple[Fact, ...] = field(default=(), compare=False)

    def skin(self, dark: bool) -> Skin:
        return self.dark if dark else self.light

    @property
    def growing(self) -> "Channel":
        """This channel with the size limit that applies to a preview."""
        grown = replace(self, is_stream=True) if self.preview == "stream" else self
        if self.stream_bytes:
            return replace(grown, max_size=self.stream_bytes, unit="bytes", json_layers=0)
        if self.stream_chars:
            return replace(grown, max_size=self.stream_chars, unit="chars", json_layers=0)
        return grown

    def reading(self, reading: Reading, *, mentions: bool) -> "Channel":
        markup = replace(self.markup, reading=reading, mentions=mentions)
        return self if markup == self.markup else replace(self, markup=markup)

    def changed(self, changes: Mapping[str, Any]) -> "Channel":
        """Returns a copy with the user's overrides.

        An override also clears related values. For example, a new rate replaces all of the
        channel's rates.
        """
        own = {"rate" if name.startswith("rate_") else name for name in changes}
        doubts = tuple(fact for fact in self.unconfirmed if fact not in own)
        implied: dict[str, Any] = {"unconfirmed": doubts}
        if "rate" in own:
            implied |= {"more_rates": (), "budgets": ()}
        if own & {"max_size", "unit"}:
            implied |= {"stream_chars": 0, "stream_bytes": 0, "json_layers": 0}
        if "preview" in own and changes["preview"] != self.preview:
            implied |= {"stream_chars": 0, "stream_bytes": 0, "stream_ms": 0}
        if "title" in changes:
            implied["app"] = ""
        return replace(self, **implied, **changes) if changes else self


class Channels(dict[str, Channel]):
    """The channels by name. An invalid file is skipped, and looking it up raises its error."""

    def __init__(self, paths: Iterable[Traversable]) -> None:
        self.faults: dict[str, str] = {}
        found: dict[str, Channel] = {}
        for path in paths:
            name, _, suffix = path.name.lower().rpartition(".")
            if suffix == "toml" and name and not name.startswith("."):
                try:
                    found |= {each.name: each for each in _channels(name.strip(), path)}
                except (OSError, ValueError, RecursionError) as error:
                    cause = error.message if isinstance(error, InputError) else str(error)
                    self.faults[name] = Phrase("{file}: {cause}", file=path.name, cause=cause)
        titles = Counter(channel.title for channel in found.values())
        for channel in sorted(found.values(), key=lambda each: (each.place, each.name)):
            name, title = channel.name, channel.title
            if titles[title] > 1 and title.lower().replace(" ", "-") != name:  # a copied file
                title = Phrase("{title} ({name})", title=title, name=name)
            self[name] = replace(channel, title=title)

    @property
    def apps(self) -> list[str]:
        return [name for name, channel in self.items() if channel.family == name]

    def ways(self, name: str) -> list[str]:
        """All the channels of the same app."""
        return [way for way, channel in self.items() if channel.family == self[name].family]

    def __missing__(self, name: str) -> Channel:
        raise InputError(self.faults[name])


def _channels(name: str, path: Traversable) -> Iterator[Channel]:
    """Yields an app's main channel, then one for each of its `ways`, which override it."""
    table = tomllib.loads(path.read_text("utf-8-sig"))
    ways = table_of(table.pop("ways", {}), "ways")
    yield _channel(name, name, table)
    for way, changes in ways.items():
        merged = dict(table)
        for key, value in table_of(changes, f"ways.{way}").items():
            is_part = key in ("limits", "markup", "methods", "sources")
            merged[key] = table.get(key, {}) | table_of(value, key) if is_part else value
        yield _channel(f"{name}-{way}", name, merged)


def _channel(name: str, family: str, table: dict[str, Any]) -> Channel:
    limits = read(Limits, table.get("limits", {}), "limits")
    figures = {each.name: getattr(limits, each.name) for each in fields(limits)}
    rest = {key: value for key, value in table.items() if key != "limits"}
    return read(Channel, rest, name=name, family=family, is_stream=False, **figures)


CHANNELS = Channels((files("playground.resources") / "channels").iterdir())
