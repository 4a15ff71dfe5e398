"""The items of a shelf that match a request: counted, ordered and grouped."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from tantivy import Query

from techtrends.effort import checkpoint
from techtrends.index import inverted
from techtrends.index.compile import all_of, among, between
from techtrends.index.meaning import Probe
from techtrends.index.shelf import Shelf

Sort = Literal["relevance", "date", "popularity"]

# Listing this many matches costs less than naming a few ids to the index.
_FEW = 2000
# Each segment reports far more values than are shown, so that the counts of those shown are whole.
_FACET_SIZES = {"size": 10, "segment_size": 2000}


@dataclass
class Matches:
    shelf: Shelf
    query: Query
    scoring: Query | None = None
    probe: Probe = field(default_factory=Probe)
    # Gives the posts that lead by relevance, in order, if they match. The rest follow by `scoring`.
    leading: Callable[[], np.ndarray] | None = None
    # Not a cached_property, whose one lock in Python 3.11 has every search wait for the slowest.
    _total: int | None = field(default=None, init=False)
    _head: np.ndarray | None = field(default=None, init=False)

    @property
    def total(self) -> int:
        if self._total is None:
            checkpoint()
            self._total = self.shelf.count(self.query)
        return self._total

    @property
    def ids(self) -> np.ndarray:
        """Every match, in no particular order."""
        return self._keys(self.query, "date", self.total) & inverted.ID_MASK

    def after(self, sort: Sort, key: int | None, count: int) -> list[tuple[int, int]]:
        """Ids with their sort keys, by date or popularity, from below `key`."""
        below = None if key is None else between(f"by_{sort}", None, key - 1)
        keys = self._keys(all_of([self.query, below]), sort, count)
        return list(zip((keys & inverted.ID_MASK).tolist(), keys.tolist(), strict=True))

    def first(self, sort: Sort, count: int) -> np.ndarray:
        """The first ids in order. A longer list always begins with the shorter one."""
        if sort != "relevance" or self.scoring is None:
            by = "date" if sort == "relevance" else sort
            return self._keys(self.query, by, count) & inverted.ID_MASK
        if self._head is None:
            ids = self.leading() if self.leading else np.zeros(0, np.int64)
            self._head = self.those_among(ids) if len(ids) else ids
        if len(self._head) >= min(count, self.total):
            return self._head[:count]
        rest = np.array([*self.shelf.best(self.query, self.scoring, count, by_popularity=True)])
        return np.append(self._head, rest[~np.isin(rest, self._head)])[:count]

    def first_of_each_story(self, sort: Sort, count: int) -> np.ndarray:
        depth = 2 * count
        while True:
            ids = self.first(sort, depth)
            _, firsts = np.unique(self.shelf.columns.story_keys(ids), return_index=True)
            if len(firsts) >= count or len(ids) < depth:
                return ids[np.sort(firsts)[:count]]
            depth *= 4

    def facets(self, names: Sequence[str]) -> dict[str, list[tuple[str, int]]]:
        """The commonest values of each facet, with how many matches have them."""
        request = {
            name: {"terms": {"field": inverted.FACETS[name], **_FACET_SIZES}} for name in names
        }
        checkpoint()
        found = self.shelf.searcher.aggregate(self.query, request)
        return {
            name: sorted(
                ((str(bucket["key"]), bucket["doc_count"]) for bucket in found[name]["buckets"]),
                key=lambda pair: (-pair[1], pair[0]),
            )
            for name in request
        }

    def those_among(self, ids: np.ndarray) -> np.ndarray:
        query = self.query if self.total < _FEW else all_of([among(ids), self.query])
        matching = self._keys(query, "date", min(self.total, max(len(ids), _FEW)))
        return ids[np.isin(ids, matching & inverted.ID_MASK)]

    def _keys(self, query: Query, sort: Sort, count: int) -> np.ndarray:
        checkpoint()
        # tantivy allocates for the limit, and refuses a limit of 0.
        limit = max(1, min(count, self.shelf.size))
        hits = self.shelf.searcher.search(query, limit, False, f"by_{sort}").hits
        return np.array([key for key, _ in hits], np.int64)
