"""The manual names what the product has."""

import re
from pathlib import Path

import pytest

from playground import Settings
from playground.settings import KEYS

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("key", KEYS)
def test_each_setting_is_listed_with_its_default(key):
    if key.startswith("openclaw."):
        assert f"`{key}`" in read("docs/openclaw.md")
    else:
        default = Settings().get(key)
        row = f"| `{key}` |" + ("" if default is None else f" `{str(default).lower()}` |")
        assert row in read("docs/settings.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", read(page))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", read(target))
            assert anchor in [re.sub(r"[^\w\- ]", "", t).lower().replace(" ", "-") for t in titles]
