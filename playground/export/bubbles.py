"""Each state of each message as HTML, stored as its change from the state before."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from playground.engine.markdown import markdown_parser
from playground.engine.outcome import Call
from playground.export.tags import Html

_MAX_HIGHLIGHTED_LINE = 500  # some lexers take quadratic time on one long line
_RUN = re.compile(r"(?:.*\n){1,20}|.+")
_FORMATTER = HtmlFormatter(nowrap=True)


@dataclass
class Message:
    sent_ms: int
    deleted_ms: int | None = None
    html: Html = field(default_factory=Html)
    # At `t`, keep this many UTF-16 units of the HTML, as JavaScript counts, and add the rest.
    changes: list[tuple[int, int, str]] = field(default_factory=list)
    _markdown: str = ""
    _settled_markdown: str = ""
    _settled_html: str = ""

    def apply(self, call: Call, growing: bool) -> None:
        if call.op == "delete":
            self.deleted_ms = call.t
            return
        before = self._markdown if call.op in ("append", "stop") else ""
        self._markdown = before + call.text.replace("\r\n", "\n").replace("\r", "\n")
        html = self._render(growing)
        if html != self.html or not self.changes:
            kept = _common_start(self.html, html)
            units = len(kept.encode("utf-16-le", "surrogatepass")) // 2
            self.changes.append((call.t, units, html[len(kept) :]))
        self.html = html

    def _render(self, growing: bool) -> Html:
        """Only the last two blocks of a growing text can change, so the rest is not read again."""
        if not self._markdown.startswith(self._settled_markdown):
            self._settled_markdown = self._settled_html = ""
        rest = self._markdown[len(self._settled_markdown) :]
        tokens = markdown_parser().parse(rest)
        starts = [
            (at, each.map[0]) for at, each in enumerate(tokens) if each.map and not each.level
        ]
        if len(starts) > 2:
            at, line = starts[-2]
            self._settled_markdown += "\n".join(rest.split("\n")[:line]) + "\n"
            self._settled_html += _html(tokens[:at], growing=False)
            tokens = tokens[at:]
        return Html(self._settled_html + _html(tokens, growing))


def messages_of(calls: Sequence[Call]) -> list[Message]:
    messages: dict[int, Message] = {}
    last = {call.message: call for call in calls}
    for call in calls:
        message = messages.setdefault(call.message, Message(call.t))
        message.apply(call, growing=call is not last[call.message])
    return list(messages.values())


def _common_start(old: str, new: str) -> str:
    return old[
        : bisect_left(range(len(old)), True, key=lambda at: not new.startswith(old[: at + 1]))
    ]


def _html(tokens: Sequence[Token], growing: bool) -> str:
    for token in tokens:
        if style := token.attrs.pop("style", None):  # the page's policy forbids style attributes
            token.attrs["class"] = str(style).removeprefix("text-align:")
        for child in token.children or ():
            if child.type == "link_open":
                child.attrs.update(target="_blank", rel="noopener noreferrer")
    options = deepcopy(markdown_parser().options)
    options.highlight = lambda code, language, _: _highlighted(code, language, growing)
    return RendererHTML().render(tokens, options, {})


def _highlighted(code: str, language: str, growing: bool) -> str:
    """Empty where the renderer is to escape the code itself."""
    lexer = _lexer(language)
    if not lexer or max(map(len, code.split("\n"))) > _MAX_HIGHLIGHTED_LINE:
        return ""
    # While a message grows, runs of lines are lexed apart, so an edit costs only the last run.
    return "".join(_lexed(run, lexer) for run in (_RUN.findall(code) if growing else [code]))


@lru_cache(maxsize=1024)
def _lexed(code: str, lexer: Lexer) -> str:
    return highlight(code, lexer, _FORMATTER)


@lru_cache(maxsize=64)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None
