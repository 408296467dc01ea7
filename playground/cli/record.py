"""`stream-playground record`: ask a model, and save its stream with the times of arrival."""

import argparse
import asyncio
import errno
import os
import signal
import sys
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from playground.app.library import ReplyWriter
from playground.core import Event, Recording
from playground.core.errors import InputError
from playground.formats import read_text, save
from playground.formats.files import cannot_save, spare_path
from playground.models import Ending, Profile, Question, find_profile, key_env_for, parse_extra
from playground.models.client import ModelReply
from playground.models.tools import MAX_DELAY_MS, Tool, parse_tools
from playground.wire import APIS, is_correction


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--url", help="a base URL such as http://localhost:8080/v1, or the full chat URL")
    add("--api", choices=APIS, help="what the server speaks (default: openai-completions)")
    add("--model", help="the model's name; for JeecgBoot, the app's id; for Coze, the bot's")
    add("--prompt", required=True, help="what to ask; - reads it from standard input")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="the recording to write")
    add("--profile", metavar="NAME", help="start from a profile saved in the window")
    add("--system", metavar="TEXT", help="a system prompt")
    add("--extra", metavar="JSON", help="more request fields, such as '{\"temperature\": 0.7}'")
    add("--key-env", metavar="NAME", help="the environment variable that holds the key")
    add("--timeout", type=float, metavar="S", help="seconds of silence (default: 120)")
    add("--tools", metavar="FILE", help="tools to offer, as JSON in any vendor's form; or the JSON")
    add(
        "--tool-result",
        action="append",
        default=[],
        metavar="NAME=TEXT",
        help="what a tool answers, so that the turn goes on; it is offered if it was not",
    )
    add("--tool-delay", type=float, metavar="S", help="how long each tool takes")
    # Otherwise "--key SECRET" would pass as short for --key-env, or be repeated in an error.
    add("--key", "--api-key", help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    question = _question(args)
    output, draft = args.output, spare_path(args.output)
    if draft != output and not os.access(output, os.W_OK):
        raise InputError(cannot_save(output, PermissionError(errno.EACCES, "read-only")))
    with closing(ReplyWriter(draft, question.recording())) as writer:
        if writer.fault:
            raise InputError(writer.fault)
        is_whole = False
        try:
            ending = asyncio.run(_record(question, writer, draft))
            is_whole = ending.kind == "done" and not writer.fault
        except asyncio.CancelledError:
            return 128 + signal.SIGTERM
        finally:
            if draft != output:
                _settle(draft, output, writer.recording, is_whole)
    if is_whole:
        size, seconds = len(writer.recording.text), writer.recording.duration_ms / 1000
        print(f"Saved {size} characters over {seconds:.1f} s to {output}", file=sys.stderr)
    for problem in filter(None, (ending.advice, writer.fault)):
        print("stream-playground:", _printable(problem), file=sys.stderr)
    return 1 if ending.kind == "failed" or writer.fault else 0


def _settle(draft: Path, output: Path, reply: Recording, is_whole: bool) -> None:
    """Replaces `output` if the reply is complete. Otherwise leaves it, and tells the user so."""
    if is_whole:
        save(reply, output)
        draft.unlink()
    elif any(event.type in ("message", "thinking", "tool_start") for event in reply.events):
        print(f"{output} is left as it was. The reply so far is in {draft}.", file=sys.stderr)
    else:
        draft.unlink()
        print(f"{output} is left as it was.", file=sys.stderr)


def _question(args: argparse.Namespace) -> Question:
    if args.key is not None:
        raise InputError("other programs can read a command line: give the key with --key-env NAME")
    if not (args.url or args.profile):
        raise InputError("give --url, or --profile for a saved model")
    saved = find_profile(args.profile) if args.profile else Profile()
    given = {name: getattr(args, name) for name in ("url", "api", "model", "system", "key_env")}
    given |= {"timeout_s": args.timeout, "extra": args.extra and parse_extra(args.extra)}
    profile = replace(saved, **{k: value for k, value in given.items() if value not in (None, "")})
    profile = replace(profile, tools=_tools(args, saved.tools))
    profile.check()
    if args.key_env and not os.environ.get(args.key_env):
        raise InputError(f"--key-env: the variable {args.key_env} is not set")
    if not args.key_env and not (args.profile and saved.secret_name == profile.secret_name):
        profile = replace(profile, key_env=key_env_for(profile))
    prompt = read_text("-") if args.prompt == "-" else args.prompt
    question = Question(profile, prompt, key=profile.find_key())
    question.check()
    return question


def _tools(args: argparse.Namespace, saved: tuple[Tool, ...]) -> tuple[Tool, ...]:
    tools = {tool.name: tool for tool in _declared(args.tools)} if args.tools else {}
    tools = tools or {tool.name: tool for tool in saved}
    for pair in args.tool_result:
        name, equals, result = pair.partition("=")
        if not equals:
            raise InputError("--tool-result takes NAME=TEXT, such as get_weather=Sunny")
        if args.tools and name not in tools:
            raise InputError(f"--tool-result: --tools has no {name}, only {', '.join(tools)}")
        tools[name] = replace(tools.get(name, Tool(name)), result=result, by_hand=False)
    if args.tool_delay is None:
        return tuple(tools.values())
    if not 0 <= args.tool_delay * 1000 <= MAX_DELAY_MS:
        raise InputError(f"--tool-delay must be from 0 to {MAX_DELAY_MS // 1000} seconds")
    return tuple(replace(tool, delay_ms=round(args.tool_delay * 1000)) for tool in tools.values())


def _declared(given: str) -> tuple[Tool, ...]:
    inline = given.lstrip().startswith(("[", "{"))
    text = given if inline else read_text(given)
    try:
        return parse_tools(text)
    except InputError as error:
        raise InputError(f"{'--tools' if inline else given}: {error.message}") from None


async def _record(question: Question, writer: ReplyWriter, output: Path) -> Ending:
    watched = sys.stdout.isatty() and output.is_file()

    def take(events: list[Event]) -> None:
        writer.add(events)
        if watched:
            print(_printable("".join(map(_progress, events))), end="", flush=True)

    asking = asyncio.create_task(ModelReply(question, take).run())
    with suppress(NotImplementedError, RuntimeError):  # Windows, or not the main thread
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, asking.cancel)
    try:
        return await asking
    finally:
        writer.close()
        answer = writer.recording.text
        # If saving failed, the answer is printed so that it is not lost.
        if answer and (watched or writer.fault):
            print("" if watched else _printable(answer))


def _progress(event: Event) -> str:
    if event.type == "tool_start":
        return f"\n[{event.name}]\n"
    if is_correction(event):
        return "\n[the text above is not the answer]\n"
    return event.text if event.type == "message" else ""


def _printable(text: str) -> str:
    """Removes the control characters that a server could use to control the terminal."""
    return "".join(c for c in text if c in "\n\t" or not (c < " " or "\x7f" <= c <= "\x9f"))
