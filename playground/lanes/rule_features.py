"""Describes what a set of rules supports, so that other code need not check its name."""

from typing import NamedTuple

from playground.wire.internals import NATIVE, Internals


class RuleFeatures(NamedTuple):
    internals: Internals = NATIVE  # what is kept out of the chat
    heeds_marker: bool = False  # `block.marker` is taken out of the text, and cuts it
    has_reader_boundary: bool = False
    merges_across_tools: bool = False
    keeps_given_limits: bool = False  # the `limits` settings apply, not the rules' own limits
    blocks_beat_preview: bool = False  # while blocks stream, `preview` changes nothing delivered
    edits_steadily: bool = False  # only the rate limit holds an edit past `preview.interval_ms`
