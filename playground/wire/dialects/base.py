"""What each API's reader provides."""

from abc import ABC, abstractmethod
from typing import ClassVar

from playground.wire.repeats import Repeats
from playground.wire.reply import ReplyBuilder
from playground.wire.values import Json, as_dicts, as_text, well_formed


class Dialect(ABC):
    """Reads the payloads of one reply. Any field may be missing, null or of another type."""

    api: ClassVar[str]
    # Whether the API can be called live, not only read from a file.
    can_be_asked: ClassVar[bool] = True

    def __init__(self, reply: ReplyBuilder) -> None:
        self.reply = reply
        self.repeats = Repeats(reply)  # filters text that servers are known to repeat
        self.ids: dict[str, str] = {}
        self.came_whole = False  # in complete messages, not in tokens
        self.model = ""
        self.stopped = False  # the body may now end without further notice

    @staticmethod
    @abstractmethod
    def claims(payload: Json) -> bool:
        """Whether `payload` is of this dialect and no other."""

    @abstractmethod
    def read(self, payload: Json) -> None: ...

    @abstractmethod
    def opens_next(self, payload: Json) -> bool:
        """Whether `payload`, which this dialect claims, begins another reply in the same file."""

    def name_model(self, name: object) -> None:
        self.model = self.model or well_formed(as_text(name))

    def learn_ids(self, payload: Json, **keys: str) -> None:
        """Emits `init` when `payload` has a new id. `keys` maps `init` fields to payload keys."""
        new = {
            ours: str(value)
            for ours, theirs in keys.items()
            if ours not in self.ids and (value := payload.get(theirs)) and type(value) in (str, int)
        }
        if new:
            self.ids |= new
            self.reply.add("init", **self.ids)

    def flush(self) -> None:
        self.repeats.flush()

    def stop(self, reason: object) -> None:
        self.flush()
        self.reply.stop(reason)
        self.stopped = True


def first_choice(choices: object) -> Json:
    """Returns the choice whose index is 0 or missing. A request may ask for several answers."""
    return next((each for each in as_dicts(choices) if not each.get("index")), {})
