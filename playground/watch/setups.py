"""How to point each kind of bot at the watcher. Each is a file that runs as it is."""

from importlib.resources import files

from playground.watch.stand_ins.telegram.api import TOKEN

SETUPS = {
    "OpenClaw": "openclaw.json5",
    "Chat SDK": "chat-sdk.mjs",
    "aiogram": "aiogram.py",
    "python-telegram-bot": "python-telegram-bot.py",
    "grammY": "grammy.mjs",
    "Slack Bolt": "slack-bolt.py",
    "discord.py": "discord.py",
    "discord.js": "discord.mjs",
}


def setup_for(name: str, url: str) -> str:
    text = (files("playground.resources") / "setups" / f"{SETUPS[name]}.txt").read_text("utf-8")
    return text.replace("$URL", url).replace("$TOKEN", TOKEN)
