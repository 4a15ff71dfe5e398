"""Erasing a reader's history, so that it stays erased.

Each erasure is also a line of a file outside the database and its backups, which a restore repeats.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from sqlalchemy import Connection

from techtrends.files import private
from techtrends.store.browsemap import activity, maps
from techtrends.store.database import Database

_LIST = "activity.erased"
_LINE = re.compile(rb"([0-9a-f]{32}) (\d+)\n")
# A longer reader is a build, which empties the log itself when it ends.
_SECONDS_FOR_READERS = 2


def erase(db: Database, visitor: str, now: int) -> int:
    """Returns how many rows went."""
    with db.write() as connection:
        found = connection.exec_driver_sql(
            "SELECT visitor, max(time) FROM activity"
            " WHERE visitor = (SELECT id FROM visitors WHERE name = ?) GROUP BY visitor",
            (visitor,),
        ).first()
        if found is None:
            return 0
        # A wrong clock may have dated rows after now.
        digest, until = activity.digest_of(visitor), max(now, found[1])
        erased = _erase_rows(connection, found[0], until)
        _remember(connection, {digest: until})
        with open(db.path.with_name(_LIST), "a", opener=private) as file:
            file.write(f"{digest.hex()} {until}\n")
    db.empty_log(_SECONDS_FOR_READERS)
    return erased


def listed_in(data: Path) -> dict[bytes, int]:
    """The digest of each erased visitor, and the time up to which their rows were erased."""
    lines = _LINE.findall((data / _LIST).read_bytes()) if (data / _LIST).exists() else []
    return {bytes.fromhex(digest.decode()): int(until) for digest, until in lines}


def repeat(connection: Connection, erasures: Mapping[bytes, int]) -> int:
    """Erase here what was erased elsewhere. Returns how many readers had rows."""
    if not erasures:
        return 0
    visitors = connection.exec_driver_sql("SELECT id, name FROM visitors").all()
    untils = ((number, erasures.get(activity.digest_of(name))) for number, name in visitors)
    erased = [_erase_rows(connection, number, until) for number, until in untils if until]
    _remember(connection, erasures)
    return sum(map(bool, erased))


def _erase_rows(connection: Connection, visitor: int, until: int) -> int:
    """What only they did leaves the published lists at once; the next update recounts the rest."""
    only_theirs = connection.exec_driver_sql(
        """
        SELECT key FROM activity JOIN items ON items.id = item WHERE visitor = ? AND time <= ?
        GROUP BY item HAVING count(*) = uses
            AND min(activity.id) <= (SELECT max(last_row) FROM builds)
        """,
        (visitor, until),
    )
    if keys := only_theirs.scalars().all():
        maps.drop_lists_naming(connection, keys)
    erased = activity.delete(connection, "visitor = ? AND time <= ?", (visitor, until))
    if erased:
        activity.count_change(connection, "erasures")
    return erased


def _remember(connection: Connection, erasures: Mapping[bytes, int]) -> None:
    connection.exec_driver_sql(
        "INSERT INTO erasures VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET time = max(time, excluded.time)",
        list(erasures.items()),
    )
