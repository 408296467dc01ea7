"""What was worked out for one text under earlier settings. Most of it outlasts a slider's tick."""

from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")
_CHARS_PER_ENTRY, _FEWEST = 25, 100


class Known(dict[K, V]):
    """It starts afresh when it has outgrown its text, which costs a lookup nothing."""

    def keep(self, key: K, value: V, text: str) -> V:
        if len(self) > _FEWEST + len(text) // _CHARS_PER_ENTRY:
            self.clear()
        self[key] = value
        return value
