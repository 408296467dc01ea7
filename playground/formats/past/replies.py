"""Tells an export from a table of replies by its first records, and reads either."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

from playground.core import MAX_REPLY_CHARS
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats.ambiguous_input import Examples, NoReply, listed, not_understood, unclear
from playground.formats.contents import CUT_OFF, NO_TEXT, Contents
from playground.formats.files import fault
from playground.formats.lines import lines_in
from playground.formats.past import columns, csv_rows, whatsapp
from playground.formats.past.chats import Chats
from playground.formats.past.exports import ASSISTANT, EXPORTS, USER, WHATSAPP
from playground.formats.past.fields import moment
from playground.formats.past.json_records import JsonRecords, Lists
from playground.formats.past.messengers import Messenger
from playground.formats.past.paths import every, first
from playground.formats.past.reply import PastReply, text_in
from playground.formats.past.traces import TRACES
from playground.wire.values import (
    MAX_VALUES,
    Json,
    LimitError,
    as_dicts,
    as_text,
    too_long,
    well_formed,
)

_SAMPLE_RECORDS = 100
_MAX_RECORDS = 5_000_000
# Telegram and Discord put a whole export into one object, which may be too large to hold.
_ONE_OBJECT = re.compile(r'"(?:from_id|isBot|personal_information)"\s*:')
_MESSAGE_LISTS: Lists = {"messages": {}, "chats": {"list": {"messages": {}}}}


class ReadRequest(NamedTuple):
    """What the reader of one file is told, and where it notes what it finds."""

    name: str  # for titles and messages
    column: str | None
    contents: Contents


def read_json(start: str, rest: Iterable[str], request: ReadRequest) -> Iterator[PastReply]:
    is_split = len(start) > MAX_VALUES and _ONE_OBJECT.search(start)
    records = JsonRecords(chain([start], rest), request.name, _MESSAGE_LISTS if is_split else None)
    yield from read_records(map(_as_record, records), request, "JSON", is_table=False)
    request.contents.left_out[CUT_OFF] += records.cut


def read_csv(
    chunks: Iterable[str], layout: csv_rows.Layout, request: ReadRequest, kind: str = "CSV"
) -> Iterator[PastReply]:
    return read_records(csv_rows.records_of(chunks, request.name, layout), request, kind)


def read_whatsapp(chunks: Iterable[str], request: ReadRequest) -> Iterator[PastReply]:
    return _read_chats(WHATSAPP, whatsapp.messages_in(lines_in(chunks, request.name)), request)


def is_named_csv(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))


def is_named_json(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith((".json", ".jsonl", ".ndjson"))


def _as_record(value: Any) -> Json:
    if isinstance(value, dict):
        return value
    return {"reply": value} if isinstance(value, str) else {"messages": value}


def read_records(
    records: Iterator[Json], request: ReadRequest, kind: str, *, is_table: bool = True
) -> Iterator[PastReply]:
    """Returns at least one reply or raises InputError. `kind` labels a file of no known export."""
    name, column, _ = request
    sample = list(islice(records, _SAMPLE_RECORDS))
    records = _within_limit(chain(sample, records), name)
    offered = columns.text_columns(sample)
    likely = columns.likely_columns(offered)
    if column and column.strip().lower() in map(str.lower, offered):
        return _read_column(records, request, kind, column, offered)
    for title, trace in TRACES.items():
        if any(every(record, trace.mark) for record in sample):
            cause = Phrase("it is a trace without a reply as text")
            refusal = partial(not_understood, name, cause, offered)
            return _counted(trace.replies(records), request, title, refusal)
    if export := _export_of(list(map(_lowered, sample)) if is_table else sample, likely):
        if _is_newest_first(export, sample):
            records = reversed(list(records))
        return _read_chats(export, map(_lowered, records) if is_table else records, request)
    if len(sample) == 1 and not likely and (rows := _rows_inside(sample[0])):
        return read_records(map(_as_record, rows), request, kind, is_table=False)
    if column and offered:
        raise unclear(name, Phrase("there is no column “{name}”, only", name=column), offered)
    if len(likely) > 1 or (is_table and offered and not likely):
        raise unclear(name, Phrase("it is not clear which column holds the replies"), offered)
    # A model may well answer with one object that has an "answer".
    is_alone = len(sample) == 1 and not is_named_json(name)
    if likely and (is_table or columns.holds_whole_replies(sample, likely[0], is_alone=is_alone)):
        return _read_column(records, request, kind, likely[0], offered)
    raise not_understood(name, _seen(sample, is_table=is_table), offered)


def _within_limit(records: Iterator[Json], name: str) -> Iterator[Json]:
    yield from islice(records, _MAX_RECORDS)
    if next(records, None) is not None:
        raise fault(name, Phrase("more than {count} rows", count=f"{_MAX_RECORDS:,}"))


def _read_column(
    rows: Iterable[Json], request: ReadRequest, kind: str, column: str, offered: Examples
) -> Iterator[PastReply]:
    written = next((name for name in offered if name.lower() == column.strip().lower()), column)
    kind = Phrase("{kind}, column “{name}”", kind=kind, name=listed([well_formed(written)]))
    empty = Phrase("“{name}” is empty; the columns are", name=column)
    replies = columns.replies_in(rows, column)
    return _counted(replies, request, kind, lambda: unclear(request.name, empty, offered))


def _export_of(sample: list[Json], likely: list[str]) -> str:
    """Returns the key in EXPORTS of the format that `sample` matches, or an empty string."""
    kind = next((kind for kind, each in EXPORTS.items() if any(map(each.claims, sample))), "")
    if not kind or (export := EXPORTS[kind]).mark:
        return kind
    has_reply_column = any(
        it in columns.REPLY_NAMES or columns.BOTS_REPLY.fullmatch(it) for it in likely
    )
    if export.messages:  # a log may have the request's messages, and the reply beside them
        ends = (each for record in sample for each in as_dicts(every(record, export.messages))[-1:])
        is_request = all(export.role_of({}, each) not in ASSISTANT for each in ends)
        return "" if has_reply_column and is_request else kind
    said = [each for each in sample if export.role_of({}, each) in ASSISTANT]
    texts = [as_text(each.get("content") or each.get("text")) for each in said]
    ids = [str(each.get("id")) for each in said if each.get("id")]
    is_one_message = any(one == other for one, other in pairwise(ids))
    is_asked = any(export.role_of({}, each) in USER for each in sample)
    is_stream = not is_asked and (is_one_message or columns.are_pieces(texts))
    return "" if has_reply_column or is_stream else kind


def _is_newest_first(kind: str, sample: list[Json]) -> bool:
    """Returns whether the messages are listed newest first, as Slack's API lists them."""
    app = EXPORTS[kind].app
    times = [moment(first(each, app.sent_at)) or 0 for each in sample] if app else []
    return len(times) > 1 and all(one > other > 0 for one, other in pairwise(times))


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


def _seen(sample: list[Json], *, is_table: bool) -> str:
    keys = listed(dict.fromkeys(key for record in sample for key in record))
    if is_table:
        return Phrase("it is a table without rows")
    if not keys or (
        keys == "messages" and not any(as_dicts(each["messages"]) for each in sample if each)
    ):
        return Phrase("it is JSON without any text")
    return Phrase("it is JSON of an unknown kind, with the keys {names}", names=well_formed(keys))


def _read_chats(kind: str, records: Iterable[Json], request: ReadRequest) -> Iterator[PastReply]:
    export, (name, bot, contents) = EXPORTS[kind], request
    nothing = NoReply(fault(name, Phrase("it holds a chat, but no reply with text")).message)
    if export.app:
        app, asks = Messenger(export, export.app, bot, contents), not export.app.is_daily

        def refusal() -> InputError:
            doubt = Phrase("it is not known which of these senders is the bot")
            return unclear(name, doubt, app.senders) if asks and app.senders else nothing

        yield from _counted(app.replies(records), request, kind, refusal)
        return
    chats, example = Chats(export, bot, contents), ""
    for reply in _counted(chats.replies(records), request, kind, lambda: None):
        example = example or text_in(reply.parts)
        yield reply
    if chats.strangers and not bot:
        doubt = Phrase("some questions are answered by an unknown role; say whose replies count")
        raise unclear(name, doubt, chats.strangers | {"assistant": [example]})
    if not example:
        raise nothing


def _counted(
    replies: Iterable[PastReply],
    request: ReadRequest,
    kind: str,
    if_none: Callable[[], InputError | None],
) -> Iterator[PastReply]:
    """Yields the replies that have text, and counts them in `request.contents`."""
    contents, count = request.contents, 0
    try:
        for reply in replies:
            if sum(len(part.text) for part in reply.parts) > MAX_REPLY_CHARS:
                raise too_long()
            if not reply.has_text:
                contents.left_out[NO_TEXT] += 1
                continue
            if sender := reply.sender or reply.model:
                contents.senders[well_formed(sender)] += 1
            count += 1
            yield reply
    except LimitError as error:
        raise fault(request.name, error.message) from None
    if not count and (error_if_none := if_none()):
        raise error_if_none
    contents.kinds[kind] += count
