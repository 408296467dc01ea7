"""The replies in chats whose messages have roles, as a model's own app or a log has them."""

from collections.abc import Iterable, Iterator

from playground.formats.ambiguous_input import add_example
from playground.formats.contents import NO_TEXT, OTHER_BRANCH, REPEATED, Contents
from playground.formats.past.exports import ASSISTANT, BYSTANDERS, USER, Branching, ExportFormat
from playground.formats.past.fields import date_of, date_text, known_times, own_fields
from playground.formats.past.paths import every, first, text_at
from playground.formats.past.products import parts_of
from playground.formats.past.reply import PastReply, text_in
from playground.formats.written import ReplyPart
from playground.wire.values import Json, as_dicts

_NO_FIELDS = {
    "role", "from", "sender", "speaker", "author", "type", "content", "value", "text", "message",
    "message.role", "message.content", "response", "reasoning_content", "reasoning", "thinking",
    "finish_reason", "system",
}  # fmt: skip


class Chats:
    """Reads the replies in chats. Messages with the role `bot` also count as replies."""

    def __init__(self, export: ExportFormat, bot: str | None, contents: Contents) -> None:
        self._export, self._left_out = export, contents.left_out
        self._bot = bot.strip().casefold() if bot else None
        # Unknown roles that gave the only answer to a question, with examples of their text.
        self.strangers: dict[str, list[str]] = {}

    def replies(self, records: Iterable[Json]) -> Iterator[PastReply]:
        for chat, messages in self._export.chats_in(records):
            tree = self._export.tree
            yield from self._replies(
                chat, self._shown(chat, list(messages), tree) if tree else messages
            )

    def _shown(self, chat: Json, messages: list[Json], tree: Branching) -> list[Json]:
        branch, export = _branch(messages, tree, first(chat, tree.leaf)), self._export
        shown = set(map(id, branch))
        self._left_out[OTHER_BRANCH] += sum(
            export.role_of(chat, each) in ASSISTANT and bool(text_in(export.parts_of(each)))
            for each in messages
            if id(each) not in shown
        )
        return branch

    def _replies(self, chat: Json, messages: Iterable[Json]) -> Iterator[PastReply]:
        export = self._export
        prompt = last_question(chat, export.history)
        answers: list[str] = []  # to this question
        thoughts: list[str] = []
        strangers: dict[str, list[str]] = {}
        is_asked = False
        for message in messages:
            if not (role := export.role_of(chat, message)):
                continue
            parts = export.parts_of(message)
            text = text_in(parts)
            if role in USER:
                self.strangers |= strangers
                answers, thoughts, strangers, is_asked = [], [], {}, True
                prompt = text or prompt  # a picture is no question, nor is a tool's result
            elif role in ASSISTANT or role == self._bot:
                strangers, is_asked = {}, False
                thoughts += [each for each in every(message, export.thinking) if type(each) is str]
                if text and not self._repeats(message, text, answers):
                    answers = [*answers[-20:], text]
                    thinking = ReplyPart("thinking", "\n\n".join(thoughts))
                    yield self._reply(chat, message, [thinking, *parts], prompt)
                elif text or not (export.thinks_apart and thoughts):
                    self._left_out[REPEATED if text else NO_TEXT] += 1
                if text or not export.thinks_apart:
                    thoughts = []
            elif is_asked and text and not role.startswith(BYSTANDERS):
                add_example(strangers, role, text)
        self.strangers |= strangers

    def _reply(self, chat: Json, message: Json, parts: list[ReplyPart], prompt: str) -> PastReply:
        if paths := self._export.fields:
            named = {name: first(message, path) for name, path in paths.items()}
            named |= {"date": date_text(named["date"]), "chat": text_at(chat, "title|name")}
            fields, times = own_fields(named), None
        else:
            fields = own_fields(chat, _NO_FIELDS) | own_fields(message, _NO_FIELDS)
            times = known_times(message) or (known_times(chat) if self._export.history else None)
        model = text_at(message, self._export.model) or text_at(chat, "model")
        return PastReply(
            [*parts, *self._ending(message)], prompt, model, fields, date_of(fields), times
        )

    def _ending(self, message: Json) -> list[ReplyPart]:
        if error := text_at(message, self._export.error):
            return [ReplyPart("error", error)]
        calls = every(message, "tool_calls.*.function.name")
        return [
            *(ReplyPart("tool", str(name)) for name in calls),
            ReplyPart("stop", text_at(message, self._export.stop)),
        ]

    def _repeats(self, message: Json, text: str, answers: list[str]) -> bool:
        if not (self._export.is_copy and self._export.is_copy(message)):
            return False
        return "".join(text.split()) in "".join("".join(answers).split())


def last_question(record: Json, path: str) -> str:
    """Returns the text of the user's last message among the messages at `path`."""
    messages = reversed(as_dicts(every(record, path)))
    asked = (each for each in messages if text_at(each, "role").strip().lower() in USER)
    return text_in(parts_of(next(asked, {}).get("content")))


def _branch(messages: list[Json], tree: Branching, leaf: object) -> list[Json]:
    places = {str(message.get(tree.id)): place for place, message in enumerate(messages)}
    places.pop("None", None)
    place = places.get(str(leaf), len(messages) - 1)
    branch: dict[int, Json] = {}
    while place >= 0 and place not in branch:
        message = branch[place] = messages[place]
        is_linked = tree.parent in message and not tree.has_gaps
        place = places.get(str(message.get(tree.parent)), -1 if is_linked else place - 1)
    return list(reversed(branch.values()))
