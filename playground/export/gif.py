"""An animated GIF written frame by frame. Pillow's own writer would hold every frame in memory."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

Frame = NDArray[np.uint32]  # rows of 0xRRGGBB

_EXACT_COLORS = 48  # the commonest, so that flat areas and text keep their colour
_UNCHANGED = 255  # the transparent index
_KEEP = 1  # the disposal that leaves a frame under the next


class Gif:
    def __init__(self, samples: Iterable[Frame]) -> None:
        """The one palette is made from `samples`."""
        self._palette = _palette(samples)
        self._indexes = np.full(2**24, _UNCHANGED, np.uint8)  # by colour, filled as they are met
        self._parts: list[bytes] = []
        self._last: Frame | None = None
        self._waiting: tuple[Image.Image, tuple[int, int]] | None = None
        self._waiting_ms = 0
        self.size = 0  # in bytes, without the last frame

    def add(self, frame: Frame, duration_ms: int) -> None:
        """Only the pixels that changed are stored."""
        changed = np.ones(frame.shape, bool) if self._last is None else frame != self._last
        if changed.any():
            self._flush()
            rows, columns = (np.flatnonzero(changed.any(axis)) for axis in (1, 0))
            box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            indexes = np.full(changed[box].shape, _UNCHANGED, np.uint8)
            indexes[changed[box]] = self._nearest(frame[changed])
            image = Image.fromarray(indexes)
            image.putpalette(self._palette.astype(np.uint8).tobytes().ljust(768, b"\0"))
            if self._last is None:
                self._parts += GifImagePlugin.getheader(image, info={"loop": 0})[0]
            self._last, self._waiting = frame, (image, (int(columns[0]), int(rows[0])))
        self.hold(duration_ms)

    def hold(self, duration_ms: int) -> None:
        """Show the last frame for longer."""
        self._waiting_ms += duration_ms

    def finish(self) -> bytes:
        self._flush()
        return b"".join([*self._parts, b";"])

    def _flush(self) -> None:
        if self._waiting:
            parts = GifImagePlugin.getdata(
                *self._waiting, duration=self._waiting_ms, transparency=_UNCHANGED, disposal=_KEEP
            )
            self._parts += parts
            self.size += sum(map(len, parts))
        self._waiting, self._waiting_ms = None, 0

    def _nearest(self, colors: Frame) -> NDArray[np.uint8]:
        """Returns each colour's nearest palette index. Pillow's lookup would turn white to grey."""
        new = np.unique(colors[self._indexes[colors] == _UNCHANGED])
        for some in np.array_split(new, len(new) // 4096 + 1):
            distances = ((_channels(some)[:, None] - self._palette) ** 2).sum(axis=2)
            self._indexes[some] = distances.argmin(axis=1)
        return self._indexes[colors]


def _channels(colors: NDArray[Any]) -> NDArray[np.int32]:
    return (colors.astype(np.int32)[:, None] >> np.array([16, 8, 0], np.int32)) & 255


def _palette(samples: Iterable[Frame]) -> NDArray[np.int32]:
    found = [np.unique(frame, return_counts=True) for frame in samples]
    colors, where = np.unique(np.concatenate([each for each, _ in found]), return_inverse=True)
    counts = np.bincount(where, np.concatenate([each for _, each in found]))
    ranked = _channels(colors[np.argsort(-counts, kind="stable")])
    # Each colour counts once here, so that a small emoji gets its share.
    rest = Image.fromarray(ranked.astype(np.uint8)[None]).quantize(_UNCHANGED - _EXACT_COLORS)
    others = np.array(rest.getpalette(), np.int32).reshape(-1, 3)
    return np.concatenate([ranked[:_EXACT_COLORS], others])[:_UNCHANGED]
