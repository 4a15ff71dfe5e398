"""The signals for related searches that are not plain co-occurrence.

Every link between two queries, or a query and a post, must itself pass the privacy floor.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np
from scipy.sparse import csr_array

from techtrends.analysis.browsemap.cooccurrence import LIST_LENGTH, Ranking, best
from techtrends.analysis.browsemap.log import Array, Log, pack, unpack
from techtrends.analysis.browsemap.votes import Voters

# A click later than this is no longer put down to the query before it.
_SECONDS_TO_CLICK = 600


class SearchSignals:
    """Over one log of typed queries, chosen suggestions and clicked posts, given by feed."""

    def __init__(self, log: Log, typed: int | None, chosen: int | None, floor: int) -> None:
        self._log, self._floor = log, floor
        self._voters = Voters(log)
        self._is_chosen = log.feed == chosen
        self._is_query = self._is_chosen | (log.feed == typed)

    def same_click(self) -> Ranking:
        query, post, weight = self._after_a_query(~self._is_query)
        size = int(self._log.item.max(initial=0)) + 1
        # Cutting both sides short bounds the product, however popular one post is.
        by_query, by_post = best(query, post, weight), best(post, query, weight)
        there, back = (
            csr_array((score / np.bincount(source, score)[source], (source, target)), (size, size))
            for source, target, score in (by_query, by_post)
        )
        pairs = (there @ back).tocoo()
        other = pairs.row != pairs.col
        return best(pairs.row[other], pairs.col[other], pairs.data[other])

    def chosen(self) -> Ranking:
        return best(*self._after_a_query(self._is_chosen))

    def by_word(
        self, queries: Mapping[int, str], words_of: Callable[[str], list[str]]
    ) -> dict[str, tuple[list[str], Array]]:
        """For each word, the most searched queries that have it, and their shares."""
        rows = np.flatnonzero(self._is_query)
        items, weights, _ = self._voters.tally(
            self._log.item[rows], rows, self._log.weight[rows], self._floor
        )
        places: dict[str, list[int]] = defaultdict(list)
        for place in np.argsort(-weights, kind="stable").tolist():
            for word in words_of(queries[items[place]]):
                if len(places[word]) < LIST_LENGTH:
                    places[word].append(place)
        return {
            word: ([queries[item] for item in items[found]], weights[found] / weights[found].sum())
            for word, found in places.items()
        }

    def _after_a_query(self, acts: Array) -> tuple[Array, Array, Array]:
        """The query before each of those rows, the row's item, and the pair's weight."""
        log = self._log
        rows = np.flatnonzero(acts[1:]) + 1
        latest = np.maximum.accumulate(np.where(self._is_query, np.arange(len(log)), 0))
        before = latest[rows - 1]
        linked = (
            self._is_query[before]
            & (log.visitor[before] == log.visitor[rows])
            & (log.time[rows] - log.time[before] <= _SECONDS_TO_CLICK)
            & (log.item[before] != log.item[rows])
        )
        before, rows = before[linked], rows[linked]
        pair, weight, _ = self._voters.tally(
            pack(log.item[before], log.item[rows]), rows, log.weight[rows], self._floor
        )
        return *unpack(pair), weight
