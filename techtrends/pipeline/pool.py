"""Running a pure function over chunks on this machine's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
from typing import Any

from techtrends.errors import Unavailable

# Called once in each process with the shared data; returns the function for one chunk.
Prepare = Callable[[Any], Callable[[Any], Any]]

_work: Callable[[Any], Any]
_between_chunks = threading.Lock()


def core_count() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, 8)


def collect_garbage_rarely() -> None:
    """Batches are many small objects without cycles, which the collector would scan in vain."""
    gc.set_threshold(50_000)


def map_locally(
    prepare: Prepare, shared: Any, chunks: Iterable[Any], processes: int
) -> Iterator[Any]:
    """Results in order, with only a few chunks in memory at a time."""
    chunks = iter(chunks)
    first = list(islice(chunks, 2))
    if not first:
        return
    if len(first) == 1 or processes == 1:
        yield from map(prepare(shared), chain(first, chunks))
        return
    context = multiprocessing.get_context("spawn")
    wanted, wanting = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(processes, context, _start_worker, (prepare, shared, wanted))
    pending: deque[Future[Any]] = deque()
    try:
        for chunk in chain(first, chunks):
            pending.append(pool.submit(_run, chunk))
            if len(pending) > 2 * processes:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool as error:
        raise Unavailable("A worker process died, perhaps for lack of memory.") from error
    finally:
        wanting.close()
        pool.shutdown(cancel_futures=True)
        wanted.close()


def _start_worker(prepare: Prepare, shared: Any, wanted: Connection) -> None:
    global _work
    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _between_chunks.acquire()
    threading.Thread(target=_exit_once_unwanted, args=[wanted], daemon=True).start()
    _work = prepare(shared)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([parent.sentinel])
    os._exit(1)


def _exit_once_unwanted(wanted: Connection) -> None:
    """An interrupted run should not wait for long chunks. Half a result, though, would hang it."""
    wait([wanted])
    with _between_chunks:
        os._exit(1)


def _run(chunk: Any) -> Any:
    _between_chunks.release()
    try:
        return _work(chunk)
    finally:
        _between_chunks.acquire()
