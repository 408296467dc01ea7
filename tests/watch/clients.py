"""The least that a bot needs to hear and answer on each service, on no library."""

import asyncio
import json

import aiohttp

import playground
from playground.watch.stand_ins.telegram.api import TOKEN
from tests.watch import bots


async def request(verb, url, body=None):
    """The status, the wait that was asked for, and the answer."""
    async with aiohttp.request(verb, url, json=body) as response:
        text = await response.text()
        answer = json.loads(text) if text.startswith(("{", "[")) else text
        return response.status, float(response.headers.get("Retry-After", 0)), answer


class Telegram:
    limit = 4096

    def __init__(self, url):
        self.url = url

    async def messages(self):
        offset = 0
        while True:
            for update in (await bots.call(self.url, "getUpdates", offset=offset, timeout=30))[
                "result"
            ]:
                offset, self.to = update["update_id"] + 1, update["message"]["chat"]["id"]
                yield update["message"]["text"]

    def send(self, text):
        return request(
            "POST", f"{self.url}/bot{TOKEN}/sendMessage", {"chat_id": self.to, "text": text}
        )

    def chat(self):
        return playground.connect("telegram", token=TOKEN, to=str(self.to), base_url=self.url)


class Slack(Telegram):
    async def call(self, method, **params):
        return (await request("POST", f"{self.url}/api/{method}", params))[2]

    async def messages(self):
        address = (await self.call("apps.connections.open"))["url"]
        async with aiohttp.ClientSession() as session, session.ws_connect(address) as socket:
            async for frame in socket:
                if event := frame.json().get("payload", {}).get("event"):
                    self.to, self.thread = event["channel"], event["ts"]
                    yield event["text"]

    def send(self, text):
        return request(
            "POST", f"{self.url}/api/chat.postMessage", {"channel": self.to, "text": text}
        )

    def chat(self):
        address = {"to": self.to, "thread": self.thread, "base_url": f"{self.url}/api"}
        return playground.connect("slack", token="xoxb-1", **address)


class Discord(Telegram):
    limit, intents = 2000, 1 << 9

    def call(self, verb, path, **body):
        return request(verb, f"{self.url}/api/v10{path}", body or None)

    async def messages(self):
        address = (await self.call("GET", "/gateway/bot"))[2]["url"]
        async with aiohttp.ClientSession() as session, session.ws_connect(address) as socket:
            await socket.send_json({"op": 2, "d": {"intents": self.intents}})
            async for frame in socket:
                if frame.json()["t"] == "MESSAGE_CREATE":
                    self.to = frame.json()["d"]["channel_id"]
                    yield frame.json()["d"]["content"]

    def send(self, text):
        return self.call("POST", f"/channels/{self.to}/messages", content=text)

    def chat(self):
        base_url = f"{self.url}/api/v10"
        return playground.connect("discord-bot", token="any", to=self.to, base_url=base_url)


CLIENTS = {"telegram": Telegram, "slack": Slack, "discord": Discord}


async def serve(client, answer):
    messages = client.messages()
    try:
        async for text in messages:
            await answer(client, text)
    finally:
        await asyncio.shield(messages.aclose())
