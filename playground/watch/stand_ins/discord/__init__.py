"""Discord's gateway and REST API, with one server that has one channel."""

from playground.watch.stand_ins.discord.api import Discord

__all__ = ["Discord"]
