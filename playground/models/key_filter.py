"""Keeps a key out of a reply, also when the server echoes it a token at a time."""

from collections.abc import Iterable, Sequence
from typing import Any

from playground.core import Event
from playground.secrets import HIDDEN, redact, spellings

# A shorter match with a key's start is common in plain text, and reveals nothing.
_SUSPECT_CHARS = 4
_SHORTEST_KEY = 8  # a shorter key is a placeholder such as "ollama", which a reply may well contain


class KeyFilter:
    """Hides keys in events. An event is held back only while its text may be the start of a key."""

    def __init__(self, secrets: Sequence[str]) -> None:
        self._secrets = secrets
        self._keys = spellings(*(key for key in secrets if len(key) >= _SHORTEST_KEY))
        self._held: list[Event] = []
        self._passed = {"message": "", "thinking": ""}  # the last few characters of each

    def feed(self, events: Iterable[Event]) -> list[Event]:
        if not self._secrets:
            return list(events)
        passed = []
        for event in events:
            if self._held and event.type != self._held[0].type:
                text = "".join(each.text for each in self._held)
                if (safe := self._without_cut_key(text)) != text:
                    self._held = [self._held[-1]._replace(text=safe)]
                passed += self._release()
            if event.type == "flow_error" and event.text.endswith("…"):  # a long one is shortened
                event = event._replace(text=self._without_cut_key(event.text[:-1]) + "…")
            if event.type not in self._passed:
                passed.append(Event(event.t, event.type, *map(self._clean, event[2:])))
                continue
            self._held.append(event)
            text = self._hide_whole_keys()
            if not any(_ends_in_start_of(text, key) for key in self._keys):
                passed += self._release()
        return passed

    def _hide_whole_keys(self) -> str:
        last = self._held[-1]
        before = self._passed[last.type]
        text = before + "".join(event.text for event in self._held)
        if any(key in text for key in self._keys):
            for key in self._keys:
                # What has passed cannot be taken back, so only the rest of that key is hidden.
                if 0 <= (at := text.find(key)) < len(before):
                    text = before + HIDDEN + text[at + len(key) :]
                text = text.replace(key, HIDDEN)
            self._held = [last._replace(text=text[len(before) :])]
        return text

    def _without_cut_key(self, text: str) -> str:
        """Hides a partial key at the end of `text`, which could reveal most of the key."""
        for key in self._keys:
            for size in range(len(key), _SHORTEST_KEY, -1):
                # The first few characters may have passed already.
                for part in (key[start:size] for start in range(_SUSPECT_CHARS)):
                    if text.endswith(part):
                        return text.removesuffix(part) + HIDDEN
        return text

    def _release(self) -> list[Event]:
        held, self._held = self._held, []
        text = self._passed[held[0].type] + "".join(event.text for event in held)
        self._passed[held[0].type] = text[1 - _SUSPECT_CHARS :]
        return held

    def _clean(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self._clean(name): self._clean(item) for name, item in value.items()}
        if isinstance(value, list):
            return [self._clean(item) for item in value]
        return redact(value, *self._secrets) if isinstance(value, str) and value else value


def _ends_in_start_of(text: str, key: str) -> bool:
    at = text.find(key[:_SUSPECT_CHARS], max(0, len(text) - len(key)))
    while at >= 0 and not key.startswith(text[at:]):
        at = text.find(key[:_SUSPECT_CHARS], at + 1)
    return at >= 0
