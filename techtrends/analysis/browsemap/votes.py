"""How many different people did something, when one client can pose as many.

Within a day, visitors who share an address hash are one client. Hashes of different days cannot
be compared, so a client that returns each day with a new cookie looks like a stream of new
readers. Visitors therefore count towards the floor only if they were seen on one same day from
different addresses. That need not be the day on which they did the thing, so the regular readers
of a small site do add up. Imported rows have no address and count by visitor.
"""

from typing import NamedTuple

import numpy as np

from techtrends.analysis.browsemap.addresses import HASH_BITS
from techtrends.analysis.browsemap.log import Array, Log, distinct, pack, run_begins, unpack


class Ballots(NamedTuple):
    choice: Array
    weight: Array
    people: Array


class Voters:
    """Who is behind each row of a log."""

    def __init__(self, log: Log) -> None:
        self._visitor = log.visitor
        self._live = log.address != 0
        live = np.flatnonzero(self._live)
        visitor, day = log.visitor[live], log.address[live] >> HASH_BITS
        # A visitor who changes network keeps the day's first address, and so has one vote.
        first = run_begins(visitor, day)
        address = log.address[live][first][np.cumsum(first) - 1]
        addresses, client = np.unique(address, return_inverse=True)
        self._day_of_client = addresses >> HASH_BITS
        self._client = log.visitor.astype(np.int32) + len(addresses)
        self._client[live] = client

        # Each visitor is also known by their address on the busiest day they came, which is
        # where they are likeliest to be seen beside the others.
        crowd = np.bincount(self._day_of_client)[day]
        begins = run_begins(visitor)
        busiest = np.lexsort((-day, -crowd, visitor))[begins]
        self._witness = np.zeros(len(log), dtype=np.int32)
        self._witness[live] = client[busiest][np.cumsum(begins) - 1]
        self._addresses = addresses

    def identities(self) -> tuple[Array, Array]:
        """For each row, all that `tally` knows of it besides its visitor."""
        own, witness = np.zeros((2, len(self._live)), dtype=np.int64)
        own[self._live] = self._addresses[self._client[self._live]]
        witness[self._live] = self._addresses[self._witness[self._live]]
        return own, witness

    def tally(self, choice: Array, row: Array, weight: Array, floor: int) -> Ballots:
        """The choices, sorted, that `floor` different people made, with their summed weights.

        `row` says in which row of the log each was made. A visitor's strongest vote for a choice
        is the one that counts, and of those, a client's strongest.
        """
        choices, group = np.unique(choice, return_inverse=True)
        if floor > 1:
            possible = (np.bincount(group) >= floor)[group]
            group, row, weight = group[possible], row[possible], weight[possible]
        group, row, weight = _strongest(group, self._visitor[row], row, weight)
        live = self._live[row]
        people = np.bincount(group[~live], minlength=len(choices))
        if live.any():
            people += np.maximum(
                self._most_in_a_day(group[live], self._client[row[live]], len(choices)),
                self._most_in_a_day(group[live], self._witness[row[live]], len(choices)),
            )
            group, row, weight = _strongest(group, self._client[row], row, weight)
        shown = people >= floor
        return Ballots(
            choices[shown], np.bincount(group, weight, len(choices))[shown], people[shown]
        )

    def people(self, rows: Array) -> int:
        """How many different people are certainly behind these rows."""
        return int(self.tally(np.zeros_like(rows), rows, np.ones(len(rows)), 1).people.sum())

    def occasions(self, visit: Array) -> Array:
        """Each row's visit, except that all that one client did on a day is one."""
        return np.where(self._live, self._client, visit + len(self._addresses))

    def one_per_client(self) -> Array:
        """Which rows are of the first visitor among those who began as the same client."""
        starts = np.flatnonzero(run_begins(self._visitor))
        _, first = np.unique(self._client[starts], return_index=True)
        return np.isin(self._visitor, self._visitor[starts[first]])

    def _most_in_a_day(self, group: Array, client: Array, groups: int) -> Array:
        group, client = unpack(distinct(pack(group, client)))
        starts = np.flatnonzero(run_begins(group, self._day_of_client[client]))
        most = np.zeros(groups, dtype=np.int64)
        np.maximum.at(most, group[starts], np.diff(starts, append=len(group)))
        return most


def _strongest(group: Array, voter: Array, row: Array, weight: Array) -> tuple[Array, Array, Array]:
    """One vote for each group and voter: their latest row, with their greatest weight."""
    ballot = pack(group, voter)
    order = np.argsort(ballot)
    starts = np.flatnonzero(run_begins(ballot[order]))
    return (
        group[order[starts]],
        np.maximum.reduceat(row[order], starts),
        np.maximum.reduceat(weight[order], starts),
    )
