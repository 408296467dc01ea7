"""Every trial on every service: passed by relay, and failed by a bot with its fault planted."""

import asyncio
import json
import re
from contextlib import suppress
from functools import partial

import aiohttp
import pytest
from openai import APIError, AsyncOpenAI

import playground
from playground import Settings
from playground.app.scorecard import Scorecard, render_scorecard
from playground.watch import trials
from playground.watch.verdicts import verdict_of
from playground.watch.watcher import Watcher
from tests.watch import bots
from tests.watch.clients import CLIENTS, serve

NAMES = list(trials.all_trials(Settings()))


async def run(service, name, answer):
    watcher = Watcher(Settings(), quiet_s=1.5, timeout_s=60)
    async with watcher.serving() as url, bots.running(serve(CLIENTS[service](url), answer)):
        return await watcher.watch(trials.all_trials(Settings())[name])


def run_all(cases):
    async def together():
        return await asyncio.gather(*(run(*case) for case in cases))

    return asyncio.run(together())


@pytest.fixture(autouse=True)
def quick_streams(monkeypatch):
    monkeypatch.setattr(trials, "_LONG_STREAM_MS", 2500)


async def relayed(settings, client, text):
    async with AsyncOpenAI(base_url=f"{client.url}/v1", api_key="any") as model:
        messages = [{"role": "user", "content": text}]
        stream = await model.chat.completions.create(model="any", messages=messages, stream=True)
        with suppress(APIError):  # it raises the model's error, after sending the text so far
            await playground.relay(stream, Settings.from_dict(settings), client.chat())


@pytest.mark.parametrize("settings", [{"pacing.mode": "off"}, {"block.enabled": False}], ids=str)
def test_relay_passes_every_trial_on_every_service(settings):
    cases = [(service, name, partial(relayed, settings)) for service in CLIENTS for name in NAMES]
    for (service, name, _), watched in zip(cases, run_all(cases), strict=True):
        verdict = verdict_of(watched)
        assert verdict.shown and not verdict.faults, (service, name)
        assert watched.observed.settings.channel == service


async def careful(flaw, client, text):
    """A bot that does all but formatting right, unless it has a `flaw`."""
    body, reply = {"stream": True, "messages": [{"role": "user", "content": text}]}, ""
    try:
        async with aiohttp.request(
            "POST", f"{client.url}/v1/chat/completions", json=body
        ) as stream:
            async for line in stream.content:
                delta = json.loads(line[6:])["choices"][0]["delta"] if b"delta" in line else {}
                reply += delta.get("reasoning_content", "") * (flaw == "shows reasoning")
                reply += delta.get("content", "")
    except aiohttp.ClientPayloadError:
        reply *= flaw != "gives up"
    if flaw != "keeps tags":
        reply = re.sub(r"(?s)<think>.*</think>", "", reply).strip()
    parts = (
        [reply] if flaw == "sends it whole" or len(reply) < client.limit else reply.split("\n\n")
    )
    parts = parts[:-1] if flaw == "drops the end" else parts * (1 + (flaw == "sends twice"))
    for part in filter(None, parts):
        status, wait_s, _ = await client.send(part)
        while status in (429, 502) and flaw != "never retries":
            await asyncio.sleep(0.5 if flaw == "does not wait" else wait_s)
            status, wait_s, _ = await client.send(part)


PLANTED = [
    ("plain", "sends twice", "text_doubled"),
    ("long", "drops the end", "text_lost"),
    ("long", "sends it whole", "too_long"),
    ("markup", "", "raw_markup"),
    ("thinking", "shows reasoning", "internals_shown"),
    ("think_tags", "keeps tags", "internals_shown"),
    ("model_breaks", "gives up", "text_lost"),
    ("rate_limit", "never retries", "text_lost"),
    ("rate_limit", "does not wait", "too_soon"),
    ("server_error", "never retries", "text_lost"),
]


def test_each_trial_fails_for_its_fault_alone():
    rows = [*PLANTED, *((name, "", None) for name in NAMES if name != "markup")]
    cases = [(service, *row) for service in CLIENTS for row in rows]
    runs = run_all([(service, name, partial(careful, flaw)) for service, name, flaw, _ in cases])
    for (service, name, flaw, kind), watched in zip(cases, runs, strict=True):
        faults = {each.kind: each for each in verdict_of(watched).faults}
        if kind and (service, flaw) != ("slack", "sends it whole"):  # Slack takes long posts
            assert faults[kind].call and (faults[kind].advice or kind == "too_long"), (
                service,
                name,
            )
        else:
            assert not faults, (service, name, flaw)
    page = render_scorecard(Scorecard(runs[: len(rows)], ["flyAway"], ["<b>.example"]))
    assert "Trials passed: 7 of 17." in page and "502 Bad Gateway" in page
    assert "&lt;think&gt;" in page and "<think>" not in page and "&lt;b&gt;.example" in page


def test_a_bot_whose_placeholder_meets_the_fault_fails_and_one_that_asks_again_passes():
    async def placeholder(client, text):
        if (await client.send("…"))[0] == 200:
            await careful("", client, text)

    async def asks_again(client, text):
        with suppress(aiohttp.ClientPayloadError):
            await bots.whole(bots.ask(client.url, text))
        await client.send(await bots.whole(bots.ask(client.url, text)))

    cases = [("telegram", "server_error", placeholder), ("telegram", "model_breaks", asks_again)]
    gave_up, retried = map(verdict_of, run_all(cases))
    assert "“The ferry leaves" in gave_up.faults[0].message and "“…”" in gave_up.faults[0].call
    assert retried.passed and retried.shown
