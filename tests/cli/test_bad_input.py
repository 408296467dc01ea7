"""Every command answers bad input with exit code 2 and one line."""

import errno
import os
import subprocess
import sys

import pytest

from playground.cli import main
from playground.formats import sample_paths
from tests.soak.inputs import PICTURE, newer

GOOD = str(sample_paths()["prose"])
NOWHERE = "http://127.0.0.1:9"  # each command must stop before it connects
SEND = f"--service telegram --to 42 --base-url {NOWHERE} --yes"
READERS = ["simulate BAD", "compare GOOD BAD", "tune BAD", "serve BAD --port 0", f"send BAD {SEND}"]
READERS += ["export BAD -o OUT.html --language en"]
READERS += ["simulate GOOD --openclaw-config BAD", "openclaw check BAD"]
FILES = {
    "empty": b"",
    "picture": PICTURE,
    "newer-recording": newer("recording-v1.jsonl").encode(),
    "newer-workspace": newer("workspace-v1.json").encode()[:-20],
}


@pytest.fixture
def refusal(tmp_path, capsys):
    def run(command):
        words = command.split()
        places = {"GOOD": GOOD, "BAD": str(tmp_path / "bad")}
        code = main([places.get(w, w.replace("OUT", str(tmp_path / "out"))) for w in words])
        lines = capsys.readouterr().err.splitlines()
        assert (code, len(lines)) == (2, 1), lines
        return lines[0]

    return run


@pytest.mark.parametrize("command", READERS)
def test_a_bad_file_is_named(refusal, tmp_path, command):
    bad = tmp_path / "bad"
    assert f"{bad}: no such file" in refusal(command)
    for content in FILES.values():
        bad.write_bytes(content)
        assert str(bad) in refusal(command)
    bad.unlink()
    bad.mkdir()
    assert "folder" in refusal(command)


@pytest.mark.parametrize("command", ["record --prompt Hi -o OUT.jsonl", "serve --port 0"])
def test_unreadable_profiles_are_named(refusal, home, command):
    for content in (b"{", PICTURE, newer("profiles-v1.json").encode()):
        (home / "profiles.json").write_bytes(content)
        assert "profiles.json" in refusal(f"{command} --profile mine")


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "full"), (errno.EROFS, "read-only")])
@pytest.mark.parametrize(
    "command", ["export GOOD -o OUT.csv --language en", "openclaw export -o OUT.json"]
)
def test_a_failing_disk_leaves_the_old_file(refusal, tmp_path, monkeypatch, command, code, cause):
    def fail(_):
        raise OSError(code, os.strerror(code))

    (tmp_path / "out.csv").write_text("as it was")
    monkeypatch.setattr(os, "fsync", fail)
    assert cause in refusal(command)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["as it was"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs Linux's always full device")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_to_a_full_disk_is_one_line(unbuffered):
    command = [sys.executable, "-m", "playground", "simulate", GOOD]
    env = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
    with open("/dev/full", "w") as full:
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, env=env, timeout=60)
    assert ended.returncode == 2
    assert ended.stderr == b"stream-playground: cannot write the output: the disk is full\n"
