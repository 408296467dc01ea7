"""The chat services that a bot can be watched on. To add one, add a package and a row."""

from playground.watch.stand_ins.base import StandIn
from playground.watch.stand_ins.discord import DiscordStandIn
from playground.watch.stand_ins.slack import SlackStandIn
from playground.watch.stand_ins.telegram import TelegramStandIn

__all__ = ["STAND_INS", "StandIn"]

STAND_INS: dict[str, type[StandIn]] = {
    each.name: each for each in (TelegramStandIn, SlackStandIn, DiscordStandIn)
}
