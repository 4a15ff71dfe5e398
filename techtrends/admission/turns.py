"""Sharing one server process among requests, so that no handful of them can exhaust it.

Cost is measured, since it depends on the data as much as on the request. Every question starts in
the ordinary lane. One that proves costly moves, at its next checkpoint, to a lane with one place.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from techtrends.admission.lanes import HUNG_UP, Lane
from techtrends.admission.memory import Trimmer
from techtrends.effort import overseen
from techtrends.errors import Busy, Unprocessable

# A waiting request holds a thread. The lanes hold 56, which leaves some for what needs no turn.
# uwsgi.ini has the same number.
THREADS = 64
# Both in processor time, which does not grow when the machine is busy.
ORDINARY_SECONDS = 0.25
MOST_SECONDS = 20


class Admission:
    def __init__(self, trimmer: Trimmer) -> None:
        self.ordinary = Lane(
            "The server is busy; try again shortly.",
            places=3,
            places_per_kind=2,
            most_waiting=30,
            wait_seconds=30,
            burst_seconds=1,
        )
        self.costly = Lane(
            "The server is busy with other costly requests; try again shortly, or ask for less.",
            places=1,
            places_per_kind=1,
            most_waiting=11,
            wait_seconds=60,
        )
        self.fetching = Lane(
            "Other pages are being fetched; try again shortly.",
            places=2,
            places_per_kind=2,
            most_waiting=8,
            wait_seconds=15,
        )
        self._trimmer = trimmer

    @contextmanager
    def working(self, kind: str, has_hung_up: Callable[[], bool]) -> Iterator[None]:
        """A turn to work out an answer."""
        turn = _Turn(self, kind, has_hung_up)
        with turn.place, overseen(turn):
            turn.move_to(self.ordinary)
            try:
                yield
            finally:
                if turn.spent > ORDINARY_SECONDS:
                    self._trimmer.trim_soon()


class _Turn:
    """One request's place, in one lane at a time."""

    def __init__(self, lanes: Admission, kind: str, has_hung_up: Callable[[], bool]) -> None:
        self._lanes, self._kind, self._has_hung_up = lanes, kind, has_hung_up
        self._started, self._is_costly = time.thread_time(), False
        self.place = ExitStack()

    @property
    def spent(self) -> float:
        return time.thread_time() - self._started

    def move_to(self, lane: Lane) -> None:
        self._is_costly = lane is self._lanes.costly
        self.place.close()
        self.place.enter_context(lane.place(self._kind, self._has_hung_up))

    def check(self, costly: bool) -> None:
        if not self._is_costly and (costly or self.spent > ORDINARY_SECONDS):
            self.move_to(self._lanes.costly)
        if self._is_costly and self._has_hung_up():
            raise Busy(HUNG_UP)
        if self.spent > MOST_SECONDS:
            raise Unprocessable(
                f"This request needs more than {MOST_SECONDS} seconds of work. Ask for less at"
                " once: fewer or shorter queries, fewer rows, or a shorter period."
            )

    @contextmanager
    def waiting(self) -> Iterator[None]:
        self.move_to(self._lanes.fetching)
        yield
        self.move_to(self._lanes.ordinary)
