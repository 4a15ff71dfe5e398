"""The matches by meaning: the posts on a query's subject, and the order of the best."""

from typing import NamedTuple

import numpy as np
from tantivy import Query

from techtrends.index import inverted
from techtrends.index import query as language
from techtrends.index.compile import Compiler, all_of, among, any_of, holds_together
from techtrends.index.concepts import Concepts
from techtrends.index.evidence import WordEvidence, weigh
from techtrends.index.meaning import LEAST_COSINE, Probe
from techtrends.index.ranking import fuse
from techtrends.index.scope import Scope
from techtrends.index.snapshot import Snapshot
from techtrends.preprocess.words import STOP_WORDS, base_form, model_words

NO_IDS = np.zeros(0, np.int64)

# A lone word that this many posts are about needs no further matches, and only BM25 and popularity
# tell them apart.
_COMMON = 1000
# Candidates for a short query, and for a longer one.
_BY_BM25, _BY_EMBEDDING = (150, 200), (50, 100)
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


def subject_of(
    snapshot: Snapshot, node: language.Node, concepts: Concepts, by_vectors: bool
) -> tuple[Query, np.ndarray]:
    """The posts that dwell on all the words or come close to the best one, and the best in order.

    Filters have no say in which are close, so a facet's count is the total once it is chosen.
    """
    if is_common(snapshot, concepts):
        return concepts.all_dwelt_on(), NO_IDS
    posts, meaning, compiler = snapshot.posts, snapshot.meaning, Compiler(concepts.titles_only)
    probe, near = Probe(), NO_IDS
    if by_vectors and _has_plain_word(snapshot, node):
        probe = meaning.probe(model_words(concepts.text), concepts.text)
    if probe.embedding is not None:
        allowed = posts.mask(Scope())
        if concepts.titles_only:
            # The vectors of these posts speak for their text too.
            allowed &= ~posts.columns.has_text
        count = _BY_EMBEDDING[len(concepts) > _SHORT]
        near, _ = meaning.embeddings.nearest(probe.embedding, allowed, count)
    judged = judge(snapshot, concepts, probe, compiler.binding(_without_filters(node)), near)
    close = all_of([among(judged.ids[judged.is_on_subject]), compiler.binding(node)])
    return any_of([concepts.all_dwelt_on(), close]), judged.ids


def is_common(snapshot: Snapshot, concepts: Concepts) -> bool:
    return len(concepts) == 1 and concepts.holders(snapshot.posts, inverted.SUBJECTS)[0] >= _COMMON


def judge(
    snapshot: Snapshot,
    concepts: Concepts,
    probe: Probe,
    within: Query | None,
    near: np.ndarray,
) -> Judged:
    """The candidates are those of `within` that score best by their words, or that are `near`."""
    posts, scoring = snapshot.posts, concepts.scoring()
    bm25 = posts.best(within, scoring, _BY_BM25[len(concepts) > _SHORT])
    whole = posts.best(all_of([within, concepts.all_held()]), scoring, _WITH_EVERY_WORD)
    bm25 |= whole
    if len(others := np.setdiff1d(near, [*bm25])):
        bm25 |= posts.best(all_of([among(others), within]), scoring, len(others))
    ids = np.array([*bm25], np.int64)
    if not bm25:
        return Judged(ids, np.zeros(0, np.bool_))
    evidence, length = weigh(posts, concepts, ids), concepts.times.total()
    order, cosines = fuse(snapshot, probe, bm25, length, evidence)
    is_on_subject = _is_on_subject(evidence, cosines, length)
    if len(whole) < _WITH_EVERY_WORD and np.isclose(evidence.in_title, 1).sum() < _PAGE:
        # Where few posts and titles have the words, one sentence that has them is worth finding.
        is_on_subject |= np.isin(ids, [*whole]) & np.isclose(evidence.together, 1)
    wanted = min(_PAGE * max(length - _SHORT, 1), int(_MOST_OF_SHELF * posts.size) + 1)
    is_on_subject[order[_may_fill(evidence, cosines, length)[order]][:wanted]] = True
    return Judged(ids[order], is_on_subject[order])


def _is_plausible(evidence: WordEvidence, cosines: np.ndarray) -> np.ndarray:
    return evidence.has_topic & ((evidence.of_the_gist >= _LEAST_GIST) | (cosines >= LEAST_COSINE))


def _is_on_subject(evidence: WordEvidence, cosines: np.ndarray, length: int) -> np.ndarray:
    # One word in a passage is a mere mention.
    in_passage = np.interp(length, (1, _SHORT), (0, _IN_PASSAGE)) * evidence.together**2
    closeness = cosines + _HOLDING * np.maximum(evidence.in_title, in_passage)
    is_close = closeness >= closeness.max() - _MARGIN
    return is_close & _is_plausible(evidence, cosines) | (evidence.proof > _LEAST_PROOF)


def _may_fill(evidence: WordEvidence, cosines: np.ndarray, length: int) -> np.ndarray:
    """No post holds most of a long query, and whoever writes one expects a list to look through."""
    return _is_plausible(evidence, cosines) | (evidence.together > 0) & (length > _SHORT)


def _without_filters(node: language.Node) -> language.Node:
    def is_filter(part: language.Node) -> bool:
        return all(
            isinstance(term, language.Field) and term.name != "topic"
            for term in language.terms(part)
        )

    parts = node.parts if isinstance(node, language.And) else (node,)
    return language.And(tuple(part for part in parts if not is_filter(part)))


def _has_plain_word(snapshot: Snapshot, node: language.Node) -> bool:
    """Vectors hardly tell C from C++ or GPT-4 from GPT-5, and find neighbours for any nonsense."""

    def is_known(token: str) -> bool:
        is_held = snapshot.posts.searcher.doc_freq(inverted.WORDS, base_form(token))
        return bool(is_held) or snapshot.meaning.knows(token)

    return any(
        len(token) > 2 and token.isalpha() and token not in STOP_WORDS and is_known(token)
        for term in language.wanted(node)
        if isinstance(term, language.Word) and not holds_together(term)
        for token in term.tokens
    )
