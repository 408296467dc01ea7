"""The chat services that a bot can be watched on. To add one, add a package and a row."""

from playground.watch.stand_ins.base import StandIn
from playground.watch.stand_ins.discord import Discord
from playground.watch.stand_ins.slack import Slack
from playground.watch.stand_ins.telegram import Telegram

__all__ = ["STAND_INS", "StandIn"]

STAND_INS: dict[str, type[StandIn]] = {each.name: each for each in (Telegram, Slack, Discord)}
