import time
from contextlib import closing

from playground import Settings, simulate
from playground.analysis import Result
from playground.app.background_review import BackgroundReview
from playground.app.changes import Changes
from playground.app.replies import OpenReply
from playground.core import from_text


def test_thousands_of_findings_are_counted_but_not_kept():
    recording = from_text("word " * 300)
    tiny = {"block.min_chars": 1, "block.max_chars": 2, "coalesce.enabled": False}
    settings = Settings().updated(tiny)
    whole = Result.of(simulate(recording, settings))
    with closing(BackgroundReview(Changes())) as background_review:
        result_set = background_review.result_set([OpenReply(recording)], (settings,), None)
        while not (result_set.finished or result_set.failed):
            time.sleep(0.01)
    [[kept]] = result_set.results()
    assert [each.kind for each in kept.findings] == [each.kind for each in whole.findings]
    assert kept.findings[:30] == tuple(whole.findings[:30]) and kept.harm == whole.harm
    assert len(set(kept.findings)) < 40 < 1000 < len(set(whole.findings))
