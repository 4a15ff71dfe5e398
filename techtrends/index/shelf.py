"""The index and columns of one collection, in a folder of its own."""

import math
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import cast

import numpy as np
from tantivy import Query

from techtrends.effort import checkpoint
from techtrends.index import inverted
from techtrends.index.census import Census
from techtrends.index.columns import Columns
from techtrends.index.compile import scored
from techtrends.index.manifest import Manifest
from techtrends.index.scope import Scope
from techtrends.index.title_terms import TitleTerms
from techtrends.index.wording import WordOrder
from techtrends.times import DAY

_TITLE_WEIGHT = 2
# Items arrive in runs of neighbouring times, so a window lies in few blocks of ids.
_BLOCK = 1024


class Shelf:
    def __init__(self, snapshot: Path, name: str, manifest: Manifest) -> None:
        folder, record = snapshot / name, manifest.shelves[name]
        self.size, self.sources, self.recipe = record.size, record.sources, record.recipe
        self.snapshot_name, self.as_of = snapshot.name, manifest.as_of
        self.searcher = inverted.open_searcher(folder)
        self.columns = Columns.load(folder, record.next_id)
        for column in vars(self.columns).values():
            column.flags.writeable = False
        self.census = Census(self.columns, record, self.as_of)
        self.titles = TitleTerms(folder, self.columns, record)
        self.wording = WordOrder(folder)

    def count(self, query: Query) -> int:
        return self.searcher.search(query, 1, order_by_field="id").count  # type: ignore[attr-defined]

    def best(
        self, matching: Query | None, scoring: Query, count: int, by_popularity: bool = False
    ) -> dict[int, float]:
        """The ids that score best, in order, with their scores."""
        checkpoint()
        query = scoring if matching is None else scored(matching, scoring)
        # tantivy allocates for the limit, and refuses a limit of 0.
        limit, tilt = max(1, min(count, self.size)), "prior" if by_popularity else None
        hits = self.searcher.search(query, limit, False, weight_by_field=tilt).hits
        ids = self.searcher.fast_field_values("id", [address for _, address in hits])
        return dict(zip(cast(list[int], ids), (score for score, _ in hits), strict=True))

    def rarity(self, word: str) -> float:
        """A base form's inverse document frequency."""
        return math.log(2 + self.size / (self.searcher.doc_freq(inverted.WORDS, word) + 1))

    def key_words(self, title_words: list[str], words: list[str], count: int) -> dict[str, float]:
        """The base forms that best tell a text from the shelf's items, weighted by count."""
        counts = Counter(words + title_words * _TITLE_WEIGHT)
        weights = {
            word: 1 + math.log(times)
            for word, times in counts.most_common(10 * count)
            if self.searcher.doc_freq(inverted.WORDS, word)
        }
        best = sorted(weights, key=lambda word: -weights[word] * self.rarity(word))[:count]
        return {word: weights[word] for word in best}

    def ids(self, scope: Scope) -> np.ndarray:
        return np.flatnonzero(self.mask(scope))

    def mask(self, scope: Scope) -> np.ndarray:
        """By id, what is in scope. Only the blocks that reach into its days are read."""
        earliest, latest = self._block_days
        first, last = scope.first_day or 0, np.inf if scope.last_day is None else scope.last_day
        reaching = (latest >= first) & (earliest <= last)
        runs = np.flatnonzero(np.diff(reaching, prepend=False, append=False)).reshape(-1, 2)
        mask = np.zeros(len(self.columns), bool)
        for start, end in (runs * _BLOCK).tolist():
            mask[start:end] = scope.mask(self.columns[start:end], self.sources)
        return mask

    def newest_week(self, scope: Scope) -> Scope:
        return scope.newest_week(self.census.span(scope.undated()))

    @cached_property
    def _block_days(self) -> tuple[np.ndarray, np.ndarray]:
        """The first and last day of each block."""
        time, starts = self.columns.time, np.arange(0, len(self.columns), _BLOCK)
        earliest = np.minimum.reduceat(np.where(self.columns.source >= 0, time, time.max()), starts)
        return earliest // DAY, np.maximum.reduceat(time, starts) // DAY
