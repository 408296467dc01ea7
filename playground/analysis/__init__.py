"""Metrics, findings and comparisons, computed from an outcome under any rules."""

from playground.analysis.comparison import METRICS, Comparison, MetricRow, Spread, metrics_for
from playground.analysis.findings import Finding
from playground.analysis.metrics import Metrics
from playground.analysis.result import Result
from playground.analysis.run import Lane, Run

__all__ = [
    "METRICS",
    "Comparison",
    "Finding",
    "Lane",
    "MetricRow",
    "Metrics",
    "Result",
    "Run",
    "Spread",
    "metrics_for",
]
