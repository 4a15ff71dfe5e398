"""Posts that their source hides for now.

A hidden post leaves the table `posts`, so no query can show it by mistake. What cannot be computed
again (its id, fields, page and corrections) waits here until it returns.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import orjson
from sqlalchemy import Connection

from techtrends.model import Author, Key
from techtrends.store import changes, corrections, event_joining, links, pages
from techtrends.store.database import LISTED, as_json
from techtrends.store.schema import collected, names
from techtrends.times import DAY

LONGEST_WAIT = 30 * DAY
AMONG_KEYS = (
    "(source, source_id) IN"
    " (SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?))"
)


class Hidden(NamedTuple):
    source: str
    source_id: str
    since: int


def take_out(connection: Connection, keys: Iterable[Key]) -> int:
    """Delete posts with their pages and all that was computed from them. Returns how many."""
    rows = connection.exec_driver_sql(
        f"DELETE FROM posts WHERE {AMONG_KEYS} RETURNING id, link_id, page_id", (as_json(keys),)
    ).all()
    if not rows:
        return 0
    changes.mark_changed(connection, [row.id for row in rows], content=True)
    event_joining.rejoin(connection, [row.id for row in rows])
    pages.drop_unowned(connection, {row.page_id for row in rows if row.page_id})
    connection.exec_driver_sql(
        f"""
        DELETE FROM links WHERE id IN {LISTED}
            AND NOT EXISTS (SELECT 1 FROM posts WHERE link_id = links.id)
            AND NOT EXISTS (SELECT 1 FROM pages WHERE link_id = links.id)
        """,
        (as_json(row.link_id for row in rows),),
    )
    return len(rows)


def hide(connection: Connection, hidden: Collection[Hidden]) -> int:
    """Hide posts, stored yet or not. Returns how many were in view."""
    if not hidden:
        return 0
    connection.exec_driver_sql(
        """
        INSERT INTO hidden_posts (source, source_id, since, first_hidden) SELECT ?1, ?2, ?3, ?3
        WHERE NOT EXISTS (SELECT 1 FROM tombstones WHERE source = ?1 AND source_id = ?2)
        ON CONFLICT DO UPDATE SET
            since = max(coalesce(since, 0), ?3), first_hidden = coalesce(first_hidden, ?3)
        """,
        list(map(tuple, hidden)),
    )
    keys = [(post.source, post.source_id) for post in hidden]
    stored = connection.exec_driver_sql(f"SELECT * FROM posts WHERE {AMONG_KEYS}", (as_json(keys),))
    for row in stored.mappings().all():
        _keep(connection, dict(row))
    return take_out(connection, keys)


def _keep(connection: Connection, post: dict[str, object]) -> None:
    link_id, page_id = post.pop("link_id"), post.pop("page_id")
    own_page = connection.exec_driver_sql(
        "SELECT time, text, html FROM pages WHERE id = ? AND NOT ?",
        (page_id, post.pop("page_is_borrowed")),
    ).first()
    query = f"SELECT {names(collected.corrections)} FROM corrections WHERE post_id = ?"
    said = connection.exec_driver_sql(query, (post["id"],))
    kept = {
        "post": post,
        "page": own_page and (own_page.time, *map(pages.unpack, own_page[1:])),
        "corrections": list(map(tuple, said)),
    }
    connection.exec_driver_sql(
        "UPDATE hidden_posts SET post_id = ?, kept = ?,"
        " site = (SELECT site FROM links WHERE id = ?) WHERE source = ? AND source_id = ?",
        (
            post["id"],
            pages.pack(orjson.dumps(kept).decode()),
            link_id,
            post["source"],
            post["source_id"],
        ),
    )


def since(connection: Connection, keys: Iterable[Key]) -> dict[Key, int | None]:
    """When each of the hidden posts among these was last seen hidden; None if only awaited."""
    rows = connection.exec_driver_sql(
        f"SELECT source, source_id, since FROM hidden_posts WHERE {AMONG_KEYS}", (as_json(keys),)
    )
    return {(source, source_id): time for source, source_id, time in rows}


def stored_among(connection: Connection, keys: Iterable[Key]) -> list[Key]:
    """Those of the keys whose post was stored when it was hidden."""
    query = f"SELECT source, source_id FROM hidden_posts WHERE {AMONG_KEYS} AND kept IS NOT NULL"
    return [(row[0], row[1]) for row in connection.exec_driver_sql(query, (as_json(keys),))]


def of_author(connection: Connection, author: Author) -> list[str]:
    """The source's ids of the stored ones."""
    query = "SELECT kept FROM hidden_posts WHERE source = ? AND kept IS NOT NULL"
    rows = connection.exec_driver_sql(query, (author.source,))
    posts = (orjson.loads(pages.unpack(kept) or "")["post"] for kept in rows.scalars())
    return [p["source_id"] for p in posts if Author.of(p["source"], p["author"]) == author]


def bring_back(connection: Connection, keys: Iterable[Key]) -> None:
    for packed in forget(connection, keys):
        kept = orjson.loads(pages.unpack(packed) or "")
        post, page = kept["post"], kept["page"]
        link_ids = links.ensure(connection, filter(None, [post["url"]]))
        # Its source has just been heard, and no earlier time, right or wrong, may outrank that.
        post["last_seen"] = None
        post["link_id"] = link_ids.get(post["url"])
        post["page_id"] = page and pages.add(connection, post["link_id"], *page)
        connection.exec_driver_sql(
            f"INSERT INTO posts ({', '.join(post)}) VALUES ({', '.join('?' * len(post))})",
            tuple(post.values()),
        )
        corrections.save(connection, list(map(corrections.Correction._make, kept["corrections"])))
        changes.mark_changed(connection, [post["id"]], content=True)
        pages.lend(connection, link_ids.values())


def forget(connection: Connection, keys: Iterable[Key]) -> list[bytes]:
    """Returns what was kept of those that had been stored."""
    rows = connection.exec_driver_sql(
        f"DELETE FROM hidden_posts WHERE {AMONG_KEYS} RETURNING kept", (as_json(keys),)
    )
    return [kept for kept in rows.scalars() if kept]


def await_posts(connection: Connection, keys: Iterable[Key]) -> None:
    """Have their sources asked for these posts, which anything may bring back."""
    connection.exec_driver_sql(
        "INSERT OR IGNORE INTO hidden_posts (source, source_id)"
        " SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)",
        (as_json(keys),),
    )


def key_of(connection: Connection, post_id: int) -> Key | None:
    row = connection.exec_driver_sql(
        "SELECT source, source_id FROM hidden_posts WHERE post_id = ?", (post_id,)
    ).first()
    return (row.source, row.source_id) if row else None


def due(connection: Connection, source: str, now: int, limit: int) -> list[str]:
    """The ids to look at again, the most lately hidden first."""
    rows = connection.exec_driver_sql(
        "SELECT source_id FROM hidden_posts WHERE source = ? AND look_at <= ?"
        " ORDER BY first_hidden DESC NULLS FIRST LIMIT ?",
        (source, now, limit),
    )
    return list(rows.scalars())


def postpone(connection: Connection, keys: Iterable[Key], now: int) -> None:
    """The longer a post has been hidden, the longer until its next look."""
    connection.exec_driver_sql(
        "UPDATE hidden_posts SET look_at = ? + min((? - coalesce(first_hidden, 0)) / 4, ?)"
        f" WHERE {AMONG_KEYS}",
        (now, now, LONGEST_WAIT, as_json(keys)),
    )


def rewind(connection: Connection, source: str, now: int) -> None:
    """Take back the times that a clock left in the future."""
    connection.exec_driver_sql(
        "UPDATE hidden_posts SET since = min(since, ?1), first_hidden = min(first_hidden, ?1),"
        " look_at = 0 WHERE source = ?2 AND (since > ?1 OR look_at > ?1)",
        (now, source),
    )
