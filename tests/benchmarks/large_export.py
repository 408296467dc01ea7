"""A heavy user's ChatGPT export: `review` on all of it, and the window on its newest replies."""

import json
import tempfile
import time
from itertools import cycle
from pathlib import Path

from playground.app import opening
from tests.benchmarks.inputs import SHARED
from tests.benchmarks.review import measure_command
from tests.replies import real_replies

_TURNS = 10
_SOURCES = [{"title": "A page that was searched", "snippet": "Some words of it. " * 12}] * 30


def write_export(path, count):
    """Search results make up most of a real export, so a reply takes about 10 KB."""
    texts = cycle(reply["text"] for reply in real_replies(SHARED))
    with path.open("w", encoding="utf-8") as file:
        for chat in range(count // _TURNS):
            mapping = {}
            for place in range(2 * _TURNS):
                text = f"Reply {chat}.{place}.\n\n{next(texts)}" if place % 2 else f"{chat}?"
                message = {
                    "author": {"role": "assistant" if place % 2 else "user"},
                    "create_time": 1.7e9 + 100 * chat + place,
                    "content": {"content_type": "text", "parts": [text]},
                    "metadata": {"search_results": _SOURCES * (place % 2)},
                }
                mapping[place] = {"id": str(place), "parent": str(place - 1), "message": message}
            file.write(("," if chat else "[") + json.dumps({"title": "A chat", "mapping": mapping}))
        file.write("]")


def figures():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "conversations.json"
        for count in (10_000, 100_000):
            write_export(path, count)
            size = f"{count:,} replies in {path.stat().st_size / 2**20:,.0f} MB"
            yield (
                f"review, {size}",
                "{:.0f} s, {:.0f} s of CPU, {:.0f} MB".format(*measure_command(path)),
            )
            began = time.perf_counter()
            opening.read(path)
            yield f"reading for the window, {size}", f"{time.perf_counter() - began:.0f} s"
