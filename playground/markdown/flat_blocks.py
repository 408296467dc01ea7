"""Parses a message into a flat list of pieces, each of which can be rendered alone."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from playground.markdown.parser import markdown_parser

Kind = Literal["text", "heading", "code", "table", "rule", "plain"]


class Piece(NamedTuple):
    kind: Kind
    source: str
    detail: str = ""  # a fence's language, a heading's level, a table's alignments, or "code"
    nesting: str = ""  # its containers, outermost first: "-" for a list, ">" for a quote
    marker: str = ""  # of the list item that it starts
    gap: str = "\n"  # the separator from the piece above: "\n", "\n\n", or "\n>\n" in a quote
    joins_above: bool = False  # part of a block that is too long to render at once
    joins_below: bool = False

    @property
    def rows(self) -> list[list[str]]:
        """A table's source has a line for each row, with tabs between the cells."""
        return [line.split("\t") for line in self.source.split("\n")]


JOINER = "\x1e"  # a line end that the block parser must not see, as within a formula
MAX_LINE = 4096  # far longer than a real paragraph, so none is ever broken
_RUN_CHARS = 1500
_CODE_LINES = 12
_TABLE_ROWS = 40
_LANGUAGE = re.compile(r"[A-Za-z0-9_+#.-]{0,24}")
_SEAM_OR_FENCE = re.compile(
    r"\n(?:\n(?=[^\s`~])|(?=[-*+] |\d{2,9}\. )|(?= ?(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})))", re.M
)
# A list item of one line that can begin no other block, such as "- Milk" or "12. **Eggs**".
_SIMPLE_ITEM = re.compile(
    r"(\n\n?)(?:[-*+]|([0-9]{1,9}\.)) ((?:\*\*)?[^\W\d_][^\n\0\x1e]*(?<=\S))\n?"
)
_BREAK_IN_CELL = re.compile(r"(`[^`]*`)|(?: ?<br ?/?>)+ ?", re.IGNORECASE)
_TABLE_HEAD = re.compile(r".{0,4096}\n(?=.*\|)[ |:-]{3,4096}\n")


def sections(text: str) -> Iterator[str]:
    """Splits `text` between blocks, so that a growing text needs each section parsed once."""
    text = "\n" + text
    start = position = 0
    while seam := _SEAM_OR_FENCE.search(text, position):
        yield (section := text[start : seam.start()].rstrip())
        start, position = start + len(section), seam.end()
        if fence := seam["fence"]:
            closer = re.compile(rf"\n {{0,3}}{fence[0]}{{{len(fence)},}}[ \t]*$", re.M)
            closed = closer.search(text, position)
            position = closed.end() if closed else len(text)
    yield text[start:]


def bounded(section: str) -> Iterator[str]:
    """Splits a very long table or paragraph at lines, so that an edit parses only its end."""
    start, head = 0, ""
    if len(section) > 2 * MAX_LINE and "```" not in section and "~~~" not in section:
        table = _TABLE_HEAD.match(section.lstrip())
        while (end := section.find("\n", start + 2 * MAX_LINE)) >= 0:
            yield head + section[start:end]
            start, head = end + 1, table[0] if table else ""
    yield head + section[start:]


def pieces_in(section: str) -> Iterator[Piece]:
    if item := _SIMPLE_ITEM.fullmatch(section):  # the parser is slow to start, and lists are long
        yield Piece("text", item[3], "", "-", item[2] or "•", item[1])
        return
    tokens, lines = _block_tokens(section), section.split("\n")
    nesting = marker = gap = ""
    for index, token in enumerate(tokens):
        if marker and token.type in ("list_item_close", "bullet_list_open", "ordered_list_open"):
            yield Piece("plain", "", "", nesting, marker, gap)
            marker = ""
        if token.map and not marker:
            above = lines[token.map[0] - 1].strip() if token.map[0] > 1 else "text"
            gap = "\n" if above.strip("> ") else f"\n{above[:1]}\n"
        if leaf := _leaf(tokens, index):
            source = leaf.source.replace(JOINER, " " if leaf.kind == "table" else "\n")
            yield leaf._replace(source=source, nesting=nesting, marker=marker, gap=gap)
            marker = ""
        elif token.tag in ("ul", "ol", "blockquote"):
            sign = ">" if token.tag == "blockquote" else "-"
            nesting = nesting + sign if token.nesting > 0 else nesting[:-1]
        elif token.type == "list_item_open":
            marker = token.info + token.markup if token.info else "◦•"[nesting.count("-") % 2]


def _block_tokens(section: str) -> list[Token]:
    """Parses blocks only. Inline markup is slower, so it waits until a piece is on screen."""
    parser = markdown_parser()
    state, rules = StateCore(section, parser, {}), parser.core.ruler
    for name, rule in zip(rules.get_active_rules(), rules.getRules(), strict=True):
        if name == "inline":
            break
        rule(state)
    return state.tokens


def _leaf(tokens: list[Token], index: int) -> Piece | None:
    token = tokens[index]
    match token.type:
        case "paragraph_open":
            return Piece("text", tokens[index + 1].content)
        case "heading_open":
            return Piece("heading", tokens[index + 1].content, token.tag[1])
        case "fence" | "code_block":
            info, code = token.info.strip(), token.content.rstrip("\n")
            known = _LANGUAGE.fullmatch(info)
            return Piece("code", code, info) if known else Piece("code", f"{info}\n{code}")
        case "hr":
            return Piece("rule", "")
        case "table_open":
            return _table(tokens, index)
    return None


def _table(tokens: list[Token], index: int) -> Piece:
    rows: list[list[str]] = []
    alignments = []
    while (token := tokens[index]).type != "table_close":
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(_BREAK_IN_CELL.sub(_parted, token.content).replace("\t", " "))
        elif token.type == "th_open":
            alignments.append(str(token.attrs.get("style", "left")).rpartition(":")[2])
        index += 1
    return Piece("table", "\n".join(map("\t".join, rows)), " ".join(alignments))


def _parted(found: re.Match[str]) -> str:
    """Replaces a <br> in a table cell with a separator, since every app shows one line."""
    before = found.string[: found.start()].rstrip("*_")[-1:]
    if found[1] or not before or found.end() == len(found.string):
        return found[1] or ""
    return " " if before in ".,;:。，；：、" else "；" if "\u3400" <= before <= "\u9fff" else "; "


def runs(piece: Piece) -> list[Piece]:
    """Splits a long piece into smaller pieces of a few lines each."""
    if len(piece.source) <= _RUN_CHARS and piece.source.count("\n") < _CODE_LINES:
        return [piece]
    lines = [part for line in piece.source.split("\n") for part in _short(line)]
    header = [lines.pop(0)] if piece.kind == "table" else []
    groups: list[list[str]] = [[]]
    size = 0
    for line in lines:
        if groups[-1] and _is_full(piece.kind, groups[-1], size):
            groups.append([])
            size = 0
        groups[-1].append(line)
        size += len(line)
    return [
        piece._replace(
            source="\n".join(header + run),
            marker="" if index else piece.marker,
            joins_above=index > 0 and not header,
            joins_below=index < len(groups) - 1 and not header,
        )
        for index, run in enumerate(groups)
    ]


def _is_full(kind: Kind, lines: list[str], size: int) -> bool:
    if len(lines) >= _TABLE_ROWS or size >= (MAX_LINE if kind == "table" else _RUN_CHARS):
        return True
    if kind != "code" or len(lines) < _CODE_LINES:
        return False
    # A run that began inside a long string or comment would be coloured as code.
    code = "\n".join(lines)
    in_string = any(code.count(quote) % 2 for quote in ('"""', "'''", "`"))
    return not in_string and code.rfind("/*") <= code.rfind("*/")


def _short(line: str) -> Iterator[str]:
    start = 0
    while len(line) - start > MAX_LINE:
        limit = start + _RUN_CHARS
        end = line.rfind(" ", limit - 100, limit) + 1 or limit
        yield line[start:end]
        start = end
    yield line[start:]
