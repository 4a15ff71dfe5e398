"""Reading posts together with their pages."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.model import Document
from techtrends.store.database import LISTED, as_json

JOINED = """
    posts LEFT JOIN links ON links.id = posts.link_id
    LEFT JOIN extractions ON extractions.page_id = posts.page_id AND extractions.failure IS NULL
"""
DOCUMENT_COLUMNS = """
    posts.id, source, posts.title, time, url, link_id, site, coalesce(body, ''),
    coalesce(extractions.text, ''), coalesce(is_good, 1), image, duplicate_of
"""


class ListedPost(NamedTuple):
    """What a list shows of a post."""

    id: int
    source: str
    source_id: str
    title: str
    time: int
    url: str | None
    link: int | None
    site: str | None
    discussion: str | None
    votes: int | None
    comments: int | None
    channel: str | None
    author: str | None
    image: str | None
    body: str | None
    text: str | None


def by_ids(connection: Connection, post_ids: Iterable[int]) -> list[Document]:
    """In order of id. Removed posts are left out."""
    rows = connection.exec_driver_sql(
        f"SELECT {DOCUMENT_COLUMNS} FROM {JOINED} WHERE posts.id IN {LISTED} ORDER BY posts.id",
        (as_json(post_ids),),
    )
    return list(map(Document._make, rows))


def all_ids(connection: Connection) -> list[int]:
    return sorted(connection.exec_driver_sql("SELECT id FROM posts").scalars())


def ids_of_link(connection: Connection, link_id: int) -> list[int]:
    """Newest first."""
    rows = connection.exec_driver_sql(
        "SELECT id FROM posts WHERE link_id = ? ORDER BY time DESC, id DESC", (link_id,)
    )
    return list(rows.scalars())


def listings(connection: Connection, post_ids: Sequence[int]) -> list[ListedPost]:
    """In the order asked for. Removed posts are left out."""
    rows = connection.exec_driver_sql(
        f"""
        SELECT posts.id, source, source_id, posts.title, time, url, link_id, site, discussion,
            votes, comments, channel, author, image, body, extractions.text
        FROM {JOINED} WHERE posts.id IN {LISTED}
        """,
        (as_json(post_ids),),
    )
    found = {row[0]: ListedPost._make(row) for row in rows}
    return [found[post_id] for post_id in post_ids if post_id in found]


def events_of(
    connection: Connection, post_id: int
) -> list[tuple[str, str | None, str | None, str]]:
    """Each event's name, its company's id and name, and the sentence that supports it."""
    rows = connection.exec_driver_sql(
        "SELECT event, company_id, company_name, sentence FROM events WHERE post_id = ?", (post_id,)
    )
    return [(event, company, name, sentence) for event, company, name, sentence in rows]


def newest_titles(connection: Connection, limit: int) -> list[tuple[int, str]]:
    query = "SELECT id, title FROM posts ORDER BY time DESC LIMIT ?"
    return list(map(tuple, connection.exec_driver_sql(query, (limit,))))


def has_post_between(connection: Connection, source: str, after: int, until: int) -> bool:
    rows = connection.exec_driver_sql(
        "SELECT 1 FROM posts INDEXED BY posts_by_time"
        " WHERE time > ? AND time <= ? AND source = ? LIMIT 1",
        (after, until, source),
    )
    return rows.first() is not None


def titles(connection: Connection, post_ids: Sequence[int]) -> list[str]:
    """Removed posts are left out."""
    rows = connection.exec_driver_sql(
        f"SELECT title FROM posts WHERE id IN {LISTED} ORDER BY id",
        (as_json(post_ids),),
    )
    return list(rows.scalars())
