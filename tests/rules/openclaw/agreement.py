"""Compares predictions with recorded runs of the real chunker and the real gateway."""

import html
import json
import re
from itertools import accumulate, pairwise
from typing import NamedTuple

from playground.core import Event, Recording
from playground.lanes import Derived, Omitted
from playground.rules.openclaw import import_config, predict
from playground.settings import Settings
from playground.simulation import simulate
from playground.wire.internals import NONE

TOLERANCE_MS = 1200


class GatewayResult(NamedTuple):
    name: str
    same_chat: bool
    errors_ms: list[int]  # predicted less real, for each message that stays in the chat


def chunker_blocks(deltas, min_chars, max_chars, break_preference, chunk_mode="length"):
    """Each block as (index of its delta or None for the last flush, text)."""
    events = [Event(index, "message", delta) for index, delta in enumerate(deltas)]
    events += [Event(len(deltas), "text_end"), Event(len(deltas), "message_end")]
    bounds = {"min_chars": min_chars, "max_chars": max_chars, "break_preference": break_preference}
    settings = Settings.from_dict(
        {
            "rules": "openclaw",
            "channel": "none",
            "block": bounds,
            "preview.mode": "off",
            "openclaw": {"api": "ollama", "chunk_mode": chunk_mode},
        }
    )
    blocks = predict(Derived(Recording(events), Omitted(internals=NONE)), settings).block.blocks
    return [(block.t if block.t < len(deltas) else None, block.text) for block in blocks]


def chunker_results(shared):
    """For each recorded run, its name and whether blocks and deltas are the same."""
    texts = {reply["id"]: reply["text"] for reply in _lines(shared / "replies/replies.jsonl")}
    for case in _lines(shared / "openclaw/chunker.jsonl"):
        text = texts[case["reply"]]
        deltas = [text[a:b] for a, b in pairwise([0, *accumulate(case["delta_lengths"])])]
        for run in case["runs"]:
            bounds = run["min_chars"], run["max_chars"], run["break_preference"]
            real = [(block["delta"], block["text"]) for block in run["blocks"]]
            yield f"{case['reply']} {bounds}", chunker_blocks(deltas, *bounds) == real


def gateway_result(path):
    run = json.loads(path.read_text(encoding="utf-8"))
    base = Settings.from_dict({"channel": run["channel"], "openclaw.api": run["api"]})
    settings = import_config(json.dumps(run["config"]), path.name, base).settings
    predicted = simulate(Recording([Event(**event) for event in run["events"]]), settings)
    bubbles, real = predicted.delivered_lane.bubbles, final_chat(run["calls"])
    same = [_words(bubble.text) for bubble in bubbles] == [_words(text) for _, text in real]
    errors = [bubble.t - t for bubble, (t, _) in zip(bubbles, real, strict=False)]
    return GatewayResult(run["name"], same, errors)


def final_chat(calls):
    """The messages that are left, each as (time of sending, text)."""
    chat = {}
    for call in calls:
        if call["method"] == "sendMessage":
            chat[call["message"]] = call["t"], call["plain"]
        elif call["method"] == "editMessageText":
            chat[call["message"]] = chat[call["message"]][0], call["plain"]
        elif call["method"] == "deleteMessage":
            del chat[call["message"]]
    return list(chat.values())


def _words(text):
    """Letters and digits only, without the fence lines and link targets that channels rewrite."""
    text = re.sub(r"(?m)^ *`{3,}.*|\]\([^)]*\)", "", html.unescape(text))
    return re.sub(r"[\W_]", "", text)


def _lines(path):
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]
