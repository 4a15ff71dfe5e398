"""One part, open for reading. It goes on working after its folder is deleted."""

from operator import itemgetter
from pathlib import Path

import numpy as np
from tantivy import Query, Searcher

from techtrends.index import inverted
from techtrends.index.comments.catalogue import PartRecord
from techtrends.index.comments.contents import Contents
from techtrends.index.comments.schema import THREAD

# A row for each source and day's cell that has comments: the source's place, the cell, the count.
CENSUS = "census.npy"
# tantivy refuses an aggregation of more.
MOST_BUCKETS = 65_000


class Part:
    def __init__(self, folder: Path, record: PartRecord, contents: Contents) -> None:
        self.folder, self.record, self.contents = folder, record, contents
        self.searcher = inverted.open_searcher(folder)
        self.census: np.ndarray = np.load(folder / CENSUS)
        self._own_threads: tuple[frozenset[int], list[int]] = frozenset(), []

    def own_threads(self, keys: frozenset[int]) -> list[int]:
        """Those that it has comments of. The last answer is kept, for the next search to use."""
        known = self._own_threads
        if known[0] != keys:
            own = [key for key in keys if self.searcher.doc_freq(THREAD, key)]
            known = self._own_threads = keys, own
        return known[1]


def count_cells(searcher: Searcher, query: Query, field: str, first: int, last: int) -> np.ndarray:
    """Two rows: the cells from `first` to `last` that have matches, and how many each has."""
    found = []
    for low in range(first, last + 1, MOST_BUCKETS):
        bounds = {"min": low, "max": min(low + MOST_BUCKETS - 1, last)}
        steps = {"field": field, "interval": 1, "min_doc_count": 1, "hard_bounds": bounds}
        found += searcher.aggregate(query, {"cells": {"histogram": steps}})["cells"]["buckets"]
    return np.array([[*map(itemgetter(name), found)] for name in ("key", "doc_count")], int)
