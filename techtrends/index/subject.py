"""Judging a query's best candidates: their order, and which of them are on its subject."""

from typing import NamedTuple

import numpy as np
from tantivy import Query

from techtrends.index.compile import all_of, among
from techtrends.index.concepts import Concepts
from techtrends.index.evidence import WordEvidence, weigh
from techtrends.index.meaning import LEAST_COSINE, Probe
from techtrends.index.ranking import fuse
from techtrends.index.snapshot import Snapshot

_BY_BM25 = 150
# BM25 puts a long page below any title that has one of the words, so these are sought apart.
_WITH_EVERY_WORD = 50
_LEAST_GIST = _LEAST_PROOF = 0.5
# Closeness is the cosine plus this much for holding the query, a little less if not in the title.
_HOLDING, _IN_PASSAGE = 0.6, 0.7
_MARGIN = 0.3
# A list is filled to this length, and by as many again for each word of a long query, though never
# beyond a share of the shelf.
_PAGE, _SHORT, _MOST_OF_SHELF = 10, 3, 0.1


class Judged(NamedTuple):
    # The best first.
    ids: np.ndarray
    is_on_subject: np.ndarray


def judge(
    snapshot: Snapshot,
    concepts: Concepts,
    probe: Probe,
    within: Query | None,
    near: np.ndarray,
) -> Judged:
    """The candidates are those of `within` that score best by their words, or that are `near`."""
    posts, scoring = snapshot.posts, concepts.scoring()
    bm25 = posts.best(within, scoring, _BY_BM25)
    whole = posts.best(all_of([within, concepts.all_held()]), scoring, _WITH_EVERY_WORD)
    bm25 |= whole
    if len(others := np.setdiff1d(near, [*bm25])):
        bm25 |= posts.best(all_of([among(others), within]), scoring, len(others))
    ids = np.array([*bm25], np.int64)
    if not bm25:
        return Judged(ids, np.zeros(0, np.bool_))
    evidence, length = weigh(posts, concepts, ids), concepts.times.total()
    order, cosines = fuse(snapshot, probe, bm25, length, evidence)

    is_plausible = (evidence.of_the_gist >= _LEAST_GIST) | (cosines >= LEAST_COSINE)
    is_on_subject = is_plausible & _is_close(evidence, cosines, length)
    is_on_subject |= evidence.proof > _LEAST_PROOF
    if len(whole) < _WITH_EVERY_WORD:
        # Where few posts have the words at all, one sentence that has them is worth finding.
        is_on_subject |= np.isin(ids, [*whole]) & np.isclose(evidence.together, 1)
    # No post holds most of a long query, and whoever writes one expects to look through a list.
    fillers = order[(evidence.together > 0 if length > _SHORT else is_plausible)[order]]
    wanted = min(_PAGE * max(length - _SHORT, 1), int(_MOST_OF_SHELF * posts.size) + 1)
    if is_plausible.any() or len(np.flatnonzero(evidence.together)) >= _PAGE:
        is_on_subject[fillers[:wanted]] = True
    return Judged(ids[order], is_on_subject[order])


def _is_close(evidence: WordEvidence, cosines: np.ndarray, length: int) -> np.ndarray:
    # One word in a passage is a mere mention.
    in_passage = np.interp(length, (1, _SHORT), (0, _IN_PASSAGE))
    held = np.maximum(evidence.in_title, in_passage * evidence.together**2)
    closeness = cosines + _HOLDING * held
    return closeness >= closeness.max() - _MARGIN
