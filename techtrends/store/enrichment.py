"""Companies and events in posts.

The `found_` tables hold what the models found. Everything is read through the views `mentions`
and `events`, which lay the operator's corrections over them.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import Connection

from techtrends.model import CompanyLabel, EventLabel, Labels
from techtrends.store import changes
from techtrends.store.database import LISTED, as_json
from techtrends.store.schema import derived, names


def save(
    connection: Connection,
    post_ids: Collection[int],
    mentions: Iterable[Sequence[Any]],
    events: Iterable[Sequence[Any]],
) -> None:
    """Make these the posts' rows, in the tables' own columns. Unchanged posts are not touched."""
    changed: set[int] = set()
    for table, rows in ((derived.found_mentions, mentions), (derived.found_events, events)):
        new = Counter(map(tuple, rows))
        stored = connection.exec_driver_sql(
            f"SELECT {names(table)} FROM {table.name} WHERE post_id IN {LISTED}",
            (as_json(post_ids),),
        )
        old = Counter(map(tuple, stored))
        differing = {row[0] for row in (new - old) + (old - new)}
        connection.exec_driver_sql(
            f"DELETE FROM {table.name} WHERE post_id IN {LISTED}", (as_json(differing),)
        )
        if fresh := [row for row in new if row[0] in differing]:
            # A post may have been removed since it was read.
            values = ", ".join("?" * len(table.columns))
            connection.exec_driver_sql(
                f"INSERT INTO {table.name} ({names(table)})"
                f" SELECT {values} FROM posts WHERE id = ?1",
                fresh,
            )
        changed |= differing
    changes.mark_changed(connection, changed)


def labels_of(connection: Connection, post_ids: Iterable[int]) -> dict[int, Labels]:
    """Posts without labels are left out. Companies come in the order the post names them."""
    # SQLite takes a written-out list into a view's parts, but reads them whole for a subquery.
    among = f"post_id IN ({','.join(str(int(post_id)) for post_id in post_ids)})"
    labels: dict[int, Labels] = defaultdict(Labels)
    mentions = connection.exec_driver_sql(
        f"""
        SELECT post_id, id, name, mention, in_title
        FROM mentions CROSS JOIN companies ON id = company_id
        WHERE {among} ORDER BY post_id, in_title DESC, start
        """
    )
    for post_id, company_id, name, mention, in_title in mentions:
        labels[post_id].companies.append(CompanyLabel(company_id, name, mention, bool(in_title)))
    events = connection.exec_driver_sql(
        f"""
        SELECT post_id, event, company_id, max(in_title) FROM events WHERE {among}
        GROUP BY post_id, event, company_id
        """
    )
    for post_id, event, company_id, in_title in events:
        labels[post_id].events.append(EventLabel(event, company_id, bool(in_title)))
    return dict(labels)
