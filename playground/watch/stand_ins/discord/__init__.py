"""Discord's gateway and REST API, with one server that has one channel."""

from playground.watch.stand_ins.discord.api import DiscordStandIn

__all__ = ["DiscordStandIn"]
