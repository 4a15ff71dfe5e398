"""What posts claim of events, with corrections applied, and the keys that lead to like claims."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from sqlalchemy import Connection

from techtrends.analysis.event_records.claims import ONE_FIRM_EACH, Claim, ClaimId
from techtrends.analysis.events.records import Amount, Party, Report
from techtrends.batches import batched
from techtrends.store.database import LISTED, as_json
from techtrends.timespans import Span, joined


def claims_of(connection: Connection, post_ids: Iterable[int]) -> Iterator[Claim]:
    """An event that names no firm is left out."""
    for some in batched(post_ids, 5000):
        # SQLite takes a written-out list into a view's parts, but reads them whole for a subquery.
        rows = connection.exec_driver_sql(
            f"""
            SELECT events.*, companies.id AS company, coalesce(name, company_name) AS shown,
                time, story_id, link_id
            FROM events CROSS JOIN posts ON posts.id = events.post_id
            LEFT JOIN story_posts ON story_posts.post_id = posts.id
            LEFT JOIN companies ON companies.id = company_id
            WHERE events.post_id IN ({",".join(map(str, some))}) AND shown IS NOT NULL
            ORDER BY events.post_id, event, in_title DESC, sentence, shown
            """
        ).all()
        for _, found in groupby(rows, lambda row: (row.post_id, row.event)):
            for part, (row, report, written) in enumerate(_reports(found)):
                origin = (ClaimId(row.post_id, row.event, part), row.time, row.story_id)
                yield Claim(*origin, row.link_id, row.sentence, row.confidence, report, written)


def _reports(rows: Iterable[Any]) -> Iterator[tuple[Any, Report, str]]:
    for _, of_sentence in groupby(rows, lambda row: row.sentence):
        row, *others = of_sentence
        parties = tuple(Party(each.company, each.shown, each.role) for each in (row, *others))
        written = " ".join(each.company_name or "" for each in (row, *others))
        if others and row.event in ONE_FIRM_EACH:
            # A figure for all of them is no one's own.
            yield from ((row, Report((party,), row.status), written) for party in parties)
        else:
            amount = Amount(row.amount, row.currency) if row.amount else None
            yield row, Report(parties, row.status, amount, row.headcount), written


def posts_concerned(connection: Connection, post_ids: Iterable[int]) -> list[int]:
    """Those among the posts that may make a claim, or once did."""
    rows = connection.exec_driver_sql(
        """
        SELECT value FROM json_each(?)
        WHERE EXISTS (SELECT 1 FROM found_events WHERE post_id = value)
            OR EXISTS (SELECT 1 FROM corrections WHERE post_id = value)
            OR EXISTS (SELECT 1 FROM event_claims WHERE post_id = value)
        """,
        (as_json(post_ids),),
    )
    return list(rows.scalars())


def save_keys(
    connection: Connection, post_ids: Collection[int], keys: Mapping[Claim, Iterable[str]]
) -> None:
    new = {(key, claim.time, claim.id.post) for claim, own in keys.items() for key in own}
    query = f"SELECT key, time, post_id FROM event_keys WHERE post_id IN {LISTED}"
    old = set(map(tuple, connection.exec_driver_sql(query, (as_json(post_ids),))))
    if gone := list(old - new):
        connection.exec_driver_sql(
            "DELETE FROM event_keys WHERE key = ? AND time = ? AND post_id = ?", gone
        )
    if fresh := sorted(new - old):
        connection.exec_driver_sql("INSERT INTO event_keys VALUES (?, ?, ?)", fresh)


def posts_near(connection: Connection, wanted: Iterable[tuple[str, int, int]]) -> set[int]:
    """Takes keys, each with a first and a last time."""
    spans: dict[str, list[Span]] = defaultdict(list)
    for key, first, last in wanted:
        spans[key].append((first, last + 1))
    rows = connection.exec_driver_sql(
        """
        SELECT post_id FROM json_each(?) AS span CROSS JOIN event_keys
        ON event_keys.key = json_extract(span.value, '$[0]')
            AND time >= json_extract(span.value, '$[1]') AND time < json_extract(span.value, '$[2]')
        """,
        (as_json((key, *span) for key, own in spans.items() for span in joined(own)),),
    )
    return set(rows.scalars())
