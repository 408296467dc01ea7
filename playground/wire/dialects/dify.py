"""Dify's chat, agent, chatflow and workflow apps."""

from playground.core.phrase import Phrase
from playground.wire.dialects.base import Dialect
from playground.wire.reply import ReplyBuilder
from playground.wire.values import Json, as_dict, as_text, json_or_text

_ANSWERS = ("message", "agent_message")
_EVENTS = (
    *(*_ANSWERS, "agent_thought", "message_replace", "message_end", "message_file", "text_chunk"),
    *("workflow_started", "workflow_finished", "node_started", "node_finished", "error"),
    *("reasoning_chunk", "text_replace", "workflow_paused"),
)


class Dify(Dialect):
    """Reads Dify. `agent_thought`, `node_finished` and `workflow_finished` repeat the answer."""

    api = "dify"

    def __init__(self, reply: ReplyBuilder) -> None:
        super().__init__(reply)
        self._tools_done: set[str] = set()

    @staticmethod
    def claims(payload: Json) -> bool:
        marks = ("task_id", "message_id", "workflow_run_id", "answer")
        return payload.get("event") in _EVENTS and not payload.keys().isdisjoint(marks)

    def opens_next(self, payload: Json) -> bool:
        ours, theirs = self.ids.get("request_id"), as_text(payload.get("task_id"))
        if ours and theirs and ours != theirs:
            return True
        is_over = self.stopped or self.reply.ended
        return is_over and payload["event"] in (*_ANSWERS, "workflow_started")

    def read(self, payload: Json) -> None:
        self.learn_ids(payload, request_id="task_id", conversation_id="conversation_id")
        reply, data = self.reply, as_dict(payload.get("data"))
        match payload.get("event"):
            case "message" | "agent_message":
                reply.text(payload.get("answer"))
                if "mode" in payload:  # the whole reply, from a request that did not stream
                    reply.end()
            case "text_chunk":
                reply.text(data.get("text"))
            case "reasoning_chunk":
                reply.thinking(data.get("reasoning"))
            case "text_replace":
                reply.replace_text(data.get("text"))
            case "workflow_paused":
                reply.note(Phrase("The workflow has paused, and waits for a person's input."))
                self.stop(None)
            case "message_replace":
                reply.replace_text(payload.get("answer"))
            case "agent_thought":
                self._tool(payload)
            case "workflow_finished":
                self._finish_flow(data)
            case "message_end":
                reply.end()
            case "error":
                reply.fail(payload)

    def _tool(self, thought: Json) -> None:
        """A thought is sent again each time that it grows: with its tool, then with the result."""
        key, name = as_text(thought.get("id")), as_text(thought.get("tool"))
        if not name or key in self._tools_done:
            return
        if key not in self.reply.calls:
            args = json_or_text(as_text(thought.get("tool_input")))
            self.reply.start_call(key, name, key, args)
        if result := thought.get("observation"):
            self.reply.end_call(key, result)
            self._tools_done.add(key)

    def _finish_flow(self, data: Json) -> None:
        """A chatflow's `message_end` may come before or after this, and a workflow has none."""
        if data.get("status") == "failed":
            self.reply.fail(data.get("error"))
            return
        self.stop("aborted" if data.get("status") == "stopped" else None)
        if not self.reply.has_text and (outputs := as_dict(data.get("outputs"))):
            self.reply.finish_flow(outputs.get("answer", outputs))
