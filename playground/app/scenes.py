"""Turns scenes into races for presenting and exporting.

A scene is a reply with one or two sets of settings. A race is the simulated result: chats that play
side by side, with captions and a verdict.
"""

import re
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from playground.analysis import Run
from playground.analysis.side_names import side_names
from playground.app.session import Session
from playground.app.sides import Sides
from playground.core import Recording
from playground.core.phrase import Phrase
from playground.core.texts import title_from
from playground.export.race import Phone, Race, verdict_of
from playground.formats.bundled import as_sample_title
from playground.lanes import LaneName
from playground.settings import Settings
from playground.simulation import Observed, Source, run_of

_FILE_NAME = re.compile(
    r"(?i)(?:.+\.(?:md|markdown|txt|jsonl?|ndjson|sse|har|ya?ml|log|[ct]sv|gz|zip)|standard input)"
    r"(?: \(\w+\))*"
)


class Script(NamedTuple):
    """The presenter's own wording for a scene. An empty field gets a default from the scene."""

    title: str = ""
    question: str = ""  # what the user asks in the chats
    name_a: str = ""
    name_b: str = ""
    recommendation: str = ""


class Scene(NamedTuple):
    """A reply with one or two sides to present.

    With one side, the block lane is shown beside the preview lane. With two, A is shown against B,
    and A may be a real bot.
    """

    recording: Recording
    sides: tuple[Source, ...]
    script: Script = Script()

    @classmethod
    def on_show(cls, session: Session) -> "Scene":
        sides = (session.source_of("a"), session.sides.b)
        is_pair = session.mode.is_two_sided or session.shows_bot
        return cls(session.replies.timed(session.replies.shown), sides[: 1 + is_pair])

    @property
    def observed(self) -> Observed | None:
        return self.sides[0] if isinstance(self.sides[0], Observed) else None

    def runs(self) -> list[Run]:
        return [run_of(self.recording, source) for source in self.sides]


def title_of(scene: Scene) -> str:
    """Returns the scene's title, using the question or the first line in place of a file's name."""
    recording, title = scene.recording, as_sample_title(scene.recording.title)
    if not title or _FILE_NAME.fullmatch(title):
        title = title_from(recording.prompt or recording.text.strip().partition("\n")[0])
    return scene.script.title or title or Phrase("Untitled reply")


def race_of(scene: Scene) -> Race:
    runs, script = scene.runs(), scene.script
    is_alone = len(runs) == 1
    if is_alone and not runs[0].preview.calls and isinstance(side := scene.sides[0], Settings):
        # Without a preview, the second chat would be empty, so it shows the default side B.
        runs.append(run_of(scene.recording, Sides(side).b))
    a, b = runs if len(runs) == 2 else (_as(runs[0], "block"), _as(runs[0], "preview"))
    labels, captions = side_names(a, b)
    phones = (
        Phone(a, script.name_a or captions[0], "first", labels[0]),
        Phone(b, script.name_b or captions[1], "second" if len(runs) == 2 else "live", labels[1]),
    )
    for phone in phones if is_alone else ():
        phone.what_if = phone.lane is not runs[0].delivered_lane
    return Race(
        title_of(scene),
        Phrase("The same reply, delivered in two ways."),
        replace(scene.recording, prompt=script.question or scene.recording.prompt),
        phones,
        ("first", "bubbles", "silence"),
        verdict_of(*phones, scene.sides),
        script.recommendation,
    )


def words_of(scene: Scene) -> tuple[Script, str]:
    """Returns the scene's default script, and its verdict using the presenter's script."""
    plain = race_of(scene._replace(script=Script()))
    names = (phone.caption for phone in plain.phones)
    return Script(plain.title, plain.recording.prompt, *names), race_of(scene).verdict


def _as(run: Run, lane: LaneName) -> Run:
    """Returns a copy of `run` in which `lane` is the delivered lane."""
    run = copy(run)
    run.delivered = lane
    return run
