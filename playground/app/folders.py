"""Where the window keeps the replies that it asked for."""

from pathlib import Path

from playground.formats import data_dir


def asked_folder() -> Path:
    return data_dir() / "recordings"
