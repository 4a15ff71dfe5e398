"""A few places to work in, and a queue for them that is bounded in length and time."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from techtrends.errors import Busy

_LOOK_SECONDS = 0.25
HUNG_UP = "The client has hung up."


@dataclass(eq=False)
class _Waiter:
    kind: str
    since: float = field(default_factory=time.monotonic)
    admitted: threading.Event = field(default_factory=threading.Event)


@dataclass
class Lane:
    """First come, first served, except that one kind of work can't take every place."""

    busy_message: str
    places: int
    places_per_kind: int
    most_waiting: int
    wait_seconds: float
    # A full queue still takes more while its head has waited less than this.
    burst_seconds: float = 0

    def __post_init__(self) -> None:
        self._lock = threading.Lock()
        self._working: Counter[str] = Counter()
        self._waiting: list[_Waiter] = []

    @contextmanager
    def place(self, kind: str, has_hung_up: Callable[[], bool]) -> Iterator[None]:
        waiter = self._join(kind)
        try:
            while not waiter.admitted.wait(_LOOK_SECONDS) and not has_hung_up():
                if time.monotonic() - waiter.since > self.wait_seconds:
                    raise Busy(self.busy_message)
            if has_hung_up():
                raise Busy(HUNG_UP)
            yield
        finally:
            self._leave(waiter)

    def _join(self, kind: str) -> _Waiter:
        with self._lock:
            waiter = _Waiter(kind)
            self._waiting.append(waiter)
            self._admit()
            if (
                len(self._waiting) > self.most_waiting
                and not waiter.admitted.is_set()
                and waiter.since - self._waiting[0].since >= self.burst_seconds
            ):
                self._waiting.remove(waiter)
                raise Busy(self.busy_message)
            return waiter

    def _leave(self, waiter: _Waiter) -> None:
        with self._lock:
            if waiter.admitted.is_set():
                self._working[waiter.kind] -= 1
                self._admit()
            else:
                self._waiting.remove(waiter)

    def _admit(self) -> None:
        for waiter in list(self._waiting):
            if self._working.total() == self.places:
                return
            if self._working[waiter.kind] < self.places_per_kind:
                self._working[waiter.kind] += 1
                self._waiting.remove(waiter)
                waiter.admitted.set()
