"""The playback position that all the views share."""

import time
from collections.abc import Callable

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)


class Playhead:
    """The playback position. Each call to `tick` advances it by the real time that has passed."""

    def __init__(
        self,
        end_ms: Callable[[], int],
        is_live: Callable[[], bool],
        changed: Callable[[], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._end_ms, self.is_live, self._changed, self._clock = end_ms, is_live, changed, clock
        self.playing = False
        self.speed = 1.0
        self._at_ms = 0.0
        # While pinned, the playhead follows the end as a live stream or a new setting moves it.
        self._pinned = False
        self._ticked = clock()

    @property
    def end_ms(self) -> int:
        return self._end_ms()

    @property
    def at_ms(self) -> int:
        return self.end_ms if self._pinned else min(int(self._at_ms), self.end_ms)

    def seek(self, at_ms: float) -> None:
        self._move(at_ms)
        self._changed()

    def play(self) -> None:
        if not self.is_live() and self.at_ms >= self.end_ms:
            self._at_ms, self._pinned = 0, False
        self.playing, self._ticked = True, self._clock()
        self._changed()

    def pause(self) -> None:
        if self.is_live():
            self._at_ms, self._pinned = self.at_ms, False
        self.playing = False
        self._changed()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def restart(self) -> None:
        self._at_ms, self._pinned = 0, False
        self.play()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._changed()

    def start(self) -> None:
        """Starts playing a new recording from its beginning or, if it is live, from the present."""
        self._at_ms, self._pinned = 0, self.is_live()
        self.playing, self._ticked = True, self._clock()

    def leave_live(self, now_ms: int) -> None:
        """Stops following a stream that has ended, so that remaining bubbles play at their pace."""
        if self._pinned:
            self._at_ms, self._pinned, self._ticked = now_ms, False, self._clock()

    def tick(self) -> None:
        if self.playing:
            elapsed_ms = (self._clock() - self._ticked) * 1000
            self._move(self.end_ms if self._pinned else self._at_ms + elapsed_ms * self.speed)
        self._changed()

    def _move(self, at_ms: float) -> None:
        end_ms = self.end_ms
        self._at_ms, self._ticked = min(max(at_ms, 0), end_ms), self._clock()
        self._pinned = at_ms >= end_ms
        if self._pinned and not self.is_live():
            self.playing = False
