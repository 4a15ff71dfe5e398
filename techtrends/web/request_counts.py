"""Counts of requests, in a small mapped file so that any server process can report them all.

prometheus-client's own files would not do: each process leaves one behind, with holes in it.
"""

import mmap
import os
import threading
import time
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric

SECONDS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5)
STATUS_CLASSES = "2345"

# A row per process: status classes, cache hits, total microseconds, then duration buckets.
_HITS, _MICROSECONDS, _BUCKETS = 4, 5, 6
_WIDTH = _BUCKETS + len(SECONDS) + 1
_ROWS = 251


def _mapped(path: Path, size: int) -> mmap.mmap:
    try:
        path.touch(0o600)
        with path.open("a+b") as file:
            # Written out, since a hole in a mapped file is fatal once the disk is full.
            file.write(bytes(max(0, size - file.tell())))
            file.flush()
            return mmap.mmap(file.fileno(), size)
    except OSError:
        # On a full disk, each process counts by itself.
        return mmap.mmap(-1, size)


class RequestCounts:
    def __init__(self, app: Any, path: Path) -> None:
        self._app = app
        self._lock = threading.Lock()
        self._cells = memoryview(_mapped(path, _ROWS * _WIDTH * 8)).cast("q")

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        started = time.perf_counter()

        def counting(status: str, headers: list[tuple[str, str]], *more: Any) -> Any:
            seconds, row = time.perf_counter() - started, os.getpid() % _ROWS * _WIDTH
            with self._lock:
                self._cells[row + STATUS_CLASSES.index(status[0])] += 1
                self._cells[row + _HITS] += ("X-Cache", "hit") in headers
                self._cells[row + _MICROSECONDS] += round(seconds * 1e6)
                self._cells[row + _BUCKETS + bisect_left(SECONDS, seconds)] += 1
            return start_response(status, headers, *more)

        return self._app(environ, counting)

    def collect(self) -> Iterator[Metric]:
        sums = [sum(self._cells[column::_WIDTH]) for column in range(_WIDTH)]
        total = CounterMetricFamily("techtrends_requests", "Requests answered.", labels=["status"])
        for digit, count in zip(STATUS_CLASSES, sums[:_HITS], strict=True):
            total.add_metric([f"{digit}xx"], count)
        yield total
        yield CounterMetricFamily(
            "techtrends_cache_hits", "Requests answered from the cache.", sums[_HITS]
        )
        buckets = zip([*map(str, SECONDS), "+Inf"], accumulate(sums[_BUCKETS:]), strict=True)
        yield HistogramMetricFamily(
            "techtrends_request_duration_seconds",
            "Time taken to answer.",
            buckets=list(buckets),
            sum_value=sums[_MICROSECONDS] / 1e6,
        )
