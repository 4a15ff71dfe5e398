"""What a reply depends on, besides its request."""

import hashlib
import os
import time
from importlib.metadata import version

from techtrends.index.snapshots import Snapshots
from techtrends.store.stamp import StampReader
from techtrends.times import DAY
from techtrends.workspace import Workspace


class Freshness:
    def __init__(self, workspace: Workspace, snapshots: Snapshots) -> None:
        self._snapshots = snapshots
        # memcached outlives a restart with another release or other settings.
        setup = f"{version('techtrends')} {workspace.settings.model_dump_json()}"
        self._setup = hashlib.blake2b(setup.encode(), digest_size=8).hexdigest()
        self._database = StampReader(workspace.db.path)
        self._topics_file = workspace.settings.topics.file

    def __call__(self) -> object | None:
        """Changes when any of it does. None if that can't be told, so nothing may be reused."""
        stamp = self._database.read()
        # The ranges of a source that is being collected end today.
        today = int(time.time()) // DAY
        edition = self._snapshots.current().edition
        return None if stamp is None else (self._setup, edition, today, stamp, self._topics_stamp())

    def _topics_stamp(self) -> tuple[int, ...]:
        try:
            found = os.stat(self._topics_file) if self._topics_file else None
        except OSError:
            return ()
        return (found.st_ino, found.st_size, found.st_ctime_ns) if found else ()
