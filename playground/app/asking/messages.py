"""What the window and its worker process say to each other."""

from http.cookiejar import Cookie
from pathlib import Path
from typing import NamedTuple

from playground.core import Event, Recording
from playground.core.traffic import Traffic
from playground.models import Ending, Question, Turn


class Ask(NamedTuple):
    question: Question
    recording: Recording  # the header of the reply's file
    path: Path
    demo: bool
    cookies: tuple[Cookie, ...]


class ListModels(NamedTuple):
    question: Question


class Arrived(NamedTuple):
    events: list[Event]  # empty in the first message, which is sent with the request
    save_fault: str = ""


class Called(NamedTuple):
    """Reports a tool call, which the window must answer with the tool's result."""

    call: Event


class Ended(NamedTuple):
    ending: Ending
    save_fault: str = ""
    cookies: tuple[Cookie, ...] = ()
    models: tuple[str, ...] = ()
    turn: Turn | None = None


News = Arrived | Called | Traffic | Ended
