"""Prints how far recorded times lie from the true ones while a slider is dragged in the window.

python -m tests.benchmarks.live_timing
"""

import asyncio
import json
import multiprocessing
import os
import socket
import tempfile
import time
from itertools import count
from statistics import quantiles

TOKENS, PER_SECOND = 4000, 500


def send(report):
    """A model in a process of its own. It reports when each token really left."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        report.send(listener.getsockname()[1])
        connection, _ = listener.accept()
    with connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        request = connection.recv(65536)
        began, sent_ms = time.perf_counter(), []
        while not request.endswith(b"}"):
            request += connection.recv(65536)
        connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n")
        for number in range(1, TOKENS + 1):
            text = ".\n\n" if number % 60 == 0 else " word"
            data = f"data: {json.dumps({'choices': [{'delta': {'content': text}}]})}\n\n".encode()
            time.sleep(max(0, began + 0.5 + number / PER_SECOND - time.perf_counter()))
            sent_ms.append((time.perf_counter() - began) * 1000)
            connection.sendall(data)
        connection.sendall(b"data: [DONE]\n\n")
    report.send(sent_ms)


async def watch(port):
    from playground.app.asking import Asking
    from playground.app.session import Session
    from playground.net.models import Profile
    from playground.ui.window import MainWindow

    session = Session()
    window, asking = MainWindow(session), Asking(session)
    window.resize(1600, 1000)
    window.show()
    asking.ask(Profile(url=f"http://127.0.0.1:{port}"), "Go")
    session.begin_drag()
    for tick in count():
        session.change({"block.min_chars": 100 + tick % 300})
        await asyncio.sleep(0.001)
        if not asking.busy:
            break
    window.close()
    window.deleteLater()
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
    return [event.t for event in session.recording.events if event.type == "message"]


def main():
    import qasync
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    ours, theirs = multiprocessing.Pipe()
    model = multiprocessing.Process(target=send, args=(theirs,))
    model.start()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    app.setQuitOnLastWindowClosed(False)
    with tempfile.TemporaryDirectory() as home, qasync.QEventLoop(app) as loop:
        os.environ["STREAM_PLAYGROUND_HOME"] = home
        asyncio.set_event_loop(loop)
        recorded = loop.run_until_complete(watch(ours.recv()))
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    errors = [abs(t - sent) for t, sent in zip(recorded, ours.recv(), strict=True)]
    model.join()
    percentiles = quantiles(errors, n=100)
    print(
        f"{TOKENS} tokens at {PER_SECOND} a second, error in ms: "
        f"p50 {percentiles[49]:.1f}, p95 {percentiles[94]:.1f}, max {max(errors):.1f}"
    )


if __name__ == "__main__":
    main()
