"""The process that talks to a model for the window. It takes one order.

A thread would share the interpreter's lock with the window, so one slow frame would shift the
times of arrival. This process also finishes the file if the window crashes.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from http.cookiejar import CookieJar

from playground import workers
from playground.app.asking.messages import Arrived, Ask, Called, Ended, ListModels, News
from playground.app.library import ReplyWriter
from playground.core import Event
from playground.core.errors import InputError
from playground.formats import load, sample_paths
from playground.models import Ending
from playground.models.client import ModelReply
from playground.models.listing import list_models


def carry_out(order: Ask | ListModels) -> Ended:
    # The pipe to a frozen window fills up, and writing to it must not hold up the reading.
    with ThreadPoolExecutor(1) as writer:
        return asyncio.run(_carry_out(order, lambda news: writer.submit(workers.tell, news)))


async def _carry_out(order: Ask | ListModels, tell: Callable[[News], object]) -> Ended:
    results: asyncio.Queue[str] = asyncio.Queue()
    work = asyncio.create_task(
        _ask(order, tell, results) if isinstance(order, Ask) else _list(order)
    )
    loop = asyncio.get_running_loop()

    def listen() -> None:
        with suppress(RuntimeError):  # the loop has ended
            for result in workers.until_stopped():
                loop.call_soon_threadsafe(results.put_nowait, result)
            loop.call_soon_threadsafe(work.cancel)

    threading.Thread(target=listen, daemon=True).start()
    try:
        return await work
    except asyncio.CancelledError:
        return Ended(Ending("stopped"))
    except InputError as error:
        return Ended(Ending("failed", error.message))


async def _list(order: ListModels) -> Ended:
    return Ended(Ending("done"), models=tuple(await list_models(order.question)))


async def _ask(order: Ask, tell: Callable[[News], object], results: asyncio.Queue[str]) -> Ended:
    question, cookies = order.question, CookieJar()
    for cookie in order.cookies:
        cookies.set_cookie(cookie)

    def take(events: list[Event]) -> None:
        writer.add(events)
        tell(Arrived(events, writer.fault))

    async def by_hand(call: Event) -> str:
        tell(Called(call))
        return await results.get()

    async with AsyncExitStack() as stack:
        if order.demo:
            from playground.server import serving

            sample = load(sample_paths()[question.model])
            url = await stack.enter_async_context(serving({question.model: sample}))
            question = replace(question, profile=replace(question.profile, url=url))
        writer = ReplyWriter(order.path, order.recording)
        stack.callback(writer.close)
        reply = ModelReply(question, take, cookies, by_hand=by_hand, observe=tell)
        with suppress(asyncio.CancelledError):
            await reply.run()
    return Ended(reply.ending, writer.fault, tuple(cookies), turn=reply.turn)
