import re
from pathlib import Path

from markdown_it import MarkdownIt

from playground import Settings, simulate
from playground.analysis import Result
from playground.analysis.result import KINDS
from playground.core import Timing, from_text, retime
from playground.review import Summary, SummaryContext, judge_all
from playground.review.judging import Task
from playground.review.markdown import review_markdown
from playground.review.summary_context import origin_of
from tests.review.replies import CLEAN, SPLIT, TEXTS, WORST

ROOMY = Settings.from_dict({"block.max_chars": 4000, "coalesce.max_chars": 4000})


def result(text, **values):
    return Result.of(simulate(from_text(text), Settings.from_dict(values)))


def test_workers_give_what_simulate_gives():
    recordings, slow = [from_text(text) for text in TEXTS.values()], Timing(tokens_per_s=9)
    sides = (Settings(), ROOMY)
    judged = dict(judge_all(Task(key, recordings[key % 3], sides, slow) for key in range(120)))
    direct = [tuple(Result.of(simulate(retime(r, slow), s)) for s in sides) for r in recordings]
    assert judged == {key: direct[key % 3] for key in range(120)}


def test_a_summary_counts_replies_and_not_findings():
    results = [result(text) for text in (CLEAN, SPLIT, WORST)]
    assert [len(each.findings) for each in results] == [0, 1, 2]
    summary = Summary(results)
    assert (summary.with_findings, summary.findings) == (2, {"split_code": 2})
    assert summary.distribution("findings") == (1, 1, 2, 2)


def test_lost_text_is_worse_than_any_number_of_other_findings():
    values = {"rules": "openclaw", "openclaw.block_switch": "channel", "preview.mode": "progress"}
    lossy = result(f"{CLEAN * 4}\n\n" * 3, **values)
    assert lossy.kinds[0] == "text_lost"
    assert lossy.badness > result("\n\n".join([SPLIT] * 8)).badness


def test_a_trade_is_mixed():
    split, whole = result(SPLIT), Result.of(simulate(from_text(SPLIT), ROOMY))
    assert (split.shift_to(whole), whole.shift_to(split)) == (
        "mixed",
        "mixed",
    )  # whole code is late
    assert split.shift_to(split) == "same"
    prose = f"{CLEAN * 4}\n\n" * 4
    assert result(prose).shift_to(result(prose, **{"block.boundary": "message_end"})) == "mixed"
    assert result(prose, **{"block.boundary": "reader"}).shift_to(result(prose)) != "better"


def test_the_summary_names_its_basis_and_a_title_stays_text():
    title = "`x` @everyone\n![a](http://example.com/a.png) <b> | *y*"
    settings = Settings.from_dict({"channel": "discord", "tool_summaries": True})
    basis = SummaryContext.of(
        [from_text(SPLIT), from_text(CLEAN)], ["/home/me/june.csv"], [settings], quotes=True
    )
    text = review_markdown(basis, [title, "fine"], [result(SPLIT), result(CLEAN)])
    assert "Replies: 2, from `june.csv`" in text and "Channel: Discord" in text
    assert "tool_summaries=true block.boundary=text_end block.min_chars=200" in text
    page = MarkdownIt("commonmark").enable("table").render(text)
    assert "<code>'x' @everyone ![a](http://example.com/a.png) &lt;b&gt; | *y*</code>" in page
    assert page.count("<table>") == 2 and "/home/me" not in page


def test_every_kind_in_the_manual_has_a_title_and_a_gravity():
    page = (Path(__file__).parents[2] / "docs" / "results.md").read_text(encoding="utf-8")
    table = page.partition("| `kind` |")[2].partition("\n\n")[0]
    kinds = re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^\|[^|]*", table)))
    assert "split_code" in kinds and set(kinds) <= set(KINDS)


def test_many_files_are_named_by_their_folder():
    assert origin_of(f"/logs/june/day-{n}.md" for n in range(9)) == "june/"
    assert origin_of(f"/{name}/{name}.md" for name in "abcd") == "a.md, b.md, c.md, …"
