"""Takes out of an answer what was meant for a program: tool calls, end tokens, citation marks.

The result is the same however the text is cut into tokens. In code, all of it is plain text.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import regex

from playground.core import Event
from playground.wire.code_context import CodeContext
from playground.wire.think_tags import THINKING_NAMES
from playground.wire.values import as_text, json_or_text


class Internal(NamedTuple):
    """Describes one kind of markup to hide. In its patterns, NUL matches the start or end."""

    start: str
    end: str = ""  # of a block that `start` opens
    after: str = ""  # what the text before it must end with


class Internals(NamedTuple):
    trigger: str  # a quick pattern for the first character of any of them
    kinds: tuple[Internal, ...]


def tagged(names: str, attributes: str = "") -> tuple[Internal, ...]:
    """Returns patterns that hide an element and its content, unless the tag is only mentioned."""
    start, end = rf"(?i)<(?:{names}){attributes}>", rf"(?i)</(?:{names})>"
    return Internal(start, end, _NO_MENTION), Internal(start + r"(?= ?[{\[<\r\n])", end)


def alone(token: str) -> tuple[Internal, ...]:
    return Internal(token, "", _NO_MENTION), Internal(token + r"(?= ?[<\r\n\0])")


# A tag counts as only mentioned if it follows a word or an opening quote.
_NO_MENTION = r"""(?<!\w |\p{Han}|[\s(]["']|[“‘「(（])"""
_BAR = "[|｜]"
# ChatGPT writes citations, names and links between private-use characters.
WIDGET = "\ue200[^\ue200\ue201\\0]{0,2000}+(?:\ue201|(?=\\0))|[\ue203\ue204\ue206]"
COMMON = (
    Internal(WIDGET),
    *tagged("|".join(THINKING_NAMES)),
    *tagged(r"(?:\w{1,12}:)?(?:tool|function)_(?:calls?|use|code)", "(?: [^<>\n]{0,100})?"),
    Internal(rf"<{_BAR}tool[_▁]calls[_▁](?:section_)?begin{_BAR}>", r"calls[_▁]\w*end[|｜]>"),
    Internal(rf"<{_BAR}DSML{_BAR}\w{{1,20}}_calls>", rf"</{_BAR}DSML{_BAR}\w+_calls>"),
    Internal(r"<\|python_tag\|>", r"<\|eo\w+\|>"),
    Internal(r"<\|(?:im_start|start_header_id)\|>[a-z]{1,12}+(?:<\|end_header_id\|>|(?=\s))"),
)
SPECIAL_TOKENS = alone(
    rf"<{_BAR}(?!python_tag|im_start|start_header|tool[_▁]calls)[\w▁]{{2,32}}{_BAR}>"
)
NATIVE = Internals(
    "[<\\[【:;\ue200-\ue206]",
    (
        *COMMON,
        *SPECIAL_TOKENS,
        *alone("<(?:end_of_turn|eos)>"),
        Internal(r"</s>\s{0,8}+(?=\0)", "", r"(?<!<s>.*)"),
        *tagged("(?:tool|function)_(?:response|results?)"),
        *tagged("function|invoke", r'(?:=| name=")[\w.-]{1,64}"?'),
        Internal(r"\[TOOL_CALLS\](?= ?[\[{]| ?\w{1,64}[\[{])", r"[}\]](?=\n\n|\n\w)"),
        Internal(r"\[TOOL_CALL\]", r"\[/TOOL_CALL\]", _NO_MENTION),
        Internal(r"【\d[\d:]{0,16}†[^】\n]{0,200}+】"),
        Internal(r"\[(?:cite_start|cit(?:e|ation): ?\d[\d, -]{0,40}+)\]"),
        Internal(r":contentReference\[oaicite:\d{1,4}\]\{index=\d{1,4}\}", "", r"(?<=[^\w)*\]])"),
        # No app shows a picture's own bytes. Its description stays.
        Internal(";base64,", r"(?=[^\w+/=])", r"""(?<=(?:\]\(|src=["'])data:image/[\w.+-]+)"""),
    ),
)
NONE = Internals("(?!)", ())
_ENDS_STRETCH = ("text_end", "message_end", "tool_start", "tool_end")
_INDENTED = re.compile(r"[\n\0](?: {4}|\t)[^\n]*\Z")
_CUT_OFF_BLOCK = re.compile(r"\s*[{\[<]|[ \t]*\r?\n|\S*\Z|\w+(?:\[ARGS\])?\{")
_LONGEST_END = 64


def widget_text(widget: str) -> str:
    """Returns the visible text of a ChatGPT widget: a name, a link, or nothing for a citation."""
    match widget.strip("\ue200\ue201").split("\ue202"):
        case ["entity", entity]:
            fields = json_or_text(entity)
            return as_text(fields[1]) if isinstance(fields, list) and fields[1:] else entity
        case ["url", title, url]:
            return f"[{title}]({url})" if url.startswith("http") else title
    return ""


@cache
def _compiled(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern)


class InternalsFilter:
    """Removes internal markup from a stream of events.

    A token that may start such markup is held back. If it proves to be plain text, it is passed on
    with the time at which that became clear.
    """

    def __init__(self, internals: Internals) -> None:
        self._kinds, self._trigger = internals.kinds, re.compile(internals.trigger)
        self.said: list[str] = []  # the answer as it came
        self.hidden: list[str] = []
        self._begin_stretch()

    def _begin_stretch(self) -> None:
        self._context = CodeContext()
        self._held: list[str] = []
        self._checked = 0  # how much of what is held is plain text
        self._block: list[str] = []  # the pieces of the open block, starting with its opening tag
        # The open block's end pattern, and the recent text that is searched for it.
        self._end = self._window = ""
        self._drops_space = False

    def passed(self, events: Iterable[Event]) -> Iterator[Event]:
        """Yields the filtered events. A flow's output becomes a message if no other text came."""
        find, said = self._trigger.search, self.said
        for event in events:
            kind, text = event.type, event.text
            if text and (kind == "message" or (kind == "flow_finished" and not said)):
                said.append(text)
                is_busy = self._held or self._block or self._drops_space
                if kind == "message" and not is_busy and not find(text):
                    self._context.unread.append(text)
                    yield event
                    continue
                yield Event(event.t, "message")  # time passes even if all of it is held
                yield from (Event(event.t, "message", each) for each in self._feed(text))
                continue
            if kind in _ENDS_STRETCH:
                yield from self.flushed(event.t)
            yield event

    def flushed(self, at_ms: int) -> list[Event]:
        """Ends the current run of text, and returns the held tokens that are not markup."""
        tokens = list(self._feed("", is_last=True)) if self._held else []
        if self._block:
            start, body = self._block[0], "".join(self._block[1:])
            (self.hidden if body and _CUT_OFF_BLOCK.match(body) else tokens).append(start + body)
        self._begin_stretch()
        return [Event(at_ms, "message", token) for token in tokens]

    def _feed(self, token: str, *, is_last: bool = False) -> Iterator[str]:
        if self._block and not (token := self._past_block(token)):
            return
        tokens, self._held = [*self._held, token], []
        text, checked = "".join(tokens), self._checked
        source, start, at, waits_at = text + "\0" * is_last, 0, checked, len(text)
        while True:
            if self._drops_space and start < len(text):
                self._drops_space = False
                start = at = checked = start + (text[start] == " ")
            if not (trigger := self._trigger.search(text, at)):
                break
            at = trigger.start()
            if not (candidates := self._candidates(source, at)):
                at += 1
                continue
            self._context.unread.append(text[checked:at])
            checked = at
            kind, found = self._first_in_place(candidates)
            if not kind or not found or (found.partial and is_last):
                at += 1
                continue
            if found.partial:
                waits_at = at
                break
            yield from filter(None, (text[start:at], kept := widget_text(found[0])))
            start = at = checked = found.end()
            if kind.end and not (end := _compiled(kind.end).search(text, at)):
                self._block, self._end, self._window = [found[0]], kind.end, ""
                self._past_block(text[at:])
                self._checked = 0
                return
            if kind.end and end:
                start = at = checked = end.end()
            self._hide(text[found.start() : at], kept)
        self._context.unread.append(text[checked:waits_at])
        if start:
            tokens = [text[start:]]
        for each in filter(None, tokens):
            if self._held or start + len(each) > waits_at:
                self._held.append(each)
            else:
                start += len(each)
                yield each
        self._checked = waits_at - start

    def _candidates(self, text: str, at: int) -> list[tuple[Internal, regex.Match[str]]]:
        if not _any_of(self._kinds).match(text, at, partial=True):
            return []
        matches = ((it, _compiled(it.start).match(text, at, partial=True)) for it in self._kinds)
        return [(kind, found) for kind, found in matches if found]

    def _first_in_place(
        self, candidates: list[tuple[Internal, regex.Match[str]]]
    ) -> tuple[Internal, regex.Match[str]] | tuple[None, None]:
        self._context.read()
        before = "\0" + self._context.tail
        if not self._context.is_code and not _INDENTED.search(before):
            for kind, found in candidates:
                if _compiled(kind.after).match(before, len(before)):
                    return kind, found
        return None, None

    def _past_block(self, token: str) -> str:
        """What is left of `token` after the end of the open block."""
        window = self._window + token
        if not (end := _compiled(self._end).search(window)):
            self._block.append(token)
            self._window = window[-_LONGEST_END:]
            return ""
        self._hide("".join(self._block) + window[len(self._window) : end.end()], "")
        self._block = []
        return window[end.end() :]

    def _hide(self, internal: str, kept: str) -> None:
        self._context.unread.append(kept)
        if not kept:
            self.hidden.append(internal)
            self._drops_space = self._context.tail[-1:] in ("", " ", "\n")


@cache
def _any_of(kinds: tuple[Internal, ...]) -> regex.Pattern[str]:
    return regex.compile("|".join(f"(?i:{kind.start.removeprefix('(?i)')})" for kind in kinds))
