"""Popularity: time on the front page, votes and comments, made comparable across sources.

Each is ranked among the post's peers. Means and spreads would favour a source where most posts
are ignored over one of which only the front page is known.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit, ndtr, ndtri

from techtrends.settings.core import Popularity

# With fewer known values, a group of peers gives way to a wider one.
_ENOUGH = 50
# About how much the parts agree. It gives a post with one known part the same chances as any other.
_CORRELATION = 0.65
# Values are counted in steps of a logarithm, each about 3% wide.
_STEPS_PER_E, _STEPS = 32, 1024
_UNITS = np.array([3600, 1, 1])
_MONTHS, _CHANNELS = 2**12, 2**17
_ALL_MONTHS, _ALL_CHANNELS = _MONTHS - 1, _CHANNELS - 1


@dataclass(frozen=True)
class Received:
    """Posts, as arrays. Sources and channels are numbers of at most 16 bits."""

    source: np.ndarray
    channel: np.ndarray
    time: np.ndarray
    # A row per post: seconds on the front page, votes, comments; NaN where unknown.
    parts: np.ndarray

    @cached_property
    def levels(self) -> np.ndarray:
        logs = np.log1p(np.maximum(np.nan_to_num(self.parts), 0) / _UNITS)
        return np.minimum(logs * _STEPS_PER_E, _STEPS - 1)

    def peers(self, *months_back: int) -> list[np.ndarray]:
        """The first cell of each part in a post's groups, from the widest to the narrowest."""
        month = self.time.astype("datetime64[s]").astype("datetime64[M]").astype(np.int64)
        groups = [
            (self.source.astype(np.int64) * _CHANNELS + channel) * _MONTHS + period
            for channel in (_ALL_CHANNELS, self.channel)
            for period in (_ALL_MONTHS, *(np.maximum(month - back, 0) for back in months_back))
        ]
        return [
            (group[:, None] * len(_UNITS) + np.arange(len(_UNITS))) * _STEPS for group in groups
        ]


@dataclass
class Norms:
    """Histograms of each part, by source and by channel, for each month and for all time."""

    # In rising order. A cell is a group of peers, a part and a step.
    cells: np.ndarray
    counts: np.ndarray

    @classmethod
    def empty(cls) -> "Norms":
        return cls(np.zeros(0, np.int64), np.zeros(0, np.int32))

    def including(self, posts: Received) -> "Norms":
        steps, known = posts.levels.astype(np.int64), ~np.isnan(posts.parts)
        cells, counts = np.unique(
            [(first + steps)[known] for first in posts.peers(0)], return_counts=True
        )
        places = np.searchsorted(self.cells, cells)
        is_old = np.append(self.cells, -1)[places] == cells
        summed = self.counts.copy()
        summed[places[is_old]] += counts[is_old]
        return Norms(
            np.insert(self.cells, places[~is_old], cells[~is_old]),
            np.insert(summed, places[~is_old], counts[~is_old]),
        )

    def settled_sources(self) -> set[int]:
        """Those with enough known values that more posts would tell little."""
        sources = np.unique(self.cells // (_CHANNELS * _MONTHS * len(_UNITS) * _STEPS))
        [widest, _] = Received(sources, 0 * sources, 0 * sources, np.zeros(0)).peers()
        return set(sources[self._sizes(widest).max(axis=1) >= _ENOUGH].tolist())

    def popularity(self, posts: Received, weights: Popularity) -> np.ndarray:
        """About the share of its peers that a post beat; NaN where no weighted part is known."""
        first, *narrower = posts.peers(1, 0)
        for other in narrower:
            first = np.where(self._sizes(other) >= _ENOUGH, other, first)
        is_known = ~np.isnan(posts.parts) & (self._sizes(first) > 0)
        weight = is_known * np.array([weights.duration, weights.votes, weights.comments])
        total = (ndtri(self._ranks(first, posts.levels)) * weight).sum(axis=1)
        alone, together = (weight**2).sum(axis=1), weight.sum(axis=1) ** 2
        spread = np.sqrt((1 - _CORRELATION) * alone + _CORRELATION * together)
        return ndtr(total / np.where(spread > 0, spread, np.nan)).astype(np.float32)

    def _ranks(self, first: np.ndarray, levels: np.ndarray) -> np.ndarray:
        """Strictly between 0 and 1. Equal values share their middle rank."""
        cell, start, size = first + levels.astype(np.int64), self._before(first), self._sizes(first)
        beaten = (self._before(cell) + self._before(cell + 1)) / 2 - start
        # One more peer, spread around the median, tells apart values beyond all that were seen.
        middle = np.searchsorted(self._sums, start + size / 2, side="right") - 1
        median = np.append(self.cells, 0)[middle] % _STEPS + 0.5
        return (beaten + expit((levels - median) / (2 * _STEPS_PER_E))) / (size + 1)

    def _sizes(self, first: np.ndarray) -> np.ndarray:
        return self._before(first + _STEPS) - self._before(first)

    def _before(self, cells: np.ndarray) -> np.ndarray:
        return self._sums[np.searchsorted(self.cells, cells)]

    @cached_property
    def _sums(self) -> np.ndarray:
        return np.append(0, np.cumsum(self.counts))
