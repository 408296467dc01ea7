"""Renders pieces of Markdown as images, and caches them."""

from bisect import bisect_left
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from cachetools import LRUCache, cached
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QPainter,
    QPalette,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextOption,
)

from playground.channels.spec import Markup, Skin
from playground.core.texts import utf16_length
from playground.export.rich_text import html_of, syntax_rules
from playground.markdown.flat_blocks import Piece
from playground.ui.chat.paint import advance, blank_image, blend, color, font

_CACHE_BYTES = 16_000_000  # enough for several screens; visible rows also keep their own
_MAX_HEIGHT = 12_000  # only a long piece squeezed into a sliver of a pane is taller
_SMALLEST_TABLE = 0.75  # a wide table shrinks this far before its words are broken
_HEADING_SIZES = {"1": 1.25, "2": 1.15, "3": 1.07}
_INDENTS = {"-": 1.5, ">": 0.8}


class PictureStyle(NamedTuple):
    """Everything that a picture depends on, apart from its piece of Markdown."""

    skin: Skin
    markup: Markup
    dark: bool
    family: str
    size: int  # of body text, in pixels
    width: int
    ratio: float


class AddedText(NamedTuple):
    """The end of a piece that the last call added."""

    chars: int
    color: str


class Picture(NamedTuple):
    image: QImage
    width: int
    height: int
    last_line_end: int  # the x where the last line ends, after which the time may be drawn


@cached(
    LRUCache(_CACHE_BYTES, getsizeof=lambda made: made.image.sizeInBytes() + 8000),
    key=lambda *arguments: arguments,
)
def picture(piece: Piece, style: PictureStyle, fresh: AddedText | None, /) -> Picture:
    document, origin, shrink = _document(piece, style)
    if fresh:
        # Opaque, because Qt paints it twice in a table: behind the cell and behind its text.
        tint = blend(fresh.color, style.skin.bot, 0.25)
        _tint(document, piece.source[-fresh.chars :], tint)
    height = ceil(min(document.size().height() * shrink + origin.y(), _MAX_HEIGHT))
    width = last_line_end = style.width
    if piece.kind == "code":
        height += 0 if piece.joins_below else _code_padding(style)
    elif piece.kind == "rule":
        height = style.size // 2
    else:
        width = last_line_end = min(ceil(origin.x() + document.idealWidth() * shrink), style.width)
        lines = document.lastBlock().layout()
        if piece.kind != "table" and lines.lineCount():
            last = lines.lineAt(lines.lineCount() - 1)
            last_line_end = ceil(origin.x() + last.naturalTextRect().right())
    image = blank_image(width + 2, height, style.ratio)  # italics lean past their advance
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _decorate(painter, piece, style, height)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.translate(origin)
        painter.scale(shrink, shrink)
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, color(style.skin.text))
        document.documentLayout().draw(painter, context)
    return Picture(image, width, height, last_line_end)


def link_at(piece: Piece, style: PictureStyle, point: QPointF) -> str:
    """The address under `point`, if any. The parser makes links only of http(s) ones."""
    if "](" not in piece.source and "<" not in piece.source:
        return ""
    document, origin, shrink = _document(piece, style)
    return document.documentLayout().anchorAt((point - origin) / shrink)


def place_of(piece: Piece, style: PictureStyle, share: float) -> QRectF:
    """Returns a zero-width, line-high box at the character `share` of the way into the piece."""
    ends, boxes = _lines(piece, style)
    index = min(bisect_left(ends, reach := share * ends[-1], 1), len(boxes))
    box, start, end = boxes[index - 1], ends[index - 1], ends[index]
    x = box.left() + box.width() * (reach - start) / (end - start)
    return QRectF(round(x), box.top(), 0, box.height())


@lru_cache(maxsize=8)
def _lines(piece: Piece, style: PictureStyle) -> tuple[list[int], list[QRectF]]:
    """Returns the character offsets of the line boundaries, and the box of each line."""
    document, origin, shrink = _document(piece, style)
    ends, boxes, block = [0], [], document.begin()
    while block.isValid():
        corner, layout = (
            document.documentLayout().blockBoundingRect(block).topLeft(),
            block.layout(),
        )
        for line in map(layout.lineAt, range(layout.lineCount())):
            box = line.naturalTextRect().translated(corner)
            ends.append(ends[-1] + max(line.textLength(), 1))
            boxes.append(QRectF(origin + box.topLeft() * shrink, box.size() * shrink))
        block = block.next()
    return (ends, boxes) if boxes else ([0, 1], [QRectF(0, 0, 0, style.size)])


def _line_height(size: float) -> int:
    return round(size * 1.45)


def _code_padding(style: PictureStyle) -> int:
    return round(style.size * 0.55)


def _indent(nesting: str, style: PictureStyle) -> int:
    return min(round(sum(_INDENTS[each] for each in nesting) * style.size), style.width // 2)


def _text_left(piece: Piece, style: PictureStyle) -> int:
    """Returns the x where the text starts, which a long list number moves to the right."""
    marker = advance(piece.marker + " ", style.family, style.size) if piece.marker else 0
    return max(_indent(piece.nesting, style), min(marker, style.width // 2))


def _document(piece: Piece, style: PictureStyle) -> tuple[QTextDocument, QPointF, float]:
    """Returns the laid-out text, its origin in the picture, and the scale at which it fits."""
    small = round(style.size * 0.86)
    left, top, right = _text_left(piece, style), 0, 0
    if piece.kind == "code":
        right = _code_padding(style)
        left, top = left + right, 0 if piece.joins_above else right
        face = font("", small)
    elif piece.kind == "heading" and piece.detail:
        face = font(style.family, round(style.size * _HEADING_SIZES.get(piece.detail, 1)), True)
    else:
        face = font(style.family, small if piece.kind == "table" else style.size)
    document = QTextDocument()
    document.setUndoRedoEnabled(False)
    document.setDocumentMargin(0)
    document.setDefaultFont(face)
    html = html_of(piece, style.markup)
    if piece.kind != "table":
        html = "<p>{}</p>".format(html.replace("\n", "<br>") or " ")
    document.setDefaultStyleSheet(_style_sheet(html, style, face.pixelSize()))
    document.setHtml(html)
    room = max(style.width - left - right, style.size)
    if piece.kind != "table":
        _wrap(document, room, inside_words=True)
    elif _wrap(document, room, inside_words=False) > room / _SMALLEST_TABLE:
        _wrap(document, room / _SMALLEST_TABLE, inside_words=True)
    return document, QPointF(left, top), room / max(document.size().width(), room)


def _wrap(document: QTextDocument, width: float, *, inside_words: bool) -> float:
    """Wraps the text to `width`, and returns the width that it then needs."""
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    modes = QTextOption.WrapMode
    option.setWrapMode(modes.WrapAtWordBoundaryOrAnywhere if inside_words else modes.WordWrap)
    document.setDefaultTextOption(option)
    document.setTextWidth(width)
    return document.size().width()


def _style_sheet(html: str, style: PictureStyle, size: int) -> str:
    """Only the rules that `html` needs, since Qt parses them again for each document."""
    skin = style.skin
    sheet = f"p{{margin:0;line-height:{_line_height(size)}px;-qt-line-height-type:fixed;"
    sheet += "white-space:pre-wrap}" + (syntax_rules(style.dark) if "<span" in html else "")
    if "<code>" in html:
        families = ",".join(f"'{family}'" for family in font("", size).families())
        sheet += (
            f"code{{font-family:{families};font-size:{round(size * 0.9)}px;"
            f"background-color:{skin.code}}}"
        )
    if '"spoiler"' in html:
        sheet += f".spoiler{{color:{skin.muted};background-color:{skin.muted}}}"
    if "<a " in html:
        sheet += f"a{{color:{skin.link};text-decoration:none}}"
    if "<table>" in html:
        border = "#4b535f" if style.dark else "#d3d8df"
        sheet += (
            f"table{{border-collapse:collapse}}th{{background-color:{skin.code}}}"
            f"td,th{{border:1px solid {border};padding:{size // 4}px {size // 2}px}}"
        )
    return sheet


def _decorate(painter: QPainter, piece: Piece, style: PictureStyle, height: int) -> None:
    skin, left = style.skin, _text_left(piece, style)
    for depth, kind in enumerate(piece.nesting):
        if kind == ">":
            bar = QRectF(_indent(piece.nesting[:depth], style), 0, style.size // 5 + 1, height)
            painter.fillRect(bar, color(skin.muted, 0.5))
    if piece.marker:
        painter.setFont(font(style.family, style.size))
        painter.setPen(color(skin.text))
        right = _indent(piece.nesting.rstrip(">"), style)
        x = max(right - advance(piece.marker, style.family, style.size) - style.size * 0.4, 0)
        painter.drawText(QPointF(x, _line_height(style.size) * 0.8), piece.marker)
    if piece.kind == "rule":
        painter.fillRect(QRectF(left, height // 2, style.width - left, 1), color(skin.muted, 0.5))
    elif piece.kind == "code":
        radius = style.size * 0.4
        box = QRectF(left, 0, style.width - left, height)
        box.adjust(0, -radius * piece.joins_above, 0, radius * piece.joins_below)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color(skin.code))
        painter.drawRoundedRect(box, radius, radius)


def ending_within(text: str, added: str) -> tuple[int, int]:
    """Finds the longest ending of `text` whose characters appear in order in `added`.

    White space is ignored. Returns where the match begins in `text` and in `added`; the second
    index is -1 unless all of `text` matched.
    """
    start, unmatched = len(text), len(added)
    for index in reversed(range(len(text))):
        if not text[index].isspace():
            if (unmatched := added.rfind(text[index], 0, unmatched)) < 0:
                break
            start = index
    return start, unmatched


def _tint(document: QTextDocument, added: str, tint: QColor) -> None:
    """Highlights the end of the document that was rendered from `added`."""
    text = document.toPlainText()
    start, _ = ending_within(text, added)
    cursor = QTextCursor(document)
    cursor.setPosition(utf16_length(text[:start]))
    cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
    marked = QTextCharFormat()
    marked.setBackground(tint)
    cursor.mergeCharFormat(marked)
