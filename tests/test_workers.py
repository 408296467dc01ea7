import asyncio
import os
from contextlib import closing
from operator import mul

import pytest

from playground import InputError, Settings
from playground.workers import Pool, Worker, WorkerLost, tell


def test_news_a_fault_and_a_death_each_come_back_as_what_they_are():
    heard = []
    with closing(Worker()) as worker:
        asyncio.run(worker.run(tell, "half way", hear=heard.append))
        assert heard == ["half way"]
        with pytest.raises(InputError, match="unknown setting"):
            worker.submit(Settings.from_dict, {"nothing": 1}).result()
        with pytest.raises(WorkerLost):
            worker.submit(os._exit, 1).result()


def test_a_pool_gives_each_item_once_to_what_its_workers_share():
    with closing(Pool(10)) as pool:
        assert sorted(pool.map(mul, range(50))) == list(range(0, 500, 10))
