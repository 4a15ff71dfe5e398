"""Intervals, trends and spikes of counts whose items come in threads.

Each thread lies whole in one of a few random groups. The groups are independent samples, so how
much they disagree measures the noise that threads add, with no list of threads.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from techtrends.analysis.trends import growth
from techtrends.analysis.trends.spikes import spikes, usual_shares
from techtrends.analysis.trends.statistics import student, wilson

_NEIGHBOURS = 12
# A group this many standard deviations above the others holds a thread unlike the series' own.
_OUTLYING = 20
# An excess of this many of its own standard errors is spread over about nine threads or more.
_WIDESPREAD = 3
_TINY = 1e-9


@dataclass(frozen=True)
class GroupedCounts:
    """Matches and all items, with a row for each period and a column for each group."""

    counts: np.ndarray
    totals: np.ndarray

    def __getitem__(self, periods: np.ndarray) -> "GroupedCounts":
        return GroupedCounts(self.counts[periods], self.totals[periods])

    @cached_property
    def count(self) -> np.ndarray:
        return self.counts.sum(axis=1)

    @cached_property
    def total(self) -> np.ndarray:
        return self.totals.sum(axis=1)

    def shares(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each period's share and its 95% interval: Wilson's, for the effective sample size."""
        groups = self.counts.shape[1]
        widening = (student(groups - 1, 0.025) / student(np.inf, 0.025)) ** 2
        effect = 1 + (np.maximum(self._design_effect, self._usual_effect) - 1) * widening
        _, low, high = wilson(self.count / effect, self.total / effect)
        share = self.count / np.where(self.total > 0, self.total, np.nan)
        return share, np.minimum(low, share), np.maximum(high, share)

    def trend(
        self, sizes: np.ndarray, times: np.ndarray, window: int, overlap: float = 1
    ) -> growth.Trend:
        """As `growth.trend`, with the matches that one thread brings counted as fewer."""
        calm = self._without_outliers
        effect = max(1, calm._variance.sum() / max(calm._variance_if_alone.sum(), _TINY))
        return growth.trend(calm.count / effect, sizes / effect, times, window, overlap)

    def spikes(self) -> list[tuple[int, float]]:
        """The periods that stand out even without their largest thread, and their usual counts."""
        calm, filled = self._without_largest, np.flatnonzero(self.total)
        if not (found := spikes(calm.count / calm._usual_effect, self.total / calm._usual_effect)):
            return []
        usual = np.zeros(len(self.total))
        usual[filled] = usual_shares(self._share[filled]) * self.total[filled]
        # Two long threads meet by chance more often than the calm series lets on.
        noise = np.sqrt(np.maximum(calm._variance, calm._variance_if_alone))
        stands = calm.count - usual > _WIDESPREAD * noise
        # A plain peak needs no more proof, unless one thread brought most of it.
        peaks = [at for at, _ in spikes(self.count, self.total)]
        stands[peaks] |= (2 * (calm.count - usual) > self.count - usual)[peaks]
        return [(at, float(usual[at])) for at, _ in found if stands[at]]

    @cached_property
    def _share(self) -> np.ndarray:
        return self.count / np.maximum(self.total, 1)

    @cached_property
    def _departures(self) -> np.ndarray:
        return self.counts - self._share[:, None] * self.totals

    @cached_property
    def _variance(self) -> np.ndarray:
        """Of each period's count."""
        groups = self.counts.shape[1]
        return (self._departures**2).sum(axis=1) * groups / (groups - 1)

    @cached_property
    def _variance_if_alone(self) -> np.ndarray:
        """What it would be if every item were a thread of its own."""
        return self.count * (1 - self._share)

    @cached_property
    def _design_effect(self) -> np.ndarray:
        return np.maximum(self._variance / np.maximum(self._variance_if_alone, _TINY), 1)

    @cached_property
    def _usual_effect(self) -> np.ndarray:
        """That of the periods around each, without the noisiest one."""
        actual, alone = (
            sliding_window_view(np.pad(each, _NEIGHBOURS), 2 * _NEIGHBOURS + 1)
            for each in (self._variance, self._variance_if_alone)
        )
        noisiest = np.arange(len(actual)), actual.argmax(axis=1)
        rest = alone.sum(axis=1) - alone[noisiest]
        return np.maximum((actual.sum(axis=1) - actual[noisiest]) / np.maximum(rest, 1), 1)

    @cached_property
    def _others(self) -> tuple[np.ndarray, np.ndarray]:
        """Each period's matches and items outside its leading group."""
        leading = np.arange(len(self.counts)), self.counts.argmax(axis=1)
        return self.count - self.counts[leading], self.total - self.totals[leading]

    @cached_property
    def _without_largest(self) -> "GroupedCounts":
        """Each period's leading group is held to the next one's count, or the others' share."""
        count, total = self._others
        at_their_share = count / np.maximum(total, 1) * (self.total - total)
        most = np.maximum(np.sort(self.counts)[:, -2], at_their_share)
        return GroupedCounts(np.minimum(self.counts, most[:, None]), self.totals)

    @cached_property
    def _without_outliers(self) -> "GroupedCounts":
        """Only where that group is far above the rest: trimming all would favour busy periods."""
        calm = self._without_largest
        spread = np.sqrt(calm._usual_effect * (calm.count / self.counts.shape[1] + 1))
        is_outlying = self.counts > calm.counts + _OUTLYING * spread[:, None]
        # A thread that has its period nearly to itself has nothing to be far above.
        *_, highest_share = wilson(*self._others)
        is_outlying &= self.counts > highest_share[:, None] * self.totals
        return GroupedCounts(np.where(is_outlying, calm.counts, self.counts), self.totals)
