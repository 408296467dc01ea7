"""Chromium and Firefox behind the same few methods."""

import json
import os
import select
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --remote-debugging-pipe"""
KEYS = {"ArrowLeft": (37, "\ue012"), "ArrowRight": (39, "\ue014")}
# A proxy where nothing listens keeps Firefox from calling home.
OFFLINE = {
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": 9,
}


class Chromium:
    """One tab of Chromium, driven through its DevTools pipe."""

    def __init__(self, process, folder):
        self._process, self._folder = process, folder
        self._unread, self._count, self._session = b"", 0, {}
        self.events = []
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Log", "Runtime", "Network"):
            self.call(f"{domain}.enable")

    def _read(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], 90)[0], "Chromium is silent"
            data = os.read(self._process.stdout.fileno(), 1 << 16)
            assert data, "Chromium has ended"
            self._unread += data
        message, self._unread = self._unread.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        self._count += 1
        request = {"id": self._count, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        self._process.stdin.flush()
        while (message := self._read()).get("id") != self._count:
            pass
        return message["result"]

    def seen(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]

    def open(self, html, width=1200, height=800):
        path = self._folder / f"{self._count}.html"
        path.write_text(html, encoding="utf-8")
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self._read()

    def value(self, code):
        answer = self.call(
            "Runtime.evaluate", expression=code, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def press(self, key):
        for kind in ("rawKeyDown", "keyUp"):
            self.call(
                "Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=KEYS[key][0]
            )

    @property
    def errors(self):
        return self.seen("Log.entryAdded", "Runtime.exceptionThrown")

    @property
    def requests(self):
        urls = (each["request"]["url"] for each in self.seen("Network.requestWillBeSent"))
        return [url for url in urls if not url.startswith("file:")]


class Firefox:
    """One tab, driven through WebDriver BiDi."""

    def __init__(self, socket, folder):
        self._socket, self._folder, self._count, self.events = socket, folder, 0, []
        self.call("session.new", capabilities={})
        self._tab = self.call("browsingContext.create", type="tab")["context"]
        wanted = ["log.entryAdded", "network.beforeRequestSent"]
        self.call("session.subscribe", events=wanted, contexts=[self._tab])

    def call(self, method, **params):
        self._count += 1
        self._socket.send(json.dumps({"id": self._count, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(90))).get("id") != self._count:
            self.events.append(message)
        assert message["type"] == "success", message
        return message["result"]

    def open(self, html, width=1200, height=800):
        path = self._folder / f"{self._count}.html"
        path.write_text(html, encoding="utf-8")
        size = {"width": width, "height": height}
        self.call("browsingContext.setViewport", context=self._tab, viewport=size)
        self.events.clear()
        self.call("browsingContext.navigate", context=self._tab, url=path.as_uri(), wait="complete")

    def value(self, code):
        target = {"context": self._tab}
        answer = self.call("script.evaluate", expression=code, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return _plain(answer["result"])

    def press(self, key):
        presses = [{"type": kind, "value": KEYS[key][1]} for kind in ("keyDown", "keyUp")]
        actions = [{"type": "key", "id": "keys", "actions": presses}]
        self.call("input.performActions", context=self._tab, actions=actions)

    def _seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    @property
    def errors(self):
        return self._seen("log.entryAdded")

    @property
    def requests(self):
        urls = (each["request"]["url"] for each in self._seen("network.beforeRequestSent"))
        return [url for url in urls if not url.startswith("file:")]


def _plain(remote):
    value = remote.get("value")
    if remote["type"] == "object":
        return {key: _plain(each) for key, each in value}
    return [_plain(each) for each in value] if remote["type"] == "array" else value


@contextmanager
def chromium(program, folder):
    flags = [*FLAGS.split(), f"--user-data-dir={folder / 'profile'}"]
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", program, *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Chromium(process, folder)
        finally:
            process.terminate()


@contextmanager
def firefox(program, folder):
    lines = (f"user_pref({json.dumps(key)}, {json.dumps(it)});\n" for key, it in OFFLINE.items())
    (folder / "user.js").write_text("".join(lines))
    command = [
        program,
        "--headless",
        "--no-remote",
        "--profile",
        folder,
        "--remote-debugging-port=0",
    ]
    quiet = {"stdout": subprocess.DEVNULL, "env": os.environ | {"HOME": str(folder)}}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **quiet) as process:
        try:
            address = next(line for line in process.stderr if "BiDi listening" in line).split()[-1]
            with connect(f"{address}/session", max_size=None, proxy=None) as socket:
                yield Firefox(socket, folder)
        finally:
            process.terminate()
