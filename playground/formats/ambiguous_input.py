"""Input that could be read in more than one way, so that the user has to choose."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from playground.core.errors import InputError
from playground.core.phrase import Phrase

_NAMES_SHOWN = 12
_NAME_CHARS = 40
_EXAMPLE_CHARS = 400
EXAMPLES = 3
Examples = Mapping[str, list[str]]  # some texts of each column, table or sender


class NotUnderstood(InputError):
    """Raised for input whose format or reply column is unknown.

    `cause` is the message without its hint about flags. `columns` lists what the user may choose.
    """

    cause = ""
    columns: Examples = MappingProxyType({})


class NoReply(InputError):
    """A chat in which no bot speaks, as on many days of an export."""


def not_understood(name: str, seen: str, columns: Examples | None = None) -> NotUnderstood:
    cause = Phrase(
        "{file}: {seen}. We read the streams of OpenAI, Anthropic, Gemini, Ollama, Dify, Coze and "
        "others; exports of ChatGPT, Claude, Open WebUI, Telegram, Discord, Slack and WhatsApp; "
        "chat logs and traces; and CSV, JSON, Excel or SQLite with a column named reply, response, "
        "answer or text.",
        file=name,
        seen=seen,
    )
    return refusal(cause, columns or {})


def unclear(name: str, doubt: str, columns: Examples) -> NotUnderstood:
    cause = Phrase("{file}: {doubt}: {names}.", file=name, doubt=doubt, names=listed(columns))
    return refusal(cause, columns)


def add_example(examples: dict[str, list[str]], name: str, text: str) -> None:
    known, text = examples.setdefault(name, []), text.strip()[:_EXAMPLE_CHARS]
    if text and len(known) < EXAMPLES:
        known.append(text)


def listed(names: Iterable[str]) -> str:
    shown = [" ".join(name[:_NAME_CHARS].split()) for name in names]
    return ", ".join(shown[:_NAMES_SHOWN]) + (", …" if len(shown) > _NAMES_SHOWN else "")


def refusal(cause: str, columns: Examples) -> NotUnderstood:
    if columns:
        way_out = Phrase("Choose with --column NAME, or use --plain-text if it is all one reply.")
    else:
        way_out = Phrase("Use --plain-text if it is all one reply.")
    error = NotUnderstood(Phrase("{cause} {way_out}", cause=cause, way_out=way_out))
    error.cause, error.columns = cause, columns
    return error
