"""Sharing one server process among requests, so that no handful of them can exhaust it.

Cost is measured, since it depends on the data as much as on the request. Every question starts in
the ordinary lane. One that proves costly moves, at its next checkpoint, to a lane with one place.
"""

import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

from werkzeug.exceptions import ClientDisconnected, UnprocessableEntity

from techtrends.effort import supervised
from techtrends.web.lanes import Lane
from techtrends.web.memory import Trimmer

# A waiting request holds a thread. The lanes hold 56, which leaves some for what needs no turn.
# uwsgi.ini has the same number.
THREADS = 64
# Both in processor time, which does not grow when the machine is busy.
ORDINARY_SECONDS = 0.25
MOST_SECONDS = 20

Environ = dict[str, Any]


class Admission:
    def __init__(self, trimmer: Trimmer) -> None:
        self._ordinary = Lane(
            "The server is busy; try again shortly.",
            places=3,
            places_per_kind=2,
            most_waiting=30,
            wait_seconds=30,
            burst_seconds=1,
        )
        self._costly = Lane(
            "The server is busy with other costly requests; try again shortly, or ask for less.",
            places=1,
            places_per_kind=1,
            most_waiting=11,
            wait_seconds=60,
        )
        self._fetching = Lane(
            "Other pages are being fetched; try again shortly.",
            places=2,
            places_per_kind=2,
            most_waiting=8,
            wait_seconds=15,
        )
        self._trimmer = trimmer

    def fetching(self, environ: Environ) -> AbstractContextManager[None]:
        """A turn to wait on another site, which keeps no question waiting."""
        return self._fetching.place("", _hang_up_test(environ))

    @contextmanager
    def working(self, kind: str, environ: Environ) -> Iterator[None]:
        """A turn to work out an answer."""
        has_hung_up, started, has_moved = _hang_up_test(environ), time.thread_time(), False

        def supervise(costly: bool) -> None:
            nonlocal has_moved
            spent = time.thread_time() - started
            if not has_moved and (costly or spent > ORDINARY_SECONDS):
                has_moved = True
                place.close()
                place.enter_context(self._costly.place(kind, has_hung_up))
            if has_moved and has_hung_up():
                raise ClientDisconnected
            if spent > MOST_SECONDS:
                raise UnprocessableEntity(
                    f"This request needs more than {MOST_SECONDS} seconds of work. Ask for less at"
                    " once: fewer or shorter queries, fewer rows, or a shorter period."
                )

        with ExitStack() as place, supervised(supervise):
            place.enter_context(self._ordinary.place(kind, has_hung_up))
            try:
                yield
            finally:
                if time.thread_time() - started > ORDINARY_SECONDS:
                    self._trimmer.trim_soon()


def _hang_up_test(environ: Environ) -> Callable[[], bool]:
    if "uwsgi.version" in environ:
        # nginx closes this connection when its client goes, which uwsgi.is_connected misses.
        connection = select.poll()
        connection.register(sys.modules["uwsgi"].connection_fd(), select.POLLHUP)
        return lambda: bool(connection.poll(0))
    return environ.get("waitress.client_disconnected", lambda: False)
