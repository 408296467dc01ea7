"""Opens any supported input, told apart by its content."""

from dataclasses import replace
from pathlib import Path

from playground.formats.files import decode, name_of, read_bytes
from playground.formats.native import read_recordings
from playground.stream import Recording, from_text


def load(path: str | Path) -> Recording:
    return load_all(path)[0]


def load_all(path: str | Path) -> list[Recording]:
    return parse(read_bytes(path), name_of(path))


def parse(data: bytes | str, name: str) -> list[Recording]:
    text = decode(data, name) if isinstance(data, bytes) else data
    found = read_recordings(text, name) if text.startswith('{"format"') else [from_text(text)]
    return [replace(each, title=each.title or Path(name).name) for each in found]
