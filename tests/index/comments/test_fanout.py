"""A second thread speeds a question up, but never carries it past the server's limits."""

import threading
from contextlib import nullcontext
from types import SimpleNamespace

from techtrends.effort import overseen
from techtrends.index.comments import fanout


def test_a_question_that_waits_for_its_turn_soon_stops_working(monkeypatch):
    asked, asked_while_paused, before = [], [], set(threading.enumerate())
    # Each part takes a tenth of a second.
    monkeypatch.setattr(fanout, "time", SimpleNamespace(perf_counter=lambda: len(asked) / 10))
    monkeypatch.setattr(fanout, "_HELPING_SECONDS", 1)

    def pause(costly):
        for helper in set(threading.enumerate()) - before if not asked_while_paused else ():
            helper.join(0.2)
            asked_while_paused.append(len(asked))

    with overseen(SimpleNamespace(check=pause, waiting=nullcontext)):
        answers = fanout.ask_each(((n, None) for n in range(50)), lambda n, _: asked.append(n) or n)
    assert answers == list(range(50)) and asked_while_paused[0] <= 11
