"""Slack's Web API: posts, and streams in a thread."""

import re
from collections.abc import Mapping
from typing import ClassVar

import httpx

from playground.core.phrase import Phrase
from playground.delivery.chat import Body, within
from playground.delivery.errors import (
    ChatError,
    Expired,
    Gone,
    NotReached,
    Unconfirmed,
    UsedUp,
)
from playground.delivery.services.base import INVITE, WRONG_TOKEN, Field, Service, on_channel
from playground.settings import Settings

_ERRORS = {
    "internal_error": Unconfirmed,  # Slack says that these two may have worked
    "fatal_error": Unconfirmed,
    "service_unavailable": NotReached,
    "request_timeout": NotReached,
    "message_not_found": Gone,
    "message_not_in_streaming_state": Expired,
    "edit_window_closed": UsedUp,
}
_OUTDATED = re.compile("deprecated|unknown_method")


class Slack(Service):
    name = app = "slack"
    label = Phrase("Slack")
    hint = Phrase(
        "In a thread, a preview is streamed; elsewhere it is posted and updated. "
        "A stream in a channel also needs the reader's ids."
    )
    base_url = "https://slack.com/api"
    secret_label, secret_env = Phrase("Bot token"), "SLACK_BOT_TOKEN"
    fields: ClassVar = {
        "to": Field(Phrase("Channel id"), r"[A-Z0-9]+|#[^\s#]+", "C0123456789"),
        "thread": Field(Phrase("Thread"), r"\d+\.\d+", "1700000000.000100", False),
        "user": Field(Phrase("Reader's user id"), "[A-Z0-9]+", "U0123456789", False),
        "team": Field(Phrase("Reader's team id"), "[A-Z0-9]+", "T0123456789", False),
    }
    advice: ClassVar = {
        "auth": WRONG_TOKEN,
        "missing_scope": Phrase("Give the app the chat:write scope."),
        "channel": INVITE,
        "missing_recipient": Phrase("A stream in a channel needs the reader's user and team ids."),
        "stopped_by_user": Phrase("The reader stopped the stream."),
    }
    can_delete = True
    _is_agent = False  # an agent's status belongs to a session, and stays until it is changed

    @classmethod
    def fitted(cls, settings: Settings, address: Mapping[str, str]) -> Settings:
        in_thread = bool(address["thread"])
        previews = ("edit", "stream") if in_thread else ("edit",)
        return within(on_channel(settings, cls.app), previews=previews, typing=in_thread)

    def headers(self) -> dict[str, str]:
        kind = "application/json; charset=utf-8"
        return {"Authorization": f"Bearer {self._token}", "Content-Type": kind}

    async def send(self, body: Body) -> str:
        post = {**body, "parse": "none", "unfurl_links": False}
        return await self._create("chat.postMessage", post)

    async def edit(self, message_id: str, body: Body) -> None:
        await self._call("chat.update", {"ts": message_id, **body, "parse": "none"})

    async def delete(self, message_id: str) -> None:
        await self._call("chat.delete", {"ts": message_id})

    async def typing(self) -> None:
        if not self._is_agent:
            try:  # the newer method is only for apps that are declared as agents
                await self._set_status("assistant.threads", "is typing…")
            except ChatError as error:
                if not _OUTDATED.search(error.message):
                    raise
                self._is_agent = True
        if self._is_agent:
            await self._set_status("agents.sessions", "processing")

    async def leave(self) -> None:
        if self._is_agent:
            await self._set_status("agents.sessions", "active")

    async def _set_status(self, family: str, status: str) -> None:
        thread = {"channel_id": self.address["to"], "thread_ts": self.address["thread"]}
        await self.request("POST", f"/{family}.setStatus", thread | {"status": status})

    async def start_stream(self, text: str) -> str:
        reader = {f"recipient_{key}_id": self.address[key] for key in ("user", "team")}
        given = {name: value for name, value in reader.items() if value}
        return await self._create("chat.startStream", {"markdown_text": text, **given})

    async def append_stream(self, message_id: str, text: str) -> None:
        await self._call("chat.appendStream", {"ts": message_id, "markdown_text": text})

    async def stop_stream(self, message_id: str) -> None:
        await self._call("chat.stopStream", {"ts": message_id})

    async def _create(self, method: str, body: Body) -> str:
        thread = {"thread_ts": self.address["thread"]} if self.address["thread"] else {}
        answer = await self._call(method, {**body, **thread})
        # A post to a user's id lands in a conversation with another id, which edits need.
        self.address["to"] = answer.get("channel") or self.address["to"]
        return self.new_id(answer, "ts")

    async def _call(self, method: str, body: Body) -> Body:
        return await self.request("POST", f"/{method}", {"channel": self.address["to"], **body})

    def check(self, response: httpx.Response, answer: Body) -> None:
        if answer.get("ok"):
            return
        error = answer.get("error")
        if response.status_code == 429 or error in ("ratelimited", "rate_limited"):
            raise self.rate_limited(response)
        raise _ERRORS.get(str(error), ChatError)(self.refusal(response, error))
