"""Tracks whether a stream is inside Markdown code, where tags are only text."""

import re

_CODE = re.compile(r"^[ \t>]*+(?P<fence>`{3,}+(?!.*`)|~{3,})|`+|\n", re.MULTILINE)
_TAIL = 200


class CodeContext:
    """Text is added to `unread`, and scanned only when `read` is called."""

    def __init__(self) -> None:
        self.unread: list[str] = []
        self.tail = ""  # the end of what has been read
        self.fence = self.ticks = ""  # the opening marks of the current code block and code span

    def read(self) -> None:
        text = "".join(self.unread)
        self.unread.clear()
        # The character before tells whether `text` begins a line.
        for found in _CODE.finditer(self.tail[-1:] + text, len(self.tail[-1:])):
            if fence := found["fence"]:
                self.fence = "" if self.fence and self.fence in fence else self.fence or fence
            elif found[0] in ("\n", self.ticks):
                self.ticks = ""
            else:
                self.ticks = self.ticks or found[0]
        self.tail = (self.tail + text)[-_TAIL:]

    @property
    def is_code(self) -> bool:
        return bool(self.fence or self.ticks)

    @property
    def opens_code(self) -> bool:
        return bool(self.ticks) and self.tail.endswith("`")
