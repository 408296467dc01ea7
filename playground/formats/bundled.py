"""The samples and presets that come with the program."""

from importlib.resources import files
from pathlib import Path

from playground.formats.reading import load
from playground.formats.settings_file import load_settings
from playground.phrase import Phrase
from playground.settings import Settings
from playground.stream import Recording

_SAMPLES = ("retry", "chatty", "prose", "long-code", "table", "chinese", "tools", "stall", "error")
_PRESETS = {
    "balanced": Phrase("Balanced"),
    "responsive": Phrase("Responsive"),
    "human": Phrase("Like a person"),
    "few-messages": Phrase("Few messages"),
    "live-preview": Phrase("Live preview"),
    "chinese": Phrase("Chinese chat"),
}


def _folder(name: str) -> Path:
    return Path(str(files("playground.resources"))) / name


def sample_paths() -> dict[str, Path]:
    """By file stem, in the order to show them."""
    found = {path.stem: path for path in sorted(_folder("samples").glob("*.jsonl"))}
    return {stem: found[stem] for stem in _SAMPLES if stem in found} | found


def samples() -> list[Recording]:
    return [load(path) for path in sample_paths().values()]


def presets() -> dict[str, Settings]:
    """By name. The first holds the defaults."""
    folder = _folder("presets")
    return {name: load_settings(folder / f"{stem}.toml") for stem, name in _PRESETS.items()}
