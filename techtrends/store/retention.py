"""Deleting for age. A shortened retention waits a week, in case it is a slip."""

from typing import NamedTuple

from techtrends.store import clock
from techtrends.store.database import Database
from techtrends.store.state import Key
from techtrends.times import DAY, date_of

_KEY = Key[tuple[int, int, int | None] | None]("retention", None, tuple)
_WAIT = 7 * DAY
_FEW = 100


class Retention(NamedTuple):
    setting: str
    # The rows that are older than a time.
    older: str

    def oldest_kept(self, db: Database, days: int, now: int) -> int | None:
        """The time before which things may be deleted now. 0 days keeps everything."""
        if days:
            now = clock.trusted_time(db, now)
        with db.read() as connection:
            noted = _KEY.get(connection)
            in_force, asked, due = noted or (days, days, None)
            if asked != days:
                due = now + _WAIT
            may_wait = days and not 0 < in_force <= days and due and now < due
            many = f"SELECT 1 FROM {self.older} LIMIT 1 OFFSET {_FEW}"
            if not (may_wait and connection.exec_driver_sql(many, (now - days * DAY,)).first()):
                in_force, due = days, None
        if noted != (in_force, days, due):
            with db.write() as connection:
                _KEY.put(connection, (in_force, days, due))
        return now - in_force * DAY if in_force else None

    def waiting(self, db: Database) -> str | None:
        with db.read() as connection:
            in_force, asked, due = _KEY.get(connection) or (0, 0, None)
        if due is None:
            return None
        return (
            f"`{self.setting}` was changed from {in_force} to {asked}, so older data will be"
            f" deleted on {date_of(due // DAY)}. Change it back, or run `techtrends accept-loss"
            " retention` to go ahead now."
        )


def stop_waiting(db: Database) -> None:
    with db.write() as connection:
        _KEY.put(connection, None)


ACTIVITY = Retention(
    "activity.retention_days", "activity WHERE feed IN (SELECT id FROM feeds) AND time < ?"
)
HTML = Retention("pages.html_retention_days", "pages WHERE html IS NOT NULL AND time < ?")
