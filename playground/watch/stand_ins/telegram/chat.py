"""One private chat on Telegram, as strict as the real one. It has no clock and no sockets."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count

from playground.lanes import Op
from playground.settings import Settings
from playground.watch.refusals import Refusal
from playground.watch.stand_ins.base import Params, nested, number_in
from playground.watch.stand_ins.log import Log
from playground.watch.stand_ins.telegram.content import FILES, Content, content_of, plain
from playground.wire.values import Json, as_dict, as_dicts

BOT = {"id": 123456, "is_bot": True, "first_name": "Your bot", "username": "watched_bot"}
_MOST_CAPTION_CHARS = 1024
_ACTIONS = re.compile(
    r"cancel|typing|choose_sticker|find_location|pick_up_location|upload_(?:photo|document)"
    r"|(?:record|upload)_(?:video|voice|audio|video_note)"
)
_NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the "
    "same as a current content and reply markup of the message"
)


class TelegramChat:
    """A private chat that enforces the limits in `settings`. Ids and dates start at `first_id`."""

    def __init__(self, settings: Settings, user_id: int, first_id: int = 1) -> None:
        self._limits = settings.channel_limits
        self._rich_limits = settings.updated({"channel": "telegram-rich"}).channel_limits
        self.user = {"id": user_id, "is_bot": False, "first_name": "Reader"}
        self.chat = {"id": user_id, "type": "private", "first_name": "Reader"}
        self._ids = count(first_id)
        self._messages: dict[int, Content] = {}
        self._users_own: set[int] = set()
        self._topics: set[int] = set()
        self._log = Log(settings)
        self.date = first_id  # which Telegram gives in seconds since 1970
        self.methods: dict[str, Callable[[Params], object]] = {
            "sendmessage": self._send,
            "sendrichmessage": self._send,
            **{f"send{kind}": partial(self._send, kind=kind) for kind in FILES},
            "sendmediagroup": self._send_group,
            "sendpoll": self._send_poll,
            "copymessage": lambda params: {"message_id": self._copy(params, "copy")["message_id"]},
            "forwardmessage": partial(self._copy, verb="forward"),
            "editmessagetext": self._edit,
            "editmessagecaption": self._edit_caption,
            "editmessagemedia": self._edit_media,
            "editmessagereplymarkup": self._edit_buttons,
            "deletemessage": lambda params: self._delete(self._known(params, "delete")),
            "deletemessages": self._delete_all,
            "sendchataction": self._type,
            "sendmessagedraft": self._draft,
            "sendrichmessagedraft": self._draft,
            "createforumtopic": self._create_topic,
            "editforumtopic": lambda params: True,
        }

    def say(self, text: str) -> Json:
        """Adds a message from the user, and returns it in the Bot API's format."""
        self._messages[message_id := next(self._ids)] = plain(text)
        self._users_own.add(message_id)
        return self._message(message_id) | {"from": self.user}

    def call(self, log: Log, method: str, params: Params, at_ms: int) -> object:
        """Calls one of `methods`, ignoring the case of its name. Raises Refusal for a bad call."""
        self._log = log
        texts = (params.get(key) for key in ("text", "caption", "rich_message"))
        with log.calling(method, at_ms, next(filter(None, texts), "")):
            if str(params.get("chat_id")) != str(self.chat["id"]):
                raise Refusal("refused", "chat not found")
            if (topic := number_in(params, "message_thread_id")) and topic not in self._topics:
                raise Refusal("refused", "message thread not found")
            return self.methods[method.lower()](params)

    def _send(self, params: Params, kind: str = "text") -> Json:
        return self._post(content_of(params, kind), params)

    def _post(self, content: Content, params: Params) -> Json:
        reply = as_dict(nested(params.get("reply_parameters"))) or params
        quoted = (
            number_in(params, "reply_to_message_id")
            if reply is params
            else number_in(reply, "message_id")
        )
        is_optional = str(reply.get("allow_sending_without_reply")).lower() in ("true", "1")
        if quoted and quoted not in self._messages and not is_optional:
            raise Refusal("refused", "message to be replied not found")
        self._make("send", message_id := next(self._ids), self._checked(content))
        self._messages[message_id] = content
        return self._message(message_id)

    def _send_group(self, params: Params) -> list[Json]:
        items = as_dicts(nested(params.get("media")))
        if not 0 < len(items) <= 10:
            raise Refusal(
                "refused",
                "too many messages to send as an album"
                if items
                else 'parameter "media" is required',
            )
        return [self._post(_media(item), params) for item in items]

    def _send_poll(self, params: Params) -> Json:
        return self._post(plain(str(params.get("question", "")))._replace(kind="poll"), params)

    def _copy(self, params: Params, verb: str) -> Json:
        return self._post(self._messages[self._known(params, verb)], params)

    def _edit(self, params: Params) -> Json:
        message_id, content = self._known(params, "edit"), content_of(params)
        if self._messages[message_id].kind in FILES:
            raise Refusal("refused", "there is no text in the message to edit")
        return self._change(message_id, self._checked(content, "MESSAGE_TOO_LONG"))

    def _edit_caption(self, params: Params) -> Json:
        if (kind := self._messages[message_id := self._known(params, "edit")].kind) not in FILES:
            raise Refusal("refused", "there is no caption in the message to edit")
        return self._change(message_id, self._checked(content_of(params, kind)))

    def _edit_media(self, params: Params) -> Json:
        content = _media(as_dict(nested(params.get("media"))))
        return self._change(self._known(params, "edit"), self._checked(content), is_new=True)

    def _edit_buttons(self, params: Params) -> Json:
        message_id, buttons = self._known(params, "edit"), content_of(params, "photo").buttons
        return self._change(message_id, self._messages[message_id]._replace(buttons=buttons))

    def _change(self, message_id: int, content: Content, *, is_new: bool = False) -> Json:
        if message_id in self._users_own:
            raise Refusal("refused", "message can't be edited")
        if content == self._messages[message_id] and not is_new:
            raise Refusal("not_modified", _NOT_MODIFIED)
        self._make("edit", message_id, content)
        self._messages[message_id] = content
        return self._message(message_id) | {"edit_date": self.date}

    def _delete(self, message_id: int) -> bool:
        self._log.add("delete", message_id)
        del self._messages[message_id]
        return True

    def _delete_all(self, params: Params) -> bool:
        """Deletes the listed messages, skipping any that do not exist."""
        if not isinstance(given := nested(params.get("message_ids")), list) or not given:
            raise Refusal("refused", "message identifiers are not specified")
        for message_id in (number_in({"id": each}, "id") for each in given):
            if message_id in self._messages:
                self._delete(message_id)
        return True

    def _type(self, params: Params) -> bool:
        if not _ACTIONS.fullmatch(str(params.get("action")).lower()):
            raise Refusal("refused", "wrong parameter action in request")
        self._log.add("typing")
        return True

    def _draft(self, params: Params) -> bool:
        if not number_in(params, "draft_id"):
            raise Refusal("refused", "draft_id must be non-zero")
        content = content_of(params, may_be_empty=True)
        self._make("draft", None, self._checked(content))
        return True

    def _create_topic(self, params: Params) -> Json:
        self._topics.add(topic := next(self._ids))
        return {"message_thread_id": topic, "name": str(params.get("name")), "icon_color": 7322096}

    def _checked(self, content: Content, too_long: str = "message is too long") -> Content:
        text = content.shown.text
        if content.kind in FILES and len(text) > _MOST_CAPTION_CHARS:
            raise Refusal("too_long", "message caption is too long")
        if not (self._rich_limits if content.kind == "rich" else self._limits).fits(text):
            raise Refusal("too_long", too_long)
        if content.kind == "rich":
            content.check_blocks(self._rich_limits.max_blocks)
        return content

    def _known(self, params: Params, verb: str) -> int:
        if (message_id := number_in(params, "message_id")) not in self._messages:
            raise Refusal("refused", f"message to {verb} not found")
        return message_id

    def _make(self, op: Op, message_id: int | None, content: Content) -> None:
        log = self._log
        is_formatted = content.kind == "rich" or content.shown.entities
        log.add(
            op, message_id, content.markdown(), plain=None if is_formatted else content.shown.text
        )
        # Rich messages and drafts have their own limits, so switch to the matching channel.
        way = "telegram-rich" if content.kind == "rich" else "telegram-draft" * (op == "draft")
        if way and log.settings.channel not in (way, "telegram-rich"):
            log.settings = log.settings.updated({"channel": way})

    def _message(self, message_id: int) -> Json:
        head = {"message_id": message_id, "date": self.date, "chat": self.chat, "from": BOT}
        return head | self._messages[message_id].as_answer()


def _media(item: Json) -> Content:
    return content_of(item, kind if (kind := str(item.get("type"))) in FILES else "document")
