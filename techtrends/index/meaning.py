"""The vectors of a snapshot's posts, from LSI and from sentence embeddings."""

import logging
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from techtrends.index.embedder import Embedder, load_embedder
from techtrends.index.lsi import LsiIndex
from techtrends.index.vectors import VectorIndex

log = logging.getLogger(__name__)

_NEAREST = 100
# The least cosine at which a post that shares no word with the query still counts as a match.
_LEAST_LSI, _LEAST_EMBEDDING = 0.9, 0.45


class Probe(NamedTuple):
    """A query's unit vectors; None where a model is absent or knows none of the words."""

    lsi: np.ndarray | None = None
    embedding: np.ndarray | None = None


class Meaning:
    def __init__(self, folder: Path, embedding_model: str | None) -> None:
        self.lsi, self.embeddings = LsiIndex(folder), VectorIndex(folder)
        self._embedding_model = embedding_model

    def probe(self, words: list[str], text: str) -> Probe:
        embedding = self._embedder.embed(text) if self._embedder else None
        return Probe(self.lsi.model.vector(words), embedding)

    def nearest(self, probe: Probe, allowed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The posts nearest by either vector, and those of them near enough to be matches."""
        near, neighbours = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
        if probe.lsi is not None:
            cosines = self.lsi.similarities(probe.lsi, allowed)
            ids = highest(cosines, np.flatnonzero((cosines > 0.1) & allowed))
            near.append(ids)
            neighbours.append(ids[cosines[ids] >= _LEAST_LSI])
        if probe.embedding is not None:
            ids, cosines = self.embeddings.nearest(probe.embedding, allowed, _NEAREST)
            near.append(ids)
            neighbours.append(ids[cosines >= _LEAST_EMBEDDING])
        return np.unique(np.concatenate(near)), np.unique(np.concatenate(neighbours))

    @cached_property
    def _embedder(self) -> Embedder | None:
        if not (self.embeddings and self._embedding_model):
            return None
        try:
            return load_embedder(Path(self._embedding_model))
        # The runtime and the tokenizer raise plain exceptions.
        except Exception as error:
            log.warning("Searching without embeddings, as their model can't be loaded: %s", error)
            return None


def highest(scores: np.ndarray, ids: np.ndarray) -> np.ndarray:
    if len(ids) <= _NEAREST:
        return ids
    return ids[np.argpartition(-scores[ids], _NEAREST)[:_NEAREST]]
