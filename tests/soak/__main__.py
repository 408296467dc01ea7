"""`python -m tests.soak --actions 20000 --seed 1`: random use of the real window.

The seed fixes the choices, but playback, streams and searches run on the real clock, so two runs
drift apart. Set QT_QPA_PLATFORM=xcb to watch it.
"""

import argparse
import faulthandler
import os
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from playground.ui import application
from tests.soak.fence import Fence
from tests.soak.user import ACTIONS, User
from tests.soak.watch import MEASURE_EVERY, Watch, growth

_HANG_S = 120
_STUCK_S = 100  # the window answers, but one action never ends


class Soak:
    def __init__(self, app, user, fence, actions):
        self._app, self._user, self._fence, self._actions = app, user, fence, actions
        self.watch = Watch()
        self._events = self._script()
        self._busy_at = [0]  # the loop levels at which an event is being handled
        self._ended = False
        self._action_began = time.monotonic()
        QTimer.singleShot(0, self._tick)

    def _script(self):
        user, watch = self._user, self.watch
        watch.listen()
        yield from user.act("language")  # both languages' fonts belong to the start
        # Even the shortest run does everything once.
        named = dict(zip(user.random.sample(range(self._actions), len(ACTIONS)), ACTIONS))  # noqa: B905
        for number in range(self._actions):
            faulthandler.dump_traceback_later(_HANG_S, exit=True)
            watch.action, self._action_began = f"action {number}", time.monotonic()
            if number % MEASURE_EVERY == 0:
                yield from self._measure(number)
            yield from user.act(named.get(number))
        yield from self._measure(self._actions)
        yield from user.act("ask")  # the window must also close with work under way
        yield from user.act("export")

    def _measure(self, number):
        yield from self._user.rest()
        yield None
        self.watch.measure(self._user.window.session)
        megabytes, objects = self.watch.megabytes[-1], self.watch.objects[-1].total()
        figures = f"{time.process_time():>5.0f} s of CPU {megabytes:>5.0f} MB {objects:>6} QObjects"
        blocks, worker_mb = sys.getallocatedblocks(), self.watch.worker_mb
        print(
            f"{number:>6} actions {figures} {blocks:>8} Python blocks, worker {worker_mb:.0f} MB",
            flush=True,
        )

    def _tick(self):
        """A menu may run a loop of its own inside an event; then the next event goes in there."""
        if self._ended:
            return
        QTimer.singleShot(0, self._tick)
        level = self._app.thread().loopLevel()
        if level <= self._busy_at[-1]:
            return
        self._busy_at.append(level)
        try:
            try:
                if time.monotonic() - self._action_began > _STUCK_S:
                    self._events.throw(TimeoutError(f"stuck at {self._user.front}"))
                event = next(self._events)
                self._fence.pin(self._user.window)
            except Exception as error:
                if not isinstance(error, StopIteration):
                    self.watch.raised(error)
                self._ended = True
                self._app.closeAllWindows()
                self._app.quit()
                return
            if event:
                event()
        finally:
            self._busy_at.pop()


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    parser.add_argument("--actions", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args(argv)
    if args.actions < len(ACTIONS):
        parser.error(f"--actions must be at least {len(ACTIONS)}")
    faulthandler.enable()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    began = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="soak-") as name, Fence(Path(name)) as fence:
        os.environ["XDG_CONFIG_HOME"] = name  # where Qt's file dialog keeps its history
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        app = QApplication(["soak"])
        user = User(args.seed, Path(name), fence)
        soak = Soak(app, user, fence, args.actions)
        application.run(app, [])
        soak.watch.check_memory()
        soak.watch.check_children()
        for address in fence.strays():
            soak.watch.fault(f"it tried to reach {address}")
    watch = soak.watch
    for title, counts in (("did", user.done), ("met", user.met)):
        print(f"{title}:", ", ".join(f"{name} {count}" for name, count in counts.most_common()))
    print(
        f"seed {args.seed}: {args.actions} actions in {time.monotonic() - began:.0f} s, "
        f"growth when settled {growth(watch.megabytes):+.0f} MB, {watch.faults.total()} faults"
    )
    return 1 if watch.faults else 0


if __name__ == "__main__":
    sys.exit(main())
