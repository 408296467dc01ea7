"""Removes the code fence from text that was copied from a chat or a web page."""

import re

_FENCE = re.compile(r"\s*+(?P<marker>`{3,}+|~{3,}+).*+(?=\n)")


def unfenced(text: str) -> str:
    """What is inside, on the same lines, if all of `text` is one Markdown code fence."""
    if not (fence := _FENCE.match(text)):
        return text
    body, marker = text[fence.end() :].rstrip(), fence["marker"]
    if body.endswith(marker):  # a selection can stop short of it
        body = body.rstrip(marker[0])
    if re.search(rf"\n[ \t]*+{marker}", body):
        return text
    return "\n" * fence[0].count("\n") + body
