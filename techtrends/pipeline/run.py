"""What every stage of a build or an update is given."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from filelock import BaseFileLock

from techtrends.index.publisher import names_in
from techtrends.locks import alone, exclusive
from techtrends.pipeline.pool import core_count
from techtrends.progress import Progress, no_progress
from techtrends.settings.root import Settings
from techtrends.store.database import Database
from techtrends.workspace import Workspace

# The lock that a build holds from start to end. It holds that of updates only part of the time.
FULL_BUILD = "full-build"


@dataclass
class Run:
    workspace: Workspace
    # True for `build`, which retrains; False for `update`, which folds in what changed.
    full: bool
    now: int = field(default_factory=lambda: int(time.time()))
    progress: Progress = no_progress
    # Set by the runner: the lock under which stages run and snapshots are published.
    lock: BaseFileLock | None = None

    @property
    def settings(self) -> Settings:
        return self.workspace.settings

    @property
    def db(self) -> Database:
        return self.workspace.db

    @property
    def processes(self) -> int:
        return self.settings.workers.processes or core_count()

    @contextmanager
    def making_way(self) -> Iterator[None]:
        """Let updates run during a build's long work, which must then catch up with them.

        While nothing is published they go on waiting, since they would only repeat that work.
        """
        if not (self.full and self.lock and names_in(self.workspace.snapshots)):
            yield
            return
        self.lock.release()
        try:
            yield
        # An interrupted build has no more use for the lock, and should not wait for it.
        except Exception:
            self.lock.acquire()
            raise
        self.lock.acquire()

    @contextmanager
    def turn_at(self, work: str) -> Iterator[bool]:
        """Where another run is at this work, a build waits, and an update is told False."""
        if self.full:
            with exclusive(self.workspace, work):
                yield True
        else:
            with alone(self.workspace.lock_file(work)) as is_free:
                yield is_free

    def is_build_under_way(self) -> bool:
        with alone(self.workspace.lock_file(FULL_BUILD)) as is_free:
            return not is_free
