"""Replies on virtual time, through a network that fails as real ones do."""

import asyncio
import gc
import json
import random
import re

import httpx
import pytest

from playground import Settings, relay
from playground.delivery.services import SERVICES
from playground.delivery.services.http_link import HttpClient
from playground.delivery.shared_budget import CallQueue
from tests.delivery.fake import Services
from tests.delivery.test_relay import Own, model
from tests.delivery.test_sending import KEYED, THREAD
from tests.delivery.test_timed_calls import run_virtually
from tests.replies import bare

CHATS = [*SERVICES, "slack in a thread", "an own chat"]
ROUNDS, REPLIES = 24, 3  # to each chat, so over 1,000 in all
FAULTS = ["rate", "503", "500", "500 after", "refused", "dropped", "dropped after", "late"]
MODES = [
    {"block.min_chars": 20, "coalesce.enabled": False},
    {"block.min_chars": 20, "pacing.mode": "natural", "typing": True},
    {"block.enabled": False, "preview.first_chars": 1},
    {"block.enabled": False, "preview": {"min_chars": 9, "max_chars": 150}},
    {"block.enabled": False, "preview.mode": "progress"},
]


class Network(httpx.AsyncBaseTransport):
    def __init__(self, rng, share=0.0):
        self.rng, self.share, self.loop = rng, share, asyncio.get_running_loop()
        self.services = Services("http://127.0.0.1:9", self.loop.time)
        self.outage = (0, 0)
        self.delays = []

    async def handle_async_request(self, request):
        rng, service = self.rng, request.url.path.split("/")[1]
        body, path = json.loads(request.content or "{}"), request.url.raw_path.decode()

        def apply(fault=None):
            return self.services.respond(request.method, path, request.headers, body, fault)

        await asyncio.sleep(self.delays.pop() if self.delays else rng.uniform(0.01, 0.3))
        fault = rng.choice(FAULTS) if rng.random() < self.share else ""
        if self.outage[0] <= self.loop.time() < self.outage[1]:
            fault = "503"
        if fault.endswith("after"):
            apply()
        if fault == "late":
            self.loop.call_later(rng.uniform(16, 60), apply)
            await asyncio.sleep(15)
        if fault == "refused":
            raise httpx.ConnectError("refused")
        if fault.startswith(("dropped", "late")):
            raise httpx.RemoteProtocolError("dropped")
        if fault.startswith("5") or (fault and service == "dingtalk"):  # its own limit is a bar
            return httpx.Response(429 if fault == "rate" else int(fault[:3]))
        status, answer, headers = apply(fault or None)
        return httpx.Response(status, json=answer, headers=headers)


class OnHttpx:
    """What a user would write for Telegram."""

    def __init__(self, network):
        url = f"{network.services.url}/telegram/bot{network.services.secret('telegram')}"
        self.client = httpx.AsyncClient(base_url=url, transport=network)

    async def call(self, method, **body):
        response = await self.client.post(method, json={"chat_id": 42, **body})
        return response.raise_for_status().json()["result"]

    async def send(self, text):
        return (await self.call("sendMessage", text=text))["message_id"]

    async def edit(self, number, text):
        await self.call("editMessageText", message_id=number, text=text)

    async def delete(self, number):
        await self.call("deleteMessage", message_id=number)


def connected(name, network, monkeypatch):
    monkeypatch.setattr(HttpClient, "_opened", lambda web: network)
    if name == "an own chat":
        return OnHttpx(network)
    return network.services.chat(name.split()[0], **THREAD if "thread" in name else {})


def words_in(texts, reply=r"\d"):
    return re.findall(rf"r{reply}w\d+", " ".join(texts))


def is_within(words, others):
    rest = iter(others)
    return all(word in rest for word in words)


async def one_round(name, rng, monkeypatch):
    network = Network(rng, rng.choice([0.05, 0.15, 0.3]))
    chat, settings = connected(name, network, monkeypatch), Settings.from_dict(rng.choice(MODES))
    if rng.random() < 0.3:
        network.outage = (start_s := network.loop.time() + rng.uniform(0, 9), start_s + 120)
    written, tasks, cut = [], [], set()
    for reply in range(REPLIES):
        ends = rng.choices([" ", ".\n\n"], [7, 1], k=rng.randrange(1, 70))
        written.append([f"r{reply}w{number}{end}" for number, end in enumerate(ends)])
        items = [{"type": "tool_start", "name": "a"}] * rng.randrange(2) + written[-1]
        more = {"interrupt": True} if rng.random() < 0.1 else {}
        cut |= set(range(reply) if more else ())
        tasks.append(asyncio.create_task(relay(model(items, 0.2), settings, chat, **more)))
        if rng.random() < 0.15:
            network.loop.call_later(rng.uniform(0.1, 15), tasks[-1].cancel)
            cut.add(reply)
        await asyncio.sleep(rng.uniform(0, 15))
    reports = []
    for task in tasks:
        try:
            reports.append(await task)
        except asyncio.CancelledError as error:
            reports.append(error.report)
    await asyncio.sleep(99)  # for the late effects
    return network.services, written, reports, cut


@pytest.mark.parametrize("name", CHATS)
def test_no_hole_no_wrong_order_and_no_report_that_claims_too_much(name, monkeypatch):
    complete = 0
    for seed in range(ROUNDS):
        rng = random.Random(f"{name} {seed}")
        services, written, reports, cut = run_virtually(one_round(name, rng, monkeypatch))
        texts = services.texts
        for reply, (pieces, report) in enumerate(zip(written, reports, strict=True)):
            words, held, case = words_in(pieces), words_in(texts, reply), (seed, reply, report)
            assert is_within(words_in(report.messages), held), case
            if reply not in cut:
                assert is_within(words, held) and not report.error, case
                assert report.complete or (report.doubts and name not in KEYED), case
            elif "unsure" not in report.doubts:
                assert set(held) == set(words[: len(set(held))]), case
            if report.complete:
                assert held == words_in([report.text]), case
                complete += 1
        whole = "".join(str(reply) for reply, report in enumerate(reports) if report.complete)
        order = [word[1] for word in words_in(texts, f"[{whole}x]")]
        assert order == sorted(order), seed
        if len(whole) == REPLIES:
            assert all(words_in([text]) for text in texts), seed
            assert cut or not services.streaming, seed
    assert complete > ROUNDS // 2


def test_dingtalks_limit_is_kept_where_the_first_request_is_slow(monkeypatch):
    async def main():
        network = Network(random.Random(0))
        network.delays = [0.01] * 44 + [2]
        chat = connected("dingtalk", network, monkeypatch)
        return await relay(model(["One.\n\n"] * 45), bare(1, 80), chat)

    report = run_virtually(main())
    assert report.complete and len(report.messages) == 45


def test_nothing_is_kept_of_a_chat_whose_budget_has_recovered():
    def kept():
        gc.collect()
        return sum(isinstance(each, CallQueue | Own) for each in gc.get_objects())

    async def main():
        before = kept()
        for _ in range(200):
            await relay(model(["Hi"], 1), None, Own())
        return kept() - before

    assert run_virtually(main()) < 10
