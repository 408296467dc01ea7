"""Tells an export from a table of replies by its first records, and reads either."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import Any

from playground.core import Recording
from playground.core.phrase import Phrase
from playground.formats.ambiguous_input import NoReply, listed, not_understood, unclear
from playground.formats.files import fault
from playground.formats.lines import MAX_REPLIES, too_many_replies
from playground.formats.past import columns, csv_rows, whatsapp
from playground.formats.past.chats import Chats, PastReply
from playground.formats.past.exports import ASSISTANT, EXPORTS, USER, Export
from playground.formats.past.json_records import JsonRecords
from playground.formats.past.paths import every
from playground.formats.past.traces import TRACES
from playground.formats.written import from_parts
from playground.wire.values import Json, LimitError, as_dicts, as_text, well_formed

_SAMPLE_RECORDS = 100
_MAX_RECORDS = 500_000
_TITLE_CHARS = 60


def read_json(text: str, name: str, column: str | None) -> list[Recording]:
    records = JsonRecords(text, name)
    found = _read(map(_as_record, records), name, column, is_csv=False)
    if records.cut:
        note = Phrase("The last line of the file was cut short and is left out.")
        found[-1] = replace(found[-1], notes=(*found[-1].notes, note))
    return found


def read_csv(
    text: str, name: str, column: str | None, *, is_named: bool = False
) -> list[Recording]:
    """None are found if `text` is not CSV."""
    is_named |= name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
    if not (layout := csv_rows.layout_of(text, is_named_csv=is_named)):
        return []
    return _read(csv_rows.records_of(text, name, layout), name, column, is_csv=True)


def read_whatsapp(text: str, name: str, column: str | None) -> list[Recording]:
    """None are found if `text` is not its export."""
    messages = list(whatsapp.messages_in(text))
    return _read_chats(EXPORTS["WhatsApp"], messages, name, column) if len(messages) > 1 else []


def read_rows(rows: Iterator[Json], name: str, column: str | None) -> list[Recording]:
    return _read(rows, name, column, is_csv=True)


def is_named_json(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith((".json", ".jsonl", ".ndjson"))


def _as_record(value: Any) -> Json:
    if isinstance(value, dict):
        return value
    return {"reply": value} if isinstance(value, str) else {"messages": value}


def _read(
    records: Iterator[Json], name: str, column: str | None, *, is_csv: bool
) -> list[Recording]:
    sample = list(islice(records, _SAMPLE_RECORDS))
    records = _within_limit(chain(sample, records), name)
    offered = columns.text_columns(sample)
    likely = columns.likely_columns(offered)
    if column and column.strip().lower() in map(str.lower, offered):
        return _read_column(records, name, column, offered)
    for trace in TRACES.values():
        if any(every(record, trace.mark) for record in sample):
            if found := _recordings(trace.replies(records), name):
                return found
            raise not_understood(name, Phrase("it is a trace without a reply as text"), offered)
    if export := _export_of(list(map(_lowered, sample)) if is_csv else sample, likely):
        return _read_chats(export, map(_lowered, records) if is_csv else records, name, column)
    if len(sample) == 1 and not likely and (rows := _rows_inside(sample[0])):
        return _read(map(_as_record, rows), name, column, is_csv=False)
    if column and offered:
        raise unclear(name, Phrase("there is no column “{name}”, only", name=column), offered)
    if len(likely) > 1 or (is_csv and offered and not likely):
        raise unclear(name, Phrase("it is not clear which column holds the replies"), offered)
    # A model may well answer with one object that has an "answer".
    is_alone = len(sample) == 1 and not is_named_json(name)
    if likely and (is_csv or columns.holds_whole_replies(sample, likely[0], is_alone=is_alone)):
        return _read_column(records, name, likely[0], offered)
    raise not_understood(name, _seen(sample, is_csv=is_csv), offered)


def _within_limit(records: Iterator[Json], name: str) -> Iterator[Json]:
    yield from islice(records, _MAX_RECORDS)
    if next(records, None) is not None:
        raise fault(name, Phrase("more than {count} rows", count=f"{_MAX_RECORDS:,}"))


def _read_column(
    rows: Iterable[Json], name: str, column: str, offered: dict[str, str]
) -> list[Recording]:
    if found := _recordings(columns.replies_in(rows, column), name):
        return found
    raise unclear(name, Phrase("“{name}” is empty; the columns are", name=column), offered)


def _export_of(sample: list[Json], likely: list[str]) -> Export | None:
    export = next((each for each in EXPORTS.values() if any(map(each.claims, sample))), None)
    if not export or export.mark:
        return export
    has_reply_column = any(
        it in columns.REPLY_NAMES or columns.BOTS_REPLY.fullmatch(it) for it in likely
    )
    if export.messages:  # a log may have the request's messages, and the reply beside them
        ends = (each for record in sample for each in as_dicts(every(record, export.messages))[-1:])
        is_request = all(export.role_of({}, each) not in ASSISTANT for each in ends)
        return None if has_reply_column and is_request else export
    said = [each for each in sample if export.role_of({}, each) in ASSISTANT]
    texts = [as_text(each.get("content") or each.get("text")) for each in said]
    ids = [str(each.get("id")) for each in said if each.get("id")]
    is_one_message = any(one == other for one, other in pairwise(ids))
    is_asked = any(export.role_of({}, each) in USER for each in sample)
    is_stream = not is_asked and (is_one_message or columns.are_pieces(texts))
    return None if has_reply_column or is_stream else export


def _lowered(row: Json) -> Json:
    return {name.lower(): value for name, value in row.items()}


def _rows_inside(record: Json) -> list[Any]:
    """The list in an envelope such as `{"data": [...]}`."""
    lists = [
        value
        for key, value in record.items()
        if isinstance(value, list) and (as_dicts(value) or key.lower() in columns.REPLY_NAMES)
    ]
    return lists[0] if len(lists) == 1 else []


def _seen(sample: list[Json], *, is_csv: bool) -> str:
    keys = listed(dict.fromkeys(key for record in sample for key in record))
    if is_csv:
        return Phrase("it is a table without rows")
    if not keys or (
        keys == "messages" and not any(as_dicts(each["messages"]) for each in sample if each)
    ):
        return Phrase("it is JSON without any text")
    return Phrase("it is JSON of an unknown kind, with the keys {names}", names=well_formed(keys))


def _read_chats(
    export: Export, records: Iterable[Json], name: str, bot: str | None
) -> list[Recording]:
    chats = Chats(export, bot)
    found = _recordings(chats.replies(records), name)
    if chats.strangers and not bot:
        doubt = Phrase("some questions are answered by an unknown role; say whose replies count")
        raise unclear(name, doubt, chats.strangers | {"assistant": found[0].text if found else ""})
    if found:
        return found
    if chats.senders:
        doubt = Phrase("it is not known which of these senders is the bot")
        raise unclear(name, doubt, chats.senders)
    raise NoReply(fault(name, Phrase("it holds a chat, but no reply with text")).message)


def _recordings(replies: Iterable[PastReply], name: str) -> list[Recording]:
    found = []
    try:
        for parts, prompt, model in replies:
            if not any(part.text for part in parts):
                continue
            recording = from_parts(parts)
            if text := recording.text.strip():
                title, prompt, model = well_formed([_title(prompt or text), prompt, model])
                found.append(replace(recording, title=title, prompt=prompt, model=model))
            if len(found) > MAX_REPLIES:
                raise too_many_replies(name)
    except LimitError as error:
        raise fault(name, error.message) from None
    return found


def _title(text: str) -> str:
    line = " ".join(text[: 4 * _TITLE_CHARS].split()).lstrip("#>*- ")
    return line if len(line) <= _TITLE_CHARS else line[: _TITLE_CHARS - 1].rstrip() + "…"
