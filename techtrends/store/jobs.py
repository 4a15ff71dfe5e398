"""Each month's hiring thread, and what was read of its jobs."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.analysis.hiring.threads import HiringPost
from techtrends.model import Key
from techtrends.store import comments, state
from techtrends.store.comments.reading import OF_SOURCE
from techtrends.store.comments.rows import LIVE, pack_id
from techtrends.store.database import LISTED, as_json

# The newest comment, and the last change to one, that have been looked at.
_REACHED = state.Key("jobs.reached", [0, 0])
_IS_JOB = f"{OF_SOURCE} AND thread = ? AND parent = thread AND state = {LIVE}"


class JobRow(NamedTuple):
    month: date
    # Of the reader that made the record. Both are None until the job is read.
    edition: str | None
    record: bytes | None


class StoredThread(NamedTuple):
    key: Key
    # Replies and dead ones too.
    comments: int


def titled_hiring(connection: Connection, post_ids: list[int]) -> list[tuple[int, str, int]]:
    """The id, title and time of those with the word in their titles."""
    query = f"SELECT id, title, time FROM posts WHERE id IN {LISTED} AND title LIKE '%hiring%'"
    return [(id_, *rest) for id_, *rest in connection.exec_driver_sql(query, (as_json(post_ids),))]


def add_candidates(connection: Connection, post_ids: Iterable[int]) -> None:
    query = "INSERT OR IGNORE INTO hiring_posts SELECT value FROM json_each(?)"
    connection.exec_driver_sql(query, (as_json(post_ids),))


def candidates(connection: Connection) -> dict[HiringPost, StoredThread]:
    """A post's count of comments may be unknown, or older than those that are stored."""
    rows = connection.exec_driver_sql(
        "SELECT id, title, author, time, comments, source, source_id"
        " FROM hiring_posts CROSS JOIN posts ON id = post_id"
    )
    stored = f"SELECT count(*) FROM comments WHERE {OF_SOURCE} AND thread = ?"
    found = {}
    for id_, title, author, time, size, source, name in rows.all():
        held = connection.exec_driver_sql(stored, (source, pack_id(name))).scalar_one()
        found[HiringPost(id_, title, author, time, max(size or 0, held))] = StoredThread(
            (source, name), held
        )
    return found


def monthly_threads(connection: Connection) -> dict[date, Key]:
    rows = connection.exec_driver_sql("SELECT month, source, thread FROM job_months")
    return {date.fromisoformat(month): (source, thread) for month, source, thread in rows}


def follow(connection: Connection, threads: Mapping[date, Key]) -> None:
    """Have a row for each job of these threads, and no other. Only news is looked at."""
    known = monthly_threads(connection)
    stale = [str(month) for month in known if known[month] != threads.get(month)]
    connection.exec_driver_sql(f"DELETE FROM job_months WHERE month IN {LISTED}", (as_json(stale),))
    reached, revision = _REACHED.get(connection)
    query = (
        "SELECT comments.id, thread FROM comment_changes CROSS JOIN comments"
        " ON comments.id = comment_id WHERE comment_changes.id > ? AND thread IN " + LISTED
    )
    names = as_json(pack_id(name) for _, name in known.values())
    changed = connection.exec_driver_sql(query, (revision, names)) if known else ()
    edited = {str(thread) for _, thread in changed}
    for month, (source, name) in threads.items():
        is_new = known.get(month) != (source, name)
        if is_new:
            values = str(month), source, name
            connection.exec_driver_sql("INSERT INTO job_months VALUES (?, ?, ?, 0)", values)
        _enlist(connection, month, (source, name), 0 if is_new or name in edited else reached)
    _REACHED.put(connection, [comments.newest_id(connection), comments.revision(connection)])


def _enlist(connection: Connection, month: date, thread: Key, after: int) -> None:
    added = connection.exec_driver_sql(
        "INSERT OR IGNORE INTO jobs (comment_id, month) SELECT id, ? FROM comments"
        f" INDEXED BY comments_by_thread WHERE {_IS_JOB} AND id > ?",
        (str(month), thread[0], pack_id(thread[1]), after),
    )
    if added.rowcount:
        query = "UPDATE job_months SET stamp = random() WHERE month = ?"
        connection.exec_driver_sql(query, (str(month),))


def stamps(connection: Connection) -> dict[int, int]:
    """For each year that has had jobs, a number that changes with them.

    It is random, so that an index is never taken for that of a store that was put back from a copy.
    """
    found: dict[int, int] = {}
    query = "SELECT month, stamp FROM job_months WHERE stamp"
    for month, stamp in connection.exec_driver_sql(query):
        year = date.fromisoformat(month).year
        found[year] = found.get(year, 0) ^ stamp
    return found


def of_year(connection: Connection, year: int) -> dict[int, JobRow]:
    return _select(connection, "month BETWEEN ? AND ?", f"{year}-01-01", f"{year}-12-01")


def by_ids(connection: Connection, ids: Iterable[int]) -> dict[int, JobRow]:
    return _select(connection, f"comment_id IN {LISTED}", as_json(ids))


def save(connection: Connection, edition: str, records: Mapping[int, bytes]) -> None:
    """A job that has changed since it was read has lost its row, and so keeps nothing of this."""
    connection.connection.cursor().executemany(
        "UPDATE jobs SET edition = ?, record = ? WHERE comment_id = ?",
        [(edition, record, comment_id) for comment_id, record in records.items()],
    )


def _select(connection: Connection, where: str, *values: object) -> dict[int, JobRow]:
    cursor = connection.connection.cursor()
    cursor.execute(f"SELECT comment_id, month, edition, record FROM jobs WHERE {where}", values)
    return {
        id_: JobRow(date.fromisoformat(month), edition, record)
        for id_, month, edition, record in cursor.fetchall()
    }
