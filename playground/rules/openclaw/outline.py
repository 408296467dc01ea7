"""Where OpenClaw's Markdown parser sees top-level paragraphs and indented code.

The chunker asks this of every buffer that it may cut, and a full parser takes ten times longer.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from markdown_it.common.html_blocks import block_names

_ITEM = re.compile(r"(?:[-+*]|(\d{1,9})[.)])( +|$)", re.ASCII)
_HEADING = re.compile(r"#{1,6}(?: |$)")
_RULE = re.compile(r"([-*_])(?: *\1){2,} *$")
_UNDERLINE = re.compile(r"(?:-+|=+) *$")
_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")
_RAW_HTML = re.compile(r"<(?:!--|(pre|script|style|textarea)(?:[ >]|$))", re.IGNORECASE)
_BLOCK_TAG = re.compile(rf"</?(?:{'|'.join(block_names)})(?: |/?>|$)", re.IGNORECASE)
_LONE_TAG = re.compile(r"</?[A-Za-z][A-Za-z0-9-]*(?: [^<>]*)?/?> *$")
_TABLE_RULE = re.compile(r"\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *$")
_OPENERS = frozenset(" \t\r-+*_=#>`~<|:0123456789")
_QUOTE = 0  # in a stack of containers; any other number is a list item's indent
_MAX_DEPTH = 32
_REMEMBERED_CHARS = 5000

Span = tuple[int, int]


class Outline(NamedTuple):
    paragraphs: list[Span]
    code: list[Span]
    ends_at_top: bool  # outside any list, quote, fence or HTML block


def outline(text: str) -> Outline:
    return (_remembered if len(text) <= _REMEMBERED_CHARS else _outline)(text)


def _outline(text: str) -> Outline:
    paragraphs: list[Span] = []
    code: list[Span] = []
    reader = _LineReader()
    previous, end = "", -1
    for line in text.split("\n"):
        start, end = end + 1, end + 1 + len(line)
        last = end - line.endswith("\r")
        nested = bool(reader.containers)
        kind = reader.read(line, after_code=previous == "code")
        if reader.containers:
            previous = ""
        elif kind == "blank":
            if previous != "code":
                previous = ""
            elif line.expandtabs(4).startswith("    "):
                code[-1] = (code[-1][0], last)
        else:
            spans = paragraphs if kind == "paragraph" else code if kind == "code" else None
            if spans is not None:
                spans.append(
                    (spans.pop()[0] if kind == previous else start, last if kind == "code" else end)
                )
            # Unlike in CommonMark, code that ends a list or quote takes no further lines.
            previous = "" if nested and kind == "code" else kind
    return Outline(paragraphs, code, not (reader.containers or reader.verbatim))


# Most buffers are the same on the next tick of a slider.
_remembered = lru_cache(maxsize=2048)(_outline)


class _LineReader:
    """Names each line: blank, paragraph, code or other."""

    def __init__(self) -> None:
        self.containers: list[int] = []
        self._in_paragraph = False
        self._in_table = False
        self._last_line = ""
        self._empty_item = False
        self._fence = ""
        self._html_end: str | None = None  # "" if a blank line ends the block

    @property
    def verbatim(self) -> bool:
        return bool(self._fence) or self._html_end is not None

    def read(self, line: str, *, after_code: bool) -> str:
        line, depth = self._inside_containers(line.rstrip("\r").expandtabs(4))
        continued = depth == len(self.containers)
        if self.verbatim:
            if continued:
                self._read_verbatim(line)
                return "other"
            self._fence, self._html_end = "", None
        self._empty_item = False
        kind, new_depth = self._read_openers(line, depth, after_code)
        self._in_table = (
            kind == "paragraph"
            and continued
            and new_depth == depth
            and (self._in_table or (self._in_paragraph and _is_table(self._last_line, line)))
        )
        if not (kind == "paragraph" and self._in_paragraph):  # which may go on lazily
            del self.containers[new_depth:]
        self._in_paragraph, self._last_line = kind == "paragraph" and not self._in_table, line
        return "other" if self._in_table else kind

    def _inside_containers(self, line: str) -> tuple[str, int]:
        """The line without the prefixes of the containers that it continues, and their count."""
        last = len(self.containers) - 1
        for depth, width in enumerate(self.containers):
            rest = line.lstrip(" ")
            indent = len(line) - len(rest)
            if width == _QUOTE:
                if indent > 3 or not rest.startswith(">"):
                    return line, depth
                line = rest[1:].removeprefix(" ")
            elif indent < width if rest else self._empty_item and depth == last:
                return line, depth
            else:
                line = line[width:]
        return line, len(self.containers)

    def _read_verbatim(self, line: str) -> None:
        body = line.strip(" ")
        if self._fence:
            closes = body.startswith(self._fence) and not body.strip(self._fence[0])
            if closes and not line.startswith("    "):
                self._fence = ""
        elif self._html_end in line.lower() if self._html_end else not body:
            self._html_end = None

    def _read_openers(self, line: str, depth: int, after_code: bool) -> tuple[str, int]:
        while rest := line.lstrip(" "):
            indent, first = len(line) - len(rest), rest[0]
            if indent > 3:
                return "paragraph" if self._in_paragraph else "code", depth
            if first not in _OPENERS or depth == _MAX_DEPTH:
                return "paragraph", depth
            interrupts = self._in_paragraph and depth == len(self.containers)
            if self._opens_leaf(rest, interrupts):
                return "other", depth
            if first == ">":
                width, line = _QUOTE, rest[1:].removeprefix(" ")
            elif item := _ITEM.match(rest):
                empty, gap = item.end() == len(rest), len(item[2])
                # Unlike in CommonMark, such an item cannot follow indented code either.
                if (interrupts or after_code) and (empty or item[1] not in (None, "1")):
                    return "paragraph", depth
                width = indent + item.start(2) + (1 if empty or gap > 4 else gap)
                line, self._empty_item = line[width:], empty
            else:
                return "paragraph", depth
            self.containers[depth:] = [width]
            self._in_paragraph = False
            depth += 1
        return "blank", depth

    def _opens_leaf(self, rest: str, interrupts: bool) -> bool:
        first = rest[0]
        if first == "#":
            return bool(_HEADING.match(rest))
        if first in "`~":
            self._fence = fence[0] if (fence := _FENCE.match(rest)) else ""
            return bool(self._fence)
        if first == "<":
            if raw := _RAW_HTML.match(rest):
                end = f"</{raw[1].lower()}>" if raw[1] else "-->"
                self._html_end = None if end in rest.lower() else end
                return True
            if _BLOCK_TAG.match(rest) or (not self._in_paragraph and _LONE_TAG.match(rest)):
                self._html_end = ""
            return self._html_end is not None
        return bool(_RULE.match(rest) or (interrupts and _UNDERLINE.match(rest)))


def _is_table(header: str, rule: str) -> bool:
    rule = rule.strip(" ")
    if not _TABLE_RULE.match(rule):
        return False
    return header.strip(" \r").strip("|").count("|") == rule.strip("|").count("|")
