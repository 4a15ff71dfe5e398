"""Sentence embeddings in a snapshot, and the search for a query's nearest ones.

Every post is compared by the signs of its vector (48 bytes); the closest are compared in full.
"""

from pathlib import Path

import numpy as np

from techtrends.index.layers import Layers, RaggedRows
from techtrends.index.lsi import unit

LAYERS = "embeddings"
# For each post that is wanted.
_SHORTLIST = 10
_BLOCK = 32_768


def quantise(vectors: np.ndarray) -> np.ndarray:
    return np.round(vectors * (127 / np.abs(vectors).max(axis=-1, keepdims=True))).astype(np.int8)


def _signs(vectors: np.ndarray) -> np.ndarray:
    bits = np.packbits(vectors > 0, axis=1)
    return np.pad(bits, ((0, 0), (0, -bits.shape[1] % 8))).view(np.uint64)


def vector_rows(ids: np.ndarray, vectors: np.ndarray) -> RaggedRows:
    # Each word of the signs is an array of its own, which scans faster than rows of words.
    return RaggedRows.of(ids, np.ones(len(ids), np.int32), vectors, *_signs(vectors).T.copy())


class VectorIndex:
    def __init__(self, folder: Path) -> None:
        self._layers = Layers(folder, LAYERS)

    def __bool__(self) -> bool:
        return bool(self._layers.layers)

    def ids(self) -> np.ndarray:
        return np.unique(np.concatenate([layer.ids for layer in self._layers.layers]))

    def vectors(self, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Which of the posts have a vector, and those unit vectors, in the order given."""
        rows = self._layers.take(ids)
        present = np.isin(ids, rows.ids)
        found = rows.arrays[0][np.searchsorted(rows.ids, ids[present])]
        return present, unit(found.astype(np.float32))

    def nearest(
        self, query: np.ndarray, allowed: np.ndarray, count: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """Ids and cosines of about the nearest posts among those `allowed`, a mask by post id."""
        signs = _signs(query[None])[0]
        shortlist = []
        for layer in self._layers.covering(allowed):
            distance = np.zeros(len(layer.ids), np.uint16)
            for start in range(0, len(distance), _BLOCK):
                block = slice(start, start + _BLOCK)
                for word, column in zip(signs, layer.arrays[1:], strict=True):
                    distance[block] += np.bitwise_count(column[block] ^ word)
            inside = np.flatnonzero(allowed[layer.ids])
            if len(inside) > (kept := _SHORTLIST * count):
                inside = inside[np.argpartition(distance[inside], kept)[:kept]]
            shortlist.append(layer.ids[inside])
        ids = np.unique(np.concatenate(shortlist))
        cosines = self.vectors(ids)[1] @ query
        best = np.argsort(-cosines, kind="stable")[:count]
        return ids[best], cosines[best]
