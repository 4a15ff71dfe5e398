"""Combined popularity: what a story's posts add up to."""

import numpy as np

# Popularity is the logistic curve of a standard score, at about this slope.
_SLOPE = 1.7
_TYPICAL = 0.5


def combined_popularity(groups: np.ndarray, popularity: np.ndarray) -> np.ndarray:
    """For each group number, from 0 to 1. A lone post keeps its own, and each post adds.

    Scores come from logarithms of votes, so they are added as the votes would be. A plain sum
    would put three ignored posts above the week's top one. An unknown popularity counts as typical.
    """
    share = np.nan_to_num(popularity.astype(np.float64), nan=_TYPICAL).clip(1e-6, 1 - 1e-6)
    odds = np.bincount(groups, (share / (1 - share)) ** (1 / _SLOPE)) ** _SLOPE
    return odds / (1 + odds)
