"""Converts events into the frames that JeecgBoot's chat page expects."""

import json
import re

from playground.core import Event
from playground.server.playback import same_call

# Characters to escape, or the page would read them as HTML, an image or a card.
_MARKUP = re.compile(r"[<&]|!(?=\[)|:(?=:)")


class FrameWriter:
    """Builds frames. The page keeps only MESSAGE, so tool cards and flow answers use it too."""

    def __init__(self) -> None:
        self._shown: list[str] = []
        self._has_text = False
        self._running: list[Event] = []

    @property
    def shown(self) -> str:
        return "".join(self._shown)

    def frames(self, event: Event) -> list[tuple[str, dict[str, object]]]:
        """Returns the frames for `event`. The job itself sends the init and MESSAGE_END frames."""
        match event.type:
            case "message":
                self._has_text |= bool(event.text)
                return [self._message(event.text)]
            case "thinking" | "thinking_end":
                return [(event.type.upper(), {"message": event.text})]
            case "tool_start":
                self._running.append(event)
                return [("TOOL_EXEC_BEFORE", {"message": _card(event)})]
            case "tool_end":
                card = _card(self._finished(event))
                return [("TOOL_EXEC_DONE", {"message": card}), self._message(card)]
            case "flow_finished":
                answer = [self._message(event.text)] if event.text and not self._has_text else []
                self._has_text |= bool(event.text)
                data = {"success": True, "message": "", "outputs": event.text}
                return [*answer, ("FLOW_FINISHED", data)]
            case "flow_error":
                return [("ERROR", {"success": False, "message": event.text})]
        return []

    def _message(self, text: str) -> tuple[str, dict[str, object]]:
        self._shown.append(text)
        return "MESSAGE", {"message": text}

    def _finished(self, end: Event) -> Event:
        """Returns `end` with the id and any missing arguments taken from its `tool_start`."""
        start = next((each for each in self._running if same_call(each, end)), None)
        if start is None:
            return end
        self._running.remove(start)
        return end._replace(id=start.id, args=start.args if end.args is None else end.args)


def _card(event: Event) -> str:
    tool = {
        "id": event.id,
        "name": event.name,
        "input": {} if event.args is None else event.args,
        "output": event.result,
        "loading": event.type == "tool_start",
        "hasError": False,
    }
    data = _MARKUP.sub(
        lambda found: f"\\u{ord(found[0]):04x}", json.dumps(tool, ensure_ascii=False)
    )
    # The page draws a card only for an HTML block of its own in the Markdown, and in <render>.
    return f"\n\n<jeecg-tool-exec>\n<data>{data}</data>\n<render></render>\n</jeecg-tool-exec>\n\n"
