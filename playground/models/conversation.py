"""A question, the turns before it, and how its reply ended."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

from playground.core import Event, Recording
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.models.profile import Profile
from playground.secrets import redact
from playground.wire import corrected

_TITLE_CHARS = 60
_SHORTEST_SECRET = 4  # a stand-in such as "x" is no secret, and hiding it would garble the text


class Round(NamedTuple):
    """One message of the assistant. A turn with tools has several."""

    text: str
    thinking: str = ""
    calls: tuple[Event, ...] = ()  # the `tool_end` of each tool that we ran, not the server
    items: tuple[dict[str, Any], ...] = ()  # see `Echo`


@dataclass(frozen=True, slots=True)
class Turn:
    prompt: str
    text: str
    thinking: str = ""
    conversation_id: str = ""
    topic_id: str = ""
    rounds: tuple[Round, ...] = ()  # known only to the client that read the reply

    @classmethod
    def of(cls, recording: Recording, rounds: Iterable[Round] = ()) -> Self:
        recording = replace(recording, events=corrected(recording.events))
        events = recording.events
        return cls(
            recording.prompt,
            _passages(events) or recording.text,
            recording.thinking,
            next((event.conversation_id for event in events if event.conversation_id), ""),
            next((event.topic_id for event in events if event.topic_id), ""),
            tuple(rounds),
        )

    @property
    def messages(self) -> tuple[Round, ...]:
        """Returns the rounds that contain text or tool calls."""
        rounds = self.rounds or (Round(self.text, self.thinking),)
        return tuple(each for each in rounds if each.text.strip() or each.calls)


def _passages(events: Iterable[Event]) -> str:
    """The answer, with a blank line between its stretches."""
    stretches: list[list[str]] = [[]]
    for event in events:
        if event.type == "message":
            stretches[-1].append(event.text)
        elif event.type in ("text_end", "tool_start", "tool_end", "message_end"):
            stretches.append([])
    return "\n\n".join(text for text in map("".join, stretches) if text.strip())


@dataclass(frozen=True, slots=True)
class Question:
    profile: Profile
    prompt: str = ""
    history: tuple[Turn, ...] = ()
    key: str = field(default="", repr=False)
    rounds: tuple[Round, ...] = ()  # this turn's earlier rounds, each of which ended in tool calls

    @property
    def model(self) -> str:
        return self.profile.model or self.profile.address.model

    @property
    def secrets(self) -> list[str]:
        found = [self.key, *self.profile.address.secrets]
        return [secret for secret in found if len(secret) >= _SHORTEST_SECRET]

    def check(self) -> None:
        self.profile.check()
        if not self.prompt.strip():
            raise InputError(Phrase("The prompt is empty."))
        if not self.model and self.profile.api in ("gemini", "ollama"):
            raise InputError(Phrase("This API needs the name of a model."))
        if not self.model and self.profile.api == "coze":
            raise InputError(Phrase("Coze needs the id of a bot in place of a model."))

    def recording(self) -> Recording:
        """The live recording of the reply, before its first event."""
        prompt = redact(self.prompt, *self.secrets)
        line = " ".join(prompt.split())
        return Recording(
            title=line if len(line) <= _TITLE_CHARS else line[: _TITLE_CHARS - 1].rstrip() + "…",
            prompt=prompt,
            model=redact(self.model, *self.secrets),
            api=self.profile.api,
            live=True,
        )


class Ending(NamedTuple):
    kind: Literal["done", "stopped", "failed"]
    advice: str = ""  # what to do about a failure, or why a reply is shorter than expected
