"""Reads the outer structure of a workspace file, and the recordings in it."""

import json
from typing import Any

from playground.core import Recording
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats.files import fault
from playground.formats.lines import MAX_REPLIES, too_many_replies, whole_json
from playground.formats.native import read_recordings
from playground.wire.values import Json

FORMAT = "stream-playground-workspace"
VERSION = 1


def read_document(text: str, name: str) -> Json:
    document = whole_json(text, name, if_cut=Phrase("the workspace is cut short; copy it again"))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise fault(name, Phrase('a workspace must have "format": "{name}"', name=FORMAT))
    version: Any = document.get("version")
    if type(version) not in (int, float) or version < VERSION:
        cause = Phrase(
            '"version" must be {known}, not {value}', known=VERSION, value=json.dumps(version)[:60]
        )
        raise fault(name, cause)
    if version > VERSION:
        cause = Phrase(
            "workspace version {version} is newer than this program reads ({known}); "
            "update Stream Playground",
            version=str(version)[:60],
            known=VERSION,
        )
        raise fault(name, cause)
    return document


def entries(document: Json, key: str, name: str) -> list[Any]:
    found = document.get(key, [])
    if not isinstance(found, list):
        raise fault(name, Phrase('"{key}" must be a list', key=key))
    if len(found) > MAX_REPLIES:
        raise too_many_replies(name)
    return found


def recording_of(rows: object, place: str, name: str) -> Recording:
    """`rows` are the lines of a recording file, as a list."""
    if not isinstance(rows, list) or not rows:
        raise fault(name, Phrase('"{key}" must be a list', key=place))
    try:
        return read_recordings("\n".join(map(json.dumps, rows)), place)[0]
    except InputError as error:
        raise fault(name, error.message) from None


def recordings_in(document: Json, name: str) -> list[Recording]:
    listed = enumerate(entries(document, "recordings", name))
    return [recording_of(rows, f"recordings[{index}]", name) for index, rows in listed]


def read_workspace(text: str, name: str) -> list[Recording]:
    if found := recordings_in(read_document(text, name), name):
        return found
    raise fault(name, Phrase("the workspace holds no recording"))
