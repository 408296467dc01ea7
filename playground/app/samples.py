"""The samples among the open replies follow the window's language."""

from playground.app.replies import OpenReplies
from playground.formats.bundled import sample_in


def follow_language(replies: OpenReplies, language: str, chosen: str = "") -> None:
    """Replaces each open sample with its version in `language`.

    Samples that the user opened as files or played to a bot are left alone. So is the one titled
    `chosen`, unless it is the first, which is shown by default.
    """
    for place, reply in enumerate(tuple(replies.all)):
        each = reply.recording
        if reply.source or reply.observed or (place and each.title == chosen):
            continue
        if (sample := sample_in(language, each)) and sample.title != each.title:
            replies.replace(each, sample)
