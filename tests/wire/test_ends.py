"""Ends that are no ordinary ones, and events that only some replies have."""

import pytest

from playground.formats import parse
from tests.wire.bodies import candidate, chunk, response, sse
from tests.wire.test_decoder import decode, error_of, kinds


def has_failed(recording):
    return "flow_error" in kinds(recording)


def calls(recording):
    return [(event.name, event.result) for event in recording.events if event.type == "tool_end"]


@pytest.mark.parametrize(
    ("reason", "is_error"),
    [
        ("max_messages", True),
        ("reasoning_deadline_exceeded", True),
        (None, True),
        ("max_output_tokens", False),
    ],
)
def test_an_incomplete_response_is_whole_only_at_the_token_limit(reason, is_error):
    end = response("incomplete", response={"incomplete_details": reason and {"reason": reason}})
    recording = decode(sse(response("output_text.delta", delta="So"), end))
    assert recording.text == "So" and has_failed(recording) == is_error


@pytest.mark.parametrize("reason", ["schema_enforcement_failed", "server_timeout"])
def test_anthropic_may_cut_a_reply_off(reason):
    end = {"type": "message_delta", "delta": {"stop_reason": reason}}
    start = {"type": "message_start", "message": {}}
    assert reason in error_of(decode(sse(start, end, {"type": "message_stop"})))


def test_geminis_own_tools_part_the_text_and_a_continuation_is_no_error():
    recording = decode(
        sse(
            candidate({"text": "Let me look."}),
            candidate({"toolCall": {"id": "a", "toolType": "GOOGLE_SEARCH_WEB"}}),
            candidate({"toolResponse": {"id": "a", "response": {"hits": 1}}}),
            candidate({"text": "Found it."}, finishReason="CONTINUATION"),
        )
    )
    assert calls(recording) == [("google_search_web", {"hits": 1})] and not has_failed(recording)


def test_geminis_interactions():
    def step(index, kind, delta):
        yield {"event_type": "step.start", "index": index, "step": {"type": kind}}
        yield {"event_type": "step.delta", "index": index, "delta": delta}
        yield {"event_type": "step.stop", "index": index}

    recording = decode(
        sse(
            {"event_type": "interaction.created", "interaction": {"model": "gemini"}},
            *step(0, "thought", {"type": "thought_summary", "content": {"text": "Hm."}}),
            *step(1, "model_output", {"type": "text", "text": "Yes."}),
            {"event_type": "interaction.completed", "interaction": {"status": "completed"}},
        )
    )
    assert (recording.thinking, recording.text) == ("Hm.", "Yes.") and not has_failed(recording)


def test_a_dify_workflow_may_think_replace_its_text_and_pause():
    rows = [("workflow_started", {}), ("reasoning_chunk", {"reasoning": "Hm."})]
    rows += [("text_chunk", {"text": "Rude"}), ("text_replace", {"text": "Kind"})]
    rows += [("workflow_paused", {})]
    body = sse(*({"event": name, "task_id": "t", "data": data} for name, data in rows))
    [recording] = parse(body, "f")
    assert (recording.thinking, recording.text) == ("Hm.", "Kind") and not has_failed(recording)


def test_a_shell_call_gets_its_output():
    items = [{"type": "shell_call", "call_id": "c", "id": "s", "action": {"commands": ["ls"]}}]
    items += [{"type": "shell_call_output", "call_id": "c", "output": [{"stdout": "a"}]}]
    events = [
        response(f"output_item.{when}", output_index=index, item=item)
        for index, item in enumerate(items)
        for when in ("added", "done")
    ]
    assert [result for _, result in calls(decode(sse(*events)))] == [[{"stdout": "a"}]]


def test_spoken_output_has_its_transcript_as_text():
    assert decode(sse(chunk(audio={"transcript": "Hello."}), "[DONE]")).text == "Hello."
