"""Many replies judged at once: which go wrong, and a summary of them all."""

from playground.review.judging import judge_all
from playground.review.summary import Summary
from playground.review.summary_context import SummaryContext

__all__ = ["Summary", "SummaryContext", "judge_all"]
