"""Stores a lane's calls compactly, without the text that each edit repeats."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, overload

from playground.core.texts import common_length

Op = Literal["send", "edit", "append", "stop", "delete", "typing", "draft"]


class Call(NamedTuple):
    """One request to the chat API. An `append` carries only the new text."""

    t: int
    op: Op
    message: int  # counts from 0 in the order of sending
    text: str


class CallLog(Sequence[Call]):
    """A compact list of calls.

    Every edit carries the whole message, so storing each in full would take quadratic memory. An
    edit is stored as the length of the prefix it shares with a base text, plus the remainder.
    """

    def __init__(self, calls: Iterable[Call] = ()) -> None:
        self.times: list[int] = []
        self.ops: list[Op] = []
        self.messages: list[int] = []
        self._rests: list[str] = []
        self._shared, self._base_indexes = array("I"), array("I")
        self._bases = [""]
        self._needed = 0  # how much of the last base its edits rely on
        for call in calls:
            self.append(call)

    def append(self, call: Call) -> None:
        at_ms, op, message, text = call
        shared = 0
        if op in ("edit", "draft") and type(text) is str:  # a status must stay a Phrase
            base = self._bases[-1]
            shared = len(base) if text.startswith(base) else common_length(base, 0, text, 0)
            if shared < self._needed:
                self._bases.append(text)
            self._bases[-1], self._needed, text = text, shared, text[shared:]
        self.times.append(at_ms)
        self.ops.append(op)
        self.messages.append(message)
        self._rests.append(text)
        self._shared.append(shared)
        self._base_indexes.append(len(self._bases) - 1)

    def __getstate__(self) -> dict[str, object]:
        """Pickles lists as tuples, which the garbage collector can skip. A copy is read-only."""
        return {
            name: tuple(each) if type(each) is list else each for name, each in vars(self).items()
        }

    def text(self, index: int) -> str:
        shared, rest = self._shared[index], self._rests[index]
        return self._bases[self._base_indexes[index]][:shared] + rest if shared else rest

    def __len__(self) -> int:
        return len(self.times)

    def __iter__(self) -> Iterator[Call]:
        return map(Call, self.times, self.ops, self.messages, map(self.text, range(len(self))))

    @overload
    def __getitem__(self, index: int) -> Call: ...
    @overload
    def __getitem__(self, index: slice) -> list[Call]: ...
    def __getitem__(self, index: int | slice) -> Call | list[Call]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return Call(self.times[index], self.ops[index], self.messages[index], self.text(index))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CallLog):
            return vars(self) == vars(other)
        return isinstance(other, list) and list(self) == other

    def __repr__(self) -> str:
        return repr(list(self))
