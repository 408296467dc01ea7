"""Telegram's Bot API, with long polling, in one private chat."""

from playground.watch.stand_ins.telegram.api import TelegramStandIn

__all__ = ["TelegramStandIn"]
