"""The samples and presets that come with the program."""

from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from playground.core import Recording
from playground.core.phrase import Phrase
from playground.formats.reading import load
from playground.formats.settings_file import load_settings
from playground.settings import KEYS, Settings

_SAMPLES = (
    *("retry", "chatty", "prose", "long-code", "table", "chinese", "tools", "thinking"),
    *("stall", "error", "measured"),
)
_CHINESE = "-zh"  # the suffix of a sample's file stem that marks its Chinese version
_TITLES = (
    Phrase("Retry with backoff"),
    Phrase("Chatty short lines"),
    Phrase("Long prose"),
    Phrase("A long code block"),
    Phrase("A table and nested lists"),
    Phrase("Thinking and tool calls"),
    Phrase("Long thinking, then an answer"),
    Phrase("A stall in mid-reply"),
    Phrase("An error in mid-reply"),
    Phrase("A real model, measured"),
)
_PRESETS = {
    "balanced": Phrase("Balanced"),
    "reader": Phrase("Pace of the reader"),
    "responsive": Phrase("Responsive"),
    "human": Phrase("Like a person"),
    "few-messages": Phrase("Few messages"),
    "live-preview": Phrase("Live preview"),
    "chinese": Phrase("Chinese chat"),
}


def _folder(name: str) -> Path:
    return Path(str(files("playground.resources"))) / name


def sample_paths() -> dict[str, Path]:
    """Returns the paths of the samples in every language, by file stem, in display order."""
    found = {path.stem: path for path in sorted(_folder("samples").glob("*.jsonl"))}
    return {stem: found[stem] for stem in _SAMPLES} | found


_loaded = cache(load)


def named_samples(language: str = "en") -> dict[str, Recording]:
    """Returns the samples for `language` by file stem, with titles that can be translated."""
    paths, ending = sample_paths(), _CHINESE if language == "zh_CN" else ""
    stems = (stem + ending if stem + ending in paths else stem for stem in _SAMPLES)
    found = {stem: _loaded(paths[stem]) for stem in stems}
    return {stem: replace(each, title=as_sample_title(each.title)) for stem, each in found.items()}


def samples(language: str = "en") -> list[Recording]:
    return list(named_samples(language).values())


def is_sample(recording: Recording) -> bool:
    return sample_in("en", recording) is not None


def sample_in(language: str, recording: Recording) -> Recording | None:
    """Returns the version of a sample in `language`, or None if `recording` is not a sample."""
    for known in map(_kept_samples, ("en", "zh_CN")):
        for place, each in enumerate(known):
            if each.title == recording.title and each.events == recording.events:
                return _kept_samples(language)[place]
    return None


_kept_samples = cache(samples)


def as_sample_title(title: str) -> str:
    """Returns a sample's title as a translatable Phrase, and any other title unchanged."""
    return next((each for each in _TITLES if each == title), title)


def preset_values(preset: Settings) -> dict[str, Any]:
    """Returns the values that applying a preset sets.

    A preset does not change the channel, the rules, or the marker that the user's prompt names.
    """
    sections = ("block.", "coalesce.", "pacing.", "preview.")
    keys = (key for key in KEYS if key.startswith(sections) and key != "block.marker")
    return {key: preset.get(key) for key in keys}


def presets() -> dict[str, Settings]:
    """Returns the presets by name. The first preset holds the default settings."""
    folder = _folder("presets")
    return {name: load_settings(folder / f"{stem}.toml") for stem, name in _PRESETS.items()}
