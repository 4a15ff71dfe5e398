"""Fusing BM25, LSI and sentence embeddings into one order."""

from typing import NamedTuple

import numpy as np

from techtrends.index.lsi import unit
from techtrends.index.snapshot import Snapshot

_BM25, _LSI, _EMBEDDING = 0.3, 0.2, 0.5
# The best few results refine the query's vectors, as in Rocchio's method.
_FEEDBACK_POSTS = 4
_FEEDBACK_WEIGHT = 0.6
# Popularity only settles near ties: its whole range is worth this many standard deviations.
_POPULARITY = 1.0


class Probe(NamedTuple):
    """A query's unit vectors; None where a model is absent or knows none of the words."""

    lsi: np.ndarray | None = None
    embedding: np.ndarray | None = None


def _standard(scores: np.ndarray) -> np.ndarray:
    spread = scores.std()
    return (scores - scores.mean()) / spread if spread > 1e-6 else np.zeros_like(scores)


def _filled(known: np.ndarray, present: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Give posts without an embedding the score that their other evidence predicts."""
    if present.all():
        return _standard(known)
    scores = others.copy()
    scores[present] = _standard(known) * others[present].std() + others[present].mean()
    return scores


def fuse(snapshot: Snapshot, ids: np.ndarray, bm25: np.ndarray, probe: Probe) -> np.ndarray:
    """The candidates, best first."""
    if len(ids) < 2:
        return ids
    lsi_vectors = snapshot.lsi.vectors(ids) if probe.lsi is not None else None
    present, embeddings = np.zeros(len(ids), np.bool_), np.zeros((0, 0))
    if probe.embedding is not None:
        present, embeddings = snapshot.embeddings.vectors(ids)
    prior = _POPULARITY * np.nan_to_num(snapshot.columns.popularity[ids], nan=0.5)

    def scores(probe: Probe) -> np.ndarray:
        total = _standard(bm25)
        if lsi_vectors is not None:
            total = (_BM25 * total + _LSI * _standard(lsi_vectors @ probe.lsi)) / (_BM25 + _LSI)
        if present.any():
            total += _EMBEDDING * (_filled(embeddings @ probe.embedding, present, total) - total)
        return total + prior

    def moved(vector: np.ndarray | None, towards: np.ndarray) -> np.ndarray | None:
        if vector is None or not len(towards):
            return vector
        return unit(vector + _FEEDBACK_WEIGHT * unit(towards.mean(axis=0)))

    best = np.zeros(len(ids), np.bool_)
    if len(ids) > 5 * _FEEDBACK_POSTS:
        best[np.argsort(-scores(probe))[:_FEEDBACK_POSTS]] = True
        probe = Probe(
            moved(probe.lsi, lsi_vectors[best]) if lsi_vectors is not None else None,
            moved(probe.embedding, embeddings[best[present]]),
        )
    return ids[np.lexsort((-ids, -scores(probe)))]
