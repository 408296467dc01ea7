"""200 replies at once in one process: python -m tests.benchmarks.relay [--replies N]

Lateness is a call's confirmed time, less the time that `simulate` predicts for the recording.
So it includes reading the stream late, and the request. The service is a process of its own.
"""

import argparse
import asyncio
import gc
import multiprocessing
import os
import random
import socket
import statistics
import time
from itertools import count

import psutil

from playground import Settings, connect, relay, simulate
from playground.core import from_text, tokenize
from tests.benchmarks.inputs import SHARED
from tests.replies import real_replies

TOKENS = 450  # 15 s at the synthetic rate
STARTS_WITHIN_S = 3
LANES = {"blocks": {}, "a preview": {"block.enabled": False}}


class Own:
    async def send(self, text):
        return 1

    async def edit(self, message, text):
        pass


class Rendered(Own):
    markup = "discord"


def _serve(listener):
    from aiohttp import web

    ids = count(1)

    async def answer(request):
        await request.read()
        return web.json_response({"ok": True, "result": {"message_id": next(ids)}})

    app = web.Application()
    app.router.add_post("/{bot}/{method}", answer)
    web.run_app(app, sock=listener, print=None, backlog=1024, access_log=None)


async def _one(recording, settings, chat, start_s):
    await asyncio.sleep(start_s)
    clock = asyncio.get_running_loop().time
    began_s = clock()

    async def model():
        for event in recording.events:
            if (ahead_s := began_s + event.t / 1000 - clock()) > 0:
                await asyncio.sleep(ahead_s)
            yield event.text if event.type == "message" else event

    return await relay(model(), settings, chat)


async def _all(recordings, settings, chats):
    starts = random.Random(0)
    return await asyncio.gather(
        *(
            _one(recording, settings, chat, starts.uniform(0, STARTS_WITHIN_S))
            for recording, chat in zip(recordings, chats, strict=True)
        )
    )


def _figure(recordings, settings, chats):
    gc.collect()
    gc.freeze()  # the recordings and earlier results, which a bot would not hold
    cpu_s, wall_s = time.process_time(), time.monotonic()
    reports = asyncio.run(_all(recordings, settings, chats))
    cpu_s, wall_s = time.process_time() - cpu_s, time.monotonic() - wall_s
    gc.unfreeze()
    assert all(report.complete for report in reports)
    late, others = [], 0
    for recording, report in zip(recordings, reports, strict=True):
        calls = simulate(recording, settings).delivered_lane.calls
        if [call.op for call in calls] != [row.op for row in report.rows]:
            others += 1  # a late token fell on the other side of a deadline
        late += [
            abs(row.actual_ms - call.t)
            for call, row in zip(calls, report.rows, strict=False)
            if row.actual_ms is not None
        ]
    tokens = sum(len(recording.events) for recording in recordings)
    return (
        f"p95 {statistics.quantiles(late, n=20)[-1]:.0f} ms over {len(late)} calls, "
        f"{others} replies with other calls; {cpu_s / wall_s:.0%} of a core, "
        f"{cpu_s / tokens * 1e6:.0f} µs a token; load {os.getloadavg()[0]:.1f}"
    )


def memory(replies=20_000, at_once=100):
    """Real replies, each with a line of its own, to as many chats, as fast as they can go."""
    texts = [reply["text"] for reply in real_replies(SHARED)]

    async def main():
        held = []
        for first in range(0, replies, at_once):
            numbers = range(first, first + at_once)
            streams = (model(f"Reply {n}.\n\n{texts[n % len(texts)][:600]}") for n in numbers)
            await asyncio.gather(*(relay(each, None, Rendered()) for each in streams))
            if (done := first + at_once) in (1000, 2000, 5000, 10_000, 15_000, replies):
                held.append(f"{psutil.Process().memory_info().rss / 2**20:.0f} MB at {done:,}")
        return ", ".join(held)

    async def model(text):
        yield text

    return asyncio.run(main())


def figures(replies=200):
    texts = [each for reply in real_replies(SHARED) if len(each := tokenize(reply["text"])) > 300]
    recordings = [from_text("".join(texts[at % len(texts)][:TOKENS])) for at in range(replies)]
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        server = multiprocessing.Process(target=_serve, args=[listener])
        server.start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        kinds = {
            "an own object": lambda to: Own(),
            "Telegram on loopback": lambda to: connect(
                "telegram", token="1:a", to=to, base_url=url
            ),
        }
        try:
            for kind, make in kinds.items():
                for lane, values in LANES.items():
                    chats = [make(to) for to in range(1, replies + 1)]
                    figure = _figure(recordings, Settings.from_dict(values), chats)
                    yield f"{replies} replies, {lane}, {kind}", figure
        finally:
            server.terminate()
            server.join()
    yield "memory, replies to different chats", memory()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replies", type=int, default=200)
    for work, figure in figures(parser.parse_args().replies):
        print(f"{work:<48}{figure}", flush=True)
