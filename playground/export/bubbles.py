"""Renders every version of a message as HTML, and stores only what changed each time."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape

from playground.channels.rendering import drawn_part, parts_of, prepared
from playground.channels.spec import Markup
from playground.core.texts import common_length, utf16_length
from playground.export.rich_text import html_of
from playground.export.tags import Html
from playground.lanes import Call, messages_of
from playground.markdown.flat_blocks import Piece, sections

_MARKS = "\n*_~`[]<&|$\\"  # These characters make Markdown slow to parse.
_PLAIN_CHARS_PER_MARK = 20
_SHORT = 500  # characters
_CLOSING_TAGS = re.compile(r"(?:</\w+>\n?)*\Z")
_BLOCKS = {"code": "pre", "table": "div", "rule": "div"}


@dataclass
class _Allowance:
    """Limits how much Markdown a lane may parse again, counted in markup characters.

    New text raises the limit, so the total work stays linear in the length of the reply.
    """

    marks: int = 50_000

    def earn(self, chars: int) -> None:
        self.marks += 2 * max(chars, 0)

    def spend(self, source: str) -> bool:
        cost = len(source) // _PLAIN_CHARS_PER_MARK
        if cost <= self.marks:
            cost += sum(map(source.count, _MARKS))
        if cost > self.marks:
            return False
        self.marks -= cost
        return True


@dataclass
class WrittenMessage:
    sent_ms: int
    markup: Markup
    deleted_ms: int | None = None
    posted_ms: int | None = None  # before this, it is a draft
    html: Html = field(default_factory=Html)
    # At `t`, keep this many UTF-16 units of the HTML, as JavaScript counts, and add the rest.
    changes: list[tuple[int, int, str]] = field(default_factory=list)
    _markdown: str = ""
    _settled_markdown: str = ""
    _settled_html: str = ""
    _parsed_markdown: str = ""
    _parsed_html: str = ""

    def show(self, at_ms: int, text: str, growing: bool, allowance: _Allowance) -> None:
        markdown = prepared(text, self.markup)
        allowance.earn(len(markdown) - len(self._markdown))
        self._markdown = markdown
        if not markdown.startswith(self._settled_markdown):
            self._settled_markdown = self._settled_html = ""
        rest = markdown[len(self._settled_markdown) :]
        if not growing or allowance.spend(rest):
            html = self._render(rest) if growing else Html(self._settled_html + self._html(rest))
            self._parsed_markdown, self._parsed_html = markdown, html
        else:
            html = self._extended()
        if html != self.html or not self.changes:
            kept = html[: common_length(self.html, 0, html, 0)]
            units = utf16_length(kept)
            self.changes.append((at_ms, units, html[len(kept) :]))
        self.html = html

    def _extended(self) -> Html:
        """The last parsed state, with what has come since as plain text."""
        html, known = self._parsed_html, common_length(self._parsed_markdown, 0, self._markdown, 0)
        closing = _CLOSING_TAGS.search(html, max(len(html) - 200, 0))
        end = closing.start() if closing else len(html)
        added = escape(self._markdown[known:], quote=False)
        return Html(html[:end] + added + html[end:])

    def _render(self, rest: str) -> Html:
        """Renders `rest`, and caches all but the last two sections, which can still change."""
        closed = "".join([*sections(rest)][:-2])
        settled = rest[: rest.index("\n", len(closed) - 1) + 1] if closed else ""
        self._settled_markdown += settled
        self._settled_html += self._html(settled)
        return Html(self._settled_html + self._html(rest[len(settled) :]))

    def _html(self, markdown: str) -> str:
        parts = parts_of(markdown) if markdown.strip() else ()
        return "".join(
            _part(part, self.markup) if len(part) > _SHORT else _short_part(part, self.markup)
            for part in parts
        )


def written_messages(
    calls: Sequence[Call],
    markup: Markup,
    step: Callable[[], object] = object,
    translate: Callable[[str], str] = str,
) -> list[WrittenMessage]:
    """Renders each message. `step` is called after each version, to report progress."""
    messages, allowance = [], _Allowance()
    for message in messages_of(calls):
        gone_ms = None if message.gone is None else calls[message.gone].t
        shown_ms = calls[message.indexes[0]].t
        messages.append(written := WrittenMessage(shown_ms, markup, gone_ms, message.sent_ms))
        for count, (call, text) in enumerate(message.states(), 1):
            written.show(call.t, translate(text), count < len(message.indexes), allowance)
            step()
    return messages


@lru_cache(maxsize=256)
def _part(part: str, markup: Markup) -> str:
    return "".join(_block(piece, markup) for piece in drawn_part(part, markup))


# This cache is large so that a page's second chat can reuse the first chat's list items.
_short_part = lru_cache(maxsize=2**15)(_part.__wrapped__)


@lru_cache(maxsize=1024)
def _block(piece: Piece, markup: Markup) -> str:
    """Renders a piece. Consecutive pieces of one long block share a single element."""
    tag = f"h{piece.detail}" if piece.kind == "heading" and piece.detail else "p"
    tag = _BLOCKS.get(piece.kind, tag)
    start = f'<{tag} class="loose">' if len(piece.gap) > 1 else f"<{tag}>"
    end = f"</{tag}>"
    marker = piece.marker
    for sign in reversed(piece.nesting):
        if sign == ">":
            start, end = f"<blockquote>{start}", f"{end}</blockquote>"
        else:
            start = f'<div class="item"><span>{marker}</span><div>{start}'
            end, marker = f"{end}</div></div>", ""
    html = "<hr>" if piece.kind == "rule" else html_of(piece, markup)
    return ("\n" if piece.joins_above else start) + html + ("" if piece.joins_below else end)
