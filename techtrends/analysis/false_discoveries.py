"""Allowing for the number of tests. SciPy has this too, in a package that is slow to import."""

import numpy as np


def adjusted(p_values: np.ndarray, tests: int) -> np.ndarray:
    """Benjamini and Hochberg's q-values, where the rest of so many tests found nothing."""
    order = np.argsort(p_values)
    q_values = np.empty(len(order))
    scaled = p_values[order] * tests / np.arange(1, len(order) + 1)
    q_values[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return q_values
