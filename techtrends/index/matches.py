"""The items of a shelf that match a request: counted, ordered and grouped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from tantivy import Query

from techtrends.effort import checkpoint
from techtrends.index import inverted
from techtrends.index.compile import all_of, among, between, scored
from techtrends.index.meaning import Meaning, Probe
from techtrends.index.ranking import fuse
from techtrends.index.shelf import Shelf

Sort = Literal["relevance", "date", "popularity"]

# This many of BM25's best are ranked again by every signal; the rest keep BM25's order.
_FUSED = 200
# Each segment reports far more values than are shown, so that the counts of those shown are whole.
_FACET_SIZES = {"size": 10, "segment_size": 2000}


@dataclass
class Matches:
    shelf: Shelf
    query: Query
    scoring: Query | None = None
    # Those of the matches that come first by relevance.
    leading: Query | None = None
    probe: Probe = field(default_factory=Probe)
    # Posts near the probe, which are ranked by every signal wherever BM25 puts them.
    near: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int32))
    # The vectors, where they have a say in the order.
    meaning: Meaning | None = None
    # Not a cached_property, whose one lock in Python 3.11 has every search wait for the slowest.
    _total: int | None = field(default=None, init=False)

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
        ordered = np.zeros(0, np.int64)
        for tier in self._tiers():
            if len(ordered) < min(count, self.total):
                ranked = self._ranked(tier, self.scoring, count - len(ordered))
                ordered = np.concatenate([ordered, ranked])
        return ordered

    def first_of_each_story(self, sort: Sort, count: int) -> np.ndarray:
        depth = 2 * count
        while True:
            ids = self.first(sort, depth)
            _, firsts = np.unique(self.shelf.columns.story_keys(ids), return_index=True)
            if len(firsts) >= count or len(ids) < depth:
                return ids[np.sort(firsts)[:count]]
            depth *= 4

    def story_total(self) -> int:
        return len(np.unique(self.shelf.columns.story_keys(self.ids)))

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

    def _tiers(self) -> Iterator[Query]:
        if self.leading is None:
            yield self.query
        else:
            yield self.leading
            yield all_of([self.query], [self.leading])

    def _keys(self, query: Query, sort: Sort, count: int) -> np.ndarray:
        checkpoint()
        # tantivy allocates for the limit, and refuses a limit of 0.
        limit = max(1, min(count, self.shelf.size))
        hits = self.shelf.searcher.search(query, limit, False, f"by_{sort}").hits
        return np.array([key for key, _ in hits], np.int64)

    def _best(self, query: Query, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Ids by BM25 tilted towards popular posts, and their BM25 without the tilt."""
        checkpoint()
        searcher = self.shelf.searcher
        limit = max(1, min(count, self.shelf.size))
        hits = searcher.search(query, limit, False, weight_by_field="prior").hits
        addresses = [address for _, address in hits]
        ids = np.array(searcher.fast_field_values("id", addresses), np.int64)
        prior = np.nan_to_num(self.shelf.columns.popularity[ids], nan=0.5)
        return ids, np.array([score for score, _ in hits]) / np.log2(2 + prior)

    def _ranked(self, tier: Query, scoring: Query, count: int) -> np.ndarray:
        ids, bm25 = self._best(scored(tier, scoring), max(count, _FUSED))
        head, head_bm25, tail = ids[:_FUSED], bm25[:_FUSED], ids[_FUSED:]
        if len(head) == _FUSED and len(others := np.setdiff1d(self.near, head)):
            extra = scored(all_of([among(others), tier]), scoring)
            extra_ids, extra_bm25 = self._best(extra, len(others))
            head, head_bm25 = np.append(head, extra_ids), np.append(head_bm25, extra_bm25)
            tail = tail[~np.isin(tail, extra_ids)]
        popularity = self.shelf.columns.popularity[head]
        return np.append(fuse(head, head_bm25, popularity, self.meaning, self.probe), tail)[:count]
