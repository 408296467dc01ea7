"""Stores rows in compressed pages, so that another process unpacks only those it reads."""

import pickle
import zlib
from collections.abc import Sequence
from typing import Any, TypeVar

_Row = TypeVar("_Row")
_PAGE = 16


class Paged(Sequence[_Row]):
    """A sequence that is unpacked one page at a time.

    Tiny blocks can make 100,000 bubbles, which take seconds to unpack, and a pane shows only a few
    dozen.
    """

    def __init__(self, rows: Sequence[_Row]) -> None:
        self._count, starts = len(rows), range(0, len(rows), _PAGE)
        self._pages = [zlib.compress(pickle.dumps(rows[at : at + _PAGE]), 1) for at in starts]
        self._unpacked: dict[int, Sequence[_Row]] = {}

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(at := range(self._count)[index], range):
            return [self[each] for each in at]
        page, place = divmod(at, _PAGE)
        if page not in self._unpacked:
            self._unpacked[page] = pickle.loads(zlib.decompress(self._pages[page]))
        return self._unpacked[page][place]

    def __eq__(self, other: object) -> bool:
        """Compares the pickled pages, so equal rows may still compare as unequal."""
        return isinstance(other, Paged) and self._pages == other._pages
