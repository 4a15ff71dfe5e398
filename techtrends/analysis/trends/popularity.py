"""Popularity: time on the front page, votes and comments, made comparable across sources."""

from dataclasses import dataclass

import numpy as np

from techtrends.settings.core import Popularity

# With fewer known values, a month gives way to the one before it, or else to the whole source.
_ENOUGH = 50
# Nearly equal counts must not be stretched into large differences.
_LEAST_SPREAD = 0.25
# The logistic curve at this slope is within 0.01 of the normal distribution's.
_SLOPE = 1.702
_MONTHS = 4096
_ALL_MONTHS = _MONTHS - 1


def _groups(source: np.ndarray, time: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    month = time.astype("datetime64[s]").astype("datetime64[M]").astype(np.int64)
    first = source.astype(np.int64) * _MONTHS
    return first + month, first + _ALL_MONTHS


def _logs(parts: np.ndarray) -> np.ndarray:
    return np.log1p(np.maximum(parts, 0) / np.array([3600, 1, 1]))


@dataclass
class Norms:
    """The mean and spread of each part's logarithm, by source and month and by source alone.

    `parts` has a row per post: seconds on the front page, votes, comments; NaN where unknown.
    """

    groups: np.ndarray
    # For each group and part: how many values, their sum, and the sum of their squares.
    moments: np.ndarray

    @classmethod
    def empty(cls) -> "Norms":
        return cls(np.zeros(0, np.int64), np.zeros((0, 3, 3)))

    def including(self, source: np.ndarray, time: np.ndarray, parts: np.ndarray) -> "Norms":
        logs = _logs(parts)
        values = np.nan_to_num(logs)
        added = np.stack([~np.isnan(logs), values, values**2], axis=2)
        groups, position = np.unique(
            np.concatenate([self.groups, *_groups(source, time)]), return_inverse=True
        )
        moments = np.zeros((len(groups), 3, 3))
        np.add.at(moments, position, np.concatenate([self.moments, added, added]))
        return Norms(groups, moments)

    def settled_sources(self) -> set[int]:
        """Those with enough known values that more posts would tell little."""
        is_settled = (self.groups % _MONTHS == _ALL_MONTHS) & (
            self.moments[:, :, 0].max(axis=1) >= _ENOUGH
        )
        return set((self.groups[is_settled] // _MONTHS).tolist())

    def popularity(
        self, source: np.ndarray, time: np.ndarray, parts: np.ndarray, weights: Popularity
    ) -> np.ndarray:
        """From 0 to 1, with a typical post at 0.5; NaN where no weighted part is known."""
        month, overall = _groups(source, time)
        moments = self._moments_of(overall)
        for nearer in map(self._moments_of, (month - 1, month)):
            moments = np.where(nearer[:, :, :1] >= _ENOUGH, nearer, moments)
        count, total, squares = np.moveaxis(moments, 2, 0)
        with np.errstate(divide="ignore", invalid="ignore"):
            mean = total / count
            spread = np.sqrt(np.maximum(squares / count - mean**2, _LEAST_SPREAD**2))
            scores = (_logs(parts) - mean) / spread
            weight = ~np.isnan(scores) * np.array(
                [weights.duration, weights.votes, weights.comments]
            )
            combined = np.nansum(scores * weight, axis=1) / weight.sum(axis=1)
        return (1 / (1 + np.exp(-_SLOPE * combined))).astype(np.float32)

    def _moments_of(self, groups: np.ndarray) -> np.ndarray:
        position = np.searchsorted(self.groups, groups).clip(max=len(self.groups) - 1)
        return self.moments[position] * (self.groups[position] == groups)[:, None, None]
