"""The health of the watches. It is public, so it shows no query, address or secret."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection

from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, Request
from techtrends.store.watches import saved
from techtrends.store.watches.records import Watch
from techtrends.store.watches.saved import StoredAddress
from techtrends.times import IsoTime, iso_time


@dataclass
class WatchHealth:
    name: str
    # `failing`: an address does not take its messages. `broken`: its query can't be matched.
    state: Literal["ok", "failing", "broken"]
    # Messages that are not delivered yet, counted for each address.
    waiting: int
    last_sent: IsoTime | None
    problem: str | None


@dataclass
class WatchHealthList(Reply):
    results: list[WatchHealth]


@dataclass(frozen=True)
class WatchesRequest(Request[WatchHealthList]):
    """The names and the health of the watches. Only `techtrends watch` makes or changes one."""

    path = "/watches"
    is_live = True

    def answer(self, desk: Desk) -> WatchHealthList:
        with desk.workspace.db.read() as connection:
            return WatchHealthList(healths(connection))


def healths(connection: Connection) -> list[WatchHealth]:
    addresses = saved.addresses(connection)
    return [health_of(watch, addresses[watch.id]) for watch in saved.every(connection)]


def health_of(watch: Watch, addresses: Sequence[StoredAddress]) -> WatchHealth:
    last_sent = max(address.last_sent or 0 for address in addresses)
    waiting = sum(address.waiting for address in addresses)
    health = WatchHealth(
        watch.name, "ok", waiting, iso_time(last_sent) if last_sent else None, None
    )
    if watch.problem:
        health.state = "broken"
        health.problem = "Its query can't be matched; `techtrends watch list` says why."
    elif cause := next(filter(None, (each.off or each.error for each in addresses)), None):
        health.state = "failing"
        health.problem = f"A message could not be delivered: {cause.rstrip('.')}."
    return health
