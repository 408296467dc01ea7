"""Slack's Web API, Socket Mode and streams, in one direct message."""

from playground.watch.stand_ins.slack.api import SlackStandIn

__all__ = ["SlackStandIn"]
