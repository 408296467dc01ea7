"""Removes a model's cut markers from its stream. A marker inside code stays as text."""

import re
from collections.abc import Iterator

from playground.markdown.structure import Structure

_REACH = 1000  # of inline code, before and after a marker
_TICKS = re.compile(r"\\.|`+")
_TICKS_OR_LINE_END = re.compile(r"`+|\n")


class MarkerFilter:
    def __init__(self, marker: str, found: Structure) -> None:
        self._marker, self._found = marker, found
        self._held = ""
        self._after_cut = False  # nothing visible has followed the last marker
        self._indent = ""  # of the line after it

    def split(self, text: str, *, is_last: bool = False) -> Iterator[str | None]:
        """Yields the plain text, and None for each cut. Undecided text waits for the next call.

        The caller must scan each piece before asking for the next.
        """
        marker, text, start = self._marker, self._held + text, 0
        while (at := text.find(marker, start)) >= 0:
            yield from self._passed(text[start:at])
            start = at + len(marker)
            in_code = self._is_in_code(text[start : start + _REACH], is_last)
            if in_code is None:
                self._held = text[at:]
                return
            if in_code:
                yield from self._passed(marker)
            else:
                self._after_cut, self._indent = True, ""
                yield None
        end = len(text)
        if not is_last:
            tails = range(max(start, end - len(marker) + 1), end)
            end = next((at for at in tails if marker.startswith(text[at:])), end)
        self._held = text[end:]
        yield from self._passed(text[start:end])

    def _passed(self, text: str) -> Iterator[str]:
        """Yields `text` without the white space after a cut, except a new line's indentation."""
        if self._after_cut:
            visible = text.lstrip()
            gap = self._indent + text[: len(text) - len(visible)]
            self._indent = gap[gap.rfind("\n") :][:_REACH] if "\n" in gap else ""
            self._after_cut = not visible
            text = visible and self._indent[1:] + visible
        if text:
            yield text

    def _is_in_code(self, after: str, is_last: bool) -> bool | None:
        """Returns whether the marker is in code, or None while an open backtick may yet close."""
        found = self._found
        line = found.text[-_REACH:].rpartition("\n")[2]
        for span in found.open:
            if span.kind == "fence":  # unless it stands right after the closing backticks
                closer, marks = span.closer.lstrip("> "), line.strip("> \t")
                return not marks.startswith(closer) or bool(marks.strip(closer[0]))
            if span.awaits in ("pre", "code"):
                return True
        if line.startswith(("    ", "\t")) and found.lines and found.lines[-1].kind == "indented":
            return True
        opener = ""
        for run in _TICKS.findall(line):
            if run[0] == "`":
                opener = "" if run == opener else opener or run
        if not opener:
            return False
        is_complete = is_last or len(after) == _REACH
        for run in _TICKS_OR_LINE_END.finditer(after):
            if run[0] == "\n":
                return False
            if run[0] == opener and (run.end() < len(after) or is_complete):
                return True
        return False if is_complete else None
