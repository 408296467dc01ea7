"""A live stream at 500 tokens a second in the real window: frame rate, and truth of its times."""

import asyncio
import json
import multiprocessing
import os
import socket
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count, cycle, islice, pairwise
from statistics import quantiles

from playground.formats import samples

TOKENS, PER_SECOND = 4000, 500
_FIRST_TOKEN_S = 0.5
_SCREEN_HZ = 60


def measure(*, dragging=False, tokens=TOKENS):
    """The figures of one stream, at 1600x1000. With `dragging`, a slider moves all the while.

    `fps` counts the frames that were painted, and `frame_cpu` is the window's CPU time for one.
    They come unevenly, so `refreshes` counts those of a 60 Hz screen that got a new picture.
    The window has a process of its own, so the caller may have any Qt state, or none.
    """
    spawn = multiprocessing.get_context("spawn")
    with socket.create_server(("127.0.0.1", 0)) as listener, ProcessPoolExecutor(1, spawn) as pool:
        window = pool.submit(_in_window, listener.getsockname()[1], dragging)
        listener.settimeout(60)
        sent_ms = _send(listener.accept()[0], tokens)
        recorded_ms, paints = window.result()
    errors = [abs(t - sent) for t, sent in zip(recorded_ms, sent_ms, strict=True)]
    frames = {number: (at, cpu) for number, at, cpu in paints}
    work_ms = [(after - before) * 1000 for (_, before), (_, after) in pairwise(frames.values())]
    began, seconds = paints[0][1], paints[-1][1] - paints[0][1]
    return {
        "fps": len(frames) / seconds,
        "refreshes": len({int((at - began) * _SCREEN_HZ) for _, at, _ in paints}) / seconds,
        "frame_cpu_p95_ms": quantiles(work_ms, n=20)[-1],
        "time_error_p95_ms": quantiles(errors, n=20)[-1],
    }


def _send(connection, tokens):
    """Plays the model with the samples' tokens, and returns when each one really left."""
    with connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        request = connection.recv(65536)
        began, sent_ms = time.perf_counter(), []
        while not request.endswith(b"}"):
            request += connection.recv(65536)
        connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n")
        for number, text in enumerate(islice(cycle(_sample_tokens()), tokens)):
            data = f"data: {json.dumps({'choices': [{'delta': {'content': text}}]})}\n\n".encode()
            time.sleep(max(0, began + _FIRST_TOKEN_S + number / PER_SECOND - time.perf_counter()))
            sent_ms.append((time.perf_counter() - began) * 1000)
            connection.sendall(data)
        connection.sendall(b"data: [DONE]\n\n")
    return sent_ms


def _sample_tokens():
    for sample in samples():
        if not any(event.type == "flow_error" for event in sample.events):
            yield from (event.text for event in sample.events if event.type == "message")
            yield "\n\n"


def _in_window(port, dragging):
    import qasync
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    app.setQuitOnLastWindowClosed(False)
    with tempfile.TemporaryDirectory() as home, qasync.QEventLoop(app) as loop:
        os.environ["STREAM_PLAYGROUND_HOME"] = home
        asyncio.set_event_loop(loop)
        result = loop.run_until_complete(_watch(port, dragging))
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return result


async def _watch(port, dragging):
    from PySide6.QtCore import QEvent

    from playground.app.asking import Asking
    from playground.app.changes import Change
    from playground.app.session import Session
    from playground.models import Profile
    from playground.ui.application import keep_responsive
    from playground.ui.window import MainWindow

    session, paints, ended = Session(samples()), [], asyncio.Event()

    frames = []
    session.changes.watch(lambda change: change == Change.PLAYHEAD and frames.append(change))

    class Window(MainWindow):
        def event(self, event):
            painting = event.type() == QEvent.Type.UpdateRequest
            handled = super().event(event)
            if painting and session.replies.is_live and session.replies.recording.events:
                paints.append((len(frames), time.perf_counter(), time.thread_time()))
            return handled

    keep_responsive()
    window, asking = Window(session), Asking(session.replies, lambda: asking.busy or ended.set())
    window.resize(1600, 1000)
    window.show()
    asking.ask(Profile(url=f"http://127.0.0.1:{port}"), "Go")
    if dragging:
        session.sides.begin_drag()
        for tick in count():
            session.sides.change({"block.min_chars": 100 + tick % 300})
            await asyncio.sleep(1 / 125)  # as often as a mouse reports
            if ended.is_set():
                break
    await ended.wait()
    window.close()
    window.deleteLater()
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
    return [
        event.t for event in session.replies.recording.events if event.type == "message"
    ], paints
