import asyncio
import ssl

import httpx
import pytest
from aiohttp import web

from playground import InputError, Settings
from playground.server.service import listening
from playground.watch.environment import for_a_process, host_names
from playground.watch.watcher import OWN_HOSTS, Watcher


def served(check):
    async def main():
        watcher = Watcher(Settings())
        async with watcher.serving() as url:
            await check(watcher, url)
        return watcher

    return asyncio.run(main())


def test_it_answers_for_the_services_and_forwards_nothing():
    async def check(watcher, url):
        files = list(watcher.proxy.ca_file.parent.iterdir())
        assert files == [watcher.proxy.ca_file] and "PRIVATE" not in files[0].read_text()
        async with httpx.AsyncClient(proxy=url, trust_env=False) as distrustful:
            with pytest.raises(httpx.ConnectError, match="CERTIFICATE"):
                await distrustful.get("https://api.telegram.org/botx/getMe")
        assert "trust its certificate" in watcher.status()
        trust = ssl.create_default_context(cafile=watcher.variables["SSL_CERT_FILE"])
        async with httpx.AsyncClient(proxy=url, verify=trust, trust_env=False) as client:
            for address in (
                "api.telegram.org/botx/getMe",
                "api.openai.com/v1/models",
                "slack.com/api/auth.test",
                "discord.com/api/v10/users/@me",
            ):
                assert (await client.get(f"https://{address}")).status_code == 200
            socket = (await client.post("https://slack.com/api/apps.connections.open")).json()
            assert socket["url"].startswith(url.replace("http", "ws"))
            with pytest.raises(httpx.ProxyError, match="403"):
                await client.get("https://updates.invalid/")
            assert (await client.get("http://plain.invalid/?key=1")).status_code == 403

    watcher = served(check)
    assert watcher.proxy.blocked == ["updates.invalid", "plain.invalid"]
    assert not watcher.proxy.ca_file.exists()


def test_a_host_is_reached_only_once_it_is_let_through():
    async def hello(request):
        return web.Response(text="from outside")

    async def fetched(url, other):
        reader, writer = await asyncio.open_connection(*url[7:].split(":"))
        writer.write(f"CONNECT {other[7:]} HTTP/1.1\r\n\r\n".encode())
        if b" 200 " in (answer := await reader.readuntil(b"\r\n\r\n")):
            writer.write(b"GET / HTTP/1.0\r\n\r\n")
            answer = await reader.read()
        writer.close()
        return answer

    async def check(watcher, url):
        (app := web.Application()).router.add_get("/", hello)
        async with listening(app, "127.0.0.1", 0) as other:
            assert b" 403 " in await fetched(url, other)
            watcher.proxy.let_through(["127.0.0.1"])
            assert (await fetched(url, other)).endswith(b"from outside")

    served(check)


def test_host_names_are_taken_as_people_type_them():
    assert host_names("https://PyPI.org/， a.example:443", OWN_HOSTS) == ["pypi.org", "a.example"]
    for text in ("api.openai.com", "*.example", "a.example/path"):
        with pytest.raises(InputError):
            host_names(text, OWN_HOSTS)


def test_a_bot_inherits_no_real_token(monkeypatch):
    for name in (
        "OPENAI_API_KEY",
        "TELEGRAM_BOT_TOKEN",
        "DISCORD_TOKEN",
        "https_proxy",
        "ALL_PROXY",
    ):
        monkeypatch.setenv(name, "the real one")
    variables = for_a_process(Watcher(Settings(), service="telegram").variables)
    assert "the real one" not in variables.values() and "DISCORD_TOKEN" not in variables
