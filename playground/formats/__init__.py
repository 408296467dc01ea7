"""Reads and writes files: recordings, streams, past replies, text, settings and presets."""

from playground.formats.bundled import presets, sample_paths, samples
from playground.formats.files import data_dir, read_bytes, read_text, write_atomically
from playground.formats.folders import files_under
from playground.formats.native import dumps, event_line, header_line, save
from playground.formats.reading import load, load_all, load_file, parse
from playground.formats.settings_file import dump_settings, load_settings, save_settings

__all__ = [
    "data_dir",
    "dump_settings",
    "dumps",
    "event_line",
    "files_under",
    "header_line",
    "load",
    "load_all",
    "load_file",
    "load_settings",
    "parse",
    "presets",
    "read_bytes",
    "read_text",
    "sample_paths",
    "samples",
    "save",
    "save_settings",
    "write_atomically",
]
