"""What is known about a reply besides its text, from an export, a log or its conversation."""

from collections.abc import Mapping
from typing import NamedTuple


class SentMessage(NamedTuple):
    t: int  # milliseconds after the question
    text: str


class History(NamedTuple):
    fields: Mapping[str, str] = {}  # the user's own, such as an id or a language
    messages: tuple[SentMessage, ...] = ()  # the chat messages that delivered the reply
    channel: str = ""
    is_markdown: bool = False  # or else the messages are in the app's own markup
    has_times: bool = False  # false if the times are too coarse, or hidden by edits
    earlier: tuple[str, ...] = ()  # before a follow-up, the last question and its answer
