"""The real window at 1600x1000. Each measurement gets a process of its own."""

import asyncio
import compileall
import math
import multiprocessing
import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise, product
from statistics import median, quantiles

import psutil

import playground

_MOVES_S = 1 / 60
_MOVES_IN_A_ROW = 6
_FIRST_PAINT = """
import os
from PySide6.QtCore import QTimer
from playground.cli import main
from playground.ui.window import MainWindow
MainWindow.paintEvent = lambda *_: QTimer.singleShot(0, lambda: os._exit(0))
main([])
"""


def in_window(script, *arguments, scale=1):
    """What `await script(window, *arguments)` gives, in a new process with the real window."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_run, script, arguments, scale).result()


def _run(script, arguments, scale):
    os.environ["QT_SCALE_FACTOR"] = str(scale)
    os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if os.environ.get("DISPLAY") else "offscreen")
    import qasync
    from PySide6.QtCore import QEvent

    from playground.app.session import Session
    from playground.formats import samples
    from playground.ui.application import keep_responsive
    from playground.ui.system import start_qt
    from playground.ui.window import MainWindow

    app = start_qt()
    with tempfile.TemporaryDirectory() as home, qasync.QEventLoop(app) as loop:
        os.environ["STREAM_PLAYGROUND_HOME"] = home
        asyncio.set_event_loop(loop)
        keep_responsive()
        window = MainWindow(Session(samples()))
        window.resize(1600, 1000)
        window.show()
        try:
            return loop.run_until_complete(script(window, *arguments))
        finally:
            window.close()
            window.deleteLater()
            app.sendPostedEvents(None, QEvent.Type.DeferredDelete)


async def current(window):
    """Returns once every pane on show is painted with the results of the settings."""
    while not window.session.results.current or any(not e.rest_s for e in window.scheduler.stale):
        await asyncio.sleep(0.001)


async def show(window, recordings, share=0.6):
    """Paused so far into the first."""
    session = window.session
    session.replies.open(recordings)
    session.when_current(lambda _: session.playhead.pause())
    await current(window)
    session.playhead.seek(session.playhead.end_ms * share)
    await asyncio.sleep(2)


def p95(values):
    return quantiles(values, n=20)[-1]


async def drag(window, moves):
    """Wall ms from each move to its painted handle, and from each last move to current panes.

    A move counts from when it was due, so the time that it waits for a busy window is in it.
    """
    from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QPointF, Qt, QTimer
    from PySide6.QtGui import QMouseEvent
    from PySide6.QtTest import QTest

    from playground.ui.widgets import Slider

    to_handle, to_panes, due, unpainted, draw = [], [], [], [], random.Random(1)
    sides, left, plain = window.session.sides, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)
    timer = QTimer(window, singleShot=True, timerType=Qt.TimerType.PreciseTimer)

    def place(value):
        return slider.mapTo(window, QPoint(round(slider.x_of(value)), 10))

    def move():
        while due and due[0][0] <= time.perf_counter():
            before, (at, value) = sides.now, due.pop(0)
            here = QPointF(place(value))
            there, kind = window.mapToGlobal(here), QEvent.Type.MouseMove
            event = QMouseEvent(kind, here, there, Qt.MouseButton.NoButton, left, plain)
            QCoreApplication.sendEvent(window.windowHandle(), event)  # QTest would also paint
            unpainted.extend([at] * (sides.now != before))
        if due:
            timer.start(max(math.ceil((due[0][0] - time.perf_counter()) * 1000), 0))

    def painted(widget, event):
        Slider.paintEvent(widget, event)
        while widget is slider and unpainted:
            to_handle.append((time.perf_counter() - unpainted.pop()) * 1000)

    timer.timeout.connect(move)
    for key, handle, values in moves:
        slider = window.panel.rows[key].slider
        slider.paintEvent = partial(painted, slider)
        QTest.mousePress(window.windowHandle(), left, plain, place(slider.values[handle]))
        for first in range(0, len(values), _MOVES_IN_A_ROW):
            at = time.perf_counter()
            for value in values[first : first + _MOVES_IN_A_ROW]:
                due.append((at := at + _MOVES_S * draw.uniform(0.8, 1.2), value))
            move()
            while due:
                await asyncio.sleep(max(at - time.perf_counter(), 0.001))
            await current(window)
            to_panes.append((time.perf_counter() - at) * 1000)
        QTest.mouseRelease(window.windowHandle(), left, plain, place(value))
        sides.undo()
        await current(window)
    return to_handle, to_panes


async def _drag_all(window, tokens, rules):
    from tests.benchmarks.inputs import real_stream

    window.session.sides.change({"rules": rules})
    await show(window, [real_stream(tokens)])
    moves = (
        ("block.min_chars", 0, range(100, 700, 10)),
        ("block.min_chars", 1, range(400, 1600, 20)),
        ("coalesce.idle_ms", 0, range(0, 3000, 50)),
        ("preview.interval_ms", 0, range(500, 3500, 50)),
    )
    return *await drag(window, moves), _megabytes(window)


def _megabytes(window):
    """Of the window, and of its worker."""
    processes = psutil.Process(), psutil.Process(window.session.simulator.worker.process.pid)
    return [each.memory_info().rss / 2**20 for each in processes]


def _slider(tokens, rules, scale):
    runs = [in_window(_drag_all, tokens, rules, scale=scale) for _ in range(3)]
    handle, panes = ([cost for run in runs for cost in run[index]] for index in (0, 1))
    window_mb, worker_mb = (max(run[2][index] for run in runs) for index in (0, 1))
    return (
        f"handle p50 {median(handle):.1f} ms, p95 {p95(handle):.1f} ms; "
        f"panes p50 {median(panes):.0f} ms, p95 {p95(panes):.0f} ms; "
        f"{window_mb:.0f} MB, worker {worker_mb:.0f} MB"
    )


async def longest_hold(window, action, is_done=lambda: True):
    """The longest ms for which the window's thread took no event, until all is current."""
    from PySide6.QtCore import Qt, QTimer

    beats, timer = [time.perf_counter()], QTimer(window, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start(1)
    action()
    while not is_done():
        await asyncio.sleep(0.01)
    await current(window)
    await asyncio.sleep(1.5)
    timer.stop()
    return max(after - before for before, after in pairwise(beats)) * 1000


async def enter_each_mode(window):
    from playground.app.modes import MODES

    modes = [*MODES.values()][1:] + [*MODES.values()][:1]
    return {
        e.name: await longest_hold(window, lambda e=e: window.session.set_mode(e)) for e in modes
    }


async def _holds(window):
    from PySide6.QtWidgets import QApplication

    from playground.core import from_text
    from tests.benchmarks.inputs import real_stream

    session, text, holds = window.session, real_stream(330_000).text[:990_000], {}
    await show(window, [from_text(text[:160_000])])
    holds |= {f"entering {name}": ms for name, ms in (await enter_each_mode(window)).items()}
    for name, changes in (
        ("max_chars 2", {"block.max_chars": 2}),
        ("the same, not coalesced", {"coalesce.enabled": False}),
    ):
        holds[name] = await longest_hold(window, lambda c=changes: session.sides.change(c))
    holds |= {f"then entering {name}": ms for name, ms in (await enter_each_mode(window)).items()}
    session.sides.apply(playground.Settings())
    await current(window)
    QApplication.clipboard().setText(text)
    count = len(session.replies.all)
    holds[f"pasting {len(text):,} characters"] = await longest_hold(
        window, window.files.paste, lambda: len(session.replies.all) > count
    )
    return holds, _megabytes(window)


async def _play(window, tokens, seconds=10):
    """Frames a second, and the share of a core while playing and while paused."""
    from tests.benchmarks.inputs import real_stream

    await show(window, [real_stream(tokens)])
    session, frames = window.session, []
    session.playhead.play()
    unwatch, began = session.changes.watch(frames.append), time.process_time()
    await asyncio.sleep(seconds)
    playing = time.process_time() - began
    unwatch()
    session.playhead.pause()
    await asyncio.sleep(3)  # the preferences are saved two seconds after a change
    began = time.process_time()
    await asyncio.sleep(seconds)
    return len(frames) / seconds, playing / seconds, (time.process_time() - began) / seconds


def _first_paint_s():
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", _FIRST_PAINT], check=True, stderr=subprocess.DEVNULL)
    return time.perf_counter() - began


def figures():
    os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if os.environ.get("DISPLAY") else "offscreen")
    yield "Qt platform", os.environ["QT_QPA_PLATFORM"]
    with tempfile.TemporaryDirectory() as home:
        os.environ["STREAM_PLAYGROUND_HOME"] = home
        compileall.compile_dir(playground.__path__[0], quiet=1)  # as installing does
        yield "start to first paint", f"{median(_first_paint_s() for _ in range(5)):.2f} s"
    for tokens in (4000, 40_000):
        for rules, scale in product(("native", "openclaw"), (1, 2)):
            yield (
                f"slider, {tokens:,} tokens, {rules}, scale {scale}",
                _slider(tokens, rules, scale),
            )
        rate, playing, paused = in_window(_play, tokens)
        yield f"playback, {tokens:,} tokens", f"{rate:.0f} frames/s, {playing:.0%} of a core"
        yield f"paused, {tokens:,} tokens", f"{paused:.2%} of a core"
    runs = [in_window(_holds) for _ in range(3)]
    for name in runs[0][0]:
        yield f"longest hold, {name}", ", ".join(f"{holds[name]:.0f}" for holds, _ in runs) + " ms"
    yield "memory after that paste", "{:.0f} MB, worker {:.0f} MB".format(*runs[0][1])
