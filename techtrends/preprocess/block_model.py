"""Boosted trees that say how likely each block is to belong to the article.

They are stored as complete binary trees in arrays, so that using them needs only NumPy.
`training/extraction.py` makes them.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

MODEL_FILE = Path(__file__).parent / "data" / "blocks.npz"
_BLOCKS_AT_ONCE = 2000


class BlockModel(NamedTuple):
    # One row for each tree. Node n has the children 2n + 1 and 2n + 2.
    feature: np.ndarray
    threshold: np.ndarray
    leaves: np.ndarray

    def probabilities(self, features: np.ndarray) -> np.ndarray:
        parts = np.array_split(features, 1 + len(features) // _BLOCKS_AT_ONCE)
        return 1 / (1 + np.exp(-np.concatenate([self._log_odds(part) for part in parts])))

    def _log_odds(self, features: np.ndarray) -> np.ndarray:
        trees, inner = self.feature.shape
        roots = np.arange(trees) * inner
        rows = np.arange(len(features))[:, None] * features.shape[1]
        node = np.zeros((len(features), trees), np.intp)
        for _ in range(inner.bit_length()):
            at = roots + node
            goes_right = features.take(rows + self.feature.take(at)) > self.threshold.take(at)
            node = 2 * node + 1 + goes_right
        return self.leaves.take(np.arange(trees) * (inner + 1) + node - inner).sum(axis=1)


@cache
def shipped_model() -> BlockModel:
    with np.load(MODEL_FILE) as arrays:
        return BlockModel(**arrays)
