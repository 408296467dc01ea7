"""Removes the code fence from text that was copied from a chat or a web page."""

import re

_FENCE = re.compile(r"\s*+(?P<marker>`{3,}+|~{3,}+).*+(?=\n)")


def unfenced(text: str) -> str:
    """Returns the code if all of `text` is one code fence, keeping its line numbers."""
    if not (fence := _FENCE.match(text)):
        return text
    body, marker = text[fence.end() :].rstrip(), fence["marker"]
    if body.endswith(marker):  # copied text may lack the closing fence
        body = body.rstrip(marker[0])
    if re.search(rf"\n[ \t]*+{marker}", body):
        return text
    return "\n" * fence[0].count("\n") + body
