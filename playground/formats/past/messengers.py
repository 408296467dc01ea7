"""The export of a chat app, where a bot may have sent one reply as several messages."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, groupby, islice
from typing import NamedTuple

from cachetools import FIFOCache

from playground.core import MAX_REPLY_CHARS
from playground.core.history import History, SentMessage
from playground.core.timing import KnownTimes
from playground.formats.ambiguous_input import add_example
from playground.formats.contents import NO_TEXT, Contents
from playground.formats.past.exports import App, ExportFormat
from playground.formats.past.fields import date_text, moment
from playground.formats.past.paths import first, text_at
from playground.formats.past.reply import PastReply, text_in
from playground.formats.past.seams import joined
from playground.formats.written import ReplyPart
from playground.wire.values import Json, well_formed

GAP_S = 300  # after this many seconds of silence, a bot's next message starts a new reply
_FOLLOW_UP_S = 10
_REMEMBERED = 5000  # messages that a later one may refer to


@dataclass(eq=False)
class _UserMessage:
    text: str = ""
    at_s: float | None = None
    is_coarse: bool = False


class _BotMessage(NamedTuple):
    message: Json
    text: str
    at_s: float | None


@dataclass(eq=False)
class _SentReply:
    chat: Json
    sender: str
    question: _UserMessage
    quotes: bool  # its first message refers to the question
    said: list[_BotMessage] = field(default_factory=list)
    size: int = 0

    def is_open(self, now_s: float | None, within_s: float = GAP_S) -> bool:
        last_s = self.said[-1].at_s
        is_near = now_s is None or last_s is None or abs(now_s - last_s) <= within_s
        return is_near and self.size < MAX_REPLY_CHARS // 2


class Messenger:
    """Groups a bot's messages into replies. `bot` names the bot, overriding the export's roles."""

    def __init__(self, export: ExportFormat, app: App, bot: str | None, contents: Contents) -> None:
        self._export, self._app, self._contents = export, app, contents
        self._bot = bot.strip().casefold() if bot else None
        self.senders: dict[str, list[str]] = {}  # examples of each sender's messages

    def replies(self, records: Iterable[Json]) -> Iterator[PastReply]:
        chats = self._export.chats_in(records)
        for _, parts in groupby(chats, key=lambda pair: first(pair[0], "id|channel.id")):
            messages = ((chat, message) for chat, messages in parts for message in messages)
            yield from map(self._reply, self._answers(messages))

    def _answers(self, messages: Iterable[tuple[Json, Json]]) -> Iterator[_SentReply]:
        app, pending = self._app, deque[_SentReply]()
        questions: FIFOCache[str, _UserMessage] = FIFOCache(_REMEMBERED)  # by a message's id
        latest: FIFOCache[str, _UserMessage] = FIFOCache(_REMEMBERED)  # by the thread
        for chat, message in messages:
            if not (role := self._export.role_of(chat, message)):
                continue
            text, sender = text_in(self._export.parts_of(message)), text_at(message, app.sender)
            at_s, own_id = moment(first(message, app.sent_at)), str(first(message, app.id))
            thread = text_at(message, app.thread).replace(own_id, "")
            while pending and (len(pending) > _REMEMBERED or not pending[0].is_open(at_s)):
                yield pending.popleft()
            if sender and text:
                add_example(self.senders, sender, text)
            asked = latest.get(thread) or questions.get(thread) or _UserMessage()
            if not (sender.casefold() == self._bot if self._bot else role == "assistant"):
                # A message without text, such as a sticker, keeps the previous question.
                asked = _UserMessage(text or asked.text, at_s, bool(message.get("is_coarse")))
                questions[own_id] = latest[thread] = asked
                continue
            if not text:
                self._contents.left_out[NO_TEXT] += 1
                continue
            quoted = questions.get(str(first(message, app.answers) or ""))
            answer = _continued(pending, sender, quoted, latest.setdefault(thread, asked), at_s)
            if not answer:
                pending.append(answer := _SentReply(chat, sender, quoted or asked, bool(quoted)))
            answer.said.append(_BotMessage(message, text, at_s))
            answer.size += len(text)
            questions[own_id] = answer.question
        yield from pending

    def _reply(self, answer: _SentReply) -> PastReply:
        app, (opening, _, at_s) = self._app, answer.said[0]
        text, ends = joined([each.text for each in answer.said])
        times = self._times(answer)
        fields = {
            "id": str(first(opening, app.id) or ""),
            "date": date_text(first(opening, app.date)),
            "chat": text_at(answer.chat, "name|channel.name"),
            "sender": answer.sender,
        }
        self._contents.messages += len(answer.said)
        return PastReply(
            [ReplyPart("text", text)],
            answer.question.text,
            fields={name: value for name, value in fields.items() if value},
            date=at_s or 0,
            times=KnownTimes(tuple(zip(ends, times, strict=True))) if times else None,
            sender=answer.sender,
            as_sent=partial(_as_sent, app, [each.message for each in answer.said], times),
        )

    def _times(self, answer: _SentReply) -> list[int]:
        """Returns each message's time in milliseconds after the question.

        The list is empty unless the export shows reliably when every message's text appeared.
        """
        asked_s, times = answer.question.at_s, []
        for message, _, at_s in answer.said:
            if asked_s is None or at_s is None or answer.question.is_coarse:
                return []
            # A later edit, or a reaction, has nothing to do with streaming.
            edited_s = moment(first(message, self._app.edited_at))
            if message.get("is_coarse") or (edited_s and edited_s - at_s <= GAP_S):
                return []
            times.append(max(round((at_s - asked_s) * 1000), self._app.step_ms // 2, 1))
        return list(accumulate(times, max)) if times[0] <= GAP_S * 1000 else []


def _continued(
    pending: deque[_SentReply],
    sender: str,
    quoted: _UserMessage | None,
    asked: _UserMessage,
    at_s: float | None,
) -> _SentReply | None:
    """Returns the reply that a message from `sender` continues, or None if it starts a new one."""
    own = (each for each in reversed(pending) if each.sender == sender and each.is_open(at_s))
    recent = list(islice(own, 20))
    if same := next((each for each in recent if each.question is (quoted or asked)), None):
        return same
    # Some bots quote the question in their first message alone, and others may speak meanwhile.
    is_rest = not quoted and recent and recent[0].quotes and recent[0].is_open(at_s, _FOLLOW_UP_S)
    return recent[0] if is_rest else None


def _as_sent(app: App, messages: list[Json], times: list[int]) -> History:
    texts = (well_formed(app.as_sent(message)) for message in messages)
    sent = tuple(map(SentMessage, times or [0] * len(messages), texts))
    return History({}, sent, app.channel, app.is_markdown, bool(times))
