import os
from pathlib import Path

import pytest

from tests.shared_worker import SharedWorker

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"  # it outranks the locale, here and in every program that we start


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the real streams and replies in ../shared, which belong to others")
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's preferences, recordings or keyring."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("STREAM_PLAYGROUND_HOME", str(folder))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    return folder


@pytest.fixture(autouse=True)
def shared_worker(request, monkeypatch):
    if not request.node.get_closest_marker("own_worker"):
        monkeypatch.setattr("playground.app.simulator.Worker", SharedWorker)
