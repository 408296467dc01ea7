"""Holds a past reply in a cheap form, until it is needed as a recording."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from playground.core import Recording
from playground.core.history import History
from playground.core.texts import title_from
from playground.core.timing import KnownTimes
from playground.formats.written import ReplyPart, from_parts
from playground.wire.values import well_formed


class PastReply(NamedTuple):
    parts: list[ReplyPart]
    prompt: str = ""
    model: str = ""
    fields: Mapping[str, str] = {}
    date: float = 0  # in seconds since 1970, to tell the newest
    times: KnownTimes | None = None
    sender: str = ""
    as_sent: Callable[[], History] = History

    @property
    def has_text(self) -> bool:
        text = text_in(self.parts)
        # Text with a tag in it may turn out to be nothing but thinking.
        return bool(from_parts(self.parts).text.strip() if "<" in text else text)

    def recording(self) -> Recording:
        made = from_parts(self.parts, self.times)
        title = title_from(self.prompt or made.text.strip())
        title, prompt, model, fields = well_formed([title, self.prompt, self.model, self.fields])
        history = self.as_sent()._replace(fields=fields)
        return replace(made, title=title, prompt=prompt, model=model, history=history)


def text_in(parts: list[ReplyPart]) -> str:
    return "\n".join(part.text for part in parts if part.kind == "text" and part.text).strip()
