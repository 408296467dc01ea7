"""The tap between a client and a model, both on loopback."""

import asyncio
import gzip
import json
from contextlib import asynccontextmanager, closing

import aiohttp
import pytest
from aiohttp import web
from yarl import URL

from playground.core.errors import InputError
from playground.formats import load
from playground.server.service import listening
from playground.watch.tap import Saver, Tap
from playground.watch.tapped import save_reply

KEY = "sk-not-a-real-key"
HEADERS = {"Authorization": f"Bearer {KEY}", "X-Trace": "trace-of-the-bot"}
BODY = b'{"stream":true,  "messages":[{"role":"user","content":"A private question"}]}'


def chunk(text):
    payload = {"model": "m", "choices": [{"delta": {"content": text}}]}
    return f"data: {json.dumps(payload)}\r\n\r\n".encode()


STREAM = [chunk("One, "), b": ping\n\n" + chunk("two."), b"data: [DONE]\n\n"]


@asynccontextmanager
async def tapping(handler, keep, base="/v1", prompts=False):
    model = web.Application()
    model.router.add_route("*", "/{path:.*}", handler)
    async with (
        listening(model, "127.0.0.1", 0) as model_url,
        Tap(model_url + base, keep, prompts=prompts).serving() as url,
        aiohttp.ClientSession(headers=HEADERS, auto_decompress=False) as client,
    ):
        yield client, url


def passed(answer, keep=None, path="/chat/completions", **options):
    """The request that the model got, the response, its body, and the replies that were kept."""
    seen, kept = [], []

    async def handler(request):
        seen.append((request, await request.read()))
        return answer()

    async def main():
        async with tapping(handler, keep or kept.append, **options) as (client, url):
            response = await client.post(url + path, data=BODY, allow_redirects=False)
            return response, await response.read()

    response, body = asyncio.run(main())
    return seen, response, body, kept


def saved(kept, folder):
    return [load(next(folder.iterdir())) for each in kept if save_reply(each, folder)]


def test_each_piece_is_passed_on_before_the_next_is_written(tmp_path):
    got, kept = asyncio.Queue(), []

    async def handler(request):
        await (response := web.StreamResponse()).prepare(request)
        for piece in STREAM:
            await asyncio.sleep(0.05)
            await response.write(piece)
            assert await got.get() == piece
        return response

    async def main():
        async with tapping(handler, kept.append) as (client, url):
            response = await client.post(f"{url}/chat/completions", data=BODY)
            for piece in STREAM:
                got.put_nowait(await response.content.readexactly(len(piece)))
            assert await response.read() == b""

    asyncio.run(main())
    (recording,) = saved(kept, tmp_path)
    first, second = (each.t for each in recording.events if each.type == "message")
    assert (recording.text, recording.timing, recording.model) == ("One, two.", "measured", "m")
    assert first >= 49 and second >= first + 49


@pytest.mark.parametrize("base", ["/v1", "/api/paas/v4/", "", "/v1/chat/completions"])
def test_the_request_and_the_response_are_unchanged(base):
    def answer():
        return web.Response(status=307, body=b"\xff\x00", headers={"Location": "/elsewhere"})

    [(request, sent)], response, body, kept = passed(answer, base=base, path="/a%2Fb?c=%20&d")
    root = base.rstrip("/").removesuffix("/chat/completions")
    assert (request.raw_path, sent) == (f"{root}/a%2Fb?c=%20&d", BODY)
    assert HEADERS.items() <= dict(request.headers).items()
    assert (response.status, response.headers["Location"]) == (307, "/elsewhere")
    assert (body, kept) == (b"\xff\x00", [])


@pytest.mark.parametrize("prompts", [False, True])
def test_no_key_or_header_is_saved_and_a_prompt_only_on_request(prompts, tmp_path):
    echo = gzip.compress(b"".join([chunk(f"Yours is {KEY[:9]}"), chunk(KEY[9:]), STREAM[-1]]))
    *_, body, kept = passed(
        lambda: web.Response(body=echo, headers={"Content-Encoding": "gzip"}), prompts=prompts
    )
    (recording,) = saved(kept, tmp_path)
    assert (body, recording.text) == (echo, "Yours is [hidden]")
    text = next(tmp_path.iterdir()).read_text()
    assert KEY[9:] not in text and "trace" not in text and ("private" in text) == prompts


def test_a_reply_that_does_not_stream_is_saved_and_other_answers_are_not(tmp_path):
    whole = {"choices": [{"message": {"content": "Hi."}, "finish_reason": "stop"}]}
    others = [passed(lambda b=b: web.Response(body=b))[3][0] for b in (b"\xff{", b'{"data": []}')]
    kept = passed(lambda: web.json_response(whole))[3]
    assert [each.text for each in saved(others + kept, tmp_path)] == ["Hi."]


def test_a_failing_disk_harms_no_traffic_and_is_told_once(tmp_path):
    folder, complaints, stream = tmp_path / "tapped", [], b"".join(STREAM)
    folder.write_text("in the way")
    with closing(Saver(folder, complaints.append)) as saver:
        for _ in range(2):
            assert passed(lambda: web.Response(body=stream), saver.add)[2] == stream
    assert (saver.given, saver.saved, len(complaints)) == (2, 0, 1)


def test_a_reply_that_is_dropped_for_lack_of_room_is_told(tmp_path, monkeypatch):
    monkeypatch.setattr("playground.watch.tap._MOST_WAITING_BYTES", 0)
    complaints = []
    with closing(Saver(tmp_path, complaints.append)) as saver:
        passed(lambda: web.Response(body=b"".join(STREAM)), saver.add)
    assert (saver.saved, complaints) == (0, ["replies come faster than they can be written"])


def test_a_broken_stream_reaches_the_bot_broken_and_is_saved_with_its_error(tmp_path):
    kept = []

    async def handler(request):
        await (response := web.StreamResponse()).prepare(request)
        await response.write(STREAM[0])
        await got.wait()
        request.transport.close()
        return response

    async def main():
        async with tapping(handler, kept.append) as (client, url):
            response = await client.post(f"{url}/chat/completions")
            await response.content.readany()
            got.set()
            with pytest.raises(aiohttp.ClientPayloadError):
                await response.read()

    got = asyncio.Event()
    asyncio.run(main())
    (recording,) = saved(kept, tmp_path)
    assert (recording.text, recording.events[-2].type) == ("One, ", "flow_error")


def test_it_has_the_guards_of_serve_and_stays_under_its_base():
    paths = []

    async def handler(request):
        paths.append(request.raw_path)
        return web.Response()

    async def main():
        async with tapping(handler, paths.append, base="/team/v1") as (client, url):
            for header in ({"Host": "other.test"}, {"Origin": "http://other.test"}):
                assert (await client.get(url, headers=header)).status == 403
            assert (await client.post(url, json="x" * 2**24)).status == 413
            assert (await client.get(URL(f"{url}/../%2e%2e/x", encoded=True))).status == 400
            assert (await client.get(url.removesuffix("v1") + "/x/y")).status == 200

    asyncio.run(main())
    assert paths == ["/team//x/y"]


@pytest.mark.parametrize("url", [f"http://me:{KEY}@a.test/v1", f"a.test/v1?key={KEY}", "ftp://a"])
def test_a_bad_address_is_refused_without_being_repeated(url):
    with pytest.raises(InputError) as error:
        Tap(url, print, prompts=False)
    assert KEY not in str(error.value)
