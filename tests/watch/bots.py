"""Bots for the watcher: one way of answering, on any library that can send and edit."""

import asyncio
import json
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp

from playground import Settings
from playground.core import Event, Recording
from playground.watch.stand_ins.telegram.api import TOKEN
from playground.watch.watcher import Watcher

UNEDITED = str(Path(__file__).with_name("unedited_bot.py"))
PARAGRAPHS = (
    "Tides are made by the **Moon**, which pulls the near side of the sea hardest.",
    "The Sun adds about half as much again, and at new moon the two work together.",
)
TEXT = "\n\n".join(PARAGRAPHS)
REPLY = Recording(
    [Event(20 + 2 * at, "message", TEXT[at : at + 8]) for at in range(0, len(TEXT), 8)], "Tides"
)


async def ask(url, text, *, system="", **body):
    """The pieces of the model's answer."""
    messages = [{"role": "system", "content": system}] * bool(system)
    body = {"stream": True, "messages": [*messages, {"role": "user", "content": text}]} | body
    async with aiohttp.request("POST", f"{url}/v1/chat/completions", json=body) as response:
        if not body["stream"]:
            yield (await response.json())["choices"][0]["message"]["content"]
        async for line in response.content:
            if line.startswith(b"data: {"):
                choice = json.loads(line[6:])["choices"][0]
                assert (
                    "tool_calls" not in choice["delta"] and choice["finish_reason"] != "tool_calls"
                )
                if piece := choice["delta"].get("content"):
                    yield piece


async def whole(pieces):
    return "".join([piece async for piece in pieces])


async def correct(pieces, send, edit):
    message = await send("…")
    await edit(message, await whole(pieces))


async def drops_its_last_chunk(pieces, send, edit):
    held = ""
    async for piece in pieces:
        done, _, held = (held + piece).rpartition("\n\n")
        if done:
            await send(done)


async def sends_twice(pieces, send, edit):
    text = await whole(pieces)
    await asyncio.gather(send(text), send(text))


async def edits_too_fast(pieces, send, edit):
    """`edit` gives the seconds to wait, if it was refused for the rate."""
    message, text = await send("…"), ""
    async for piece in pieces:
        wait_s = await edit(message, text := text + piece)
    while wait_s:
        await asyncio.sleep(wait_s)
        wait_s = await edit(message, text)


async def call(url, method, /, **params):
    async with aiohttp.request("POST", f"{url}/bot{TOKEN}/{method}", json=params) as response:
        return await response.json()


async def poll(url, answer):
    """A bot on no library. `answer(text, send)` runs for each message."""
    offset = 0
    while True:
        for update in (await call(url, "getUpdates", offset=offset, timeout=30))["result"]:
            offset, message = update["update_id"] + 1, update["message"]

            def send(text, to=message["chat"]["id"]):
                return call(url, "sendMessage", chat_id=to, text=text)

            await answer(message["text"], send)


@asynccontextmanager
async def running(bot):
    task = asyncio.create_task(bot)
    try:
        yield
    finally:
        task.cancel()
        (ending,) = await asyncio.gather(task, return_exceptions=True)
        if isinstance(ending, Exception):
            raise ending


async def watch(bot, recordings=(REPLY,), quiet_s=1):
    """`bot(url)` runs until the last reply is over."""
    watcher = Watcher(Settings(), quiet_s=quiet_s, timeout_s=30)
    async with watcher.serving() as url, running(bot(url)):
        return [await watcher.watch(recording) for recording in recordings]
