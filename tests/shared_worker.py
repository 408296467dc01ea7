"""Lets tests pass one simulation process on, since starting it takes longer than most tests."""

from concurrent.futures import ThreadPoolExecutor, wait

from playground.workers import Worker

_spare = []


class SharedWorker(Worker):
    """Its process caches by the value of its input, so no result depends on an earlier test."""

    def __init__(self, module):
        if _spare and (process := _spare.pop()).poll() is None:
            self.process, self._thread = process, ThreadPoolExecutor(1)
        else:
            super().__init__(module)

    def close(self, grace_s=0):
        is_idle = wait([self._thread.submit(bool)], 0.1).done
        if _spare or not is_idle or self.process.poll() is not None:
            super().close(grace_s)
        else:
            self._thread.shutdown()
            _spare.append(self.process)
