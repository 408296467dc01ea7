import gc
import platform
import subprocess
import sys
import weakref

import pytest

from playground import simulate
from playground.core import from_text
from playground.formats.reading import parse
from playground.lanes import Derived
from playground.ui import memory
from playground.ui.chat.pictures import picture
from playground.ui.tokens.tiles import tile

_THREADS = """
import ctypes, psutil, threading
from playground.ui.system import use_one_heap

def work():
    held = b"x" * (10 << 20)
    together.wait()

use_one_heap()
len(bytearray(16 << 20))  # from now on glibc takes smaller blocks from a heap
before, together = psutil.Process().memory_info().rss, threading.Barrier(3)
threads = [threading.Thread(target=work) for _ in range(3)]
[each.start() for each in threads], [each.join() for each in threads]
ctypes.CDLL(None).malloc_trim(0)
print((psutil.Process().memory_info().rss - before) >> 20)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has these heaps")
def test_what_threads_have_freed_can_be_given_back():
    assert int(subprocess.check_output([sys.executable, "-c", _THREADS])) < 10


def test_the_images_of_a_reply_stay_through_a_drag_and_go_with_it(window):
    session = window.session
    memory.Tidier(window)
    session.playhead.seek(session.playhead.end_ms)
    window.grab()
    session.change({"block.min_chars": 33})
    assert picture.cache and tile.cache
    session.open([from_text("Another reply.")])
    session.playhead.pause()
    assert all("Another" in key[0].source for key in picture.cache)
    assert all("Another" in key[0] for key in tile.cache)


def test_garbage_is_freed_once_the_user_rests(window, qtbot, monkeypatch):
    class Cycle:
        pass

    monkeypatch.setattr(memory, "_IDLE_MS", 1)
    window.session.playhead.pause()
    memory.Tidier(window)
    cycle = Cycle()
    cycle.itself, held = cycle, weakref.ref(cycle)
    gc.collect()  # now only a full collection finds it
    del cycle
    window.session.change({"block.min_chars": 33})
    qtbot.waitUntil(lambda: held() is None, timeout=30_000)


def test_a_rest_lets_go_of_what_was_worked_out_for_the_replies_not_on_show(window):
    session = window.session
    other, shown = (parse(text, "reply.md")[0] for text in ("One reply.", "Another reply."))
    session.open([shown, other])
    before = simulate(other).to_dict()
    derived = [weakref.ref(Derived.of(each)) for each in (other, shown)]
    tokens = [each.events[0] for each in (other, shown)]
    memory.give_back(session)
    assert [each() is not None for each in derived] == [False, True]
    assert (other.events[0] is tokens[0], shown.events[0] is tokens[1]) == (False, True)
    assert simulate(other).to_dict() == before


def test_hidden_channels_hold_no_runs_and_come_back(window, qtbot):
    def runs():
        window.session.set_mode("channels")
        mode = window.mode_widget("channels")
        qtbot.waitUntil(lambda: not mode.stale, timeout=30_000)
        return [weakref.ref(card.view._chat.run) for card in mode.cards.values()]

    held = runs()
    window.session.set_mode("layers")
    gc.collect()
    assert not any(each() for each in held)
    assert all(each() for each in runs())
