"""Intervals, and the thresholds of tests."""

from statistics import NormalDist

import numpy as np

_Z = 1.959964


def wilson(count: np.ndarray, total: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The share and its 95% interval; NaN where the total is 0."""
    size = np.where(total > 0, total, np.nan)
    share = count / size
    centre = count + _Z**2 / 2
    reach = _Z * np.sqrt(count * (1 - share) + _Z**2 / 4)
    low, high = (centre - reach) / (size + _Z**2), (centre + reach) / (size + _Z**2)
    return share, np.clip(low, 0, share), np.clip(high, share, 1)


def student(freedom: float, tail: float) -> float:
    """The value that Student's t exceeds with this chance, by Fisher's series."""
    z = NormalDist().inv_cdf(1 - tail)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
