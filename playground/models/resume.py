"""JeecgBoot replays a resumed request from its first event, so what we have must be skipped."""

from collections import Counter
from collections.abc import Iterable

from playground.core import Event

_MEASURED_IN_CHARS = ("message", "thinking")  # a replay need not cut its text at the same places


class ReplayFilter:
    def __init__(self, received: Iterable[Event]) -> None:
        self._left: Counter[str] = Counter()
        for event in received:
            self._left[event.type] += len(event.text) if event.type in _MEASURED_IN_CHARS else 1
        self._started = False

    @property
    def caught_up(self) -> bool:
        """Whether the replay has reached the end of the text that was already received.

        This stays False for the bare MESSAGE_END that the server sends for a request it has lost.
        """
        return self._started and not any(self._left[kind] for kind in _MEASURED_IN_CHARS)

    def fresh(self, events: Iterable[Event]) -> list[Event]:
        kept = []
        for event in events:
            self._started |= event.type not in ("init", "text_end", "message_end")
            left = self._left[event.type]
            if event.type in _MEASURED_IN_CHARS:
                self._left[event.type] = max(0, left - len(event.text))
                if event.text[left:]:
                    kept.append(event._replace(text=event.text[left:]))
            elif left:
                self._left[event.type] -= 1
            elif self.caught_up:
                kept.append(event)
        return kept
