"""Works out how a fix suggested for one reply would affect all the replies."""

from collections.abc import Sequence
from typing import NamedTuple

from playground.app.background_review import BackgroundReview
from playground.app.replies import OpenReply
from playground.app.session import Session
from playground.review.change import BeforeAfter
from playground.settings import Settings

_MOST_REPLIES = 500  # with more replies than this, an evenly spaced sample is used
_AT_ONCE = 3  # `BackgroundReview` caches four settings: the original and three fixes.


class Effect(NamedTuple):
    change: BeforeAfter
    is_sampled: bool


class FixEffects:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._background_review: BackgroundReview | None = None
        self._of: tuple[object, ...] = ()
        self._sample: Sequence[OpenReply] = ()
        self._found: dict[Settings, Effect] = {}
        self._asked: list[Settings] = []

    @property
    def is_needed(self) -> bool:
        replies = self._session.replies
        return len(replies.counted) > 1 and not replies.has_only_samples

    def of(self, before: Settings, fixed: Sequence[Settings]) -> dict[Settings, Effect]:
        """Returns the effects found so far. Call it again as the background work finds more."""
        counted, timing = self._session.replies.counted, self._session.replies.timing_in_use
        if (subject := (counted, timing, before)) != self._of:
            self._of, self._found, self._asked = subject, {}, []
            self._sample = counted[:: -(-len(counted) // _MOST_REPLIES)]
        self._background_review = self._background_review or self._session.new_background_review()
        while missing := [each for each in dict.fromkeys(fixed) if each not in self._found]:
            self._asked = self._asked or missing[:_AT_ONCE]
            result_set = self._background_review.result_set(
                self._sample, (before, *self._asked), timing
            )
            if not result_set.finished:
                break
            old, *results = result_set.results()
            for after, new in zip(self._asked, results, strict=True):
                change = BeforeAfter(before, after, old, new)
                self._found[after] = Effect(change, len(self._sample) < len(counted))
            self._asked = []
        return self._found
