"""What every stage of a build or an update is given."""

import time
from dataclasses import dataclass, field

from techtrends.pipeline.pool import core_count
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
