"""A file added to resources/channels, in programs that start with it there."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NAME = "zu.lip {&} 1"
FAULT = "bad.toml: limits.max_size is missing"
WINDOW = """
import json, sys
from PySide6.QtWidgets import QApplication, QComboBox
from playground.app.session import Session
from playground.formats import samples
from playground.ui.window import MainWindow

app, window = QApplication([]), MainWindow(Session(samples()))
window.show()
box = next(each for each in window.panel.findChildren(QComboBox) if each.findText("Discord") > 0)
box.setCurrentIndex(box.findText(f"Discord ({sys.argv[1]})"))
box.activated.emit(box.currentIndex())
window.session.playhead.seek(20_000)
app.processEvents()
window.grab()
print(json.dumps([window.session.sides.a.channel, [toast.text for toast in window.toasts.shown]]))
window.close()
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python beside a copy of the package, which has a copied channel and a bad one."""
    root = tmp_path_factory.mktemp("copy")
    shutil.copytree(ROOT / "playground", root / "playground")
    shutil.copytree(ROOT / "resources", root / "playground/resources")
    folder = root / "playground/resources/channels"
    shutil.copy(folder / "discord.toml", folder / f"{NAME}.toml")
    (folder / "bad.toml").write_text('title = "Bad"')
    (root / "in.md").write_text("# Hi\n\nThere.")

    def run(*words):
        # Workers ignore the current folder, and must find the copy too.
        env = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "PYTHONPATH": str(root)}
        command = [sys.executable, *words]
        return subprocess.run(command, cwd=root, env=env, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("kind", ["html", "gif", "png", "csv"])
def test_it_can_be_compared_in_each_export(python, kind, tmp_path):
    out = tmp_path / f"out.{kind}"
    done = python("-m", "playground", "export", "in.md", "-o", out, "--b", f"channel={NAME}")
    assert done.returncode == 0, done.stderr
    signs = {"html": b"--wall:#36393e", "gif": b"GIF89a", "png": b"IEND", "csv": b"There."}
    assert signs[kind] in out.read_bytes()


def test_asking_for_the_bad_one_gives_its_fault(python):
    done = python("-m", "playground", "simulate", "in.md", "--set", "channel=bad")
    assert (done.returncode, done.stderr) == (2, f"stream-playground: {FAULT}\n")


def test_the_window_lists_the_copy_and_reports_the_bad_one(python):
    done = python("-c", WINDOW, NAME)
    assert "Traceback" not in done.stderr
    assert json.loads(done.stdout) == [NAME, [FAULT]]
