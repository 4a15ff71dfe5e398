"""The posts, comments and jobs that a watch may have to tell of."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from techtrends.store import comments
from techtrends.store.comments.rows import LIVE
from techtrends.store.database import LISTED, as_json

# After more arrivals than this, which are then history, those of some dates are sought by date.
_FEW_IDS = 500_000


class MatchedItem(NamedTuple):
    """An item that matched. Its digests are of the sources' ids, which outlast a restore."""

    kind: Literal["posts", "comments", "jobs"]
    id: int
    time: int
    # What is remembered once it is told: itself, and a post's link.
    digests: tuple[int, ...]
    # That of the post over its thread, which for a post is its own.
    thread: int
    story: int | None = None


def digest_of(*parts: object) -> int:
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest(), signed=True)


def changed_posts(
    connection: Connection, after: int, settled: int, since: int, votes_too: bool
) -> list[int]:
    """Those dated `since` or later that changed after a revision, and were read by `settled`."""
    log = "revision" if votes_too else "content_revision"
    rows = connection.exec_driver_sql(
        f"SELECT id FROM changes INDEXED BY changes_by_{log} CROSS JOIN posts ON id = post_id"
        f" WHERE {log} > ? AND content_revision <= ? AND time >= ?",
        (after, settled, since),
    )
    return list(rows.scalars())


def posts_since(connection: Connection, since: int) -> list[int]:
    query = "SELECT id FROM posts WHERE time >= ?"
    return list(connection.exec_driver_sql(query, (since,)).scalars())


def new_comments(connection: Connection, after: int, since: int) -> list[int]:
    by_id, by_time = ("", "+") if comments.newest_id(connection) - after < _FEW_IDS else ("+", "")
    query = f"SELECT id FROM comments WHERE {by_id}id > ? AND {by_time}time >= ?"
    return list(connection.exec_driver_sql(query, (after, since)).scalars())


def edited_comments(connection: Connection, after: int, since: int) -> list[int]:
    query = "SELECT DISTINCT comment_id FROM comment_changes WHERE id > ? AND time >= ?"
    return list(connection.exec_driver_sql(query, (after, since)).scalars())


def jobs_among(connection: Connection, comment_ids: Iterable[int]) -> list[int]:
    query = f"SELECT comment_id FROM jobs WHERE comment_id IN {LISTED}"
    return list(connection.exec_driver_sql(query, (as_json(comment_ids),)).scalars())


def jobs_of_changed_posts(connection: Connection, after: int, since: int) -> list[int]:
    """A comment becomes a job only when its thread's post arrives, which may be later."""
    rows = connection.exec_driver_sql(
        """
        SELECT comment_id FROM job_months
        CROSS JOIN posts ON posts.source = job_months.source AND posts.source_id = job_months.thread
        CROSS JOIN changes ON post_id = posts.id AND content_revision > ?
        CROSS JOIN jobs USING (month) CROSS JOIN comments ON comments.id = comment_id
        WHERE comments.time >= ?
        """,
        (after, since),
    )
    return list(rows.scalars())


def posts(connection: Connection, ids: Iterable[int]) -> list[MatchedItem]:
    """Those that are still there."""
    rows = connection.connection.cursor()
    rows.execute(
        f"""
        SELECT posts.id, time, source, source_id, story_id, own.key, original.key FROM posts
        LEFT JOIN story_posts ON post_id = posts.id LEFT JOIN links own ON own.id = link_id
        LEFT JOIN links original ON original.id = own.duplicate_of WHERE posts.id IN {LISTED}
        """,
        (as_json(ids),),
    )
    found = []
    for id_, time, source, name, story, *links in rows.fetchall():
        own = digest_of("post", source, name)
        digests = own, *(digest_of("link", key) for key in links if key)
        found.append(MatchedItem("posts", id_, time, digests, own, story))
    return found


def replies(
    connection: Connection, kind: Literal["comments", "jobs"], ids: Iterable[int]
) -> list[MatchedItem]:
    """The live ones. A job is remembered as the comment that it is."""
    rows = connection.connection.cursor()
    rows.execute(
        "SELECT comments.id, time, name, source_id, thread FROM comments"
        " CROSS JOIN comment_sources ON comment_sources.id = source"
        f" WHERE comments.id IN {LISTED} AND state = {LIVE}",
        (as_json(ids),),
    )
    return [
        MatchedItem(
            kind,
            id_,
            time,
            (digest_of("comment", source, name),),
            digest_of("post", source, str(of)),
        )
        for id_, time, source, name, of in rows.fetchall()
    ]


def still_there(
    connection: Connection, post_ids: list[int], comment_ids: list[int], job_ids: list[int]
) -> list[MatchedItem]:
    return [
        *posts(connection, post_ids),
        *replies(connection, "jobs", job_ids),
        *replies(connection, "comments", comment_ids),
    ]


def story_posts(connection: Connection, story: int) -> list[tuple[int, str, bool]]:
    """The digest and title of each post that it has now, and whether its page is known."""
    rows = connection.exec_driver_sql(
        "SELECT source, source_id, title, pages.text IS NOT NULL FROM story_posts"
        " CROSS JOIN posts ON posts.id = post_id LEFT JOIN pages ON pages.id = page_id"
        " WHERE story_id = ?",
        (story,),
    )
    return [
        (digest_of("post", source, name), title, bool(has)) for source, name, title, has in rows
    ]


def newest_time(connection: Connection) -> int:
    newest = connection.exec_driver_sql("SELECT max(time) FROM posts").scalar() or 0
    return max([newest, *(held.newest for held in comments.holdings(connection).values())])
