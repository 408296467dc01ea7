"""The Events view at 40,000 tokens: CPU time from an action to its painted frame."""

import time
from statistics import median

from playground.app.modes import LAYERS
from tests.benchmarks.inputs import real_stream
from tests.benchmarks.window import in_window, show


async def figures(window):
    await show(window, [real_stream(40_000)])
    playhead, pane, found = window.session.playhead, window.mode_widget(LAYERS).tokens, {}
    pane.show_view("events")
    view, start_ms, phrase = pane.shown, playhead.at_ms, "the number of"
    table = view.table
    actions = {
        "a frame of playback": lambda step: playhead.seek(start_ms + step * 33),
        "scrolling": lambda step: table.verticalScrollBar().setValue(step * 397),
        "choosing a row": lambda step: table.setCurrentIndex(table.model().index(9000 + step, 0)),
        "a key in the search": lambda step: view.search.setText(phrase[: step % len(phrase) + 1]),
    }
    for name, action in actions.items():
        costs = []
        for step in range(100):
            began = time.thread_time()
            action(step)
            while any(not each.rest_s for each in window.scheduler.stale):
                window.scheduler.run()
            window.scheduler.run()
            costs.append((time.thread_time() - began) * 1000)
        found[name] = f"p50 {median(costs):.1f} ms, p95 {sorted(costs)[94]:.1f} ms"
    return found


if __name__ == "__main__":
    for work, figure in in_window(figures).items():
        print(f"{work:<24}{figure}", flush=True)
