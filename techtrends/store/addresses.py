"""The posts that an address stands for."""

import re
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.model import Key
from techtrends.preprocess.urls import canonical_key
from techtrends.store import comments, documents, links, posts
from techtrends.store.database import LISTED, as_json

# By source, the canonical key of a thread, or of a comment where that names its thread.
_THREADS = {
    "hackernews": re.compile(r"news\.ycombinator\.com/item\?(?:.*&)?id=(\d+)"),
    "lobsters": re.compile(r"lobste\.rs/s/(\w+)"),
    "reddit": re.compile(r"(?:\w+\.)?reddit\.com(?:/(?:r|u|user)/[\w-]+)?/comments/(\w+)"),
}
# A path with more queries than this is a script that serves many pages, such as /watch.
_FEW_QUERIES = 10


class PostedLink(NamedTuple):
    url: str
    title: str
    posts: int


def threads_at(url: str) -> list[Key]:
    """The thread that this is the address of, if any."""
    key = canonical_key(url) or ""
    return [(source, found[1]) for source, form in _THREADS.items() if (found := form.match(key))]


def post_ids(connection: Connection, url: str) -> list[int]:
    """Those that link to it, and the one whose thread it is."""
    link, threads = links.find(connection, url), threads_at(url)
    # Hacker News gives a comment the same form of address as a post.
    names = [name for source, name in threads if source == "hackernews"]
    replies = comments.find(connection, "hackernews", names).values() if names else ()
    threads += [(reply.source, reply.thread) for reply in replies]
    own = [stored.id for stored in posts.find(connection, threads).values()]
    return own + (documents.ids_of_link(connection, link) if link else [])


def variants(connection: Connection, url: str) -> list[PostedLink]:
    """The other links with this path, each as it was first posted; the most posted first."""
    key = canonical_key(url)
    if not key:
        return []
    path, asked = _split(key)
    keys = connection.exec_driver_sql(
        "SELECT id, key FROM links WHERE (key = ?1 OR key > ?1 || '?' AND key < ?1 || '@')"
        " AND key != ?2",
        (path, key),
    )
    queries = {link: _split(other)[1] for link, other in keys}
    if len(queries) > _FEW_QUERIES:
        queries = {
            link: query for link, query in queries.items() if query <= asked or asked <= query
        }
    # SQLite takes the bare columns from the row that has the minimum.
    rows = connection.exec_driver_sql(
        f"SELECT url, title, count(*), min(time) FROM posts WHERE link_id IN {LISTED}"
        " GROUP BY link_id ORDER BY 3 DESC, 4 DESC LIMIT ?",
        (as_json(list(queries)), _FEW_QUERIES),
    )
    return [PostedLink(*row[:3]) for row in rows]


def _split(key: str) -> tuple[str, set[str]]:
    path, _, query = key.partition("#")[0].partition("?")
    return path, set(filter(None, query.split("&")))
