"""Writing and forgetting rows of activity. A feed is one action on one entity."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.store.database import LISTED, Database, as_json
from techtrends.store.schema import activity as tables
from techtrends.store.schema import row_of
from techtrends.store.state import Key
from techtrends.times import DAY

_COUNTER = Key("{}", 0)
_EXPIRED_AT_ONCE = 50_000


class ActivityRow(NamedTuple):
    visitor: str
    entity: str
    key: str
    action: str
    time: int
    address: int = 0


class Extent(NamedTuple):
    """How far the log has come: its newest row, and how often it was changed in bulk."""

    last_row: int
    imports: int
    erasures: int


def extent(connection: Connection) -> Extent:
    counters = (_COUNTER.of(name).get(connection) for name in ("imports", "erasures"))
    return Extent(_last_row(connection), *counters)


def feed_ids(connection: Connection) -> dict[tuple[str, str], int]:
    rows = connection.exec_driver_sql("SELECT entity, action, id FROM feeds")
    return {(entity, action): number for entity, action, number in rows}


def add(connection: Connection, rows: Sequence[ActivityRow]) -> int:
    """Returns how many rows were new."""
    if not rows:
        return 0
    execute = connection.exec_driver_sql
    names = as_json(dict.fromkeys(row.visitor for row in rows))
    execute("INSERT OR IGNORE INTO visitors (name) SELECT value FROM json_each(?)", (names,))
    found = execute("SELECT name, v.id FROM json_each(?) JOIN visitors v ON name = value", (names,))
    visitors: dict[str, int] = dict(found.all())
    items = _item_ids(connection, rows)
    execute(
        "INSERT OR IGNORE INTO feeds (entity, action) VALUES (?, ?)",
        list({(row.entity, row.action) for row in rows}),
    )
    feeds = feed_ids(connection)
    before = (_last_row(connection),)
    added = execute(
        f"INSERT OR IGNORE INTO {row_of(tables.activity)}",
        [
            (visitors[visitor], items[entity][key], feeds[entity, action], time, address)
            for visitor, entity, key, action, time, address in rows
        ],
    ).rowcount
    execute(
        """
        UPDATE items SET uses = uses + new.rows
        FROM (SELECT item, count(*) AS rows FROM activity WHERE id > ? GROUP BY item) AS new
        WHERE items.id = new.item
        """,
        before,
    )
    execute(
        f"""
        INSERT INTO volumes SELECT time / {DAY}, feed, count(*) FROM activity NOT INDEXED
        WHERE id > ? GROUP BY 1, 2 ON CONFLICT DO UPDATE SET rows = rows + excluded.rows
        """,
        before,
    )
    return added


def add_imported(connection: Connection, rows: Sequence[ActivityRow]) -> int:
    """Like `add`, but what a reader has erased does not come back."""
    found = connection.exec_driver_sql("SELECT digest, time FROM erasures")
    erased: dict[bytes, int] = dict(found.all())
    if erased:
        rows = [row for row in rows if row.time > erased.get(digest_of(row.visitor), -1)]
    added = add(connection, rows)
    if added:
        count_change(connection, "imports")
    return added


def unfollow(connection: Connection, row: ActivityRow) -> None:
    delete(
        connection,
        """
        visitor = (SELECT id FROM visitors WHERE name = ?)
        AND item = (SELECT id FROM items WHERE entity = ? AND key = ?)
        AND +feed IN (SELECT id FROM feeds WHERE action = 'follow')
        """,
        (row.visitor, row.entity, row.key),
    )


def expire(db: Database, oldest: int) -> None:
    """Delete what is older, in short transactions. With nothing to delete, take no lock."""
    expired = "SELECT id FROM activity WHERE feed IN (SELECT id FROM feeds) AND time < ? LIMIT ?"
    while True:
        with db.read() as connection:
            if connection.exec_driver_sql(expired, (oldest, 1)).first() is None:
                return
        with db.write() as connection:
            delete(connection, f"id IN ({expired})", (oldest, _EXPIRED_AT_ONCE))
            connection.exec_driver_sql("DELETE FROM erasures WHERE time < ?", (oldest,))


def row_count(connection: Connection) -> int:
    return connection.exec_driver_sql("SELECT sum(uses) FROM items").scalar() or 0


def daily_volumes(connection: Connection, first_day: int) -> dict[tuple[str, str], dict[int, int]]:
    """For each feed, how many rows arrived for each day."""
    volumes: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for entity, action, day, rows in connection.exec_driver_sql(
        "SELECT entity, action, day, rows FROM volumes JOIN feeds ON id = feed WHERE day >= ?",
        (first_day,),
    ):
        volumes[entity, action][day] = rows
    return volumes


def rows_of_busiest_address(connection: Connection, feed: tuple[str, str], day: int) -> int:
    rows = connection.exec_driver_sql(
        """
        SELECT count(*) FROM activity
        WHERE feed = (SELECT id FROM feeds WHERE entity = ? AND action = ?)
            AND time >= ? AND time < ? AND address != 0
        GROUP BY address ORDER BY 1 DESC LIMIT 1
        """,
        (*feed, day * DAY, (day + 1) * DAY),
    )
    return rows.scalar() or 0


def days_added(connection: Connection, feed: tuple[str, str], after_row: int) -> list[int]:
    """The days that the feed's newer rows are dated."""
    rows = connection.exec_driver_sql(
        f"""
        SELECT DISTINCT time / {DAY} FROM activity NOT INDEXED
        WHERE id > ? AND feed = (SELECT id FROM feeds WHERE entity = ? AND action = ?)
        """,
        (after_row, *feed),
    )
    return list(rows.scalars())


def _item_ids(connection: Connection, rows: Sequence[ActivityRow]) -> dict[str, dict[str, int]]:
    ids: dict[str, dict[str, int]] = {}
    for entity in dict.fromkeys(row.entity for row in rows):
        keys = as_json(dict.fromkeys(row.key for row in rows if row.entity == entity))
        connection.exec_driver_sql(
            "INSERT OR IGNORE INTO items (entity, key) SELECT ?, value FROM json_each(?)",
            (entity, keys),
        )
        found = connection.exec_driver_sql(
            "SELECT value, items.id FROM json_each(?) CROSS JOIN items"
            " ON entity = ? AND items.key = value",
            (keys, entity),
        )
        ids[entity] = dict(found.all())
    return ids


def delete(connection: Connection, condition: str, parameters: tuple[object, ...]) -> int:
    """A query's text and a visitor's id go with the last row that names them."""
    execute = connection.exec_driver_sql
    gone = execute(f"DELETE FROM activity WHERE {condition} RETURNING visitor, item", parameters)
    rows = gone.all()
    if not rows:
        return 0
    # Backups tell by this whether missing rows were lost.
    count_change(connection, "forgotten", len(rows))
    uses = Counter(item for _, item in rows)
    execute("UPDATE items SET uses = uses - ?2 WHERE id = ?1", list(uses.items()))
    execute(f"DELETE FROM items WHERE id IN {LISTED} AND uses = 0", (as_json(uses),))
    execute(
        f"DELETE FROM visitors WHERE id IN {LISTED}"
        " AND NOT EXISTS (SELECT 1 FROM activity WHERE visitor = visitors.id)",
        (as_json({visitor for visitor, _ in rows}),),
    )
    return len(rows)


def _last_row(connection: Connection) -> int:
    return connection.exec_driver_sql("SELECT max(id) FROM activity").scalar() or 0


def count_change(connection: Connection, name: str, by: int = 1) -> None:
    _COUNTER.of(name).put(connection, _COUNTER.of(name).get(connection) + by)


def digest_of(visitor: str) -> bytes:
    return sha256(visitor.encode()).digest()[:16]
