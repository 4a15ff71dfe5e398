"""Fusing the words' evidence, sentence embeddings and LSI into one order."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from techtrends.effort import checkpoint
from techtrends.index.evidence import WordEvidence
from techtrends.index.lsi import unit
from techtrends.index.meaning import Probe
from techtrends.index.snapshot import Snapshot

# What the whole query in the title and a passage adds to the best BM25. Half of it adds a quarter.
_TOGETHER = 0.7
_WORDS, _EMBEDDING, _LSI = 0.45, 0.45, 0.1
# Scores closer together than this are noise, and standardising must not blow them up.
_LEAST_SPREAD = 0.04
# What proof of the words adds, in standard deviations. Vectors see only a page's beginning.
_PROOF = 3.0
# What popularity's whole range adds for one word, whose matches are much alike, and for several.
_POPULARITY = (1.0, 0.2)
# Of the leading posts, this many get a true embedding in place of an estimate, at 3 ms each.
_LEADING, _EMBEDDED_NOW = 10, 3
# A query of up to this many words asks for one thing; one of the second number describes a field.
_SHORT, _LONG = 3, 7
# In a field, the best few results refine the query's LSI vector, as in Rocchio's method.
_FEEDBACK_POSTS, _FEEDBACK_WEIGHT = 4, 0.8
# Its posts also resemble each other, so the best take part of their score from their neighbours.
_SMOOTHED_POSTS, _NEIGHBOURS, _SMOOTHING = 100, 12, 0.5
# Each neighbour counts this much of the one before.
_FADING = 0.8
# With fewer candidates than this, neighbours and feedback say nothing.
_ENOUGH_CANDIDATES = 30


class Ranked(NamedTuple):
    # Places among the candidates, the best first.
    order: np.ndarray
    # Each candidate's cosine with the query's embedding, or 0 without a model.
    cosines: np.ndarray


def fuse(
    snapshot: Snapshot,
    probe: Probe,
    bm25: Mapping[int, float],
    length: int,
    evidence: WordEvidence | None = None,
) -> Ranked:
    """`bm25` has the candidates, by id, for a query of `length` words."""
    checkpoint()
    shelf, meaning = snapshot.posts, snapshot.meaning
    ids, words = np.array([*bm25], np.int64), np.array([*bm25.values()])
    words /= max(words.max(), 1e-3)
    if evidence:
        words += _TOGETHER * evidence.together**2
    breadth = float(np.interp(length, (_SHORT, _LONG), (0, 1))) * (len(ids) >= _ENOUGH_CANDIDATES)
    scores, cosines = _WORDS * _standard(words), np.zeros(len(ids))
    likeness = []
    if probe.embedding is not None:
        vectors, is_true = meaning.vectors(ids)
        leading = _best(scores + _EMBEDDING * _standard(vectors @ probe.embedding), _LEADING)
        if len(lacking := leading[~is_true[leading]][:_EMBEDDED_NOW]):
            checkpoint()
            vectors[lacking] = meaning.embed([shelf.titles.text(post) for post in ids[lacking]])
        cosines = vectors @ probe.embedding
        scores += _EMBEDDING * _standard(cosines)
        likeness.append(vectors)
    if breadth and probe.lsi is not None:
        topics, weight = meaning.lsi.vectors(ids), breadth * _LSI
        best = _best(scores + weight * _standard(topics @ probe.lsi), _FEEDBACK_POSTS)
        refined = unit(probe.lsi + _FEEDBACK_WEIGHT * unit(topics[best].mean(axis=0)))
        scores += weight * _standard(topics @ refined)
        likeness.append(topics)
    if breadth and likeness:
        scores = _smoothed(scores, np.hstack(likeness), breadth * _SMOOTHING)
    popularity = np.nan_to_num(shelf.columns.popularity[ids], nan=0.5)
    scores += _POPULARITY[length > 1] * popularity
    if evidence:
        scores += _PROOF * evidence.proof
    return Ranked(np.lexsort((-ids, -scores)), cosines)


def _best(scores: np.ndarray, count: int) -> np.ndarray:
    return np.argsort(-scores, kind="stable")[:count]


def _standard(scores: np.ndarray) -> np.ndarray:
    return (scores - scores.mean()) / max(scores.std(), _LEAST_SPREAD)


def _smoothed(scores: np.ndarray, vectors: np.ndarray, share: float) -> np.ndarray:
    best = _best(scores, _SMOOTHED_POSTS)
    likeness = vectors[best] @ vectors.T
    likeness[np.arange(len(best)), best] = -1
    neighbours = np.argsort(-likeness, axis=1)[:, :_NEIGHBOURS]
    weights = np.take_along_axis(likeness, neighbours, axis=1).clip(1e-3) ** 2
    weights *= _FADING ** np.arange(_NEIGHBOURS)
    around = (weights * scores[neighbours]).sum(axis=1) / weights.sum(axis=1)
    smoothed = scores.copy()
    smoothed[best] += share * (around - scores[best])
    return smoothed
