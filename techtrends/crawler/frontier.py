"""Fetching many pages for a bounded time: hosts side by side, each host's pages in order."""

import heapq
import time
from collections import defaultdict
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from techtrends.crawler.failures import FetchError, HostBusy
from techtrends.crawler.fetcher import FetchedPage, Fetcher, Visit
from techtrends.crawler.http import host_of


class _Frontier:
    """Visits by host. A visit's position in the caller's list is its priority."""

    def __init__(self) -> None:
        self._queues: defaultdict[str, list[tuple[int, Visit]]] = defaultdict(list)
        self._ready: list[tuple[int, str]] = []
        self._resting: list[tuple[float, str]] = []

    def add(self, position: int, visit: Visit) -> None:
        host = host_of(visit.url)
        if host not in self._queues:
            heapq.heappush(self._ready, (position, host))
        heapq.heappush(self._queues[host], (position, visit))

    def take(self, now: float) -> tuple[str, int, Visit] | None:
        """The best visit whose host is free. That host then stays taken until released."""
        while self._resting and self._resting[0][0] <= now:
            _, host = heapq.heappop(self._resting)
            heapq.heappush(self._ready, (self._queues[host][0][0], host))
        if not self._ready:
            return None
        _, host = heapq.heappop(self._ready)
        return (host, *heapq.heappop(self._queues[host]))

    def release(self, host: str, resume_at: float) -> None:
        if self._queues[host]:
            heapq.heappush(self._resting, (resume_at, host))
        else:
            del self._queues[host]

    def next_wake(self) -> float:
        return self._resting[0][0] if self._resting else float("inf")


def fetch_many(
    fetcher: Fetcher, urls: Sequence[str], seconds: float
) -> Generator[tuple[int, FetchedPage | FetchError], None, None]:
    """Each URL's position with its outcome, as they finish. The first URLs go first.

    No request starts after `seconds`, and URLs whose turn did not come yield nothing.
    No worker waits for a host, so slow and strict hosts cost the others no time.
    """
    deadline = time.monotonic() + seconds
    frontier = _Frontier()
    for position, url in enumerate(urls):
        try:
            frontier.add(position, fetcher.begin(url))
        except FetchError as error:
            yield position, error

    workers = fetcher.settings.workers
    running: dict[Future[FetchedPage | None], tuple[str, int, Visit]] = {}
    with ThreadPoolExecutor(workers, thread_name_prefix="fetch") as pool:
        while True:
            now = time.monotonic()
            while now < deadline and len(running) < workers and (taken := frontier.take(now)):
                running[pool.submit(fetcher.advance, taken[2])] = taken
            wake = frontier.next_wake()
            can_start_more = max(now, wake) < deadline and len(running) < workers
            if not running:
                if not can_start_more:
                    return
                time.sleep(max(0, wake - now))
                continue
            done, _ = wait(running, wake - now if can_start_more else None, FIRST_COMPLETED)
            for future in done:
                host, position, visit = running.pop(future)
                outcome: FetchedPage | FetchError | None
                try:
                    outcome = future.result()
                except FetchError as error:
                    outcome = error
                rest = outcome.resume_at - time.time() if isinstance(outcome, HostBusy) else 0
                if outcome is None or isinstance(outcome, HostBusy):
                    frontier.add(position, visit)
                else:
                    yield position, outcome
                frontier.release(host, time.monotonic() + rest)
