"""Each soak has a process of its own, so that a crash is a failure like any other."""

import subprocess
import sys
from pathlib import Path

from tests.soak.user import ACTIONS
from tests.soak.watch import Watch

_SABOTAGE = """
import asyncio, subprocess, sys
from PySide6.QtCore import QTimeLine, qWarning
from PySide6.QtWidgets import QApplication
from playground.ui.window import MainWindow
from tests.soak.__main__ import main

def set_theme(window, name):
    for _ in range(100):
        QTimeLine(parent=QApplication.instance())
    qWarning("a warning of Qt's")
    asyncio.get_event_loop().call_soon(lambda: {}["in the loop"])
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    kept.append(subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE, **quiet))
    raise RuntimeError("in an event")

kept = []
MainWindow.set_theme = set_theme
sys.exit(main(sys.argv[1:]))
"""


def soak(*command, actions):
    return subprocess.run(
        [sys.executable, *command, "--actions", str(actions), "--seed", "1"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=600,
    )


def test_a_short_soak_finds_no_fault():
    ended = soak("-m", "tests.soak", actions=300)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    did = next(line for line in ended.stdout.splitlines() if line.startswith("did:"))
    assert set(ACTIONS) <= set(did.split())


def test_each_kind_of_fault_fails_a_soak():
    ended = soak("-c", _SABOTAGE, actions=len(ACTIONS))
    assert ended.returncode == 1
    for fault in ("in an event", "in the loop", "warning of Qt's", "QTimeLine", "child process"):
        assert fault in ended.stdout


def test_memory_may_step_up_but_not_grow_steadily():
    for megabytes, faults in (([200] * 5 + [400] * 20 + [500] * 16, 0), (range(200, 282, 2), 1)):
        watch = Watch()
        watch.megabytes = list(megabytes)
        watch.check_memory()
        assert watch.faults.total() == faults
