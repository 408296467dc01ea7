"""Finds sentence ends and protected spans within a line of prose."""

import re

from playground.markdown import thai
from playground.markdown.keep_together import KeepTogether
from playground.markdown.sentences import CJK, STOPS, judge
from playground.markdown.structure import (
    ANY_LINE,
    BLANK_LINE,
    HEADING_LINE,
    NEVER,
    NEW_BLOCK,
    RUN_ON,
    ProtectedSpan,
    SpanKind,
    Structure,
)

_MAX_DEPTH = 10  # deeper openers are plain text, which keeps 90,000 brackets linear
_QUOTES = dict(zip("《〈「『【“„«»", "》〉」』】”“»«", strict=True))
_QUOTE_MARKS = "".join(map("".join, _QUOTES.items()))
_TOKEN = re.compile(rf"[\n`*_~$\\\[\]()（）<>|:{_QUOTE_MARKS}{STOPS}]")
_THAI_TOKEN = re.compile(rf"{_TOKEN.pattern}|(?<=[{thai.LETTERS}]) ")  # slower, so only for Thai
# Matches a full stop inside a number or name, or at a line's end. The line scanner adds the break
# at a line's end itself, since it knows about headings.
_NO_END = re.compile(r"\.[\n1-9a-ce-lnp-wyz]")
_RUN = re.compile(r"`{1,64}|\*{1,8}|_{1,8}|~{1,8}|\${1,2}")
_SCHEME = re.compile(r"[A-Za-z]{2,12}\Z")
_URL_CHARS = r"\w\-./:?#@!$&'+,;=%~"
_URL_END = re.compile(rf"[^{_URL_CHARS}()]", re.ASCII)
_URL_END_IN_BRACKETS = re.compile(rf"[^{_URL_CHARS}]", re.ASCII)
# These two match every prefix of a tag or an environment, so the next character decides.
_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z1-6-]{0,11}|)")
_ENVIRONMENT = re.compile(r"\\([a-z]{1,5})(\{[A-Za-z*]{0,24})?")
# Only known elements, since List<String> and <your name> never close.
_INLINE_TAGS = re.compile(
    "a|b|i|u|s|em|strong|ins|del|strike|code|span|su[bp]|mark|kbd|small|font|tg-spoiler|tg-emoji"
    "|li|t[rdh]|summary|h[1-6]"
)
_BLOCK_TAGS = ("pre", "blockquote", "details", "table", "ul", "ol", "div", "p")
_SLACK_SCHEMES = ("http", "https", "mailto", "tel")


class InlineScanner:
    """Scans prose. Each step returns the offset to continue from, or None if it needs more text."""

    def __init__(self, structure: Structure, ties: KeepTogether) -> None:
        self._found, self._ties = structure, ties
        self._url: ProtectedSpan | None = None
        self._verbatim: ProtectedSpan | None = None  # the latest code or formula, open or not
        self._trailer: ProtectedSpan | None = None  # while its end is uncertain
        self._skipped = range(0)  # the marks in a face or citation are not markup
        self._judged_to = 0
        self.position = 0
        self.last_emphasis: ProtectedSpan | None = None

    def scan_line(self) -> int | None:
        """Scans from `position`. Returns the line feed's offset, or None if it has not come."""
        found, text = self._found, self._found.text
        tokens = _THAI_TOKEN if found.has_thai else _TOKEN
        while True:
            if self._url and not self._follow_url(self._url):
                return None
            token = tokens.search(text, self.position)
            if token is None:
                self.position = len(text)
                return None
            at = self.position = token.start()
            found.sees(at + 1)
            if text[at] == "\n":
                self._abandon_dollar(at)
                return at
            after = self._skipped.stop if at in self._skipped else self._step(text, at)
            if after is None:
                return None
            self.position = after

    def interrupt(self, position: int, strength: int) -> None:
        """Treats as plain text the open spans that an interruption of this `strength` ends."""
        spans = [span for span in self._found.open if span.outlasts < strength]
        self._found.abandon(spans, position)

    def is_in_block(self) -> bool:
        """Whether a formula or element is open that may hold lines of any kind."""
        return any(RUN_ON < span.outlasts < ANY_LINE for span in self._found.open)

    def _step(self, text: str, at: int) -> int | None:
        char = text[at]
        if char in STOPS:
            return self._stop(text, at)
        if char == " ":
            return self._thai_space(text, at)
        top = self._verbatim
        if top and top.known != NEVER:
            top = self._verbatim = None
        if char == "<":
            return self._tag(text, at, opens=not top)
        if top and char != top.closer[0]:
            return at + 1
        if char == ":":
            return self._colon(text, at)
        if char in "`*_~$":
            run = _RUN.match(text, at)
            assert run
            if not self._found.sees(run.end() + 1):
                return None
            if top:
                if run[0] == top.closer:
                    self._found.close(top, run.end())
            elif char in "*_":
                self._emphasis(run[0], at, text[at - 1] if at else " ", text[run.end()])
            elif run[0] == "~" and at and CJK.match(text, at - 1):  # typed for ～
                return self._stop(text, at)
            else:
                self._delimiter(run[0], at, text[at - 1] if at else " ", text[run.end()])
            return run.end()
        if char in "\\]":
            if not self._found.sees(at + 2):
                return None
            return self._escape(text, at, top) if char == "\\" else self._label_end(text, at)
        if char == "|":
            return self._spoiler(text, at)
        self._bracket(text, at)
        return at + 1

    def _stop(self, text: str, at: int) -> int | None:
        if at >= self._judged_to and not _NO_END.match(text, at):
            found = self._found
            stop = judge(text, at, found.open)
            if stop.trailer_likely and not self._trailer:
                # It opens at its first character, for a block may be full before it has ended.
                found.sees(stop.trailer_likely)
                self._trailer = found.begin(ProtectedSpan("trailer", max(at - 1, 0)))
            if not found.sees(stop.needs):
                return None
            self._judged_to = stop.end
            if stop.trailer:
                self._skipped = stop.trailer
                found.close(
                    self._trailer or found.begin(ProtectedSpan("trailer", max(at - 1, 0))), stop.end
                )
            elif self._trailer:
                found.abandon([self._trailer], at)
            self._trailer = None
            if stop.ends_sentence:
                if text[at] != "!":  # a factorial
                    self._abandon_dollar(at)
                self._ties.add_break(stop.end, found.sentences)
        return at + 1

    def _thai_space(self, text: str, at: int) -> int | None:
        ends, needs = thai.ends_at_space(text, at)
        if not self._found.sees(needs):
            return None
        if ends:
            self._ties.add_break(at, self._found.sentences)
        return at + 1

    def _delimiter(self, run: str, at: int, before: str, after: str) -> None:
        if run[0] == "`":
            self._verbatim = self._begin("code", at, run)
        elif run == "$$":
            self._verbatim = self._begin("math", at, run, outlasts=self._displayed(at))
        elif run == "$":
            self._dollar(at, before, after)
        elif run == "~~":
            self._emphasis(run, at, before, after)

    def _dollar(self, at: int, before: str, after: str) -> None:
        span = self._innermost("$")
        if span and not after.isdigit():
            padded = self._found.text[span.start + 1].isspace()
            if padded or not before.isspace():
                self._close_with_inner(span, at + 1)
                return
        self._abandon_dollar(at)  # a price
        if not before.isdigit():
            self._begin("math", at, "$")

    def _emphasis(self, run: str, at: int, before: str, after: str) -> None:
        # Looser than CommonMark, under which **加粗。**后面 would never close.
        markers = (run[:2], run[0]) if len(run) == 3 else (run,)
        end = at + len(run)
        if not before.isspace() and not (run[0] == "_" and after.isalnum()):
            closing = [span for span in reversed(self._found.open) if span.closer in markers]
            for span in closing[: len(markers)]:
                self._found.close(span, end)
                self.last_emphasis = span
            if closing:
                return
        in_word = before.isalnum() and (run[0] == "_" or (run == "*" and before.isascii()))
        if len(run) <= 3 and not after.isspace() and not in_word:
            for marker in markers:
                self._begin("emphasis", at, marker)

    def _escape(self, text: str, at: int, verbatim: ProtectedSpan | None) -> int | None:
        pair = text[at : at + 2]
        if verbatim:
            if pair == verbatim.closer:
                self._found.close(verbatim, at + 2)
        elif pair == "\\(":
            self._verbatim = self._begin("math", at, "\\)")
        elif pair == "\\[":
            self._verbatim = self._begin("math", at, "\\]", outlasts=self._displayed(at))
        elif pair in ("\\b", "\\e"):
            return self._environment(text, at)
        return at + 1 if pair[1] == "\n" else at + 2

    def _environment(self, text: str, at: int) -> int | None:
        command = _ENVIRONMENT.match(text, at)
        assert command
        end = command.end() + 1
        if not self._found.sees(end):
            return None
        if not command[2] or text[end - 1] != "}":
            return at + 2
        if command[1] == "begin":
            self._begin("math", at, awaits=command[2], outlasts=self._displayed(at))
        elif command[1] == "end" and (span := self._awaiting(command[2])):
            self._close_with_inner(span, end)
        return end

    def _displayed(self, at: int) -> int:
        """Returns `outlasts` for a span at `at`. Blank lines fit only if it starts a line."""
        start = self._found.line_start(at)
        return BLANK_LINE if self._found.next_visible(start) == at else NEW_BLOCK

    def _tag(self, text: str, at: int, *, opens: bool) -> int | None:
        """Scans an HTML tag, or a Slack link or mention."""
        tag = _TAG.match(text, at)
        assert tag
        if not self._found.sees(tag.end() + 1):
            return None
        name, following = tag[2].lower(), text[tag.end()]
        if tag[1]:
            if following == ">" and name and (span := self._awaiting(name)):
                self._close_with_inner(span, tag.end() + 1)
                return tag.end() + 1
        elif not opens:
            pass
        elif (following == ":" and name in _SLACK_SCHEMES) or (not name and following in "@#!"):
            self._begin("link", at, awaits=">")
        elif following in " >" and name in _BLOCK_TAGS:
            outlasts = HEADING_LINE if name == "pre" else self._displayed(at)  # code has # comments
            self._begin("html", at, awaits=name, outlasts=outlasts)
        elif following in " >" and _INLINE_TAGS.fullmatch(name):
            self._begin("html", at, awaits=name)
        return at + 1

    def _spoiler(self, text: str, at: int) -> int | None:
        if not self._found.sees(at + 2):
            return None
        if text[at + 1] != "|":
            return at + 1
        if span := self._awaiting("||"):
            self._close_with_inner(span, at + 2)
        elif not self._found.sees(at + 3):
            return None
        else:  # with a space or a word beside it, it is most often "or"
            before = text[at - 1 : at]
            is_sure = not text[at + 2].isspace() and not (before.isascii() and before.isalnum())
            self._begin("spoiler", at, "||" if is_sure else "", awaits="||")
        return at + 2

    def _colon(self, text: str, at: int) -> int | None:
        for offset in (1, 2):
            if not self._found.sees(at + offset + 1):
                return None
            if text[at + offset] != "/":
                return at + 1
        if scheme := _SCHEME.search(text, max(at - 12, 0), at):
            self._url = self._begin("url", scheme.start())
        return at + 3

    def _label_end(self, text: str, at: int) -> int:
        label = self._innermost("]")
        if label is None:
            return at + 1
        has_target = text[at + 1] == "("
        self._found.close(label, at + 1)
        if not has_target:
            return at + 1
        self._begin("link", label.start, ")")
        return at + 2

    def _bracket(self, text: str, at: int) -> None:
        char = text[at]
        if char == "[":
            self._begin("link", at - 1 if text[at - 1 : at] == "!" else at, "]")
        elif char in "(（":
            self._begin("aside", at, ")")
        elif span := self._innermost(")") if char in ")）" else self._awaiting(char):
            self._found.close(span, at + 1)
        elif char in _QUOTES:
            self._begin("aside", at, awaits=_QUOTES[char])

    def _follow_url(self, url: ProtectedSpan) -> bool:
        text = self._found.text
        pattern = _URL_END_IN_BRACKETS if self._innermost(")") else _URL_END
        stop = pattern.search(text, self.position)
        if stop is None:
            self.position = len(text)
            return False
        self._found.sees(stop.end())
        end = stop.start()
        while text[end - 1] in ".,;:!?'~_":
            end -= 1
        self._found.close(url, end)
        self._url, self.position = None, end
        return True

    def _begin(
        self, kind: SpanKind, start: int, closer: str = "", awaits: str = "", outlasts: int = RUN_ON
    ) -> ProtectedSpan | None:
        if len(self._found.open) >= _MAX_DEPTH:
            return None
        return self._found.begin(ProtectedSpan(kind, start, closer, awaits, outlasts))

    def _awaiting(self, mark: str) -> ProtectedSpan | None:
        return next((span for span in reversed(self._found.open) if span.awaits == mark), None)

    def _innermost(self, closer: str) -> ProtectedSpan | None:
        return next((span for span in reversed(self._found.open) if span.closer == closer), None)

    def _close_with_inner(self, span: ProtectedSpan, end: int) -> None:
        spans = self._found.open
        inner = spans[spans.index(span) + 1 :]
        self._found.abandon([each for each in inner if each.outlasts < ANY_LINE], end)
        self._found.close(span, end)

    def _abandon_dollar(self, at: int) -> None:
        if span := self._innermost("$"):
            self._found.abandon([span], at)
