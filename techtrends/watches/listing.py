"""What the operator is shown of watches. An address is named only by its kind and its place."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from techtrends.answers.reply import Reply
from techtrends.answers.watches import WatchHealth, health_of
from techtrends.operate.delivery.addresses import label
from techtrends.store.watches import memory, outbox, saved
from techtrends.store.watches.records import Place, Watch
from techtrends.store.watches.saved import StoredAddress
from techtrends.times import IsoTime, duration_text, iso_time


@dataclass
class ListedWatch(WatchHealth):
    query: str
    places: list[Place]
    min_votes: int | None
    every: str | None
    on: str
    added: IsoTime
    receivers: list[str]
    # The matches that wait for the next digest, and when that is.
    gathered: int
    next_digest: IsoTime | None


@dataclass
class WatchList(Reply):
    results: list[ListedWatch]


@dataclass
class LoggedMessage:
    # The `webhook-id`.
    id: str
    receiver: str
    kind: str
    created: IsoTime
    items: int
    state: str
    attempts: int
    last_attempt: IsoTime | None
    next_attempt: IsoTime | None
    # That of the last attempt that failed, also if a later one worked.
    error: str | None


@dataclass
class WatchLog(Reply):
    results: list[LoggedMessage]


def watch_list(connection: Connection) -> WatchList:
    addresses, gathered = saved.addresses(connection), memory.gathered_counts(connection)
    watches = saved.every(connection)
    return WatchList([_listed(w, addresses[w.id], gathered.get(w.id, 0)) for w in watches])


def watch_log(connection: Connection, watch: Watch) -> WatchLog:
    receivers = _receivers(saved.addresses(connection)[watch.id])
    lines = [
        LoggedMessage(
            id=line.message_id,
            receiver=receivers[line.address_id],
            kind=line.kind,
            created=iso_time(line.created),
            items=line.items,
            state=line.state,
            attempts=line.attempts,
            last_attempt=_written(line.tried),
            next_attempt=_written(line.due),
            error=line.error,
        )
        for line in outbox.log(connection, watch.id)
    ]
    return WatchLog(lines)


def _listed(watch: Watch, addresses: Sequence[StoredAddress], gathered: int) -> ListedWatch:
    rule, health = watch.rule, health_of(watch, addresses)
    health.problem = watch.problem or health.problem
    return ListedWatch(
        **vars(health),
        query=rule.query,
        places=list(rule.places),
        min_votes=rule.min_votes,
        every=duration_text(rule.every) if rule.every else None,
        on=rule.on,
        added=iso_time(watch.added),
        receivers=list(_receivers(addresses).values()),
        gathered=gathered,
        next_digest=_written(watch.digest_due),
    )


def _receivers(addresses: Sequence[StoredAddress]) -> dict[int, str]:
    return {
        each.id: label(each.address) + f" (address {place})" * (len(addresses) > 1)
        for place, each in enumerate(addresses, 1)
    }


def _written(time: int | None) -> IsoTime | None:
    return iso_time(int(time)) if time else None
