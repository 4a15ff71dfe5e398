"""Which story each post is in, and where the ids of merged stories lead."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.store import changes
from techtrends.store.database import LISTED, as_json
from techtrends.store.state import Key

_LAST_ID = Key("stories.last_id", 0)
# Takes the ids of some posts; gives their links, and the links that hold copies of the same pages.
_LINKS_OF_SAME_PAGES = f"""
    WITH originals (id) AS MATERIALIZED (
        SELECT coalesce(duplicate_of, link_id) FROM posts JOIN links ON links.id = link_id
        WHERE posts.id IN {LISTED}
    )
    SELECT id FROM originals UNION ALL SELECT id FROM links WHERE duplicate_of IN originals
"""


class Placement(NamedTuple):
    """Where a post stands before clustering."""

    id: int
    time: int
    site: str | None
    link: int | None
    page: int | None
    story: int | None
    # None for a settled post.
    is_placed: bool | None


def story_ids(connection: Connection, post_ids: Iterable[int]) -> dict[int, int]:
    rows = connection.exec_driver_sql(
        f"SELECT post_id, story_id FROM story_posts WHERE post_id IN {LISTED}", (as_json(post_ids),)
    )
    return {row[0]: row[1] for row in rows}


def standings(connection: Connection, post_ids: Iterable[int]) -> list[Placement]:
    rows = connection.exec_driver_sql(
        f"""
        SELECT posts.id, time, site, link_id, coalesce(duplicate_of, link_id), story_id, is_placed
        FROM posts LEFT JOIN links ON links.id = link_id
        LEFT JOIN story_posts ON story_posts.post_id = posts.id
        LEFT JOIN story_queue ON story_queue.post_id = posts.id
        WHERE posts.id IN {LISTED}
        """,
        (as_json(post_ids),),
    )
    return list(map(Placement._make, rows.all()))


def posts_of_same_pages(
    connection: Connection, post_ids: Iterable[int], start: int, end: int
) -> list[int]:
    """Posts of these posts' links and of their near-copies, newest first, with `end` excluded."""
    rows = connection.exec_driver_sql(
        f"SELECT id FROM posts INDEXED BY posts_by_link WHERE link_id IN ({_LINKS_OF_SAME_PAGES})"
        " AND link_id IS NOT NULL AND time >= ? AND time < ? ORDER BY time DESC, id DESC",
        (as_json(post_ids), start, end),
    )
    return list(rows.scalars())


def beginnings(connection: Connection, stories: Iterable[int], placed_too: bool) -> dict[int, int]:
    """The time of each story's first settled post; stories that have none are left out."""
    rows = connection.exec_driver_sql(
        f"""
        SELECT story_id, min(time) FROM story_posts JOIN posts ON posts.id = story_posts.post_id
        LEFT JOIN story_queue USING (post_id)
        WHERE story_id IN {LISTED} AND (is_placed IS NULL OR (is_placed AND ?))
        GROUP BY story_id
        """,
        (as_json(stories), placed_too),
    )
    return {row[0]: row[1] for row in rows}


def new_ids(connection: Connection, count: int) -> range:
    """Ids that no story ever had."""
    last = _LAST_ID.get(connection)
    _LAST_ID.put(connection, last + count)
    return range(last + 1, last + count + 1)


def move(connection: Connection, stories: Mapping[int, int], successors: Mapping[int, int]) -> None:
    """Put posts into stories. A story that is left empty redirects to its successor."""
    connection.exec_driver_sql(
        """
        INSERT INTO story_posts SELECT posts.id, json_extract(value, '$[1]')
        FROM json_each(?) CROSS JOIN posts ON posts.id = json_extract(value, '$[0]') WHERE true
        ON CONFLICT DO UPDATE SET story_id = excluded.story_id
        """,
        (as_json(sorted(stories.items())),),
    )
    connection.exec_driver_sql(
        """
        INSERT OR REPLACE INTO story_redirects
        SELECT json_extract(value, '$[0]') AS emptied, json_extract(value, '$[1]') FROM json_each(?)
        WHERE NOT EXISTS (SELECT 1 FROM story_posts WHERE story_id = emptied)
        """,
        (as_json(successors.items()),),
    )
    changes.mark_changed(connection, stories.keys())
