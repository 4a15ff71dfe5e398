"""The pages still to fetch: those of recent posts that have none, less the links given up on."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.store import pages
from techtrends.store.database import LISTED, as_json

# No hold lasts two hours, and no try lies ahead: such times are from a clock that was wrong.
_IS_FREE = "coalesce(held_until, 0) NOT BETWEEN :now + 1 AND :now + 7200"
_TRIED_BY_A_WRONG_CLOCK = "tried_at > :now + 60"
# A link that was given up on gets another chance when it is posted again.
_WAITING = f"""
    posts INDEXED BY posts_by_time LEFT JOIN fetches USING (link_id)
    WHERE time >= :oldest AND link_id IS NOT NULL AND page_id IS NULL
        AND (fetches.link_id IS NULL OR retry_at IS NOT NULL OR time BETWEEN tried_at + 1 AND :now
            OR {_TRIED_BY_A_WRONG_CLOCK})
"""


class Wanted(NamedTuple):
    link_id: int
    url: str


def due(connection: Connection, oldest: int, now: int) -> Iterator[Wanted]:
    """Front-page posts first, then the most voted, then the newest. A link may repeat."""
    rows = connection.exec_driver_sql(
        f"""
        SELECT link_id, url FROM {_WAITING}
            AND (coalesce(retry_at, 0) <= :now OR {_TRIED_BY_A_WRONG_CLOCK}) AND {_IS_FREE}
        ORDER BY best_rank IS NULL, coalesce(votes, 0) DESC, time DESC
        """,
        {"oldest": oldest, "now": now},
    )
    with rows:
        yield from map(Wanted._make, rows)


def backlog(connection: Connection, oldest: int, now: int) -> dict[str, int]:
    rows = connection.exec_driver_sql(
        f"SELECT source, count(DISTINCT link_id) FROM {_WAITING} GROUP BY source",
        {"oldest": oldest, "now": now},
    )
    return dict(map(tuple, rows))


def hold(
    connection: Connection, link_ids: Collection[int], holder: str, now: int, until: int
) -> set[int]:
    """Keep other daemons off these links. Returns those that none of them took first."""
    rows = connection.exec_driver_sql(
        f"""
        INSERT INTO fetches (link_id, holder, held_until)
        SELECT id, :holder, :until FROM links WHERE id IN (SELECT value FROM json_each(:ids))
            AND EXISTS (SELECT 1 FROM posts WHERE link_id = links.id AND page_id IS NULL)
        ON CONFLICT DO UPDATE SET holder = excluded.holder, held_until = excluded.held_until
            WHERE {_IS_FREE}
        RETURNING link_id
        """,
        {"holder": holder, "until": until, "ids": as_json(link_ids), "now": now},
    )
    return set(rows.scalars())


def release(connection: Connection, holder: str) -> None:
    connection.exec_driver_sql("DELETE FROM fetches WHERE holder = ? AND attempts = 0", (holder,))
    connection.exec_driver_sql(
        "UPDATE fetches SET holder = NULL, held_until = 0 WHERE holder = ?", (holder,)
    )


def save_page(connection: Connection, link_id: int, html: str, oldest: int, now: int) -> None:
    """Give the page to the link's recent posts that have none; older ones saw another page."""
    rows = connection.exec_driver_sql(
        "SELECT id FROM posts WHERE link_id = ? AND time >= ? AND page_id IS NULL",
        (link_id, oldest),
    )
    if post_ids := rows.scalars().all():
        pages.attach(connection, pages.add(connection, link_id, now, None, html), post_ids)
    connection.exec_driver_sql("DELETE FROM fetches WHERE link_id = ?", (link_id,))


def attempts(connection: Connection, link_id: int) -> int:
    """How often the link has failed since it was last given up on."""
    rows = connection.exec_driver_sql(
        "SELECT attempts FROM fetches WHERE link_id = ? AND retry_at IS NOT NULL", (link_id,)
    )
    return rows.scalar() or 0


class Failure(NamedTuple):
    attempts: int
    tried_at: int
    # None where the link is given up on.
    retry_at: int | None
    reason: str
    message: str


def save_failure(connection: Connection, link_id: int, failure: Failure) -> None:
    connection.exec_driver_sql(
        "UPDATE fetches SET attempts = ?, tried_at = ?, retry_at = ?, reason = ?, message = ?"
        " WHERE link_id = ?",
        (*failure, link_id),
    )


def forget_failures(connection: Connection, reasons: Collection[str]) -> None:
    connection.exec_driver_sql(f"DELETE FROM fetches WHERE reason IN {LISTED}", (as_json(reasons),))


def failure_counts(connection: Connection) -> dict[str, int]:
    rows = connection.exec_driver_sql(
        "SELECT reason, count(*) FROM fetches WHERE reason IS NOT NULL GROUP BY reason"
    )
    return dict(map(tuple, rows))
