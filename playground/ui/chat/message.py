"""One message in a chat: a bubble, or a flat row with an avatar."""

from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from playground.channels.rendering import drawn
from playground.markdown.flat_blocks import Piece, runs
from playground.ui.chat.paint import color, fill_rounded
from playground.ui.chat.pictures import (
    AddedText,
    Picture,
    ending_within,
    link_at,
    picture,
    place_of,
)
from playground.ui.chat.rows import ChatRow, ChatStyle, paint_bubble, paint_label
from playground.ui.chat.why_card import WhyCard
from playground.ui.translate import tr

_FULL_WIDTH_CHARS = 500  # a longer message is not measured to see if it could be narrower
_OFF_SCREEN = 30


@dataclass
class MessageRow(ChatRow):
    """One message, whose parts are the head, each piece of the text, and the foot."""

    look: ChatStyle
    text: str
    mine: bool = False  # whether the user sent it
    first: bool = True  # whether it is the first of consecutive messages from one side
    last: bool = True
    time: str = ""
    edited: str = ""  # the time of the last edit
    added: int = 0  # how many characters at the end are new
    caption: str = ""
    index: int | None = None  # among the lane's bubbles
    selected: bool = False
    why: WhyCard | None = None
    _pictures: dict[int, Picture] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        text, markup = self.text, self.look.style.markup
        self.pieces = runs(Piece("plain", text)) if self.mine else drawn(text, markup)
        self.parts = len(self.pieces) + 2

    def height(self, part: int) -> int:
        if part == 0:
            return self.look.px(28 if self._headed else 4 if self.look.skin.avatar else 8)
        if part <= len(self.pieces):
            return self._gap_above(part) + self._picture(part).height
        return self._foot + self._below

    def link_at(self, part: int, point: QPointF) -> str:
        """Returns the link at `point`, which is measured from the top of the part."""
        if not 0 < part <= len(self.pieces):
            return ""
        origin = QPointF(self._left, self._gap_above(part))
        return link_at(self.pieces[part - 1], self.look.style, point - origin)

    def place_of(self, share: float) -> tuple[int, QRectF]:
        """Returns the part and box of the character that is `share` of the way into the text."""
        index = min(bisect_left(self._ends, reach := share * self._ends[-1], 1), len(self.pieces))
        start, end = self._ends[index - 1 : index + 1]
        place = place_of(self.pieces[index - 1], self.look.style, (reach - start) / (end - start))
        return index, place.translated(self._left, self._gap_above(index))

    @cached_property
    def _ends(self) -> list[int]:
        return [0, *accumulate(len(piece.source) + 2 for piece in self.pieces)]

    def paint(self, painter: QPainter, tops: dict[int, int]) -> None:
        look, foot = self.look, self.parts - 1
        top = tops[0] + look.px(2) if 0 in tops else -look.px(_OFF_SCREEN)
        if foot in tops:
            bottom = tops[foot] + self._foot
        else:
            bottom = painter.window().height() + look.px(_OFF_SCREEN)
        if look.skin.avatar:
            self._paint_flat(painter, top, bottom)
        else:
            self._paint_bubble(painter, top, bottom)
        for part, y in tops.items():
            if 0 < part < foot:
                painter.drawImage(self._left, y + self._gap_above(part), self._picture(part).image)
        if foot in tops:
            self._paint_foot(painter, bottom)

    def _picture(self, part: int) -> Picture:
        if part not in self._pictures:
            if len(self._pictures) > 200:  # scrolling a long message must not pin every image
                self._pictures.clear()
            fresh = self._fresh.get(part)
            self._pictures[part] = picture(self.pieces[part - 1], self.look.style, fresh)
        return self._pictures[part]

    @cached_property
    def _fresh(self) -> dict[int, AddedText]:
        """Returns the newly added text in each part.

        A piece's source lacks its block markup, so it is searched for in the new text.
        """
        fresh = {}
        added = self.text[len(self.text) - self.added :]
        for part in range(len(self.pieces), 0, -1):
            source = self.pieces[part - 1].source
            start, end = ending_within(source, added)
            if start < len(source):
                fresh[part] = AddedText(len(source) - start, self.look.accent)
            if end <= 0:
                break
            added = added[:end]
        return fresh

    def _gap_above(self, part: int) -> int:
        piece = self.pieces[part - 1]
        if part == 1 or piece.joins_above:
            return 0
        return self.look.px(_gap(self.pieces[part - 2], piece))

    @cached_property
    def _headed(self) -> bool:
        return bool(self.look.skin.avatar) and self.first

    @cached_property
    def _stamp(self) -> str:
        if self.look.skin.avatar:
            return tr("(edited)") if self.edited else "" if self.first else self.time
        return tr("edited {time}", time=self.edited) if self.edited else self.time

    @cached_property
    def _stamp_width(self) -> int:
        return self.look.advance(self._stamp, 11) + self.look.px(10) if self._stamp else 0

    @cached_property
    def _stamp_fits(self) -> bool:
        end = self._picture(len(self.pieces)).last_line_end
        return end + self._stamp_width <= self.look.style.width

    @cached_property
    def _width(self) -> int:
        if len(self.text) > _FULL_WIDTH_CHARS or len(self.pieces) > 20:
            return self.look.style.width
        pictures = [self._picture(part) for part in range(1, self.parts - 1)]
        stamp = self._stamp_width + (pictures[-1].last_line_end if self._stamp_fits else 0)
        return max(stamp, self.look.px(8), *(each.width for each in pictures))

    @cached_property
    def _left(self) -> int:
        look = self.look
        if self.mine and not look.skin.avatar:
            return look.width - look.px(8) - look.padding - self._width
        return look.text_left

    @cached_property
    def _foot(self) -> int:
        """The distance from the end of the text to the bottom of the bubble."""
        own_line = 0 if self._stamp_fits else 14
        return self.look.px(own_line + (3 if self.look.skin.avatar else 7))

    @cached_property
    def _below(self) -> int:
        card = self.why.height + self.look.px(8) if self.why else 0
        return card + self.look.px(20 if self.caption else 6 if self.mine else 3)

    def _paint_bubble(self, painter: QPainter, top: int, bottom: int) -> None:
        look, skin = self.look, self.look.skin
        box = QRectF(self._left - look.padding, top, self._width + 2 * look.padding, bottom - top)
        tail = not self.selected and (self.first if skin.tail == "first" else self.last)
        fill = skin.user if self.mine else skin.bot
        if self.selected:
            ring = 2 * look.scale
            outer = box.adjusted(-ring, -ring, ring, ring)
            fill_rounded(painter, outer, look.px(skin.radius) + ring, color(look.accent))
        paint_bubble(painter, look, box, fill, tail=tail, right=self.mine)

    def _paint_flat(self, painter: QPainter, top: int, bottom: int) -> None:
        look, skin = self.look, self.look.skin
        if self.selected:
            painter.fillRect(QRectF(0, top, look.width, bottom - top), color(look.accent, 0.1))
            painter.fillRect(QRectF(0, top, look.px(3), bottom - top), color(look.accent))
        if not self._headed or top <= -look.px(_OFF_SCREEN):
            return
        avatar = QRectF(look.margin, top + look.px(8), look.px(32), look.px(32))
        fill = color("#2f9e6e" if self.mine else skin.avatar)
        fill_rounded(painter, avatar, look.px(skin.radius), fill)
        name = tr("You") if self.mine else tr("Assistant")
        painter.setFont(look.font(15, True))
        painter.setPen(QPen(Qt.GlobalColor.white))
        painter.drawText(avatar, Qt.AlignmentFlag.AlignCenter, name[:1])
        at = QPointF(look.text_left, top + look.px(20))
        paint_label(painter, look, at, name, 14, skin.text, bold=True)
        if not self.mine:
            at.setX(at.x() + look.advance(name, 14, True) + look.px(6))
            label = tr("APP")
            width = look.advance(label, 9, True) + look.px(8)
            tag = QRectF(at.x(), at.y() - look.px(12), width, look.px(14))
            fill_rounded(painter, tag, look.px(3), color(skin.tag or skin.avatar))
            painter.setFont(look.font(9, True))
            painter.setPen(color(skin.muted if skin.tag else "#ffffff"))
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, label)
            at.setX(tag.right() + look.px(6))
            paint_label(painter, look, at, self.time, 11, skin.muted)

    def _paint_foot(self, painter: QPainter, bottom: int) -> None:
        look, skin = self.look, self.look.skin
        if self._stamp:
            x = self._left + self._width - self._stamp_width + look.px(12)
            if skin.avatar:
                end = self._picture(len(self.pieces)).last_line_end
                x = self._left + (end + look.px(6) if self._stamp_fits else 0)
            lift = (7 if self._stamp_fits else 3) if skin.avatar else 7
            at = QPointF(x, bottom - look.px(lift))
            paint_label(painter, look, at, self._stamp, 11, skin.muted)
        if self.caption:
            at = QPointF(self._left - look.padding // 2, bottom + look.px(14))
            ink = look.accent if self.selected else look.colors.muted
            paint_label(painter, look, at, self.caption, 11, ink)
        if self.why:
            self.why.paint(painter, bottom + look.px(23))


def _gap(above: Piece, piece: Piece) -> int:
    if piece.kind == "heading" and piece.detail:
        return 11
    if piece.kind == above.kind == "text" and ("-" in piece.nesting or piece.gap == "\n"):
        return 3
    return 5 if above.kind == "heading" else 8
