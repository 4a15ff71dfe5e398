"""Keeping the records of events true as posts come, change and go.

A record copies sentences and names, so a removal or a correction joins again in its own
transaction. A withdrawn claim keeps its row without the sentence, and so its id if it returns.
"""

from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import Connection

from techtrends.analysis.event_records.claims import Claim, ClaimId, firm_of
from techtrends.analysis.event_records.grouping import Pool, grouped, inherited_ids
from techtrends.analysis.event_records.reconciling import EventRecord, reconciled
from techtrends.store import event_claims
from techtrends.store.database import LISTED, as_json
from techtrends.store.schema import derived, names, row_of
from techtrends.store.state import Key

_LAST_ID = Key("events.last_id", 0)


def rejoin(connection: Connection, post_ids: Iterable[int]) -> None:
    """Make the records anew that these posts are in, were in or have a bond with."""
    if changed := event_claims.posts_concerned(connection, post_ids):
        reach = _Reach(connection, changed)
        groups = grouped(reach.pool, reach.claims)
        ids = _settled_ids(connection, inherited_ids(groups, reach.former))
        _save(connection, reach.former, dict(zip(ids, groups, strict=True)))


class _Reach:
    """The claims that a change may move, and the records that they were in."""

    def __init__(self, connection: Connection, changed: list[int]) -> None:
        self._connection = connection
        self._read: set[int] = set()
        self.pool = Pool()
        self.claims: set[Claim] = set()
        self.former: dict[ClaimId, int] = {}
        self._load(changed)
        event_claims.save_keys(connection, changed, self.pool.keys)
        found = {*self.pool.claims.values(), *self._fellows(self._placed("post_id", changed))}
        while found := found - self.claims:
            self.claims |= found
            found = self._bonded(found) | self._fellows(self._placed_claims(found))

    def _load(self, post_ids: Iterable[int]) -> None:
        unread = set(post_ids) - self._read
        self._read |= unread
        self.pool.add(event_claims.claims_of(self._connection, unread))

    def _bonded(self, claims: Collection[Claim]) -> set[Claim]:
        spans = (
            (key, claim.time - reach, claim.time + reach)
            for claim in claims
            for key, reach in self.pool.keys[claim].items()
        )
        self._load(event_claims.posts_near(self._connection, spans))
        return {other for claim in claims for other, _ in self.pool.bonded(claim)}

    def _placed_claims(self, claims: Collection[Claim]) -> dict[ClaimId, int]:
        places = {claim.id for claim in claims} - self.former.keys()
        placed = self._placed("post_id", {place.post for place in places})
        return {place: placed[place] for place in places & placed.keys()}

    def _fellows(self, placed: dict[ClaimId, int]) -> set[Claim]:
        fellows = self._placed("record_id", set(placed.values()))
        self.former |= fellows
        self._load(place.post for place in fellows)
        return {self.pool.claims[place] for place in fellows if place in self.pool.claims}

    def _placed(self, column: str, ids: Iterable[int]) -> dict[ClaimId, int]:
        rows = self._connection.exec_driver_sql(
            f"SELECT post_id, event, part, record_id FROM event_claims WHERE {column} IN {LISTED}",
            (as_json(ids),),
        )
        return {ClaimId(*row[:3]): row[3] for row in rows.all()}


def _settled_ids(connection: Connection, inherited: list[list[int]]) -> list[int]:
    """A group keeps its oldest id, to which its others then lead, or gets one never used."""
    last, ids = _LAST_ID.get(connection), []
    for own in inherited:
        last += not own
        ids.append(own[0] if own else last)
    _LAST_ID.put(connection, last)
    if merged := [(other, own[0]) for own in inherited for other in own[1:]]:
        connection.exec_driver_sql(f"INSERT INTO {row_of(derived.event_redirects)}", merged)
        connection.exec_driver_sql(
            "UPDATE event_claims SET record_id = ?2 WHERE record_id = ?1", merged
        )
    return ids


def _save(
    connection: Connection, former: dict[ClaimId, int], groups: dict[int, list[Claim]]
) -> None:
    records = {record_id: reconciled(claims) for record_id, claims in groups.items()}
    touched = (as_json({*former.values(), *groups}),)
    rows = {
        derived.event_records: {_record_row(*each) for each in records.items()},
        derived.event_parties: {row for each in records.items() for row in _party_rows(*each)},
    }
    stale: set[int] = set()
    for table, new in rows.items():
        query = f"SELECT {names(table)} FROM {table.name} WHERE {table.c[0].name} IN {LISTED}"
        old = set(map(tuple, connection.exec_driver_sql(query, touched).all()))
        stale |= {row[0] for row in old ^ new}
    connection.exec_driver_sql(f"DELETE FROM event_records WHERE id IN {LISTED}", (as_json(stale),))
    for table, new in rows.items():
        if fresh := [row for row in new if row[0] in stale]:
            connection.exec_driver_sql(f"INSERT INTO {row_of(table)}", fresh)
    _save_claims(connection, former, groups)


def _save_claims(
    connection: Connection, former: Collection[ClaimId], groups: dict[int, list[Claim]]
) -> None:
    made = {c.id: (record, c.sentence) for record, claims in groups.items() for c in claims}
    if made:
        connection.exec_driver_sql(
            f"INSERT INTO {row_of(derived.event_claims)}"
            " ON CONFLICT DO UPDATE SET record_id = ?4, sentence = ?5"
            " WHERE record_id != ?4 OR sentence IS NOT ?5",
            [(*place, *said) for place, said in made.items()],
        )
    if withdrawn := [tuple(place) for place in former if place not in made]:
        connection.exec_driver_sql(
            "UPDATE event_claims SET sentence = NULL WHERE post_id = ? AND event = ? AND part = ?",
            withdrawn,
        )


def _record_row(record_id: int, record: EventRecord) -> tuple[Any, ...]:
    figures = (*(record.amount or (None, None)), record.headcount, record.posts)
    return record_id, *record[:4], *figures, *_evidence(record.clearest), len(record.parties)


def _party_rows(record_id: int, record: EventRecord) -> list[tuple[Any, ...]]:
    return [
        (record_id, place, *party[:2], firm_of(party).key, party.role, *_evidence(claim))
        for place, (party, claim) in enumerate(record.parties, 1)
    ]


def _evidence(claim: Claim) -> tuple[int, str, float]:
    return claim.id.post, claim.sentence, claim.confidence
