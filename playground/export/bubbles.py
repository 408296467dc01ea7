"""Each state of each message as HTML, stored as its change from the state before."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache
from os.path import commonprefix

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

_MAX_HIGHLIGHTED = 8000  # characters; a growing fence is lexed again at each edit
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

    def apply(self, call: Call) -> None:
        if call.op == "delete":
            self.deleted_ms = call.t
            return
        before = self._markdown if call.op in ("append", "stop") else ""
        self._markdown = before + call.text.replace("\r\n", "\n").replace("\r", "\n")
        html = self._render()
        if html != self.html or not self.changes:
            kept = commonprefix([self.html, html])  # noqa: RUF071 (these are not paths)
            units = len(kept.encode("utf-16-le", "surrogatepass")) // 2
            self.changes.append((call.t, units, html[len(kept) :]))
        self.html = html

    def _render(self) -> Html:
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
            self._settled_html += _html(tokens[:at])
            tokens = tokens[at:]
        return Html(self._settled_html + _html(tokens))


def messages_of(calls: Iterable[Call]) -> list[Message]:
    messages: dict[int, Message] = {}
    for call in calls:
        messages.setdefault(call.message, Message(call.t)).apply(call)
    return list(messages.values())


def _html(tokens: Sequence[Token]) -> str:
    for token in tokens:
        if style := token.attrs.pop("style", None):  # the page's policy forbids style attributes
            token.attrs["class"] = str(style).removeprefix("text-align:")
        for child in token.children or ():
            if child.type == "link_open":
                child.attrs.update(target="_blank", rel="noopener noreferrer")
    options = deepcopy(markdown_parser().options)
    options.highlight = _highlighted
    return RendererHTML().render(tokens, options, {})


def _highlighted(code: str, language: str, _attributes: str) -> str:
    """Empty where the renderer is to escape the code itself."""
    lexer = _lexer(language) if len(code) <= _MAX_HIGHLIGHTED else None
    return highlight(code, lexer, _FORMATTER) if lexer else ""


@lru_cache(maxsize=64)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None
