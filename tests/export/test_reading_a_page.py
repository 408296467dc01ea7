"""A page in a reader's hands: keys, scrolling and a phone's screen."""

import re

import pytest

from playground.app.tour import tour
from playground.core import from_text
from playground.export.page import render_page
from playground.export.race import FIGURES
from tests.export.test_page import PLAIN, chats_at, page_of, race

TIMES = "[...document.querySelectorAll('.scrub')].map((each) => Math.round(each.value))"
WIDE = (
    "|" + "|".join(f"heading{n}" for n in range(18)) + "|\n" + "|-" * 18 + "|\n" + "|x" * 18 + "|"
)


def until(browser, condition):
    return browser.value(f"""new Promise((done) => {{
        const began = Date.now();
        const look = () => {{
            if ({condition}) done(true);
            else if (Date.now() - began > 20000) done(false);
            else setTimeout(look, 20);
        }};
        look();
    }})""")


def says(scene, word):
    return f"document.querySelectorAll('.play')[{scene}].textContent === '{word}'"


@pytest.fixture(scope="module")
def races():
    return [make() for make in tour("en").values()]


@pytest.fixture(scope="module")
def show(races):
    return render_page(races)


def test_sides_that_differ_only_in_cost_are_not_called_the_same():
    page = page_of(from_text("Hello there."), {"limits.price": 0.01}, {"limits.price": 0.03})
    assert "come out the same" not in page and "0.02 less" in page and "Cost<b>0.03" in page


def test_each_scene_of_a_show_has_its_own_figures(races, show):
    for each, scene in zip(races, show.split("<article")[1:], strict=True):
        shown = re.findall(r"<div>([^<]+)<b>", scene.partition('class="transport"')[0])
        wanted = [FIGURES[figure].replace("'", "&#x27;") for figure in each.figures]
        assert shown == wanted * len(each.phones)
    assert len({tuple(each.figures) for each in races}) > 1


def test_a_channel_without_a_preview_gets_no_empty_chat_and_the_labels_are_explained():
    page = page_of(from_text(PLAIN), {"channel": "whatsapp"})
    assert "Nothing is sent" not in page and "Sent when finished" in page
    assert "the seconds are estimates" in page and "Readers get only the other chat" in page


def test_keys_on_a_slider_move_its_own_scene(browser, show):
    browser.open(show)
    chats_at(browser, 0)
    browser.value("document.querySelectorAll('.scrub')[1].focus({preventScroll: true})")
    first, second, *_ = browser.value(TIMES)
    browser.press("ArrowLeft")
    assert browser.value(TIMES)[:2] == [first, second - 1000]


def test_a_wide_table_scrolls_by_key(browser):
    browser.open(page_of(from_text(WIDE), {"channel": "feishu"}))
    chats_at(browser, 0)
    chats_at(browser, 10**6)
    table = "document.querySelector('.chat table')"
    assert browser.value(f"{table}.focus(); {table}.getAttribute('tabindex')") == "0"
    before = browser.value(TIMES)
    browser.press("ArrowRight")
    assert until(browser, f"{table}.scrollLeft > 0")
    browser.press("ArrowLeft")
    assert browser.value(TIMES) == before


def test_every_chat_and_the_controls_fit_on_a_phone(browser, races, show):
    assert any(len(each.phones) == 3 for each in races)
    browser.open(show, 390, 844)
    bottoms = browser.value("""[...document.querySelectorAll("article")].map((article) => {
        article.scrollIntoView();
        const [panes, controls] = [".panes", ".transport"].map((it) => article.querySelector(it));
        return panes.getBoundingClientRect().bottom + controls.offsetHeight;
    })""")
    assert max(bottoms) <= 844


def test_a_scene_waits_while_it_is_out_of_sight(browser, show):
    browser.open(show)
    assert until(browser, says(0, "Pause"))
    browser.value("document.querySelectorAll('article')[3].scrollIntoView()")
    assert until(browser, f"{says(0, 'Play')} && {says(3, 'Pause')}")
    browser.value("scrollTo(0, 0)")
    assert until(browser, f"{says(0, 'Pause')} && {says(3, 'Play')}")


def test_a_chat_that_the_reader_scrolled_up_stays_there(browser):
    browser.open(render_page([race(from_text("\n\n".join([PLAIN] * 8)))]))
    tops = "[...document.querySelectorAll('.chat')].map((each) => each.scrollTop)"
    chats_at(browser, 0)
    chats_at(browser, 60_000)
    browser.value("document.querySelector('.chat').scrollTop = 5")
    _, followed = browser.value(tops)
    chats_at(browser, 10**6)
    assert browser.value(tops)[0] == 5 and browser.value(tops)[1] > followed > 0
