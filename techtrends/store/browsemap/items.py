"""What the main database knows of the posts and companies that activity names."""

from collections.abc import Iterable

import orjson
from sqlalchemy import Connection

from techtrends.store.database import LISTED, as_json

# Keys are text, and only the plain spelling of a post's id stands for it.
_POSTS = "json_each(?) CROSS JOIN posts ON posts.id = value AND CAST(posts.id AS TEXT) = value"
_TITLES = {
    "post": f"SELECT value, title FROM {_POSTS}",
    "company": f"SELECT id, name FROM companies WHERE id IN {LISTED}",
}
STORED_ENTITIES = frozenset(_TITLES)


def titles(connection: Connection, entity: str, keys: Iterable[str]) -> dict[str, str]:
    """Of the items that exist."""
    return dict(connection.exec_driver_sql(_TITLES[entity], (as_json(keys),)).all())


def posts_before(connection: Connection, keys: Iterable[str], time: float) -> set[str]:
    query = f"SELECT value FROM {_POSTS} WHERE time < ?"
    return set(connection.exec_driver_sql(query, (as_json(keys), time)).scalars())


def industries(connection: Connection) -> dict[str, str | None]:
    rows = connection.exec_driver_sql("SELECT id, nullif(sector, '') FROM companies ORDER BY id")
    return dict(rows.all())


def company_posts(connection: Connection, each: int) -> list[tuple[str, list[str]]]:
    """Titles with the companies their posts name: enough to have the last `each` of every one."""
    rows = connection.exec_driver_sql(
        """
        WITH named AS MATERIALIZED (
            SELECT post_id, company_id,
                row_number() OVER (PARTITION BY company_id ORDER BY post_id DESC) AS place
            FROM mentions WHERE company_id IN (SELECT id FROM companies)
        )
        SELECT (SELECT title FROM posts WHERE id = post_id), json_group_array(company_id)
        FROM named GROUP BY post_id HAVING min(place) <= ?
        """,
        (each,),
    )
    return [(title, orjson.loads(companies)) for title, companies in rows]
