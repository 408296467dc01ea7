"""The manual names what the product has."""

import ast
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.released.surface import facts

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def test_each_route_is_described():
    routes = [fact.split()[2] for fact in facts() if fact.startswith("route ")]
    described = re.findall(r"`(?:GET|POST|PUT|DELETE) (/[^`]*)`", read("docs/serve.md"))
    assert {_shape(route) for route in routes} == {_shape(route) for route in described}


def _shape(route):
    return re.sub(r"\{\w+\}", "{}", route.removeprefix("/jeecg-boot"))


def test_each_kind_of_finding_and_warning_is_described():
    sources = [read(path) for path in ROOT.glob("playground/**/*.py")]
    makers = [each for each in sources if re.search(r"\b(Finding|Notice)\(", each)]
    kinds = {
        leaf.value
        for source in makers
        for node in ast.walk(ast.parse(source))
        for kind in _kinds(node)
        for leaf in ([kind.body, kind.orelse] if isinstance(kind, ast.IfExp) else [kind])
        if isinstance(leaf, ast.Constant)
    }
    assert kinds >= {"tiny_bubble", "split_code", "no_effect", "api_assumed", "legacy", "ignored"}
    first_cells = re.findall(r"(?m)^\|[^|]*", read("docs/results.md") + read("docs/openclaw.md"))
    described = re.findall(r"`(\w+)`", "".join(first_cells))
    assert kinds - set(described) == set()


def _kinds(node):
    """Each way in which the source states a kind."""
    match node:
        case ast.Call(ast.Name("Finding") | ast.Attribute(attr="advised"), [kind, *_]) | ast.Call(
            ast.Name("Notice"), [_, _, _, kind]
        ):
            yield kind
        case ast.keyword("kind", kind) | ast.AnnAssign(ast.Name("kind"), _, kind):
            yield kind
        case ast.Tuple([kind, ast.Call(ast.Name("Phrase"))]):
            yield kind
        case ast.Call(ast.Attribute(_, "_warn"), [_, _, kind]):
            yield kind


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", read(page))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", read(target))
            assert anchor in [re.sub(r"[^\w\- ]", "", t).lower().replace(" ", "-") for t in titles]


@pytest.mark.parametrize(
    ("page", "tag"), [("guide.md", "source"), ("guide.zh-CN.md", "translation")]
)
def test_what_the_guide_has_in_bold_is_a_label_of_the_window(page, tag):
    catalogue = ElementTree.parse(ROOT / "resources/translations/playground_zh_CN.ts")
    labels = {each.text for each in catalogue.iter(tag)}
    named = {
        label
        for bold in re.findall(r"\*\*(.+?)\*\*", read(f"docs/{page}"), re.S)
        for label in " ".join(bold.split()).split(" ▸ ")
    }
    assert len(named) > 20 and named - labels == set()
