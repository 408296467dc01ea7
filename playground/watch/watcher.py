"""Puts recordings through a bot, one after another, and sees what reaches the chat."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

from playground.analysis import Lane
from playground.core import Recording
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.server.service import application
from playground.settings import Settings
from playground.simulation import Observed, run_of
from playground.watch import environment, stand_in_model
from playground.watch.bot_process import BotProcess, Launch
from playground.watch.known_bots import recognised
from playground.watch.proxy import Proxy
from playground.watch.refusals import PLANTED
from playground.watch.stand_in_model import ASIDE, StandInModel, WatchedTurn, without_tools
from playground.watch.stand_ins import STAND_INS, StandIn
from playground.watch.stand_ins.log import Log
from playground.watch.trials import Trial
from playground.watch.waiting import waiting_for

PORT = 8770
USER_ID = 1001
QUIET_S = 3.0
OWN_HOSTS = (*stand_in_model.HOSTS, *(host for each in STAND_INS.values() for host in each.hosts))
_PATIENCE = 3  # multiplies the quiet time while part of the answer is still missing
_LONGEST_TAIL_MS = 120_000  # for a bot that goes on calling, but has nothing more to show
_TRIAL_TAIL_MS = 15_000
_RATE_KEYS = ("limits.rate_model", "limits.rate_calls", "limits.rate_ms")
_LOOK_S = 0.05


class Watched(NamedTuple):
    recording: Recording
    observed: Observed
    asked_after_ms: int  # from the user's message to the model request
    methods: tuple[str, ...] = ()  # of each call
    trial: Trial | None = None
    got_text: bool = True  # whether the model gave the bot any text
    exit_code: int | None = None  # if the bot ended meanwhile
    known_bot: str = ""

    @property
    def lane(self) -> Lane:
        return run_of(self.recording, self.observed).delivered_lane


class Watcher:
    """Watches a bot. `timeout_s` limits each wait. Without `service`, the bot may use any."""

    def __init__(
        self,
        settings: Settings,
        *,
        service: str = "",
        user_id: int = USER_ID,
        quiet_s: float = QUIET_S,
        timeout_s: float = float("inf"),
    ) -> None:
        self._quiet_ms, self._timeout_ms = quiet_s * 1000, timeout_s * 1000
        self._stand_ins = [
            kind(settings.updated({"channel": name}), user_id, _now)
            for name, kind in STAND_INS.items()
        ]
        self._wanted = [each for each in self._stand_ins if service in ("", each.name)]
        self._chat = self._wanted[0]
        self._has_own_rate = any(settings.get(key) is not None for key in _RATE_KEYS)
        self._model = StandInModel(_now, on_asked=lambda: self._chat.withdraw())
        self.proxy = Proxy(OWN_HOSTS)
        self.url = ""
        self._greeted = 0
        self._bot: BotProcess | None = None
        self._launch: Launch | None = None
        self._hear: Callable[[str], object] = len
        self._inner: asyncio.Server | None = None  # in the bot's network namespace

    @asynccontextmanager
    async def serving(
        self, host: str = "127.0.0.1", port: int = 0, allowed_hosts: Iterable[str] = ()
    ) -> AsyncIterator[str]:
        app = application(host, (*allowed_hosts, *OWN_HOSTS))
        app.add_routes(route for each in self._stand_ins for route in each.routes())
        app.add_routes(self._model.routes())
        async with self.proxy.serving(app, host, port) as url:
            self.url = url.replace("//0.0.0.0:", "//127.0.0.1:")
            for each in self._stand_ins:
                each.url = self.url
            try:
                yield url
            finally:
                self.stop_bot()

    @property
    def variables(self) -> dict[str, str]:
        services = (each.name for each in self._wanted)
        return environment.variables(self.url, str(self.proxy.ca_file), services)

    @property
    def unknown_methods(self) -> list[str]:
        return [method for each in self._stand_ins for method in each.unknown]

    # The bot's process

    async def start_bot(self, launch: Launch, hear: Callable[[str], object]) -> None:
        self.stop_bot()
        address = urlsplit(self.url)
        if launch.isolate and address.hostname != "127.0.0.1":
            raise InputError(Phrase("A bot that is cut off from the network needs 127.0.0.1."))
        for each in self._stand_ins:
            each.is_listening = False
        variables = environment.for_a_process(self.variables)
        self._bot = BotProcess(launch, variables, address.port or 0, hear)
        self._launch, self._hear = launch, hear
        if self._bot.listener:
            self._inner = await asyncio.start_server(self.proxy.accept, sock=self._bot.listener)

    def stop_bot(self) -> None:
        bot, inner, self._bot, self._inner = self._bot, self._inner, None, None
        if inner:
            inner.close()
        if bot:
            bot.stop()

    @property
    def _exit_code(self) -> int | None:
        return self._bot.exit_code if self._bot else None

    # One reply

    @property
    def asked_ms(self) -> int | None:
        """When the reply under way was asked for, on the monotonic clock."""
        return self._model.turn.asked_ms if self._model.turn else None

    def observed(self) -> Observed:
        """Returns the calls that the bot has made so far for the current reply."""
        return self._chat.log.observed(self.asked_ms or 0)

    async def watch(self, job: Recording | Trial) -> Watched:
        """Runs one reply through the bot. Raises InputError if the bot does not ask in time."""
        trial, recording = (job, job.recording) if isinstance(job, Trial) else (None, job)
        if self._launch and self._exit_code is not None and self._greeted:
            await self.start_bot(self._launch, self._hear)  # the last reply made it crash
        self._greeted += 1
        # Never the recording's own prompt: a real bot might take that for a command.
        greeting = "Hello" if self._greeted == 1 else f"Hello {self._greeted}"
        events = tuple(without_tools(recording))
        breaks = bool(trial) and any(each.type == "flow_error" for each in events)
        self._model.turn = turn = WatchedTurn(recording, events, greeting, _now(), breaks)
        try:
            while turn.asked_ms is None or not self._is_over(turn, trial):
                if turn.asked_ms is None:
                    await self._wait_for_request(turn, trial)
                await asyncio.sleep(_LOOK_S)
            command = " ".join(self._launch.command) if self._launch else ""
            return Watched(
                recording,
                self.observed(),
                turn.asked_ms - (turn.greeted_ms or 0),
                tuple(self._chat.log.methods),
                trial,
                turn.gave_text or not breaks,
                self._exit_code,
                recognised(command, self._model.system_prompt),
            )
        finally:
            self._chat.withdraw()
            self._model.turn = None

    async def _wait_for_request(self, turn: WatchedTurn, trial: Trial | None) -> None:
        log, silent_ms = self._chat.log, _now() - self._chat.log.busy_ms
        if turn.greeted_ms is None:
            if chat := next(
                (each for each in (self._chat, *self._wanted) if each.is_listening), None
            ):
                await self._greet(chat, turn, trial)
        elif any(each.kind == PLANTED for each in log.refused):
            # The injected fault hit the bot's placeholder message, so the bot may have given up.
            if silent_ms >= self._quiet_ms * _PATIENCE or self._exit_code is not None:
                turn.asked_ms, turn.gave_text = turn.greeted_ms, True
            return
        elif self._was_misled(log) and silent_ms >= self._quiet_ms:
            self._model.knows_titles = False
            await self._greet(self._chat, turn, trial)
        if (code := self._exit_code) is not None:
            raise InputError(
                Phrase(
                    "The bot ended with code {code} before it asked the model. See its output.",
                    code=code,
                )
            )
        if _now() - (turn.greeted_ms or turn.offered_ms) > self._timeout_ms:
            seconds, cause = f"{self._timeout_ms / 1000:g}", self.status()
            raise InputError(
                Phrase("gave up after {seconds} s. {cause}", seconds=seconds, cause=cause)
            )

    async def _greet(self, chat: StandIn, turn: WatchedTurn, trial: Trial | None) -> None:
        # Trials enforce only documented rates, since a guessed one could fail a good bot.
        limited = chat.documented_rates if trial and not self._has_own_rate else None
        chat.log = Log(chat.settings, limited, trial.fault if trial else "")
        self._chat, turn.greeted_ms = chat, _now()
        await chat.say(turn.greeting)

    def _was_misled(self, log: Log) -> bool:
        """Whether the bot has shown the answer to a "side request" as its reply."""
        return self._model.knows_titles and any(ASIDE in call.text for call in log.calls)

    def _is_over(self, turn: WatchedTurn, trial: Trial | None) -> bool:
        if turn.streams:
            return False
        if self._exit_code is not None:
            return True
        log, now_ms = self._chat.log, _now()
        tail_ms = _TRIAL_TAIL_MS if trial else _LONGEST_TAIL_MS
        silent_ms = now_ms - max(log.busy_ms, turn.answered_ms)
        if silent_ms < self._quiet_ms and now_ms - turn.answered_ms < tail_ms:
            return False
        delivery = run_of(turn.recording, self.observed()).delivered_lane.delivery
        shown_ms = max((each.t + (turn.asked_ms or 0) for each in delivery.reveals), default=0)
        if now_ms - max(shown_ms, turn.answered_ms) > tail_ms:
            return True
        if any(flaw.kind == "lost" for flaw in delivery.flaws):
            typing_ms = now_ms - log.calls[-1].t if log.calls else silent_ms
            return min(silent_ms, typing_ms) >= self._quiet_ms * _PATIENCE
        return silent_ms >= self._quiet_ms

    def status(self) -> Phrase:
        chat = next((it for it in (self._chat, *self._wanted) if it.is_called), self._chat)
        return waiting_for(chat, self._model, self.proxy)


def _now() -> int:
    return round(time.monotonic() * 1000)
