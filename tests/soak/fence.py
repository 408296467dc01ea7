"""Keeps random input inside this machine and the soak's own folder."""

import asyncio
import os
import threading
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from subprocess import Popen
from unittest.mock import patch

import aiohttp
from PySide6.QtGui import QAction, QKeySequence

from playground.app.watching import Watching
from playground.delivery.services import SERVICES
from playground.formats import load, sample_paths
from playground.models import PRESETS
from playground.server import serving
from playground.ui.ask.dialog import AskDialog
from playground.ui.ask.form import ProfileForm
from playground.ui.send.dialog import SendDialog
from playground.ui.watch.dialog import WatchDialog
from tests.delivery import fake
from tests.soak import border
from tests.watch import bots


@contextmanager
def _model_server():
    started, ended = Future(), threading.Event()

    async def serve():
        async with serving({"prose": load(sample_paths()["prose"])}) as url:
            started.set_result((url, asyncio.get_running_loop()))
            await asyncio.to_thread(ended.wait)

    thread = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
    thread.start()
    try:
        yield started.result(60)
    finally:
        ended.set()
        thread.join(10)


async def _bot(url):
    def answer(text, send):
        return bots.drops_its_last_chunk(bots.ask(url, text), send, None)

    with suppress(aiohttp.ClientError):  # watching has stopped
        await bots.poll(url, answer)


class Fence(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._ports = folder / "ports"
        self._ports.mkdir()
        border.close(self._ports)
        self.enter_context(patch("playground.workers.Popen", self._start_worker))
        self.enter_context(patch.multiple(Watching, port=0, quiet_s=0.2))
        self._bot_url, self._bot = "", Future()
        os.environ["STREAM_PLAYGROUND_HOME"] = str(folder / "home")
        os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
        os.environ["NO_PROXY"] = os.environ["no_proxy"] = "*"
        keys = [each.key_env for each in PRESETS] + [each.secret_env for each in SERVICES.values()]
        for name in filter(None, keys):
            os.environ.pop(name, None)
        self.enter_context(patch("playground.ui.chat.chat_view.QDesktopServices.openUrl"))
        self.enter_context(patch("playground.workers._MAX_WORKERS", 1))
        self.model_url, self._servers_loop = self.enter_context(_model_server())
        self.chats = self.enter_context(fake.serving())
        self.chats.handle_error = lambda *_: None  # Stop hangs up on it

    def _start_worker(self, command, **options):
        return Popen(border.in_worker(command, self._ports), **options)

    def strays(self):
        """The addresses that were asked for, and refused."""
        return border.strays(self._ports)

    def admit(self, window):
        for action in window.findChildren(QAction):
            if action.shortcut() == QKeySequence("Ctrl+Q"):
                action.setEnabled(False)

    def pin(self, window):
        """Before every event: each address in a form is that of our own server, and a bot comes."""
        for dialog in window.children():
            if isinstance(dialog, AskDialog):
                for form in dialog.findChildren(ProfileForm):
                    _hold(form.url, f"{self.model_url}/v1")
            elif isinstance(dialog, SendDialog):
                service = list(SERVICES)[dialog.form.service.currentIndex()]
                _hold(dialog.form.fields["base_url"], f"{self.chats.url}/{service}")
            elif isinstance(dialog, WatchDialog):
                _hold(dialog.launcher.command, "")  # Random keys must never become a command.
                self._send_bot(dialog.own.telegram.text())

    def _send_bot(self, url):
        if url != self._bot_url:
            self._bot_url = url
            self._bot.cancel()
            if url:
                self._bot = asyncio.run_coroutine_threadsafe(_bot(url), self._servers_loop)

    def fill(self, form):
        service = list(SERVICES)[form.service.currentIndex()]
        for name, value in fake.ADDRESSES[service].items():
            form.fields[name].setText(value)
        form.secret.setText(self.chats.secret(service))


def _hold(field, text):
    field.setReadOnly(True)
    if field.text() != text:
        field.setText(text)
