"""Writing readers' activity in the background, so that no request waits for the database."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from threading import Lock

from techtrends.errors import Unavailable
from techtrends.store.browsemap import activity, erasures
from techtrends.store.browsemap.activity import Row
from techtrends.store.database import Database

log = logging.getLogger(__name__)

UNFOLLOW = "unfollow"
_MOST_WAITING = 50_000


class Recorder:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._waiting: list[Row] = []
        self._lock = Lock()
        # Its thread starts on first use, after any fork, and finishes its work at a normal exit.
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="activity")

    def record(self, rows: Sequence[Row]) -> None:
        with self._lock:
            if len(self._waiting) + len(rows) > _MOST_WAITING:
                raise Unavailable("Activity cannot be recorded at the moment.")
            if not self._waiting:
                self._writer.submit(self._write)
            self._waiting += rows

    def wait(self) -> None:
        """Return once everything recorded so far has been written."""
        self._writer.submit(lambda: None).result()

    def erase(self, visitor: str, now: int) -> int:
        """Erase a visitor's rows, those that still wait included. Returns how many there were."""
        self.wait()
        return erasures.erase(self._db, visitor, now)

    def _write(self) -> None:
        with self._lock:
            rows, self._waiting = self._waiting, []
        try:
            with self._db.write() as connection:
                for undoing, run in groupby(rows, lambda row: row.action == UNFOLLOW):
                    if undoing:
                        for row in run:
                            activity.unfollow(connection, row)
                    else:
                        activity.add(connection, list(run))
        except Exception as error:
            # The message of a failed statement would put what readers did into the log.
            cause = error if isinstance(error, Unavailable) else type(error).__name__
            log.error("%d rows of activity could not be stored: %s", len(rows), cause)
