"""Taking one stage through its work: its cursor, its chunks, and the cores or workers."""

from collections import deque
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import chain, islice
from types import ModuleType
from typing import Any

from techtrends.batches import chunked
from techtrends.errors import MissingExtra
from techtrends.pipeline.pool import map_locally
from techtrends.pipeline.stage import Stage
from techtrends.progress import no_progress
from techtrends.store.logs import CURSOR, ChangeLog, Position, StageCursor


def catch_up(stage: Stage, log: ChangeLog) -> None:
    """Work through the log as far as it reaches now. What changes meanwhile moves behind that."""
    db, key = stage.run.db, CURSOR.of(stage.name)
    with db.read() as connection:
        saved, inputs, end = key.get(connection), stage.inputs(connection), log.end(connection)
        if inputs is None:
            return
        cursor = StageCursor(stage.version(), inputs)
        if saved.inputs == inputs and (saved.version == cursor.version or not stage.run.full):
            if saved.position >= end:
                return
            cursor = saved if any(saved.position) else cursor
        start = cursor.position
        total = log.count(connection, start)
        shared = stage.shared(connection) if total else None

    # For each chunk under way: the position that is safe once it is saved, and the entries done.
    marks: deque[tuple[Position, int]] = deque()

    def chunks() -> Iterator[list[Any]]:
        safe = start
        for entries in _batches(stage, log, start, end):
            with db.read() as connection:
                items = stage.read(connection, [item for _, item in entries])
            left = len(items)
            for chunk in chunked(items, stage.cost, stage.chunk_cost):
                left -= len(chunk)
                skipped = len(entries) - len(items)
                marks.append((safe, len(chunk)) if left else (entries[-1], len(chunk) + skipped))
                yield chunk
            safe = entries[-1]

    progress = stage.run.progress if stage.label and total else no_progress
    with progress(stage.label, total) as advance:
        for result in results(stage, shared, chunks()):
            position, done = marks.popleft()
            with db.write() as connection:
                stage.save(connection, result)
                key.put(connection, cursor._replace(position=position))
            advance(done)
    with db.write() as connection:
        key.put(connection, cursor._replace(position=end))


def _batches(
    stage: Stage, log: ChangeLog, after: Position, end: Position
) -> Iterator[list[Position]]:
    while True:
        with stage.run.db.read() as connection:
            entries = [e for e in log.entries(connection, after, stage.batch) if e <= end]
        if not entries:
            return
        yield entries
        after = entries[-1]


def results(stage: Stage, shared: Any, chunks: Iterable[Any]) -> Iterator[Any]:
    """The stage's work on each chunk, in order; a lone chunk is done in this process."""
    if stage.prepare is None:
        yield from chunks
        return
    chunks, workers = iter(chunks), stage.run.settings.workers
    waiting = list(islice(chunks, 2))
    if workers.broker and len(waiting) > 1:
        chunks = chain(waiting, chunks)
        waiting = yield from load_remote().map_remotely(workers, stage.name, shared, chunks)
    yield from map_locally(stage.prepare, shared, chain(waiting, chunks), stage.run.processes)


def load_remote() -> ModuleType:
    try:
        return import_module("techtrends.pipeline.remote")
    except ModuleNotFoundError as error:
        raise MissingExtra("workers") from error
