"""What JeecgBoot's chat page asks for beside the stream: the app, and past conversations."""

import json
import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from aiohttp import web

from playground.core import Recording
from playground.models import Question
from playground.server.web import json_object

_MAX_CONVERSATIONS = 200
_MAX_MESSAGES = 100
_TITLE_CHARS = 20


@dataclass(slots=True)
class _Conversation:
    app: str
    title: str
    messages: deque[dict[str, str]] = field(default_factory=lambda: deque(maxlen=_MAX_MESSAGES))


class ChatPage:
    def __init__(self, apps: Mapping[str, Recording | Question]) -> None:
        self._apps = apps
        self._conversations: dict[str, _Conversation] = {}  # the latest comes last

    def routes(self, base: str) -> list[web.RouteDef]:
        return [
            web.get(f"{base}/init", self._describe),
            web.get(f"{base}/conversations", self._list),
            web.get(f"{base}/messages", self._messages),
            web.get(base + "/messages/clear/{id}", self._clear, allow_head=False),
            web.put(f"{base}/conversation/update/title", self._rename),
            web.delete(base + "/conversation/{id}", self._delete),
        ]

    def app(self, wanted: str) -> str:
        """Returns `wanted`, or the first app if `wanted` is empty or there is only one app."""
        return wanted if wanted and len(self._apps) > 1 else next(iter(self._apps))

    def unknown_app(self, status: int) -> web.Response:
        return envelope(status, f"No such model or app. Served here: {', '.join(self._apps)}")

    def note(self, app: str, name: str, topic: str, prompt: str) -> Callable[[str], None]:
        """Records a conversation, and returns a function to call with the answer.

        The question is stored only with the answer, because a reconnecting page adds it itself.
        """
        title = " ".join(prompt.split())[:_TITLE_CHARS]
        conversation = self._conversations.pop(name, None) or _Conversation(app, title)
        self._conversations[name] = conversation
        if len(self._conversations) > _MAX_CONVERSATIONS:
            del self._conversations[next(iter(self._conversations))]

        def message(role: str, content: str) -> dict[str, str]:
            ids = {"conversationId": name, "topicId": topic}
            return ids | {"role": role, "content": content, "datetime": time.strftime("%F %T")}

        question = message("user", prompt)
        return lambda answer: conversation.messages.extend((question, message("ai", answer)))

    async def _describe(self, request: web.Request) -> web.Response:
        name = self.app(request.query.get("id", ""))
        if name not in self._apps:
            return self.unknown_app(200)  # the page reads no other status
        prompt = self._apps[name].prompt
        commands = [{"name": prompt[:_TITLE_CHARS], "descr": prompt}] if prompt else []
        return _found(
            {
                "id": name,  # which the page sends back as appId
                "name": name,
                "type": "chatSimple",
                "prologue": "",
                "presetQuestion": "",
                "quickCommand": json.dumps(commands),
                "metadata": json.dumps({"multiSession": "1"}),
            }
        )

    async def _list(self, request: web.Request) -> web.Response:
        app = self.app(request.query.get("appId", ""))
        latest = reversed(self._conversations.items())
        return _found([{"id": name, "title": c.title} for name, c in latest if c.app == app])

    async def _messages(self, request: web.Request) -> web.Response:
        conversation = self._conversations.get(request.query.get("conversationId", ""))
        return _found(list(conversation.messages) if conversation else [])

    async def _clear(self, request: web.Request) -> web.Response:
        if conversation := self._conversations.get(request.match_info["id"]):
            conversation.messages.clear()
        return _found(None)

    async def _rename(self, request: web.Request) -> web.Response:
        given = await json_object(request) or dict(request.query)
        if conversation := self._conversations.get(str(given.get("id"))):
            conversation.title = str(given.get("title") or conversation.title)
        return _found(None)

    async def _delete(self, request: web.Request) -> web.Response:
        self._conversations.pop(request.match_info["id"], None)
        return _found(None)


def _found(result: object) -> web.Response:
    return envelope(200, "", success=True, result=result)


def envelope(
    status: int, message: str, *, success: bool = False, result: object = None
) -> web.Response:
    body = {
        "success": success,
        "message": message,
        "code": status if success or status != 200 else 404,
        "result": result,
        "timestamp": round(time.time() * 1000),
    }
    return web.json_response(body, status=status)
