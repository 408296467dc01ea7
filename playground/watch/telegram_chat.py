"""One private chat on Telegram, as strict as the real one. It has no clock and no sockets."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from playground.analysis.findings.call_checks import CLOCK_SLACK_MS
from playground.channels.budget import Budget
from playground.lanes import Call, Op
from playground.settings import Settings
from playground.simulation import Observed
from playground.watch.message_content import Content, Params, content_of
from playground.watch.telegram_refusals import Refusal, notices_of
from playground.wire.values import Json

BOT = {"id": 4242, "is_bot": True, "first_name": "Your bot", "username": "watched_bot"}
_FILES = ("photo", "document", "audio", "voice", "video", "animation", "sticker")
_MOST_CAPTION_CHARS = 1024


@dataclass(slots=True)
class Log:
    """What the bot did about one of the user's messages."""

    settings: Settings
    budget: Budget
    calls: list[Call] = field(default_factory=list)
    refused: list[tuple[int, Refusal]] = field(default_factory=list)
    numbers: dict[int, int] = field(default_factory=dict)  # by Telegram's id
    plain: list[str] | None = field(default_factory=list)  # of each call, until one is formatted
    is_rich: bool = False
    has_drafts: bool = False
    busy_ms: int = 0  # its last call but for "typing", or the end of a wait that it was given

    def observed(self, since_ms: int) -> Observed:
        """Under the channel that its calls belong to, so that each is judged by its own limit."""
        kind = "-rich" if self.is_rich else "-draft" if self.has_drafts else ""
        texts = [call.text for call in self.calls]
        settings = self.settings.updated({"channel": f"telegram{kind}"})
        # A bot that formats nothing needs no escapes: the channel is told to show every sign.
        if self.plain is not None and self.plain != texts and settings.applies("markup.convert"):
            settings, texts = settings.updated({"markup.convert": False}), self.plain
        made = zip(self.calls, texts, strict=True)
        return Observed(
            tuple(call._replace(t=call.t - since_ms, text=text) for call, text in made),
            settings,
            notices=notices_of((at_ms - since_ms, refusal) for at_ms, refusal in self.refused),
        )


class Chat:
    """Of `settings`, the user's own limits count. Ids and dates start at `first_id`."""

    def __init__(self, settings: Settings, user_id: int, first_id: int = 1) -> None:
        self._settings = settings.updated({"channel": "telegram", "markup.convert": True})
        self._rich = settings.updated({"channel": "telegram-rich"}).channel_limits
        self._user = {"id": user_id, "is_bot": False, "first_name": "Reader"}
        self._chat = {"id": user_id, "type": "private", "first_name": "Reader"}
        self._ids = count(first_id)
        self._messages: dict[int, Content] = {}
        self.date = first_id  # which Telegram gives in seconds since 1970
        self.log = self._new_log()
        self.methods: dict[str, Callable[[Params, int], object]] = {
            "sendmessage": self._send,
            "sendrichmessage": self._send,
            "editmessagetext": self._edit,
            "editmessagereplymarkup": self._edit_buttons,
            "deletemessage": self._delete,
            "sendchataction": self._type,
            "sendmessagedraft": self._draft,
            "sendrichmessagedraft": self._draft,
            **{f"send{kind}": partial(self._send, field="caption") for kind in _FILES},
        }

    def _new_log(self) -> Log:
        return Log(self._settings, Budget(self._settings.channel_limits))

    def say(self, text: str) -> Json:
        """The user's next message, which starts a new log."""
        self.log = self._new_log()
        return self._message(next(self._ids), text) | {"from": self._user}

    def call(self, method: str, params: Params, at_ms: int) -> object:
        """One of `methods`. Raises Refusal."""
        try:
            if str(params.get("chat_id")) != str(self._chat["id"]):
                raise Refusal("refused", "chat not found")
            return self.methods[method](params, at_ms)
        except Refusal as refusal:
            self.log.refused.append((at_ms, refusal.with_traceback(None)))
            at_ms += refusal.retry_after_s * 1000
            raise
        finally:
            if method != "sendchataction":
                self.log.busy_ms = max(self.log.busy_ms, at_ms)

    def _send(self, params: Params, at_ms: int, field: str = "text") -> Json:
        content = self._fitting(content_of(params, field), may_be_empty=field != "text")
        if field != "text" and len(content.shown.text) > _MOST_CAPTION_CHARS:
            raise Refusal("too_long", "message caption is too long")
        self._make(at_ms, "send", number := len(self.log.numbers), content)
        self._messages[message_id := next(self._ids)] = content
        self.log.numbers[message_id] = number
        return self._message(message_id, content.shown.text)

    def _edit(self, params: Params, at_ms: int) -> Json:
        return self._change(self._known(params, "edit"), self._fitting(content_of(params)), at_ms)

    def _edit_buttons(self, params: Params, at_ms: int) -> Json:
        message_id, buttons = self._known(params, "edit"), content_of(params).buttons
        return self._change(message_id, self._messages[message_id]._replace(buttons=buttons), at_ms)

    def _change(self, message_id: int, content: Content, at_ms: int) -> Json:
        if content == self._messages[message_id]:
            raise Refusal("not_modified", "message is not modified")
        self._make(at_ms, "edit", self.log.numbers.get(message_id), content)
        self._messages[message_id] = content
        return self._message(message_id, content.shown.text) | {"edit_date": self.date}

    def _delete(self, params: Params, at_ms: int) -> bool:
        message_id = self._known(params, "delete")
        self._make(at_ms, "delete", self.log.numbers.get(message_id))
        del self._messages[message_id]
        return True

    def _type(self, params: Params, at_ms: int) -> bool:
        self._make(at_ms, "typing", len(self.log.numbers))
        return True

    def _draft(self, params: Params, at_ms: int) -> bool:
        if str(params.get("draft_id", 0)) == "0":
            raise Refusal("refused", "draft_id must be non-zero")
        content = self._fitting(content_of(params), may_be_empty=True)
        self._make(at_ms, "draft", len(self.log.numbers), content)
        self.log.has_drafts = True
        return True

    def _fitting(self, content: Content, *, may_be_empty: bool = False) -> Content:
        limits = self._rich if content.is_rich else self._settings.channel_limits
        if not limits.fits(content.shown.text):
            raise Refusal("too_long", "message is too long")
        if not content.shown.text and not may_be_empty:
            raise Refusal("refused", "message text is empty")
        return content

    def _known(self, params: Params, verb: str) -> int:
        given = str(params.get("message_id"))[:20]
        if not given.isdecimal() or int(given) not in self._messages:
            raise Refusal("refused", f"message to {verb} not found")
        return int(given)

    def _make(self, at_ms: int, op: Op, number: int | None, content: Content | None = None) -> None:
        """Without a number, the message belongs to an earlier reply."""
        if number is None:
            return
        ledger = self.log.budget.of(op)
        if at_ms + CLOCK_SLACK_MS < ledger.free_at_ms:
            wait_s = math.ceil((ledger.free_at_ms - at_ms) / 1000)
            raise Refusal("rate_limited", "Too Many Requests", 429, wait_s)
        ledger.spend(at_ms)
        self.log.calls.append(Call(at_ms, op, number, content.markdown() if content else ""))
        self.log.is_rich |= bool(content and content.is_rich)
        if content and (content.is_rich or content.shown.entities):
            self.log.plain = None
        elif self.log.plain is not None:
            self.log.plain.append(content.shown.text if content else "")

    def _message(self, message_id: int, text: str) -> Json:
        head = {"message_id": message_id, "date": self.date}
        return head | {"chat": self._chat, "from": BOT, "text": text}
