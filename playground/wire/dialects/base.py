"""What each API's reader provides."""

from abc import ABC, abstractmethod
from typing import ClassVar

from playground.wire.reply import Reply
from playground.wire.think_tags import ThinkTags
from playground.wire.values import Json, as_text, well_formed


class Dialect(ABC):
    """Reads the payloads of one reply. Any field may be missing, null or of another type."""

    api: ClassVar[str]

    def __init__(self, reply: Reply) -> None:
        self.reply = reply
        self.tags = ThinkTags(reply)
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

    def stop(self, reason: object) -> None:
        self.tags.flush()
        self.reply.stop(reason)
        self.stopped = True
