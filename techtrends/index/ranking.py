"""Fusing BM25, LSI and sentence embeddings into one order."""

import numpy as np

from techtrends.index.lsi import unit
from techtrends.index.meaning import Meaning, Probe

_BM25, _LSI, _EMBEDDING = 0.37, 0.18, 0.45
# Cosines closer together than this are noise, and standardising must not blow them up.
_LEAST_SPREAD = 0.04
# The best few results refine the query's LSI vector, as in Rocchio's method.
_FEEDBACK_POSTS, _FEEDBACK_WEIGHT = 4, 0.4
# Relevant posts resemble each other, so the best take part of their score from their neighbours.
_SMOOTHED_POSTS, _NEIGHBOURS, _SMOOTHING = 100, 5, 0.35
# With fewer candidates than this, neighbours and feedback say nothing.
_ENOUGH_CANDIDATES = 30
# Popularity's whole range is worth this many standard deviations of relevance.
_POPULARITY = 1.0


def _standard(scores: np.ndarray) -> np.ndarray:
    return (scores - scores.mean()) / max(scores.std(), _LEAST_SPREAD)


def _smoothed(scores: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    best = np.argsort(-scores, kind="stable")[:_SMOOTHED_POSTS]
    likeness = vectors[best] @ vectors.T
    likeness[np.arange(len(best)), best] = -1
    neighbours = np.argpartition(-likeness, _NEIGHBOURS, axis=1)[:, :_NEIGHBOURS]
    weights = np.take_along_axis(likeness, neighbours, axis=1).clip(1e-3) ** 2
    around = (weights * scores[neighbours]).sum(axis=1) / weights.sum(axis=1)
    smoothed = scores.copy()
    smoothed[best] += _SMOOTHING * (around - scores[best])
    return smoothed


def fuse(
    ids: np.ndarray, bm25: np.ndarray, popularity: np.ndarray, meaning: Meaning | None, probe: Probe
) -> np.ndarray:
    """The candidates, best first. Without `meaning`, the probe has no say."""
    if len(ids) < 2:
        return ids
    lexical = _standard(bm25 / max(bm25.max(), 1e-3))
    topical = meaning.lsi.vectors(ids) if meaning and probe.lsi is not None else None
    present, embeddings = np.zeros(len(ids), np.bool_), np.zeros((0, 0))
    if meaning and probe.embedding is not None:
        present, embeddings = meaning.embeddings.vectors(ids)

    def scores_for(lsi_query: np.ndarray | None) -> np.ndarray:
        scores = lexical.copy()
        if topical is not None:
            scores += _LSI / (_BM25 + _LSI) * (_standard(topical @ lsi_query) - lexical)
        if probe.embedding is not None and present.any():
            # Embeddings move those posts that have one around their own mean, so that a post
            # without one is neither helped nor penalised.
            others = scores[present]
            by_embedding = _standard(embeddings @ probe.embedding) * np.sqrt(present.mean())
            scores[present] += _EMBEDDING * (others.mean() + by_embedding - others)
        return scores

    scores = scores_for(probe.lsi)
    if topical is not None and probe.lsi is not None and len(ids) >= _ENOUGH_CANDIDATES:
        feedback = unit(topical[np.argsort(-scores)[:_FEEDBACK_POSTS]].mean(axis=0))
        scores = scores_for(unit(probe.lsi + _FEEDBACK_WEIGHT * feedback))
        scores = _smoothed(scores, np.hstack([topical, embeddings]) if present.all() else topical)
    scores += _POPULARITY * np.nan_to_num(popularity, nan=0.5)
    return ids[np.lexsort((-ids, -scores))]
