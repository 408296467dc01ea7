"""Tracks calls against a channel's rate limits, and adds up the time that they wait."""

from bisect import bisect_right
from collections import deque
from collections.abc import Sequence

from playground.channels.spec import Channel, Rate

_LONG_WINDOW_MS = 8000


class Ledger:
    """The calls that count against the same rates."""

    def __init__(self, rates: Sequence[Rate]) -> None:
        # For each bucket: when it will be full again, its period, and its burst allowance in ms.
        self._buckets = [[0, it.ms, (it.calls - 1) * it.ms] for it in rates if it.model == "bucket"]
        self._windows = [(it.calls, it.ms) for it in rates if it.model == "window"]
        self._recent: deque[int] = deque(maxlen=max(self._windows, default=(0,))[0])
        self.free_at_ms = 0  # the earliest time for the next call
        self.steady_at_ms = 0  # the earliest time that also spares later calls a long wait

    def spend(self, at_ms: int) -> None:
        free_ms = 0
        for bucket in self._buckets:
            full_ms, period_ms, burst_ms = bucket
            bucket[0] = full_ms = max(at_ms, full_ms) + period_ms
            free_ms = max(free_ms, full_ms - burst_ms)
        self._recent.append(at_ms)
        self.free_at_ms = self.steady_at_ms = self._in_windows(free_ms)
        for calls, period_ms in self._windows:
            if period_ms > _LONG_WINDOW_MS and 2 * len(self._recent) >= calls:
                self.steady_at_ms = max(self.steady_at_ms, self._spread(at_ms, calls, period_ms))

    def postpone(self, spent_ms: int, now_ms: int) -> None:
        """Moves the call made at `spent_ms` to `now_ms` in the rate windows."""
        if spent_ms in self._recent:
            self._recent.remove(spent_ms)
            self._recent.append(now_ms)
            self.free_at_ms = self._in_windows(self.free_at_ms)

    @property
    def rested_at_ms(self) -> int:
        """When the calls so far no longer count."""
        ends = [self._recent[-1] + period_ms for _, period_ms in self._windows if self._recent]
        return max([0, *ends, *(full_ms for full_ms, _, _ in self._buckets)])

    def _in_windows(self, free_ms: int) -> int:
        for calls, period_ms in self._windows:
            if len(self._recent) >= calls:
                free_ms = max(free_ms, self._recent[-calls] + period_ms)
        return free_ms

    def _spread(self, at_ms: int, calls: int, period_ms: int) -> int:
        """Returns a time that spreads the remaining calls evenly, once half a window is used."""
        oldest = bisect_right(self._recent, at_ms - period_ms)
        left = max(calls - len(self._recent) + oldest, 0)
        if 2 * left > calls:
            return 0
        return at_ms + (self._recent[oldest] + period_ms - at_ms) // (left + 1)


class Budget(Ledger):
    """The channel's own rates, which every method shares unless its file says otherwise."""

    def __init__(self, channel: Channel) -> None:
        own = Rate(channel.rate_model, channel.rate_calls, channel.rate_ms)
        super().__init__((own, *channel.more_rates))
        self._apart = {"typing": Ledger(())}  # typing must never delay a message
        for each in channel.budgets:
            self._apart |= dict.fromkeys(each.methods, Ledger(each.rates))

    def of(self, method: str) -> Ledger:
        """Returns the ledger for `method`: an op, or "start" for a send that opens a stream."""
        return self._apart.get(method, self)

    def judging(self, method: str) -> Ledger:
        """Like `of`, but for checking a real bot's calls.

        Deletes are free unless they have their own rates. Our own calls count them to be safe, but
        no service documents such a limit.
        """
        return self._apart.get(method, Ledger(()) if method == "delete" else self)


class RateWaits:
    """Records waits for the rate limit, so that a queued call can look up its share of them."""

    def __init__(self) -> None:
        self._ends, self._totals = [0], [0]  # each wait's end, and the total by then

    @property
    def total_ms(self) -> int:
        return self._totals[-1]

    def add(self, from_ms: int, to_ms: int) -> None:
        self._ends.append(to_ms)
        self._totals.append(self._totals[-1] + to_ms - from_ms)

    def since(self, since_ms: int) -> int:
        if self._ends[-1] <= since_ms:
            return 0
        index, totals = bisect_right(self._ends, since_ms), self._totals
        overlap = min(totals[index] - totals[index - 1], self._ends[index] - since_ms)
        return totals[-1] - totals[index] + overlap
