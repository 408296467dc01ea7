"""The text of a valid JSON5 file: change values in place, and show it without its secrets."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from playground.rules.openclaw.config.file import HIDDEN, Place, loads, shown_name, shown_value
from playground.rules.openclaw.config.names import STREAMING_KEYS

_TOKEN = re.compile(
    r"(?P<space>[\s\ufeff]++)|(?P<comment>//[^\r\n\u2028\u2029]*+|/\*(?s:.*?)\*/)|[{}\[\]:,]"
    r"""|"(?:[^"\\]|\\(?s:.))*+"|'(?:[^'\\]|\\(?s:.))*+'|[^\s\ufeff{}\[\]:,/]++"""
)
_LINE_END = re.compile(r"\r\n|\r|\n")
_IDENTIFIER = re.compile(r"[A-Za-z_$][\w$]*", re.ASCII)
_LEAVES = STREAMING_KEYS | {
    "mode",
    "minChars",
    "maxChars",
    "breakPreference",
    "idleMs",
    "minMs",
    "maxMs",
}

_Edit = tuple[int, int, str]  # start, end, and what stands there instead


@dataclass(slots=True)
class _Value:
    start: int
    end: int
    key: re.Match[str] | None
    members: list[tuple[str | int, "_Value"]] = field(default_factory=list)


def with_values(text: str, values: Mapping[Place, object]) -> str:
    """Returns `text` with `values` set, leaving every other character unchanged."""
    tree: dict[Any, Any] = {}
    for (*parents, leaf), value in values.items():
        node = tree
        for step in parents:
            node = node.setdefault(step, {})
        node[leaf] = value
    root = _outline(text)
    return _edited(text, _Editor(text, root).edits(root, tree))


def masked(text: str) -> str:
    """Hides comments and all values but switches and streaming keys, keeping line numbers."""
    comments = (token.span() for token in _TOKEN.finditer(text) if token["comment"])
    blanks = [
        (start, end, f"// {HIDDEN}" if text[start + 1] == "/" else f"/* {HIDDEN} */")
        for start, end in comments
    ]
    blanks += _secrets(text, _outline(text), ())
    edits = ((a, b, new + "".join(_LINE_END.findall(text, a, b))) for a, b, new in blanks)
    return _edited(text, edits)


def _secrets(text: str, value: _Value, place: Place) -> Iterator[_Edit]:
    written = text[value.start : value.end] if not value.members else "{"
    if written[0] in "{[":
        for step, member in value.members:
            if member.key and shown_name(str(step), place) == HIDDEN:
                yield *member.key.span(), f'"{HIDDEN}"'
            yield from _secrets(text, member, (*place, step))
    elif written not in ("true", "false", "null"):
        is_ours = place[0] in ("agents", "channels") and not STREAMING_KEYS.isdisjoint(place[-4:])
        if not (is_ours and place[-1] in _LEAVES) or shown_value(loads(written, "")) == HIDDEN:
            yield value.start, value.end, f'"{HIDDEN}"' if written[0] in "\"'" else HIDDEN


def _edited(text: str, edits: Iterator[_Edit]) -> str:
    parts, at = [], 0
    for start, end, new in sorted(edits):
        parts += [text[at:start], new]
        at = end
    return "".join((*parts, text[at:]))


def _outline(text: str) -> _Value:
    tokens = (token for token in _TOKEN.finditer(text) if not token.lastgroup)

    def read(first: re.Match[str], key: re.Match[str] | None) -> _Value:
        value = _Value(*first.span(), key)
        if first[0] not in ("{", "["):
            return value
        while (token := next(tokens))[0] not in ("}", "]"):
            if token[0] == ",":
                continue
            if first[0] == "[":
                value.members.append((len(value.members), read(token, None)))
            else:
                [name], _colon = loads(f"{token[0]}:0", "", "{}"), next(tokens)
                value.members.append((name, read(next(tokens), token)))
        value.end = token.end()
        return value

    return read(next(tokens), None)


class _Editor:
    """Edits JSON5 text. New members follow the file's own quotes, indentation and line ends."""

    def __init__(self, text: str, root: _Value) -> None:
        self._text = text
        first = root.members[0][1].key if root.members else None
        line_end = _LINE_END.search(text, root.start, root.end)
        self._newline = line_end[0] if line_end else ""
        self._step = (self._indent(first.start()) if first else "") or "  "
        self._quotes_keys = first is None or first[0][0] in "\"'"

    def edits(self, value: _Value, wanted: Any) -> Iterator[_Edit]:
        opener, indent = self._text[value.start], self._indent(value.start)
        members = dict(value.members)  # of two equal keys, the later one counts
        if not isinstance(wanted, dict):
            if loads(self._text[value.start : value.end], "") != wanted:
                yield value.start, value.end, json.dumps(wanted)
        elif opener == "{" or (opener == "[" and wanted.keys() <= members.keys()):
            for step in wanted.keys() & members.keys():
                yield from self.edits(members[step], wanted[step])
            if missing := {step: each for step, each in wanted.items() if step not in members}:
                yield self._insertion(value, missing)
        else:
            yield value.start, value.end, self._written(wanted, indent if self._newline else None)

    def _insertion(self, value: _Value, missing: dict[str, Any]) -> _Edit:
        """Inserts members at the top of the object, so that no existing line needs a new comma."""
        first = value.members[0][1].key if value.members else None
        stop, outer = first.start() if first else value.end, self._indent(value.start)
        comma = "," if first else ""
        for token in _TOKEN.finditer(self._text, value.start + 1, stop):
            if token["space"] and (line_end := _LINE_END.search(self._text, *token.span())):
                indent = self._indent(stop) if first else outer + self._step
                at = line_end.start()
                return at, at, self._members(missing, indent) + comma
        if first:
            return stop, stop, f"{self._members(missing, None)}, "
        at = value.start + 1
        return at, at, self._written(missing, outer if self._newline else None)[1:-1]

    def _written(self, value: object, indent: str | None) -> str:
        """Returns `value` as JSON5 text, on one line if `indent` is None."""
        if not isinstance(value, dict):
            return json.dumps(value, ensure_ascii=False)
        if indent is None:
            return f"{{ {self._members(value, None)} }}"
        return f"{{{self._members(value, indent + self._step)}{self._newline}{indent}}}"

    def _members(self, values: dict[str, Any], indent: str | None) -> str:
        members = [f"{self._key(name)}: {self._written(v, indent)}" for name, v in values.items()]
        if indent is None:
            return ", ".join(members)
        return ",".join(f"{self._newline}{indent}{member}" for member in members)

    def _key(self, name: str) -> str:
        is_bare = not self._quotes_keys and _IDENTIFIER.fullmatch(name)
        return name if is_bare else json.dumps(name, ensure_ascii=False)

    def _indent(self, at: int) -> str:
        """Returns the indentation of the line that contains `at`."""
        line = self._text[max(self._text.rfind(end, 0, at) for end in "\r\n") + 1 : at]
        return line[: len(line) - len(line.lstrip(" \t"))]
