"""Which saga each story is in, and where the ids of merged sagas lead."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

import orjson
from sqlalchemy import Connection

from techtrends.store import changes
from techtrends.store.comments.rows import LIVE, pack_id, unpack_text
from techtrends.store.database import LISTED, as_json
from techtrends.store.state import Key
from techtrends.times import DAY

_LAST_ID = Key("sagas.last_id", 0)


class Membership(NamedTuple):
    saga: int
    # On which the story began.
    day: int


def saga_ids(connection: Connection, post_ids: Iterable[int]) -> dict[int, int]:
    rows = connection.exec_driver_sql(
        "SELECT post_id, saga_id FROM story_posts CROSS JOIN saga_stories USING (story_id)"
        f" WHERE post_id IN {LISTED}",
        (as_json(post_ids),),
    )
    return {row[0]: row[1] for row in rows}


def memberships(
    connection: Connection, days: range, stories: Iterable[int]
) -> dict[int, Membership]:
    """By story: of these stories, and of all that began on those days."""
    rows = connection.exec_driver_sql(
        "SELECT story_id, saga_id, day FROM saga_stories"
        f" WHERE day >= ? AND day < ? OR story_id IN {LISTED}",
        (days.start, days.stop, as_json(stories)),
    )
    return {story: Membership(saga, day) for story, saga, day in rows}


def headlines(
    connection: Connection, days: range, one_story_in: int = 1
) -> list[tuple[int, int, str, str | None]]:
    """The time, story, title and site of the posts of these days, in order."""
    # SQLAlchemy's own rows would take as long again.
    cursor = connection.connection.cursor()
    cursor.execute(
        "SELECT time, story_id, title, site FROM posts CROSS JOIN story_posts ON post_id = posts.id"
        " LEFT JOIN links ON links.id = link_id"
        " WHERE time >= ? AND time < ? AND story_id % ? = 0 ORDER BY time, posts.id",
        (days.start * DAY, days.stop * DAY, one_story_in),
    )
    return list(cursor.fetchall())


def stories_of_records(connection: Connection, days: range) -> list[list[int]]:
    """For each event that several stories of these days report, those stories."""
    rows = connection.exec_driver_sql(
        "SELECT json_group_array(DISTINCT story_id) FROM posts"
        " CROSS JOIN event_claims ON post_id = id CROSS JOIN story_posts USING (post_id)"
        " WHERE time >= ? AND time < ? GROUP BY record_id HAVING count(DISTINCT story_id) > 1",
        (days.start * DAY, days.stop * DAY),
    )
    return list(map(orjson.loads, rows.scalars()))


def count_posts(connection: Connection, days: range) -> int:
    query = "SELECT count(*) FROM posts WHERE time >= ? AND time < ?"
    return connection.exec_driver_sql(query, (days.start * DAY, days.stop * DAY)).scalar_one()


def beginnings(connection: Connection, stories: Iterable[int]) -> dict[int, int]:
    """The day of each story's first post."""
    rows = connection.exec_driver_sql(
        "SELECT story_id, min(time) FROM story_posts JOIN posts ON id = post_id"
        f" WHERE story_id IN {LISTED} GROUP BY story_id",
        (as_json(stories),),
    )
    return {story: time // DAY for story, time in rows}


def talk(connection: Connection, stories: Iterable[int]) -> Iterator[tuple[int, str]]:
    """The own text of the stories' posts, and their live comments, each with its story."""
    posts = connection.exec_driver_sql(
        "SELECT story_id, body, comment_sources.id, source_id FROM story_posts"
        " JOIN posts ON posts.id = post_id LEFT JOIN comment_sources ON name = source"
        f" WHERE story_id IN {LISTED}",
        (as_json(stories),),
    )
    for story, body, source, thread in posts.all():
        if body:
            yield story, body
        if source is not None:
            texts = connection.exec_driver_sql(
                f"SELECT text FROM comments WHERE source = ? AND thread = ? AND state = {LIVE}",
                (source, pack_id(thread)),
            )
            yield from ((story, unpack_text(text)) for text in texts.scalars())


def largest_story(connection: Connection, saga: int) -> int | None:
    return connection.exec_driver_sql(
        "SELECT story_id FROM saga_stories CROSS JOIN story_posts USING (story_id)"
        " WHERE saga_id = ? GROUP BY story_id ORDER BY count(*) DESC, story_id LIMIT 1",
        (saga,),
    ).scalar()


def last_id(connection: Connection) -> int:
    return _LAST_ID.get(connection)


def new_ids(connection: Connection, count: int) -> range:
    """Ids that no saga ever had."""
    last = last_id(connection)
    _LAST_ID.put(connection, last + count)
    return range(last + 1, last + count + 1)


def move(
    connection: Connection,
    joining: Mapping[int, Membership],
    leaving: Collection[int],
    successors: Mapping[int, int],
) -> None:
    """Move stories into and out of sagas. A saga that is left empty redirects to its successor."""
    connection.exec_driver_sql(
        f"DELETE FROM saga_stories WHERE story_id IN {LISTED}", (as_json(leaving),)
    )
    connection.exec_driver_sql(
        "INSERT OR REPLACE INTO saga_stories SELECT json_extract(value, '$[0]'),"
        " json_extract(value, '$[1]'), json_extract(value, '$[2]') FROM json_each(?)",
        (as_json((story, *membership) for story, membership in joining.items()),),
    )
    connection.exec_driver_sql(
        """
        INSERT OR REPLACE INTO saga_redirects
        SELECT json_extract(value, '$[0]') AS emptied, json_extract(value, '$[1]') FROM json_each(?)
        WHERE NOT EXISTS (SELECT 1 FROM saga_stories WHERE saga_id = emptied)
        """,
        (as_json(successors.items()),),
    )
    posts = connection.exec_driver_sql(
        f"SELECT post_id FROM story_posts WHERE story_id IN {LISTED}",
        (as_json([*joining, *leaving]),),
    )
    changes.mark_changed(connection, posts.scalars().all())
