"""Renders Markdown as OpenClaw does, giving the visible text and its length in HTML."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.token import Token

from playground.rules.openclaw.units import from_units

# Inline markup is read here: the parser does not say where it stood in the source.
_PARSER = MarkdownIt("js-default", {"maxNesting": 20}).disable(["inline", "reference"])
_PARSER.parse("a")  # its first use builds tables, which a second thread must not see half done
# Every repeat is bounded, so that unclosed markup costs linear time.
_INLINE = re.compile(
    r"(?=[\\`\[!*_~])(?:\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?<!`)(?P<ticks>`{1,3})(?!`)(?P<code>.{1,300}?)(?<!`)(?P=ticks)(?!`)"
    r"|!?\[(?P<link>[^\[\]]{1,300})\]\((?P<target>[^()\s]{0,500})\)"
    r"|(?P<pair>\*\*|(?<!\w)__|~~)(?P<strong>[^\s*].{0,300}?)(?<!\s)(?P=pair)(?!\*)"
    r"|(?P<mark>\*|(?<!\w)_)(?P<emphasis>[^\s*_][^*]{0,300}?)(?<!\s)(?P=mark)(?<!_(?=\w)))"
)
_LINKED = re.compile(
    r"(?P<url>https?://[!#-(*-;=?-~]{0,500}[\w/])"
    r"|(?<![\w./-])[\w.-]{1,80}\.(?:md|go|py|pl|sh|am|at|be|cc)(?![\w/-])"
    r"|(?<![\w.@/-])(?P<domain>[\w.-]{1,80}\.(?i:com|org|net|edu|gov|io|ai|cn|rs))(?![\w-])",
    re.ASCII,
)
_EMOJI_SEQUENCE = re.compile(".(?:[\ufe0f\u20e3\U0001f3fb-\U0001f3ff]|\u200d.)+")  # two columns
_ESCAPED = re.compile("[<>&]")
_SIMPLE, _CODE = len("<b></b>"), len("<code></code>")
_LINK, _PRE = len('<a href=""></a>'), len("<pre><code></code></pre>")
_QUOTE, _LANGUAGE = len("<blockquote></blockquote>"), len(' class="language-"')
_WIDEST_PADDING = 200


class Rendering:
    """`markdown` is in UTF-16 units, and so are `text` and all places."""

    def __init__(self, markdown: str) -> None:
        self.code: list[tuple[int, int]] = []  # the code blocks and tables in `text`
        self._markdown, self._lines = markdown, markdown.split("\n")
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._pieces: list[str] = []
        self._copies: list[tuple[int, int, int]] = [(0, 0, 0)]  # place, span in `markdown`
        self._tags: list[tuple[int, int, int]] = []  # span, and the length that they add
        self._length, self._tail = 0, ""
        self._read_blocks(_PARSER.parse(markdown.replace("\r", " ")))
        self.text = "".join(self._pieces).rstrip()
        self._tags += [(*at.span(), 3 + (at[0] == "&")) for at in _ESCAPED.finditer(self.text)]
        self._opened = _running_totals([(start, size) for start, _, size in self._tags])
        self._closed = _running_totals([(end, size) for _, end, size in self._tags])

    def html_length(self, start: int, end: int) -> int:
        """Returns the HTML length of a range, including tags reopened or closed at its edges."""
        (starts, opened), (ends, closed) = self._opened, self._closed
        return end - start + opened[bisect_left(starts, end)] - closed[bisect_right(ends, start)]

    def source(self, at: int) -> int:
        """Where a place in `text` lies in the Markdown. Markup goes with what follows it."""
        index = bisect_left(self._copies, at, key=lambda copy: copy[0])
        placed, start, end = self._copies[max(index - 1, 0)]
        if start + at - placed < end:
            return start + at - placed
        return self._copies[index][1] if index < len(self._copies) else len(self._markdown)

    def _add(self, text: str, source: int | None = None) -> None:
        if source is not None:
            self._copies.append((self._length, source, source + len(text)))
        self._pieces.append(text)
        self._length, self._tail = self._length + len(text), (self._tail + text[-2:])[-2:]

    def _end_line(self, count: int = 1) -> None:
        if self._length:
            self._add("\n" * max(count - len(self._tail) + len(self._tail.rstrip("\n")), 0))

    def _read_blocks(self, tokens: list[Token]) -> None:
        numbers: list[int | None] = []  # of the next item in each open list; None for bullets
        quotes: list[int] = []
        rows: list[tuple[int, list[str]]] = []
        for token in tokens:
            line = token.map[0] if token.map else 0
            if token.map and self._tail.endswith("\n"):
                self._add("", self._line_starts[line])
            match token.type:
                case "inline" if rows:
                    rows[-1][1].append(token.content)
                case "inline":
                    for index, content in enumerate(token.content.split("\n")):
                        if index:
                            self._add("\n")
                            self._add("", self._place("", line + index))
                        content = content.strip(" ")
                        self._read_markup(content, self._place(content, line + index))
                case "paragraph_close" | "heading_close" if not token.hidden:
                    self._end_line(2)
                case "bullet_list_open" | "ordered_list_open":
                    self._end_line()
                    numbers.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
                case "bullet_list_close" | "ordered_list_close":
                    numbers.pop()
                    self._end_line(1 if numbers else 2)
                case "list_item_open":
                    number = numbers[-1]
                    self._add("", self._line_starts[line])
                    self._add(
                        "  " * (len(numbers) - 1) + ("• " if number is None else f"{number}. ")
                    )
                    numbers[-1] = None if number is None else number + 1
                case "list_item_close":
                    self._end_line()
                case "blockquote_open":
                    quotes.append(self._length)
                case "blockquote_close":
                    self._tags.append((quotes.pop(), self._length - 2, _QUOTE))
                case "hr":
                    self._add("───\n\n", self._line_starts[line])
                case "fence" | "code_block":
                    self._read_code(token, line)
                    self._add("\n" * (not numbers))
                case "tr_open":
                    rows.append((line, []))
                case "table_close":
                    self._read_table(rows)
                    self._add("\n" * (not numbers))
                    rows = []

    def _place(self, content: str, line: int, after: int = 0) -> int:
        line = min(line, len(self._lines) - 1)
        return self._line_starts[line] + max(self._lines[line].find(content, after), after)

    def _read_code(self, token: Token, line: int) -> None:
        self._end_line()
        self._add("", self._line_starts[line])
        start, line = self._length, line + (token.type == "fence")
        for index, content in enumerate(token.content.removesuffix("\n").split("\n")):
            self._add("", self._place("", line + index))
            self._add(content, self._place(content, line + index))
            self._add("\n")
        language = token.info.split()[:1]
        self._mark_code(start, _PRE + sum(_LANGUAGE + len(name) for name in language))

    def _mark_code(self, start: int, size: int) -> None:
        self.code.append((start, self._length))
        self._tags.append((start, self._length, size))

    def _read_table(self, rows: list[tuple[int, list[str]]]) -> None:
        start, shown = self._length, [[_bare(cell) for cell in cells] for _, cells in rows]
        columns = zip(*shown, strict=False)
        widths = [min(max(3, *map(_width, column)), _WIDEST_PADDING) for column in columns]
        for (line, cells), texts in zip(rows, shown, strict=True):
            at = self._line_starts[line]
            self._add("", at)
            for cell, text, width in zip(cells, texts, widths, strict=False):
                at = self._place(cell, line, at - self._line_starts[line])
                self._add("| ")
                self._add(text, at + max(cell.find(text[:3]), 0))
                self._add(" " * (max(width - _width(text), 0) + 1))
                at += len(cell)
            self._add("|\n")
            if line == rows[0][0]:
                self._add("".join(f"| {'-' * width} " for width in widths) + "|\n")
        self._mark_code(start, _PRE)

    def _read_markup(self, content: str, source: int) -> None:
        done = 0
        for found in _INLINE.finditer(content):
            self._read_words(content[done : found.start()], source + done)
            self._add("", source + found.start())
            start, done, group = self._length, found.end(), _inner_group(found)
            inner, at = found[group], source + found.start(group)
            if group in ("strong", "emphasis"):
                self._read_markup(inner, at)
                self._tags.append((start, self._length, _SIMPLE))
                continue
            self._add(inner, at)
            if group == "code":
                self._tags.append((start, self._length, _CODE))
            elif group == "link" and "://" in found["target"] and found[0][0] != "!":
                self._tags.append((start, self._length, _LINK + len(found["target"])))
        self._read_words(content[done:], source + done)

    def _read_words(self, words: str, source: int) -> None:
        """Addresses become links, and file names that look like addresses become code."""
        for found in _LINKED.finditer(words) if "." in words else ():
            target = found["url"] or (found["domain"] and f"http://{found[0]}")
            size = _LINK + len(target) if target else _CODE
            self._tags.append((self._length + found.start(), self._length + found.end(), size))
        if words:
            self._add(words, source)


# The same text is split again on every tick of a slider.
rendered = lru_cache(maxsize=32)(Rendering)


def _inner_group(found: re.Match[str]) -> str:
    return "link" if found["link"] else str(found.lastgroup)


def _bare(cell: str) -> str:
    return _INLINE.sub(lambda at: at["code"] or _bare(at[_inner_group(at)]), cell)


def _width(units: str) -> int:
    shown = _EMOJI_SEQUENCE.sub("xx", from_units(units))
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in shown)


def _running_totals(sizes: list[tuple[int, int]]) -> tuple[list[int], list[int]]:
    sizes.sort()
    return [at for at, _ in sizes], [0, *accumulate(size for _, size in sizes)]
