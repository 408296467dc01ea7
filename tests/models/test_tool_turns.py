import asyncio
import json
from dataclasses import replace

import pytest

from playground.core import Recording
from playground.core.errors import InputError
from playground.models import Profile, Question, Tool, client, load_profiles, save_profile
from playground.models.client import ModelReply
from playground.models.tools import parse_tools
from tests.models.scripted import CUT, DONE, KEY, answer, calls, delta, says, sse, stream

SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}}
WEATHER = Tool("weather", "Today's", SCHEMA, "Sunny", 0, by_hand=False)
ARGS, JSON = {"city": "北京"}, '{"city": "北京"}'


def converse(server, *prompts, tools=(WEATHER,), key="", by_hand=None, seen=None, **profile):
    """The last turn's recording and ending."""

    async def run():
        asked = Profile(url=server.url, **{"model": "m"} | profile, tools=tools)
        history = ()
        for prompt in prompts or ["Q1"]:
            events, question = [], Question(asked, prompt, history, key)
            observe = None if seen is None else seen.append
            reply = ModelReply(question, events.extend, by_hand=by_hand, observe=observe)
            task = asyncio.create_task(reply.run(), name="reply")
            await asyncio.wait([task])
            assert task.cancelled() or task.result() == reply.ending
            assert events[-1].type == "message_end"
            assert [each.t for each in events] == sorted(each.t for each in events)
            history += (reply.turn,)
        return Recording(events), reply.ending

    return asyncio.run(run())


def item(index, final, *between):
    opening = {name: value for name, value in final.items() if name not in ("content", "arguments")}
    added = {"type": "response.output_item.added", "item": opening}
    done = {"type": "response.output_item.done", "item": final}
    return [sse(each | {"output_index": index}) for each in (added, *between, done)]


def spoken(text, **more):
    content = [{"type": "output_text", "text": text}]
    return {"type": "message", "id": "m1", "role": "assistant", "content": content, **more}


def responses(*items):
    steps = [step for index, each in enumerate(items) for step in item(index, each)]
    return stream(*steps, sse({"type": "response.completed", "response": {}}))


def anthropic(*blocks):
    steps = [{"type": "message_start", "message": {}}]
    for index, (opening, *deltas) in enumerate(blocks):
        steps.append({"type": "content_block_start", "index": index, "content_block": opening})
        steps += [{"type": "content_block_delta", "index": index, "delta": d} for d in deltas]
        steps.append({"type": "content_block_stop", "index": index})
    return stream(*map(sse, steps), sse({"type": "message_stop"}))


def text_block(text):
    return {"type": "text", "text": ""}, {"text": text}


def gemini(*parts):
    steps = [{"content": {"parts": [part]}} for part in parts] + [{"finishReason": "STOP"}]
    return stream(*(sse({"candidates": [each]}) for each in steps))


def ollama(*messages):
    lines = [{"message": each, "done": each is messages[-1]} for each in messages]
    return stream(*(json.dumps(line).encode() + b"\n" for line in lines))


DECLARED = {"name": "weather", "description": "Today's"}
FUNCTION = [{"type": "function", "function": DECLARED | {"parameters": SCHEMA}}]
SIGNED = {"google": {"thought_signature": "sig"}}
CHAT_CALL = {"id": "c1", "type": "function", "function": {"name": "weather", "arguments": JSON}}
DETAIL = {"type": "reasoning.text", "index": 0}
ITEMS = [
    {"type": "reasoning", "id": "r1", "summary": [], "encrypted_content": "sig"},
    spoken("Let me check.", phase="commentary"),
    {"type": "function_call", "id": "f1", "call_id": "c1", "name": "weather", "arguments": JSON},
]
TOOL_USE = {"type": "tool_use", "id": "c1", "name": "weather", "input": {}}
GEMINI_CALL = {"functionCall": {"name": "weather", "args": ARGS}, "thoughtSignature": "sig"}
OLLAMA_CALLS = [{"function": {"name": "weather", "arguments": ARGS}}]
# The call, the answer, the declaration, the field that holds the history, and what joins it.
APIS = {
    "openai-completions": (
        stream(
            delta(reasoning_details=[DETAIL | {"text": "H"}]),
            delta(reasoning_details=[DETAIL | {"text": "m", "signature": "sig"}]),
            delta("Let me check."),
            delta(tool_calls=[CHAT_CALL | {"extra_content": SIGNED}]),
            DONE,
        ),
        says("## Answer"),
        FUNCTION,
        "messages",
        [
            {
                "role": "assistant",
                "content": "Let me check.",
                "tool_calls": [CHAT_CALL | {"extra_content": SIGNED}],
                "reasoning_details": [DETAIL | {"text": "Hm", "signature": "sig"}],
            },
            {"role": "tool", "tool_call_id": "c1", "content": "Sunny"},
        ],
    ),
    "openai-responses": (
        responses(*ITEMS),
        responses(spoken("## Answer")),
        [{"type": "function", "strict": False, "parameters": SCHEMA} | DECLARED],
        "input",
        [*ITEMS, {"type": "function_call_output", "call_id": "c1", "output": "Sunny"}],
    ),
    "anthropic-messages": (
        anthropic(
            ({"type": "thinking", "thinking": ""}, {"thinking": "Hm"}, {"signature": "sig"}),
            ({"type": "redacted_thinking", "data": "x"},),
            text_block("Let me"),
            text_block(" check."),
            (TOOL_USE, {"partial_json": JSON[:5]}, {"partial_json": JSON[5:]}),
        ),
        anthropic(text_block("## Answer")),
        [DECLARED | {"input_schema": SCHEMA}],
        "messages",
        [
            {
                "role": "assistant",
                "content": [
                    {"type": "thinking", "thinking": "Hm", "signature": "sig"},
                    {"type": "redacted_thinking", "data": "x"},
                    {"type": "text", "text": "Let me check."},
                    TOOL_USE | {"input": ARGS},
                ],
            },
            {
                "role": "user",
                "content": [{"type": "tool_result", "tool_use_id": "c1", "content": "Sunny"}],
            },
        ],
    ),
    "gemini": (
        gemini({"text": "Let me"}, {"text": " check."}, GEMINI_CALL),
        gemini({"text": "## Answer"}),
        [{"functionDeclarations": [DECLARED | {"parametersJsonSchema": SCHEMA}]}],
        "contents",
        [
            {"role": "model", "parts": [{"text": "Let me check."}, GEMINI_CALL]},
            {
                "role": "user",
                "parts": [
                    {"functionResponse": {"name": "weather", "response": {"output": "Sunny"}}}
                ],
            },
        ],
    ),
    "ollama": (
        ollama({"thinking": "Hm"}, {"content": "Let me check."}, {"tool_calls": OLLAMA_CALLS}),
        ollama({"content": "## Answer"}),
        FUNCTION,
        "messages",
        [
            {
                "role": "assistant",
                "content": "Let me check.",
                "thinking": "Hm",
                "tool_calls": OLLAMA_CALLS,
            },
            {"role": "tool", "tool_name": "weather", "content": "Sunny"},
        ],
    ),
}


@pytest.mark.parametrize("api", APIS)
def test_a_call_is_answered_and_the_turn_goes_on_as_one_recording(scripted, api):
    call, final, declared, field, sent_back = APIS[api]
    server = scripted(call, final)
    recording, ending = converse(server, api=api, tools=(replace(WEATHER, delay_ms=60),))
    assert ending == ("done", "")
    events = [each for each in recording.events if each.type not in ("thinking", "thinking_end")]
    assert [each.type for each in events if each.type != "message"] == [
        *("text_end", "tool_start", "tool_end", "message_end", "text_end", "message_end")
    ]
    start, end = (each for each in events if each.name)
    assert (end.args, end.result) == (ARGS, "Sunny") and end.t - start.t >= 59
    assert [request.body["tools"] for request in server.requests] == [declared] * 2
    assert server.requests[1].body[field][1:] == sent_back


@pytest.mark.parametrize("api", APIS)
def test_a_follow_up_keeps_the_call_and_its_result(scripted, api):
    call, final, _, field, sent_back = APIS[api]
    server = scripted(call, final, final)
    converse(server, "Q1", "Q2", api=api)
    *history, last_answer, question = server.requests[2].body[field][1:]
    assert history == sent_back and "Q2" in str(question)
    assert "'## Answer'" in str(last_answer)


def test_a_follow_up_keeps_each_phase(scripted):
    said = [spoken("Let me check.", phase="commentary"), spoken("## Answer", phase="final_answer")]
    server = scripted(responses(*said), responses(spoken("Yes")))
    converse(server, "Q1", "Q2", api="openai-responses", tools=())
    assert [(i["content"], i.get("phase")) for i in server.requests[1].body["input"]] == [
        *(("Q1", None), ("Let me check.", "commentary")),
        *(("## Answer", "final_answer"), ("Q2", None)),
    ]


def test_nothing_is_named_by_its_id_when_nothing_is_stored(scripted):
    server = scripted(responses({"type": "reasoning", "id": "r0"}, *ITEMS), responses())
    converse(server, api="openai-responses", extra={"store": False})
    assert [each.get("id") for each in server.requests[1].body["input"]] == [None, "r1"] + [
        None
    ] * 3


SEARCHES = {
    "openai-responses": responses(
        spoken("Let me check."), {"type": "web_search_call", "id": "s"}, spoken("## Answer")
    ),
    "anthropic-messages": anthropic(
        text_block("Let me check."),
        ({"type": "server_tool_use", "id": "s", "name": "web_search"},),
        ({"type": "web_search_tool_result", "tool_use_id": "s", "content": []},),
        text_block("## Answer"),
    ),
}


@pytest.mark.parametrize("api", SEARCHES)
def test_the_servers_own_tool_is_not_answered_and_its_stretches_stay_apart(scripted, api):
    server, search = scripted(SEARCHES[api], SEARCHES[api]), {"type": "web_search"}
    assert converse(server, "Q1", "Q2", api=api, extra={"tools": [search]})[1] == ("done", "")
    body = server.requests[1].body
    assert body[APIS[api][3]][1]["content"] == "Let me check.\n\n## Answer"
    assert body["tools"] == [search, *APIS[api][2]]


def test_thinking_goes_back_in_each_round_once_it_was_demanded(scripted):
    call = stream(delta(reasoning_content="Hm"), *calls("weather")[2])
    demand = answer(400, {"error": "reasoning_content must be passed back"})
    server = scripted(call, demand, calls("weather"), says("Fine"))
    assert converse(server)[0].text == "Fine"
    sent = [each.get("reasoning_content") for each in server.requests[3].body["messages"]]
    assert sent == [None, "Hm", None, "...", None]


def test_parallel_calls_run_at_once_and_their_results_go_back_in_order(scripted):
    made = [{"index": i, "function": {"name": n}} for i, n in enumerate(["typed", "weather"])]
    server = scripted(stream(delta(tool_calls=made), DONE), says("Fine"))

    async def by_hand(call):
        await asyncio.sleep(0.2)
        return f"For {call.name}"

    recording, _ = converse(server, by_hand=by_hand)
    assert [each.result for each in recording.events if each.result] == ["Sunny", "For typed"]
    _, asked, *results = server.requests[1].body["messages"]
    assert [each["content"] for each in results] == ["For typed", "Sunny"]
    ids = [each["id"] for each in asked["tool_calls"]]
    assert ids == [each["tool_call_id"] for each in results] and len(set(ids) - {""}) == 2


def test_stop_while_a_call_waits_keeps_its_arguments_and_a_follow_up_is_valid(scripted):
    async def by_hand(call):
        next(each for each in asyncio.all_tasks() if each.get_name() == "reply").cancel()
        await asyncio.Event().wait()

    server = scripted(calls("typed", JSON), calls("typed", JSON))
    recording, ending = converse(server, "Q1", "Q2", by_hand=by_hand)
    assert ending.kind == "stopped"
    assert [(each.type, each.args, each.result) for each in recording.events[1:]] == [
        *(("tool_end", ARGS, None), ("message_end", None, None))
    ]
    roles = [each["role"] for each in server.requests[1].body["messages"]]
    assert roles == ["user", "assistant", "tool", "user"]


BROKEN_OFF = delta(tool_calls=[{"function": {"name": "weather", "arguments": '{"ci'}}])


@pytest.mark.parametrize(
    ("script", "kind", "advice"),
    [
        ([calls("other")], "done", "other has no canned result"),
        ([stream(BROKEN_OFF, delta(finish="length"), DONE)], "done", "token limit"),
        ([stream(BROKEN_OFF, CUT)], "failed", "connection dropped"),
        ([stream(*calls("weather")[2][:-1], sse({"error": "Boom"}))], "failed", "Boom"),
        ([calls("weather"), answer(500, {})], "failed", "server failed"),
        ([calls("weather")] * 3, "done", "after 2 rounds"),
    ],
)
def test_a_turn_that_cannot_go_on_says_why(scripted, monkeypatch, script, kind, advice):
    monkeypatch.setattr(client, "MAX_ROUNDS", 2)
    server = scripted(*script)
    _, ending = converse(server)
    assert ending.kind == kind and advice in ending.advice
    assert len(server.requests) == len(script)


def test_a_tool_that_the_extra_fields_declare_is_answered_and_not_declared_twice(scripted):
    server = scripted(calls("weather"), says("Fine"))
    assert converse(server, extra={"tools": FUNCTION})[0].text == "Fine"
    assert server.requests[0].body["tools"] == FUNCTION


def test_a_call_is_forced_in_the_first_round_only(scripted):
    server = scripted(calls("weather"), says("Fine"))
    converse(server, extra={"tool_choice": "required"})
    assert [each.body.get("tool_choice") for each in server.requests] == ["required", None]


def test_each_event_has_its_frame_and_each_request_is_shown_without_the_key(scripted):
    seen, pings = [], b": ping\n\n"
    server = scripted(calls("weather", JSON), stream(pings, delta("好"), DONE))
    server.url += f"/v1?sig={KEY}"
    recording, _ = converse(server, key=KEY, seen=seen, system=f"Keep {KEY}")
    frames = dict(zip((each.type for each in recording.events), seen[-1].frames(), strict=True))
    assert frames["message"] == (pings + delta("好")).decode().strip()
    assert frames["message_end"] == "data: [DONE]"
    assert [each.before for each in seen[-1].requests] == [0, 3]
    head, _, body = seen[-1].requests[1].text.partition("\n\n")
    assert "/v1/chat/completions?sig=[hidden]\n" in head and "authorization: [hidden]" in head
    sent = json.dumps(server.requests[1].body).replace(KEY, "[hidden]")
    assert json.loads(body) == json.loads(sent)


def fragments(pieces):
    return [delta(tool_calls=[{"index": 0, "function": {"arguments": each}}]) for each in pieces]


@pytest.mark.parametrize(
    "echo",
    [
        says("It is ", *KEY),
        stream(BROKEN_OFF, *fragments(['ty": "', KEY[:9], KEY[9:], '"}']), DONE),
        stream(BROKEN_OFF, *fragments([KEY[:9], KEY[9:]]), CUT),
    ],
)
def test_no_frames_are_kept_that_spell_out_a_key_in_pieces(scripted, echo):
    seen = []
    converse(scripted(echo, says("Fine")), key=KEY, seen=seen)
    assert seen and not any(each.frames() for each in seen)


def test_a_key_beside_the_text_is_hidden_in_its_frame(scripted):
    seen = []
    converse(scripted(stream(delta("Hi", user=KEY), DONE)), key=KEY, seen=seen)
    assert '"user": "[hidden]"' in seen[-1].frames()[0]


@pytest.mark.parametrize(
    "pasted",
    [
        *(declared for _, _, declared, _, _ in APIS.values()),
        {"model": "m", "tools": FUNCTION},
        DECLARED | {"inputSchema": SCHEMA},
    ],
)
def test_a_declaration_is_read_in_any_vendors_form(pasted):
    assert parse_tools(json.dumps(pasted)) == (Tool("weather", "Today's", SCHEMA),)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ('["weather"]', "JSON object with a name"),
        ('{"name": "get weather"}', "without spaces"),
        ('[{"name": "a"}, {"name": "a"}]', "Two tools"),
        ('{"name": "a", "delay_ms": "1s"}', "delay of a"),
        ('{"name": "a", "parameters": {"city": "string"}}', "JSON Schema"),
        ('{"type": "web_search"}', "extra fields"),
    ],
)
def test_a_bad_declaration_names_its_fault(pasted, cause):
    with pytest.raises(InputError, match=cause):
        parse_tools(pasted)


def test_tools_are_saved_with_their_profile():
    tools = (*parse_tools('{"name": "a", "result": {"c": 21}, "delay_ms": 5}'), Tool("b"))
    save_profile(Profile("Mine", url="http://localhost:1", tools=tools))
    assert load_profiles()[0].tools == tools
    assert (tools[0].result, tools[0].by_hand) == ('{"c": 21}', False)
