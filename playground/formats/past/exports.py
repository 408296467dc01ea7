"""Where each product keeps its messages. To read another, add a row."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from playground.formats.past import products
from playground.formats.past.paths import every, text_at
from playground.formats.written import Part
from playground.wire.values import Json

ASSISTANT = ("assistant", "gpt", "chatgpt", "model", "bot", "ai", "claude", "bard", "bing")
USER = ("user", "human")
# How the roles begin that are known to give no reply.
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


class Tree(NamedTuple):
    """For messages that branch, as when an answer was made again. Only one branch counts."""

    id: str
    parent: str
    leaf: str = ""  # in the chat; without one, the branch of the last message counts
    has_gaps: bool = False  # a message whose parent is unknown follows the one before it


@dataclass(frozen=True)
class Export:
    """Every string is a path. `mark`, `chats` and `history` start at a record of the file."""

    mark: str | Callable[[Json], bool]  # finds something in this export alone
    messages: str = ""  # in a chat; if empty, the file is one chat and its records the messages
    chats: str = ""  # where a record holds several
    history: str = ""  # messages that give the question, and no reply
    tree: Tree | None = None
    # In a message:
    role: str | Callable[[Json, Json], str] = "role|from|sender|speaker|author|type"
    content: str | Callable[[Json], list[Part]] = "content|value|text|parts|message"
    thinking: str = "reasoning_content|reasoning|thinking"
    model: str = "model"
    stop: str = "finish_reason"
    error: str = "error.content|error.message"
    sender: str = ""  # a name by which the user may say who the bot is
    answers: str = ""  # the `id` of the message that it replies to
    is_copy: Callable[[Json], bool] | None = None  # whether it may only repeat an earlier reply
    thinks_apart: bool = False  # thinking is a message of its own, before the reply

    def role_of(self, chat: Json, message: Json) -> str:
        if isinstance(self.role, str):
            return text_at(message, self.role).strip().lower() or "(no role)"
        return self.role(chat, message)

    def claims(self, record: Json) -> bool:
        if callable(self.mark):
            return self.mark(record)
        if self.mark:
            return bool(every(record, self.mark))
        messages = every(record, self.messages) if self.messages else [record]
        return any(
            isinstance(each, dict) and self.role_of(record, each) in ASSISTANT for each in messages
        )


EXPORTS = {
    "ChatGPT": Export(
        "mapping.*.message.author",
        "mapping.*",
        tree=Tree("id", "parent", "current_node"),
        role=products.chatgpt_role,
        content=products.chatgpt_parts,
        thinking="message.content.thoughts.*.content",
        model="message.metadata.model_slug",
        thinks_apart=True,
    ),
    "Claude": Export(
        "chat_messages",
        "chat_messages.*",
        tree=Tree("uuid", "parent_message_uuid", "current_leaf_message_uuid"),
        content=products.claude_parts,
    ),
    "Telegram": Export(
        "messages.*.from_id|chats.list",
        "messages.*",
        chats="chats.list.*",
        role=products.telegram_role,
        content=products.telegram_parts,
        sender="from",
        answers="reply_to_message_id",
    ),
    "Discord": Export(
        "messages.*.author.isBot",
        "messages.*",
        role=products.discord_role,
        sender="author.name",
        answers="reference.messageId",
    ),
    "Slack": Export(
        products.is_from_slack,
        role=products.slack_role,
        content=products.slack_parts,
        sender="bot_profile.name|username",
    ),
    "WhatsApp": Export(
        "whatsapp_sender",
        role=products.whatsapp_role,
        content=products.whatsapp_parts,
        sender="whatsapp_sender",
    ),
    "Open WebUI": Export(
        "chat.history|chat.messages|history.currentId",
        "chat.history.messages.*|history.messages.*|chat.messages.*",
        tree=Tree("id", "parentId", "chat.history.currentId|history.currentId"),
        content=products.open_webui_parts,
    ),
    "LiteLLM, and OpenAI's batch output": Export(
        "call_type|response.choices|response.body.choices",
        "response.choices.0|response.body.choices.0|response.output.*|response",
        history="messages.*",
        role="message.role|role",
        content="message.content|content",
        thinking="message.reasoning_content",
    ),
    "OpenClaw": Export(
        "message.role",
        tree=Tree("id", "parentId", has_gaps=True),
        role="message.role",
        content=products.openclaw_parts,
        model="message.model",
        stop="message.stopReason",
        error="message.errorMessage",
        is_copy=lambda entry: text_at(entry, "message.model") == "delivery-mirror",
    ),
    "OpenAI messages, ShareGPT and Hermes": Export(
        "", "messages.*|conversations.*|conversation.*|contents.*"
    ),
    "One message a line, as from Hermes": Export(""),
}
