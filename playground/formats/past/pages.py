"""Recognises chat exports that are web pages, and tells the user which format to use instead."""

import re

from playground.core.phrase import Phrase
from playground.formats.ambiguous_input import refusal

_SAMPLE_CHARS = 2**20  # a page may begin with a long style sheet
_START = re.compile(r"\s*+(?:<!--.*?-->\s*+)?<(?:!doctype html|html)", re.IGNORECASE)
_PAGES = {
    'class="page_body': Phrase(
        "it is Telegram's export as a web page; export the chat again as JSON, and open result.json"
    ),
    "var jsonData": Phrase(
        "it is ChatGPT's export as a web page; open conversations.json beside it"
    ),
    'class="outer-cell': Phrase(
        "it is Gemini's activity from Google Takeout, which we do not read; "
        "save the replies as CSV or JSON with a column named reply"
    ),
    'class="chatlog': Phrase("it is DiscordChatExporter's web page; export the chat again as JSON"),
}
_OTHER = Phrase("it is a web page; export the chats as JSON or CSV")


def refuse_page(text: str, name: str) -> None:
    """Raises if `text` is a chat export in the form of a web page.

    A model may also answer with HTML, so an unknown page is refused only if it is named as HTML.
    """
    if _START.match(head := text[:_SAMPLE_CHARS]):
        is_named = name.lower().removesuffix(".gz").endswith((".html", ".htm"))
        cause = next((it for mark, it in _PAGES.items() if mark in head), is_named and _OTHER)
        if cause:
            raise refusal(Phrase("{file}: {cause}.", file=name, cause=cause), {})
