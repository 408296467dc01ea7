"""The built-in model: it replays a sample over a real socket, whatever it is asked."""

from dataclasses import replace

from playground.core import Recording
from playground.core.phrase import Phrase
from playground.formats import load, sample_paths
from playground.formats.bundled import as_sample_title
from playground.models import Profile, Question, Tool
from playground.models.tools import as_result

_URL = "http://demo.invalid"  # a placeholder, which the worker replaces with its server's address


def demo_profile(sample: str, *, by_hand: bool = False) -> Profile:
    """Returns a profile that replays `sample`.

    A sample with tools is replayed round by round, so that its calls really wait for results.
    """
    events, tools = load(sample_paths()[sample]).events, {}
    began = {each.id: each.t for each in events if each.type == "tool_start"}
    for end in (each for each in events if each.type == "tool_end"):
        delay_ms = end.t - began[end.id]
        tools[end.name] = Tool(
            end.name, result=as_result(end.result), delay_ms=delay_ms, by_hand=by_hand
        )
    api = "openai-completions" if tools else "jeecgboot"
    return Profile(Phrase("Demo (replay)"), api, _URL, sample, tools=tuple(tools.values()))


def is_demo(profile: Profile) -> bool:
    return profile.url == _URL


def as_replay(question: Question) -> Recording:
    sample = load(sample_paths()[question.model])
    return replace(
        question.recording(),
        title=Phrase("Replay: {title}", title=as_sample_title(sample.title)),
        model="replay",
        api=sample.api,
        timing=sample.timing,
    )
