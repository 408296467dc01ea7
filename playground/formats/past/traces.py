"""Traces and evaluations, in which only some of the outputs are replies. To add one, add a row."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from playground.core.phrase import Phrase
from playground.formats.past.exports import ASSISTANT, USER
from playground.formats.past.fields import date_of, date_text, own_fields
from playground.formats.past.paths import every, first, text_at
from playground.formats.past.products import parts_of
from playground.formats.past.reply import PastReply
from playground.wire.values import Json, as_dicts, as_text, json_or_text


class Trace(NamedTuple):
    """Every string is a path. `mark` and `rows` start at a record, and the others at a row."""

    mark: str
    rows: str | Callable[[Json], Iterable[Json]]
    reply: str
    prompt: str
    model: str = ""

    def replies(self, records: Iterable[Json]) -> Iterator[PastReply]:
        for record in records:
            rows = self.rows
            for row in as_dicts(every(record, rows)) if isinstance(rows, str) else rows(record):
                prompt = _said(first(row, self.prompt), USER)
                reply = _said(first(row, self.reply), ASSISTANT)
                own = own_fields(row, ("input", "output", self.reply, "prompt.raw", "prompt.label"))
                fields = {name: text for name, text in own.items() if text != prompt}
                yield PastReply(
                    parts_of(reply), prompt, text_at(row, self.model), fields, date_of(fields)
                )


def _said(value: Any, roles: tuple[str, ...]) -> str:
    """Returns `value` as text, or its last message from one of `roles`. It may be JSON text."""
    if isinstance(value, str):
        inner = json_or_text(value) if value.startswith(('"', "{", "[")) else value
        if isinstance(inner, str):
            return inner
        return _said(inner, roles) if _messages(inner) else value
    messages = [it for it in _messages(value) if text_at(it, "role").lower() in roles]
    content = first(messages[-1], "content|parts") if messages else None
    texts = (
        (text_at(it, "content") or it for it in content) if isinstance(content, list) else [content]
    )
    return "\n".join(part.text for part in parts_of(list(texts)) if part.kind == "text")


def _messages(value: Any) -> list[Json]:
    inner = every(value, "messages.*|choices.*.message") or value
    return [it for it in as_dicts(inner if isinstance(inner, list) else [inner]) if "role" in it]


def _model_calls(record: Json) -> Iterator[Json]:
    """Yields the model calls in OpenTelemetry spans, whichever attribute convention they use."""
    for span in as_dicts(every(record, "resourceSpans.*.scopeSpans.*.spans.*")):
        attributes = {
            text_at(it, "key"): first(it, "value.*") for it in every(span, "attributes.*")
        }
        call: Json = {
            "model": attributes.get("gen_ai.request.model", attributes.get("llm.model_name")),
            "id": span.get("spanId"),
            "date": date_text(span.get("startTimeUnixNano")),
        }
        for side, older in (("input", "prompt"), ("output", "completion")):
            call[side] = attributes.get(f"gen_ai.{side}.messages") or [
                *_numbered(attributes, f"llm.{side}_messages.{{}}.message"),
                *_numbered(attributes, f"gen_ai.{older}.{{}}"),
            ]
        if call["input"] or call["output"]:
            yield call


def _numbered(attributes: Json, name: str) -> Iterator[Json]:
    for number in range(len(attributes)):
        if not (role := as_text(attributes.get(f"{name.format(number)}.role"))):
            return
        yield {"role": role, "content": attributes.get(f"{name.format(number)}.content")}


TRACES: dict[str, Trace] = {
    Phrase("Langfuse export"): Trace("trace.projectId", "trace", "output", "input"),
    Phrase("Langfuse trace"): Trace(
        "observations.0.traceId", lambda trace: [trace], "output", "input"
    ),
    Phrase("promptfoo results"): Trace(
        "results.results.0.provider",
        "results.results.*",
        "response.output",
        "vars.question|vars.query|prompt.raw",
        "provider.id",
    ),
    Phrase("OpenTelemetry spans"): Trace("resourceSpans", _model_calls, "output", "input", "model"),
}
