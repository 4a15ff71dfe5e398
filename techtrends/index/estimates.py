"""Estimating a post's embedding from its words, since most of history has none.

Each word has a vector, fitted by ridge regression to the posts that do have an embedding.
"""

from pathlib import Path

import numpy as np
from scipy import sparse

from techtrends.index.layers import inherit, load_array
from techtrends.index.lsi import LsiIndex, unit
from techtrends.index.vectors import VectorIndex, quantise

# A row for each word of the LSI model, and last the mean embedding, all on one scale.
_FILE = "estimates.npy"
_SAMPLE_POSTS, _SAMPLE_CELLS = 60_000, 1_000_000
_RIDGE = 0.3
# Further steps of conjugate gradients add under 0.001 to the cosine with the true embedding.
_STEPS = 5
_DIMENSIONS_AT_ONCE = 64


def write(folder: Path, previous: Path | None) -> None:
    """Fitted by a build, or by the first update that has embeddings."""
    if previous and (previous / _FILE).exists():
        inherit(folder, previous, _FILE)
    elif embeddings := VectorIndex(folder):
        ids = np.random.default_rng(0).permutation(embeddings.ids())[:_SAMPLE_POSTS]
        words = LsiIndex(folder).words(ids)
        count = np.searchsorted(words.indptr[1:], _SAMPLE_CELLS, side="right")
        vectors = embeddings.vectors(ids[:count])[1]
        mean = vectors.mean(axis=0)
        parts = np.array_split(vectors - mean, -(-len(mean) // _DIMENSIONS_AT_ONCE), axis=1)
        fitted = np.vstack([np.hstack([_ridge(words[:count], part) for part in parts]), mean])
        np.save(folder / _FILE, quantise(fitted.ravel()).reshape(fitted.shape))


def _ridge(words: sparse.csr_matrix, targets: np.ndarray) -> np.ndarray:
    """SciPy's solvers take one target at a time, which is many times slower."""
    scale = np.asarray(words.power(2).sum(axis=0)).T + np.float32(_RIDGE)
    residual = words.T @ targets
    weights, direction = np.zeros_like(residual), residual / scale
    size = (residual * direction).sum()
    for _ in range(_STEPS):
        if size < 1e-9:
            break
        change = words.T @ (words @ direction) + _RIDGE * direction
        step = size / (direction * change).sum()
        weights += step * direction
        residual -= step * change
        scaled = residual / scale
        size, last_size = (residual * scaled).sum(), size
        direction = scaled + size / last_size * direction
    return weights


class Estimates:
    def __init__(self, folder: Path, lsi: LsiIndex) -> None:
        self._lsi, self._vectors = lsi, load_array(folder / _FILE)

    def of(self, ids: np.ndarray) -> np.ndarray:
        words = self._lsi.words(ids)
        used, columns = np.unique(words.indices, return_inverse=True)
        narrow = sparse.csr_matrix((words.data, columns, words.indptr), (len(ids), len(used)))
        return unit(narrow @ self._vectors[used].astype(np.float32) + self._vectors[-1])
