"""Removes what curl and the terminal print around a response body."""

import re

# Matched lines are blanked, not removed, so that line numbers in errors stay correct.
_COMMAND = re.compile(
    r"\A\s*+(?:.{0,80}[$%#>] )?curl(?:\.exe)? (?:'[^']{0,100000}+'|[\\`^]\n|.){1,100000}"
)
_HEAD = re.compile(
    r"^HTTP/[\d.]++ (\d{3})\b.*+(?:\n(?!data:|event:)[\w-]++:.*+){0,500}",
    re.MULTILINE | re.IGNORECASE,
)
_METER = r"(?: *+[\d.]++[kMG]?){8}(?: ++[\d-]++:[\d-]{2}:[\d-]{2}){3} ++[\d.]++[kMG]?"
_CHATTER = re.compile(
    r"^(?:[*<>](?: .*+)?$|[{}] \[\d++ bytes data\]|curl: \(\d++\).*+"
    rf"| *+(?:% Total|Dload) .*+|{_METER})",
    re.MULTILINE,
)
_START = re.compile(
    r"\s*+(?:HTTP/[\d.]++ \d{3}|% Total |\* ++(?:Trying|Host|Connected) |Note: Unnecessary use)",
    re.I,
)


def without_curl(text: str) -> str:
    """`text` with the command, headers, trace and progress meter blanked, if it starts with one."""
    if not (_COMMAND.match(text) or _START.match(text)):
        return text
    text = _COMMAND.sub(_blank, text).replace("Note: Unnecessary use", "* ", 1)
    return _HEAD.sub(_blank, _CHATTER.sub("", text))


def status_of(text: str) -> int | None:
    """The status of the last response, if `text` starts with response headers."""
    heads = _HEAD.findall(text) if _START.match(text) else []
    return int(heads[-1]) if heads else None


def _blank(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")
