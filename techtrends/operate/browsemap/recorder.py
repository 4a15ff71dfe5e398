"""Writing readers' activity in the background, so that no request waits for the database."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from threading import Lock
from typing import Any

from techtrends.analysis.browsemap import keys
from techtrends.analysis.browsemap.addresses import address_hash
from techtrends.analysis.browsemap.variants import trial_key, variant_for
from techtrends.errors import InvalidInput, Unavailable
from techtrends.store.browsemap import activity, erasures
from techtrends.store.browsemap.activity import ActivityRow
from techtrends.store.browsemap.daily_key import DailyKey
from techtrends.times import DAY
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

UNFOLLOW = "unfollow"
ACTIONS = (*keys.ACTIONS, UNFOLLOW)
_MOST_WAITING = 50_000


class Recorder:
    def __init__(self, workspace: Workspace) -> None:
        self._db, self._settings = workspace.activity_db, workspace.settings
        self._waiting: list[ActivityRow] = []
        self._lock = Lock()
        # Its thread starts on first use, after any fork, and finishes its work at a normal exit.
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="activity")

    def row_of(self, given: Any, visitor: str, now: int) -> ActivityRow:
        """Check one reported row. `visitor` stands in where it names none."""
        if not isinstance(given, dict):
            raise InvalidInput("A row of activity is an object with entity, key and action.")
        if given.get("visitor") not in (None, ""):
            visitor = keys.checked_visitor(_text(given, "visitor"))
        entity = keys.checked_entity(_text(given, "entity"))
        key = keys.checked_key(entity, _text(given, "key"))
        action = keys.checked_action(_text(given, "action"), ACTIONS)
        if entity == keys.BROWSEMAP:
            browsemap = self._settings.browsemaps.get(key)
            if browsemap is None:
                raise InvalidInput(f"key: there is no browsemap {key[:60]!r}")
            key = trial_key(key, browsemap, variant_for(key, browsemap, visitor))
        return ActivityRow(visitor, entity, key, action, now)

    def record(self, rows: Sequence[ActivityRow], network: str, now: int) -> None:
        """Only a hash of the client's `network` is kept."""
        address = address_hash(network, *DailyKey(self._settings.data).on(now // DAY))
        rows = [row._replace(address=address) for row in rows]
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


def _text(given: dict[str, Any], field: str) -> str:
    value = given.get(field)
    if type(value) not in (str, int):
        raise InvalidInput(f"{field} is {'missing' if value is None else 'not text'}")
    return str(value)
