"""One reply in every dialect: it thinks "Hm.", says "你好 there" and calls weather."""

import json


def sse(*payloads):
    rows = (p if isinstance(p, str) else json.dumps(p, ensure_ascii=False) for p in payloads)
    return "".join(f"data: {row}\n\n" for row in rows)


def lines(*payloads):
    return "".join(json.dumps(payload, ensure_ascii=False) + "\n" for payload in payloads)


def chunk(finish=None, **delta):
    return {"model": "m", "choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def call(index=0, id=None, **function):
    return chunk(tool_calls=[{"index": index, "id": id, "function": function}])


def chat(*pieces):
    return sse(*(chunk(content=piece) for piece in pieces), chunk("stop"), "[DONE]")


def block(index, opening, *deltas):
    return [
        {"type": "content_block_start", "index": index, "content_block": opening},
        *({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas),
        {"type": "content_block_stop", "index": index},
    ]


def anthropic(*payloads):
    return sse(
        {"type": "message_start", "message": {"model": "m", "content": []}},
        *payloads,
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}},
        {"type": "message_stop"},
    )


def response(kind, index=0, **fields):
    return {"type": f"response.{kind}", "output_index": index, **fields}


def candidate(*parts, **fields):
    return {"modelVersion": "m", "candidates": [{"content": {"parts": parts}, **fields}]}


def ollama(done=False, **message):
    return {"model": "m", "message": message, "done": done}


def jeecg(event, message=None, **data):
    return {"event": event, "requestId": "r", "data": {"message": message, **data}}


ARGS = {"city": "杭州"}
TAG = "<jeecg-tool-exec><data>{}</data><render/></jeecg-tool-exec>".format(
    json.dumps({"id": "c1", "name": "weather", "input": json.dumps(ARGS), "output": "rain"})
)
GEMINI = [
    candidate({"text": "Hm.", "thought": True}),
    candidate({"text": "你好", "thoughtSignature": "x"}),
    candidate({"text": " there"}),
    candidate({"functionCall": {"name": "weather", "args": ARGS}}, finishReason="STOP"),
]
BODIES = {
    "openai-completions": sse(
        chunk(role="assistant", reasoning_content="Hm."),
        chunk(content="你好"),
        chunk(content=" there"),
        call(id="c1", name="weather", arguments='{"city"'),
        call(id="", name="", arguments=': "杭州"}'),
        chunk("tool_calls"),
        {"choices": [], "usage": {}},
        "[DONE]",
    ),
    "openai-responses": sse(
        response("created", response={"model": "m"}),
        response("output_item.added", item={"type": "reasoning"}),
        response("reasoning_summary_text.delta", delta="Hm."),
        response("output_item.done", item={"type": "reasoning", "summary": [{"text": "Hm."}]}),
        response("output_text.delta", 1, delta="你好"),
        response("output_text.delta", 1, delta=" there"),
        response("output_text.done", 1, text="你好 there"),
        response("output_item.done", 1, item={"type": "message", "content": [{"text": "你好"}]}),
        response("output_item.added", 2, item={"type": "function_call", "name": "weather"}),
        response("function_call_arguments.done", 2, arguments=json.dumps(ARGS)),
        response("output_item.done", 2, item={"type": "function_call"}),
        response("completed", response={"output": [{"type": "message"}]}),
    ),
    "anthropic-messages": anthropic(
        *block(0, {"type": "thinking"}, {"thinking": "Hm."}, {"signature": "x"}),
        *block(1, {"type": "text"}, {"text": "你好"}),
        {"type": "ping"},
        *block(2, {"type": "text", "citations": []}, {"text": " there"}),
        *block(3, {"type": "tool_use", "name": "weather"}, {"partial_json": json.dumps(ARGS)}),
    ),
    "gemini": sse(*GEMINI).replace("\n", "\r\n"),
    "ollama": lines(
        ollama(thinking="Hm."),
        ollama(content="你好"),
        ollama(content=" there"),
        ollama(tool_calls=[{"function": {"name": "weather", "arguments": ARGS}}]),
        ollama(done=True),
    ),
    "jeecgboot": sse(
        jeecg("THINKING", "Hm."),
        jeecg("INIT_REQUEST_ID", ""),
        jeecg("MESSAGE", "你好"),
        jeecg("MESSAGE", " there"),
        jeecg("TOOL_EXEC_BEFORE", TAG),
        jeecg("TOOL_EXEC_DONE", TAG),
        jeecg("MESSAGE", TAG),
        jeecg("MESSAGE_END"),
    ),
}
