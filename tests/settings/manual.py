"""`python -m tests.settings.manual` writes the table of docs/settings.md from the declarations."""

import re
from pathlib import Path

from playground.settings import KEYS, Settings

PAGE = Path(__file__).parents[2] / "docs" / "settings.md"
_TABLE = re.compile(r"(?s)(?<=<!-- python -m tests.settings.manual -->\n).*?(?=<!-- end -->)")


def row(key):
    default = Settings().resolved(key.name) if not key.name.startswith("limits.") else None
    shown = str(default).lower() if isinstance(default, bool) else default
    values = ", ".join(f"`{each}`" for each in key.choices)
    if key.name == "channel":
        values = "see [Channels](channels.md)"
    elif not values and key.kind in (int, float):
        values = f"{key.low:,} to {key.high:,}" if key.low >= 0 else "any whole number"
    meaning = "" if key.above else key.tip
    cells = (
        f"`{key.name}`",
        key.title,
        "" if shown in (None, "") else f"`{shown}`",
        values or key.wanted,
    )
    return f"| {' | '.join(cells)} | {meaning.replace('|', '&#124;')} |\n"


def updated(page):
    table = "| Key | Name | Default | Values | Meaning |\n|---|---|---|---|---|\n"
    page, count = _TABLE.subn(lambda _: table + "".join(map(row, KEYS.values())), page)
    assert count == 1, "the marks around the table are missing"
    return page


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
