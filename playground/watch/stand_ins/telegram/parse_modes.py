"""The three values of `parse_mode`, each as strict as Telegram."""

import re
from collections.abc import Callable
from html import unescape

from playground.channels.formatted import Entity, Formatted

_ADDRESS = re.compile(
    r"(?i)(?:tg|ton|tonsite):|(?:https?://)?(?:[^\s/?#]*@)?"
    r"(?:[^\s/:.#?@]+(?:\.[^\s/:.#?@]+)+\.?|\[[\da-f:.]+\])(?::\d{1,5})?(?:[/?#]|\Z)"
)
_NAMES = {"text_link": "TextUrl", "custom_emoji": "CustomEmoji"}  # as Telegram's errors name them


class BrokenMarkup(ValueError):
    """Why Telegram cannot parse a text, in its own words, which bots look for."""


def is_address(text: str) -> bool:
    """Telegram links only to its own schemes, and to hosts with a dot."""
    return bool(_ADDRESS.match(text))


def _place(source: str, at: int) -> str:
    return f"at byte offset {len(source[:at].encode())}"


class _Builder:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._size = 0
        self._entities: list[Entity] = []
        self.at = 0  # the current offset in the source
        self.starts: list[int] = []  # the source offset of each open entity
        # Each open entity, after the mark that closes it.
        self.opened: list[tuple[str, Entity]] = []

    @property
    def closer(self) -> str:
        return self.opened[-1][0] if self.opened else ""

    def add(self, text: str) -> None:
        self._parts.append(text)
        self._size += len(text)

    def open(self, closer: str, kind: str, value: str = "") -> None:
        self.opened.append((closer, Entity(self._size, 0, kind, value)))
        self.starts.append(self.at)

    def close(self, address: str = "") -> None:
        entity, _ = self.opened.pop()[1], self.starts.pop()
        entity = entity._replace(end=self._size, value=address or entity.value)
        # A link to an invalid address keeps only its label.
        if entity.type != "text_link" or is_address(entity.value):
            self._entities.append(entity)

    def left_open(self, source: str) -> BrokenMarkup:
        _, _, kind, language = self.opened[-1][1]
        name = _NAMES.get(kind, kind.title()) + "Code" * bool(language)
        return BrokenMarkup(f"Can't find end of {name} entity {_place(source, self.starts[-1])}")

    def done(self) -> Formatted:
        return Formatted("".join(self._parts), tuple(self._entities))


_TAGS = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    **dict.fromkeys(("s", "strike", "del"), "strikethrough"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("span", "tg-spoiler"), "spoiler"),
    **{name: name for name in ("code", "pre", "blockquote")},
    "a": "text_link",
    "tg-emoji": "custom_emoji",
    "tg-time": "date_time",
}
_ATTRIBUTE = re.compile(r"""\s++([\w-]++)(?:\s*=\s*("[^"]*+"|'[^']*+'|[\w.-]++))?""")
_HTML = re.compile(
    rf"<(?P<end>/?)(?P<name>[^\s>]*+)(?P<attributes>(?:{_ATTRIBUTE.pattern})*+)\s*+(?P<shut>>?)"
    r"|(?P<reference>&(?:(?:lt|gt|amp|quot)(?![a-zA-Z])|#\d{1,7}|#x[0-9a-fA-F]{1,6});?)|[^<&]+|&"
)


def from_html(source: str) -> Formatted:
    built = _Builder()
    for token in _HTML.finditer(source):
        if token["name"] is None:
            built.add(unescape(token[0]) if token["reference"] else token[0])
            continue
        name, built.at = token["name"].lower()[:40], token.start()
        if token["end"] and token["shut"] and built.opened and name in ("", built.closer):
            built.close()
        elif not token["end"] and token["shut"] and name in _TAGS:
            _open_tag(built, name, token["attributes"], source)
        else:
            raise BrokenMarkup(_tag_fault(token, name, built.closer, _place(source, built.at)))
    if built.opened:
        raise BrokenMarkup(f'Can\'t find end tag corresponding to start tag "{built.closer}"')
    return built.done()


def _tag_fault(token: re.Match[str], name: str, expected: str, place: str) -> str:
    if not token["end"]:
        is_cut = name in _TAGS or token.end("name") == len(token.string)
        return (
            f"Unclosed start tag {place}" if is_cut else f'Unsupported start tag "{name}" {place}'
        )
    if not expected:
        return f"Unexpected end tag {place}"
    if not token["shut"]:
        return f"Unclosed end tag {place}"
    return f'Unmatched end tag {place}, expected "</{expected}>", found "</{name}>"'


def _open_tag(built: _Builder, name: str, attributes: str, source: str) -> None:
    values = {key: unescape(value.strip("\"'")) for key, value in _ATTRIBUTE.findall(attributes)}
    if name == "span" and values.get("class") != "tg-spoiler":
        raise BrokenMarkup(f'Tag "span" must have class "tg-spoiler" {_place(source, built.at)}')
    if name == "code" and built.closer == "pre":
        language = values.get("class", "").partition("language-")[2]
        built.opened[-1] = ("pre", built.opened[-1][1]._replace(value=language))
    built.open(name, _TAGS[name], values.get("href", "") if name == "a" else "")


_V2_SIGNS = {
    "*": "bold",
    "_": "italic",
    "__": "underline",
    "~": "strikethrough",
    "||": "spoiler",
    "`": "code",
    "```": "pre",
}
_V2 = re.compile(r"\\[\x01-\x7e]|```|__|\|\||!\[|[^\\_*\[\]()~`>#+\-=|{}.!\n]+|.", re.DOTALL)
_V2_RESERVED = frozenset("]()>#+-=|{}.!")
_V2_ADDRESS = re.compile(r"\(((?:\\.|[^\\)])*+)(\)?)", re.DOTALL)
_LANGUAGE = re.compile(r"(?:([^\s`]++)(?=\s))?(?:\r?\n)?")
_QUOTE_START = re.compile(r"(?:\*\*)?>+")


def from_markdown_v2(source: str) -> Formatted:
    built, at, is_quoted = _Builder(), 0, False
    while token := _V2.match(source, at):
        sign, at, in_code = token[0], token.end(), built.closer in ("`", "```")
        built.at = token.start()
        starts_line = source[token.start() - 1 : token.start()] in ("", "\n")
        quote = _QUOTE_START.match(source, token.start()) if starts_line else None
        if quote and (is_quoted or not in_code):
            at = quote.end()
            if not is_quoted:
                built.open("\n", "blockquote")
            is_quoted = True
        elif sign[0] == "\\":
            built.add(sign[-1])
        elif sign == "\n":
            if is_quoted and not source.startswith(">", at):
                if built.closer != "\n":
                    raise built.left_open(source)
                built.close()
                is_quoted = False
            built.add(sign)
        elif built.closer == "`" and sign[0] == "`":
            at = token.start() + 1
            built.close()
        elif sign == built.closer == "]":
            at = _close_link(built, source, at)
        elif sign == built.closer:
            built.close()
        elif in_code and sign != "`":
            built.add(sign)
        elif sign == "||" and built.closer == "\n" and source[at : at + 1] in ("", "\n"):
            pass  # the mark of a quote that is folded
        elif sign == "```" and (language := _LANGUAGE.match(source, at)):
            built.open(sign, "pre", language[1] or "")
            at = language.end()
        elif sign in _V2_SIGNS:
            built.open(sign, _V2_SIGNS[sign])
        elif sign in ("[", "!["):
            built.open("]", "text_link" if sign == "[" else "custom_emoji")
        elif sign in _V2_RESERVED:
            raise BrokenMarkup(
                f"Character '{sign}' is reserved and must be escaped with the preceding '\\'"
            )
        else:
            built.add(sign)
    if built.closer == "\n":
        built.close()
    if built.opened:
        raise built.left_open(source)
    return built.done()


def _close_link(built: _Builder, source: str, at: int) -> int:
    address = _V2_ADDRESS.match(source, at)
    if address and not address[2]:
        raise BrokenMarkup(f"Can't find end of a URL {_place(source, at + 1)}")
    is_emoji = built.opened[-1][1].type == "custom_emoji"
    if is_emoji and not (address and address[1].startswith(("tg://emoji", "tg://time"))):
        raise BrokenMarkup("Custom emoji entity must contain a tg://emoji URL")
    built.close(re.sub(r"\\(.)", r"\1", address[1]) if address else "")
    return address.end() if address else at


_LEGACY = re.compile(
    r"\\(?P<escaped>[_*`\[])|(?P<plain>[^\\_*`\[]+|\\)"
    rf"|```{_LANGUAGE.pattern}(?P<pre>.*?)```|`(?!``)(?P<code>[^`]*+)`"
    r"|\*(?P<bold>[^*]*+)\*|_(?P<italic>[^_]*+)_"
    r"|\[(?P<text_link>[^\]]*+)\](?:\((?P<address>[^)]*+)\)?)?",
    re.DOTALL,
)


def from_markdown(source: str) -> Formatted:
    """Parses Telegram's legacy Markdown, in which entities cannot nest."""
    built, at = _Builder(), 0
    while at < len(source):
        if not (token := _LEGACY.match(source, at)):
            raise BrokenMarkup(f"Can't find end of the entity starting {_place(source, at)}")
        at = token.end()
        kind, text = next(each for each in token.groupdict().items() if each[1] is not None)
        if kind in ("escaped", "plain"):
            built.add(text)
        else:
            built.open("", kind, token[3] or token["address"] or "")
            built.add(text)
            built.close()
    return built.done()


PARSE_MODES: dict[str, Callable[[str], Formatted]] = {
    "html": from_html,
    "markdownv2": from_markdown_v2,
    "markdown": from_markdown,
}
