"""YAML as plain data, within limits.

Built from the parser's events: PyYAML's own loaders recurse without a limit, expand merge keys
exponentially, and refuse the language-specific tags that cassettes hold.
"""

import base64
from typing import Any

import yaml

from playground.core.phrase import Phrase
from playground.formats.files import fault
from playground.wire.values import MAX_BYTES, MAX_DEPTH, LimitError, too_deep, too_many_values

MAX_VALUES = 200_000
_Loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


def parse_yaml(text: str, name: str) -> Any:
    """The first document. Every scalar is text, or bytes where it is tagged as binary."""
    tree, line = _YamlTree(), 1
    try:
        for event in yaml.parse(text, _Loader):
            line = event.start_mark.line + 1 if event.start_mark else line
            if isinstance(event, yaml.DocumentEndEvent):
                break
            tree.read(event)
    except LimitError as error:
        raise fault(name, error.message, line) from None
    except (yaml.YAMLError, ValueError) as error:
        if mark := getattr(error, "problem_mark", None):
            line = mark.line + 1
        detail = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise fault(name, Phrase("not valid YAML ({detail})", detail=detail), line) from None
    return tree.root


class _YamlValue:
    """A value, and how large and deep it would be with every alias written out."""

    def __init__(self, value: Any, anchor: str | None, size: int = 0) -> None:
        self.value, self.anchor = value, anchor
        self.size, self.count, self.depth = size, 1, 0


class _YamlTree:
    def __init__(self) -> None:
        self._open = [_YamlValue([], None)]
        self._anchors: dict[str, _YamlValue] = {}
        self._count = self._size = 0

    @property
    def root(self) -> Any:
        return next(iter(self._open[0].value), None)

    def read(self, event: yaml.Event) -> None:
        if isinstance(event, yaml.ScalarEvent):
            binary = (event.tag or "").endswith("binary")
            value = base64.b64decode(event.value) if binary else event.value
            self._add(self._counted(_YamlValue(value, event.anchor, len(value))))
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise ValueError("an alias has no anchor before it")
            self._add(self._counted(self._anchors[event.anchor]))
        elif isinstance(event, yaml.CollectionStartEvent):
            self._open.append(self._counted(_YamlValue([], event.anchor)))
        elif isinstance(event, yaml.CollectionEndEvent):
            node = self._open.pop()
            if isinstance(event, yaml.MappingEndEvent):
                pairs = zip(node.value[::2], node.value[1::2], strict=True)
                node.value = {key: value for key, value in pairs if isinstance(key, str)}
            self._add(node)

    def _counted(self, node: _YamlValue) -> _YamlValue:
        self._count += node.count
        self._size += node.size
        if len(self._open) + node.depth > MAX_DEPTH:
            raise too_deep()
        if self._count > MAX_VALUES:
            raise too_many_values(MAX_VALUES)
        if self._size > MAX_BYTES:
            raise LimitError(Phrase("its aliases expand past {size} MB", size=MAX_BYTES >> 20))
        return node

    def _add(self, node: _YamlValue) -> None:
        if node.anchor:
            self._anchors[node.anchor] = node
        parent = self._open[-1]
        parent.value.append(node.value)
        parent.size += node.size
        parent.count += node.count
        parent.depth = max(parent.depth, node.depth + 1)
