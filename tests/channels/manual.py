"""`python -m tests.channels.manual` writes the table of docs/channels.md from their files."""

import re
from pathlib import Path

from playground.channels.facts import facts, mark
from playground.channels.spec import CHANNELS

PAGE = Path(__file__).parents[2] / "docs" / "channels.md"
_TABLE = re.compile(r"(?s)(?<=<!-- python -m tests.channels.manual -->\n).*?(?=<!-- end -->)")
_NOTABLE = {"bold": "bold", "link": "links", "pre": "code", "colours": "colours", "table": "tables"}


def row(channel):
    size, rate, *rest = (text + mark(channel, fact) for fact, text in facts(channel))
    if channel.rate_ms:  # exactly, where the window rounds
        calls, period = channel.rate_calls, f"{channel.rate_ms / 1000:g} s"
        rate = f"{calls} in {period}"
        if channel.rate_model == "bucket" and calls > 1:
            rate = f"1 in {period}, bursts of {calls}"
        rate += mark(channel, "rate")
    typing = f"{channel.typing_ms // 1000} s{mark(channel, 'typing')}" if channel.typing_ms else ""
    shown = [word for feature, word in _NOTABLE.items() if feature in channel.markup.shows]
    shown += ["headings"] * bool(channel.markup.headings)
    markup = (", ".join(shown) or "plain text") + mark(channel, "markup")
    return f"| `{channel.name}` | {size} | {rate} | {', '.join(rest)} | {typing} | {markup} |\n"


def updated(page):
    table = (
        "| `channel` | Size | Calls | Preview and caps | Typing | Shows |\n" + "|---" * 6 + "|\n"
    )
    page, count = _TABLE.subn(lambda _: table + "".join(map(row, CHANNELS.values())), page)
    assert count == 1, "the marks around the table are missing"
    return page


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
