"""Runs one JeecgBoot request and keeps its frames, even if the client disconnects."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any

from playground.core import Event
from playground.server.typed_frames import FrameWriter
from playground.server.web import frame

Emit = Callable[[list[Event]], None]


class ReplyJob:
    """One running request. It stays in `jobs` until `idle_s` passes without an event."""

    def __init__(
        self,
        produce: Callable[[Emit], Coroutine[Any, Any, None]],
        conversation: str,
        topic: str,
        idle_s: float,
        jobs: dict[str, "ReplyJob"],
        answered: Callable[[str], None],  # called with the final text that the page shows
    ) -> None:
        self._narrator, self._answered = FrameWriter(), answered
        self._id, self._idle_s, self._jobs = uuid.uuid4().hex, idle_s, jobs
        self._ids = {"requestId": self._id, "conversationId": conversation, "topicId": topic}
        self._frames: list[bytes] = []
        self._grown = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self.ended = False
        jobs[self._id] = self
        self._add("INIT_REQUEST_ID", {"message": ""})
        self._task = asyncio.create_task(produce(self._emit))
        self._task.add_done_callback(self._finish)

    async def frames(self) -> AsyncIterator[bytes]:
        """Every frame from the first, to the end."""
        sent = 0
        while sent < len(self._frames) or not self.ended:
            if sent == len(self._frames):
                await self._grown.wait()
            fresh, sent = self._frames[sent:], len(self._frames)
            yield b"".join(fresh)

    def stop(self) -> None:
        if not self.ended:
            self._task.cancel()

    async def release(self) -> None:
        self._give_up("The server is shutting down.")
        await asyncio.wait([self._task])

    def _emit(self, events: list[Event]) -> None:
        for event in events:
            for name, data in self._narrator.frames(event):
                self._add(name, data)
        if not (events or self.ended):  # a relayed model has sent a keep-alive
            self._wait_anew()

    def _finish(self, task: "asyncio.Task[None]") -> None:
        if not task.cancelled() and (error := task.exception()):
            self._end(f"The server failed: {type(error).__name__}.")
        else:
            self._end()

    def _end(self, error: str = "") -> None:
        if self.ended:
            return
        self._answered(self._narrator.shown)
        if error:
            self._add("ERROR", {"success": False, "message": error})
        self._add("MESSAGE_END", None)
        self.ended = True

    def _give_up(self, why: str) -> None:
        self.stop()
        self._end(why)
        if self._timer:
            self._timer.cancel()
        self._jobs.pop(self._id, None)

    def _add(self, name: str, data: object) -> None:
        if self.ended:
            return
        self._frames.append(frame({"event": name, **self._ids, "flowId": None, "data": data}))
        self._grown.set()
        self._grown = asyncio.Event()
        self._wait_anew()

    def _wait_anew(self) -> None:
        if self._timer:
            self._timer.cancel()
        why = f"Timed out: no event for {self._idle_s:g} s."
        self._timer = asyncio.get_running_loop().call_later(self._idle_s, self._give_up, why)
