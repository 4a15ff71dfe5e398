"""The vectors of a snapshot's posts, from LSI and from sentence embeddings."""

import logging
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from techtrends.index.embedder import Embedder, load_embedder
from techtrends.index.estimates import Estimates
from techtrends.index.lsi import LsiIndex
from techtrends.index.vectors import VectorIndex

log = logging.getLogger(__name__)

_NEAREST = 100
# The least cosine at which a post that shares no word with the query still counts as a match.
_LEAST_LSI, LEAST_COSINE = 0.9, 0.45


class Probe(NamedTuple):
    """A query's unit vectors; None where a model is absent or knows none of the words."""

    lsi: np.ndarray | None = None
    embedding: np.ndarray | None = None


class Meaning:
    def __init__(self, folder: Path, embedding_model: str | None) -> None:
        self.lsi, self.embeddings = LsiIndex(folder), VectorIndex(folder)
        self._estimates = Estimates(folder, self.lsi) if self.embeddings else None
        self._embedding_model = embedding_model

    def probe(self, words: list[str], text: str) -> Probe:
        embedding = self._embedder.embed(text) if self._embedder else None
        return Probe(self.lsi.model.vector(words), embedding)

    def embed(self, titles: list[str]) -> np.ndarray:
        """Only where a probe has an embedding."""
        assert self._embedder
        return np.array([*map(self._embedder.embed, titles)])

    def knows(self, word: str) -> bool:
        return bool(self._embedder and self._embedder.knows(word))

    def vectors(self, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each post's embedding or an estimate of it, and which are true. As for `embed`."""
        assert self._estimates
        is_true, stored = self.embeddings.vectors(ids)
        vectors = np.empty((len(ids), stored.shape[1]), np.float32)
        vectors[is_true] = stored
        if not is_true.all():
            vectors[~is_true] = self._estimates.of(ids[~is_true])
        return vectors, is_true

    def neighbours(self, probe: Probe, allowed: np.ndarray) -> np.ndarray:
        """The nearest posts by either vector, if they are near enough to be matches."""
        found = [np.zeros(0, np.int64)]
        if probe.lsi is not None:
            cosines = self.lsi.similarities(probe.lsi, allowed)
            found.append(highest(cosines, np.flatnonzero((cosines >= _LEAST_LSI) & allowed)))
        if probe.embedding is not None:
            ids, cosines = self.embeddings.nearest(probe.embedding, allowed, _NEAREST)
            found.append(ids[cosines >= LEAST_COSINE])
        return np.unique(np.concatenate(found))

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
