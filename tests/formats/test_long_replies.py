"""The quick refusal names no line, which tells it from the one made event by event."""

import json

import pytest

from playground import InputError
from playground.formats import parse

PIECE = "word " * 200


def stream(pieces):
    chunk = {"choices": [{"index": 0, "delta": {"content": PIECE}}]}
    return f"data: {json.dumps(chunk)}\n\n" * pieces + "data: [DONE]\n\n"


def recording(pieces, sort_keys=False):
    event = json.dumps({"t": 1, "type": "message", "text": PIECE}, sort_keys=sort_keys)
    return '{"format": "stream-playground", "version": 1}\n' + f"{event}\n" * pieces


@pytest.mark.parametrize("make", [stream, recording, lambda pieces: recording(pieces, True)])
def test_each_reply_of_a_file_has_the_limit_to_itself(make):
    assert [len(each.text) for each in parse(make(1000) + make(600), "f")] == [1_000_000, 600_000]
    with pytest.raises(InputError, match=r"^f: the reply is longer than 1,000,000"):
        parse(make(2) + make(1001) + make(2), "f")
