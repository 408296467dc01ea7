"""Starts and controls the worker process that talks to a model for the window."""

import asyncio
from collections.abc import Callable

from playground.app.asking.messages import Ask, Ended, ListModels, News
from playground.core.phrase import Phrase
from playground.models import Ending
from playground.workers import Worker, WorkerLost

_EXIT_S = 3

Listener = Callable[[News], None]


class AskWorker:
    """Runs one request in a worker process, which is started early so that it has time to load.

    The listener always receives exactly one `Ended`, as the last message. An API key reaches the
    process only through its pipe.
    """

    def __init__(self) -> None:
        self._order: Ask | ListModels | None = None
        self._listener: Listener | None = None
        self._decided = asyncio.Event()
        self._worker: Worker | None = None
        self.task = asyncio.ensure_future(self._live())

    @property
    def alive(self) -> bool:
        return not self.task.done() and not (self._worker and self._worker.process.poll())

    def give(self, order: Ask | ListModels, listener: Listener) -> None:
        self._order, self._listener = order, listener
        self._decided.set()

    def answer(self, result: str) -> None:
        if self._worker:
            self._worker.say(result)

    def stop(self) -> None:
        self._order = None
        self._decided.set()
        if self._worker:
            self._worker.stop()

    def drop(self) -> None:
        """Stops the worker without telling the listener how it ended."""
        self._listener = None
        self.stop()

    async def _live(self) -> None:
        ended = Ended(Ending("stopped"))
        try:
            self._worker = worker = Worker(f"{__package__}.worker")
            await self._decided.wait()
            if self._order:
                ended = await worker.run(_carry_out, self._order, hear=self._tell)
        except (OSError, WorkerLost):
            if self._order:
                advice = Phrase("The process that reads the reply ended unexpectedly. Ask again.")
                ended = Ended(Ending("failed", advice))
        finally:
            if self._worker:
                # Even after a cancellation, the worker gets time to finish its file.
                self._worker.close(_EXIT_S)
        self._tell(ended)

    def _tell(self, message: News) -> None:
        if self._listener:
            self._listener(message)


def _carry_out(order: Ask | ListModels) -> Ended:
    from playground.app.asking.worker import carry_out  # the window starts sooner without httpx

    return carry_out(order)
