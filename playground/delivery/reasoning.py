"""Holds back the text of a model whose reasoning shows only by the `</think>` that ends it."""

import re
import threading
from collections.abc import Hashable, Iterable

from cachetools import LRUCache

from playground.core import Event
from playground.wire import is_correction

# These models' chat templates put the opening <think> tag in the prompt.
_KNOWN = re.compile(
    r"deepseek-r1|qwq|qwen3.*thinking|glm-z1|minimax-m\d|kimi-k2.*thinking", re.IGNORECASE
)
# The models seen to reason this way, keyed by model name or else by chat. The value keeps a user's
# chat object alive, so that its id is not reused.
_seen: LRUCache[Hashable, object] = LRUCache(4096)
_lock = threading.Lock()  # a program may run a loop in each thread


class ReasoningGuard:
    def __init__(self, chat: Hashable, owner: object) -> None:
        self._chat, self._owner = chat, owner
        self._held: list[Event] = []
        self._is_apart = False  # this stream marks its thinking as it comes
        self._holds: bool | None = None  # whether this run of text is held; None until it begins
        self.has_dropped = False

    def passed(self, events: Iterable[Event], model: str) -> list[Event]:
        passed: list[Event] = []
        for event in events:
            if event.type == "message" and self._is_holding(model):
                self._held.append(event)
                continue
            if is_correction(event):
                was_held, self._held = bool(self._held), []
                if event.type == "thinking_end":
                    self._holds = False
                    with _lock:
                        _seen[model or self._chat] = None if model else self._owner
                    if was_held:
                        continue
            elif event.type == "flow_error":
                self.drop()
            elif event.type == "thinking":
                self._is_apart, self._holds = True, False
            elif event.type in ("text_end", "tool_start", "tool_end"):
                self._holds = None
            passed += [*self._held, event]
            self._held = []
        return passed

    def drop(self) -> None:
        """Discards the held text after the stream broke off, since it may be reasoning."""
        self.has_dropped |= bool(self._held)
        self._held = []

    def _is_holding(self, model: str) -> bool:
        if self._holds is None:
            with _lock:
                is_known = (model or self._chat) in _seen or bool(_KNOWN.search(model))
            self._holds = is_known and not self._is_apart
        return self._holds
