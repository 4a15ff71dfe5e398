"""What every stage of a build or an update is given."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib import import_module
from itertools import chain, islice
from types import ModuleType
from typing import Any

from techtrends.errors import Unavailable
from techtrends.pipeline.pool import Prepare, core_count, map_locally
from techtrends.progress import Progress, no_progress
from techtrends.settings.root import Settings
from techtrends.store.database import Database
from techtrends.workspace import Workspace


@dataclass
class Run:
    workspace: Workspace
    # True for `build`, which retrains; False for `update`, which folds in what changed.
    full: bool
    now: int = field(default_factory=lambda: int(time.time()))
    progress: Progress = no_progress

    @property
    def settings(self) -> Settings:
        return self.workspace.settings

    @property
    def db(self) -> Database:
        return self.workspace.db

    @property
    def processes(self) -> int:
        return self.settings.workers.processes or core_count()

    def map(self, prepare: Prepare, shared: Any, chunks: Iterable[Any]) -> Iterator[Any]:
        """Apply `prepare(shared)` to each chunk, in order; a lone chunk runs in this process.

        The work may cross machines, so all data is None, numbers, text, bytes, lists and dicts.
        """
        chunks = iter(chunks)
        waiting = list(islice(chunks, 2))
        if self.settings.workers.broker and len(waiting) > 1:
            remote = load_remote()
            if remote.name_of(prepare) in remote.WORK:
                chunks = chain(waiting, chunks)
                waiting = yield from remote.map_remotely(
                    self.settings.workers, prepare, shared, chunks
                )
        yield from map_locally(prepare, shared, chain(waiting, chunks), self.processes)


def load_remote() -> ModuleType:
    try:
        return import_module("techtrends.pipeline.remote")
    except ModuleNotFoundError as error:
        raise Unavailable(
            "Workers need an extra: pip install '.[workers]' in the source."
        ) from error
