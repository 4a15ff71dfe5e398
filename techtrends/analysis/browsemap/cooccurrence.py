"""Counting which items follow which within a visit, and ranking the result."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from techtrends.analysis.browsemap.log import Array, Log, distinct, pack, run_begins, spread, unpack
from techtrends.analysis.browsemap.modules import halved
from techtrends.analysis.browsemap.votes import Voters
from techtrends.settings.browsemaps import CountCooccurrence
from techtrends.times import DAY

LIST_LENGTH = 20
# How many of an item's strongest partners are kept for damping to choose from.
_CANDIDATES = 60
_PAIRS_AT_ONCE = 1_000_000
# Items in a greater share of all visits than this are damped. Below it, damping lost accuracy.
_COMMON_SHARE = 0.1
# Among fewer items than this, being one of the most popular says nothing.
_FEWEST_FOR_POPULAR = 50


class PairCounts(NamedTuple):
    """What one run leaves for the next. It names no visitor and no pair below the floor."""

    # Row: an item. Column: an item seen with it.
    weights: csr_array
    # For each item, a digest of every visit that it was in.
    digests: Array

    def to_bytes(self) -> bytes:
        file, weights = BytesIO(), self.weights
        np.savez(file, weights.data, weights.indices, weights.indptr, self.digests)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, saved: bytes) -> "PairCounts":
        *matrix, digests = np.load(BytesIO(saved)).values()
        return cls(csr_array(tuple(matrix), shape=(len(digests), len(digests))), digests)


class Ranking(NamedTuple):
    """Lists laid end to end: in order of source, then best first."""

    source: Array
    target: Array
    score: Array

    def lists(self) -> Iterator[tuple[int, list[int], Array]]:
        bounds = [*np.flatnonzero(run_begins(self.source)).tolist(), len(self.source)]
        for start, end in pairwise(bounds):
            yield int(self.source[start]), self.target[start:end].tolist(), self.score[start:end]


class Counter:
    def __init__(self, log: Log, step: CountCooccurrence) -> None:
        self._step = step
        self._log = _without_reloads(log, step.visit_gap)
        self._visit = self._log.visits(step.visit_gap)
        self._voters = Voters(self._log)
        self._size = int(log.item.max(initial=0)) + 1

    def count(self, previous: PairCounts | None = None) -> PairCounts:
        """Given an earlier run of the same step, recount only the items whose visits changed.

        New, expired, erased, reweighted and newly filtered rows all change a digest, and an
        item's row is always counted whole, so the result is exactly that of a full run.
        """
        digests = self._digests()
        changed = np.ones(self._size, dtype=bool)
        parts = []
        if previous is not None:
            shared = min(self._size, len(previous.digests))
            changed[:shared] = digests[:shared] != previous.digests[:shared]
            settled = np.flatnonzero(~changed)
            kept = previous.weights[settled].tocoo()
            parts.append(Ranking(settled[kept.row].astype(np.int32), kept.col, kept.data))
        parts += map(self._count_rows, self._batches(changed))
        source, target, weight = map(np.concatenate, zip(*parts, strict=True))
        weights = csr_array((weight, (source, target)), shape=(self._size, self._size))
        return PairCounts(weights, digests)

    def rank(self, counts: PairCounts) -> Ranking:
        """Each item's list. A score is the target's share of the item's damped weights."""
        # Otherwise a client could damp an item, or win it ties, by dropping its cookie.
        occasion = self._voters.occasions(self._visit)
        item, _ = unpack(distinct(pack(self._log.item, occasion)))
        visits = np.bincount(item, minlength=self._size)
        share = visits / max(len(distinct(occasion)), 1)
        damping = np.maximum(share / _COMMON_SHARE, 1) ** -self._step.damping
        parts = []
        rows = _PAIRS_AT_ONCE // _CANDIDATES
        for start in range(0, self._size, rows):
            pairs = counts.weights[start : start + rows].tocoo()
            score = pairs.data * damping[pairs.col]
            score /= np.bincount(pairs.row, score)[pairs.row]
            # The sort is stable, so between equal scores the more visited item leads.
            order = np.argsort(-visits[pairs.col], kind="stable")
            parts.append(best(pairs.row[order] + start, pairs.col[order], score[order]))
        return Ranking(*map(np.concatenate, zip(*parts, strict=True)))

    def popular(self) -> Ranking:
        """One list, of source 0: what was seen most towards the end of the log."""
        log = self._log
        recency = halved((log.time.max(initial=0) - log.time) / DAY)
        item, weight, _ = self._voters.tally(
            log.item, np.arange(len(log)), log.weight * recency, self._step.min_visitors
        )
        if len(item) < _FEWEST_FOR_POPULAR:
            item, weight = item[:0], weight[:0]
        return best(np.zeros_like(item), item, weight / weight.sum(), 2 * LIST_LENGTH)

    def _digests(self) -> Array:
        log = self._log
        starts = np.flatnonzero(run_begins(self._visit))
        place = np.arange(len(log)) - starts[self._visit]
        digest = np.zeros(len(log), dtype=np.uint64)
        weight_bits = log.weight.astype(np.float32).view(np.uint32)
        for column in (log.visitor, log.item, log.time, place, weight_bits):
            digest = _mixed(digest, column)
        for column in self._voters.identities():
            digest = _mixed(digest, column)
        digests = np.zeros(self._size, dtype=np.uint64)
        np.add.at(digests, log.item, np.add.reduceat(digest, starts)[self._visit])
        return digests

    def _batches(self, items: Array) -> Iterator[Array]:
        """The rows of those items in at least one batch, with no item split between two."""
        rows = np.flatnonzero(items[self._log.item])
        item, rows = unpack(np.sort(pack(self._log.item[rows], rows)))
        size = _PAIRS_AT_ONCE // (2 * self._step.window)
        cuts = np.searchsorted(item, item[size::size]).tolist()
        return (rows[start:end] for start, end in pairwise([0, *cuts, len(rows)]))

    def _count_rows(self, rows: Array) -> Ranking:
        log, step = self._log, self._step
        first = np.maximum(rows - (step.window if step.backward_weight else 0), 0)
        lengths = np.minimum(rows + step.window + 1, len(log)) - first
        here, there = np.repeat(rows, lengths), spread(first, lengths)
        paired = (self._visit[here] == self._visit[there]) & (log.item[here] != log.item[there])
        here, there = here[paired], there[paired]
        weight = np.sqrt(log.weight[here].astype(float) * log.weight[there])
        weight *= np.where(there > here, 1, step.backward_weight)
        weight /= np.abs(there - here).astype(float) ** step.distance_power
        pair, weight, _ = self._voters.tally(
            pack(log.item[here], log.item[there]), here, weight, step.min_visitors
        )
        return best(*unpack(pair), weight, _CANDIDATES)


def best(source: Array, target: Array, score: Array, length: int = LIST_LENGTH) -> Ranking:
    """Each source's `length` best targets, by positive scores. Ties keep their order."""
    score = score.astype(np.float32)
    # The bits of a positive float sort as the float does.
    order = np.argsort(pack(source, np.iinfo(np.int32).max - score.view(np.int32)), kind="stable")
    starts = np.flatnonzero(run_begins(source[order]))
    order = order[spread(starts, np.minimum(np.diff(starts, append=len(order)), length))]
    return Ranking(source[order].astype(np.int32), target[order].astype(np.int32), score[order])


def _without_reloads(log: Log, visit_gap: int) -> Log:
    """An item several times running is one step of a visit, with its greatest weight."""
    begins = run_begins(log.visits(visit_gap), log.item)
    weight = np.maximum.reduceat(log.weight, np.flatnonzero(begins))
    return replace(log.where(begins), weight=weight)


def _mixed(digest: Array, column: Array) -> Array:
    """One round of SplitMix64."""
    digest = (digest ^ column.astype(np.uint64)) + np.uint64(0x9E3779B97F4A7C15)
    digest = (digest ^ digest >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    digest = (digest ^ digest >> 27) * np.uint64(0x94D049BB133111EB)
    return digest ^ digest >> 31
