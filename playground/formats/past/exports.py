"""Describes where each product's export keeps its messages.

To support another product, add an entry to `EXPORTS`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from playground.core.phrase import Phrase
from playground.formats.past import products
from playground.formats.past.paths import every, first, text_at
from playground.formats.written import ReplyPart
from playground.wire.values import Json, as_dicts

ASSISTANT = ("assistant", "gpt", "chatgpt", "model", "bot", "ai", "claude", "bard", "bing")
USER = ("user", "human")
# A role that starts with one of these prefixes never gives a reply.
BYSTANDERS: tuple[str, ...] = (
    "system",
    "developer",
    "tool",
    "function",
    "observation",
    "ipython",
    "session",
    "bash",
    "custom",
    "branch",
    "compaction",
)


class Branching(NamedTuple):
    """Paths for a chat that branches, as when an answer is regenerated. One branch is read."""

    id: str
    parent: str
    leaf: str = ""  # the chat's current message; without it, the last message's branch is read
    has_gaps: bool = False  # a message whose parent is unknown follows the one before it


class App(NamedTuple):
    """Describes a chat app's export, which shows replies as sent. Paths start at a message."""

    channel: str
    sender: str  # a name by which the user may say who the bot is
    sent_at: str
    date: str  # as the user would search for it
    step_ms: int  # the resolution of the export's timestamps
    as_sent: Callable[[Json], str]
    is_markdown: bool = False  # whether `as_sent` returns Markdown rather than the app's own markup
    edited_at: str = ""
    id: str = "id"
    answers: str = ""  # the id of the message that it replies to
    thread: str = ""  # the id of the thread's first message
    is_daily: bool = False  # it has a file for each day, and on most days no bot speaks


@dataclass(frozen=True)
class ExportFormat:
    """Describes one product's export.

    Every string is a JSON path. `mark`, `chats` and `history` start at a record of the file.
    """

    mark: str | Callable[[Json], bool]  # matches a record of this export and of no other
    messages: str = ""  # in a chat; if empty, the file is one chat and its records the messages
    chats: str = ""  # the chats in a record, if one record holds several
    history: str = ""  # messages that give the question, and no reply
    tree: Branching | None = None
    # The following paths start at a message.
    role: str | Callable[[Json, Json], str] = "role|from|sender|speaker|author|type"
    content: str | Callable[[Json], list[ReplyPart]] = "content|value|text|parts|message"
    thinking: str = "reasoning_content|reasoning|thinking"
    model: str = "model"
    stop: str = "finish_reason"
    error: str = "error.content|error.message"
    fields: Mapping[str, str] | None = None  # paths by field name; None keeps all short values
    # Tests whether a message may be a copy of an earlier reply.
    is_copy: Callable[[Json], bool] | None = None
    thinks_apart: bool = False  # thinking is a message of its own, before the reply
    app: App | None = None

    def role_of(self, chat: Json, message: Json) -> str:
        if isinstance(self.role, str):
            return text_at(message, self.role).strip().lower() or "(no role)"
        return self.role(chat, message)

    def parts_of(self, message: Json) -> list[ReplyPart]:
        content = self.content
        return (
            products.parts_of(first(message, content))
            if isinstance(content, str)
            else content(message)
        )

    def chats_in(self, records: Iterable[Json]) -> Iterator[tuple[Json, Iterable[Json]]]:
        """Yields each chat in `records` together with its messages."""
        if not self.messages:
            yield {}, records
            return
        for record in records:
            for chat in as_dicts(every(record, self.chats)) or [record]:
                yield chat, as_dicts(every(chat, self.messages))

    def claims(self, record: Json) -> bool:
        if callable(self.mark):
            return self.mark(record)
        if self.mark:
            return bool(every(record, self.mark))
        messages = every(record, self.messages) if self.messages else [record]
        return any(
            isinstance(each, dict) and self.role_of(record, each) in ASSISTANT for each in messages
        )


WHATSAPP = Phrase("WhatsApp chat")
EXPORTS: dict[str, ExportFormat] = {
    Phrase("ChatGPT export"): ExportFormat(
        "mapping.*.message.author",
        "mapping.*",
        tree=Branching("id", "parent", "current_node"),
        role=products.chatgpt_role,
        content=products.chatgpt_parts,
        thinking="message.content.thoughts.*.content",
        model="message.metadata.model_slug",
        fields={"id": "id", "date": "message.create_time"},
        thinks_apart=True,
    ),
    Phrase("Claude export"): ExportFormat(
        "chat_messages",
        "chat_messages.*",
        tree=Branching("uuid", "parent_message_uuid", "current_leaf_message_uuid"),
        content=products.claude_parts,
        fields={"id": "uuid", "date": "created_at"},
    ),
    Phrase("Telegram export"): ExportFormat(
        "messages.*.from_id|chats.list",
        "messages.*",
        chats="chats.list.*",
        role=products.telegram_role,
        content=products.telegram_parts,
        app=App(
            "telegram",
            "from",
            "date_unixtime|date",
            "date|date_unixtime",
            1000,
            products.telegram_as_sent,
            is_markdown=True,
            edited_at="edited_unixtime|edited",
            answers="reply_to_message_id",
        ),
    ),
    Phrase("Discord export"): ExportFormat(
        "messages.*.author.isBot",
        "messages.*",
        role=products.discord_role,
        app=App(
            "discord",
            "author.name",
            "timestamp",
            "timestamp",
            1,
            lambda message: text_at(message, "content"),
            edited_at="timestampEdited",
            answers="reference.messageId",
        ),
    ),
    Phrase("Slack export"): ExportFormat(
        products.is_from_slack,
        role=products.slack_role,
        content=products.slack_parts,
        app=App(
            "slack",
            "bot_profile.name|username|user_profile.real_name|bot_id|user",
            "ts",
            "ts",
            1,
            products.slack_as_sent,
            edited_at="edited.ts",
            id="ts",
            thread="thread_ts",
            is_daily=True,
        ),
    ),
    WHATSAPP: ExportFormat(
        "whatsapp_sender",
        role=products.whatsapp_role,
        content=products.whatsapp_parts,
        app=App(
            "whatsapp",
            "whatsapp_sender",
            "seconds",
            "date",
            1000,
            lambda message: text_at(message, "text"),
        ),
    ),
    Phrase("Open WebUI export"): ExportFormat(
        "chat.history|chat.messages|history.currentId",
        "chat.history.messages.*|history.messages.*|chat.messages.*",
        tree=Branching("id", "parentId", "chat.history.currentId|history.currentId"),
        content=products.open_webui_parts,
        fields={"id": "id", "date": "timestamp"},
    ),
    Phrase("Log of model calls"): ExportFormat(
        "call_type|response.choices|response.body.choices",
        "response.choices.0|response.body.choices.0|response.output.*|response",
        history="messages.*",
        role="message.role|role",
        content="message.content|content",
        thinking="message.reasoning_content",
    ),
    Phrase("OpenClaw session"): ExportFormat(
        "message.role",
        tree=Branching("id", "parentId", has_gaps=True),
        role="message.role",
        content=products.openclaw_parts,
        model="message.model",
        stop="message.stopReason",
        error="message.errorMessage",
        fields={"id": "id", "date": "timestamp"},
        is_copy=lambda entry: text_at(entry, "message.model") == "delivery-mirror",
    ),
    Phrase("Chats with roles"): ExportFormat(
        "", "messages.*|conversations.*|conversation.*|contents.*"
    ),
    Phrase("Messages with roles"): ExportFormat(""),
}
