"""Finding the posts that match a query, or that resemble a text."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from tantivy import Query

from techtrends.effort import checkpoint
from techtrends.index import inverted
from techtrends.index import query as language
from techtrends.index.compile import Compiler, all_of, among, any_of, bind_events, holds_together
from techtrends.index.concepts import Concept, Concepts, scoring_of
from techtrends.index.embedder import lead
from techtrends.index.matches import Matches
from techtrends.index.meaning import Probe, highest
from techtrends.index.ranking import fuse
from techtrends.index.scope import Scope
from techtrends.index.snapshot import Snapshot
from techtrends.index.subject import Judged, judge
from techtrends.preprocess.words import STOP_WORDS, base_form, base_forms, model_words

# A lone word that this many posts are about has no need of further matches, and nothing but BM25
# and popularity tells them apart.
_COMMON = 1000
_NEAR_POSTS = 50
_NONE = np.zeros(0, np.int64)
# One pass of a longer query can take seconds, and a pass can't be paused.
_LONG_QUERY = 100
_LIKE_WORDS = 25
_LIKE_POSTS = 200
# Similarities are shown to four places, and `min` must agree with what is shown.
SIMILARITY_PLACES = 4


@dataclass(frozen=True)
class MatchMode:
    """How a query's words are matched."""

    match: Literal["exact", "meaning"] = "meaning"
    titles_only: bool = False
    least_similarity: float | None = None
    raw: bool = False


def to_count(snapshot: Snapshot, node: language.Node, mode: MatchMode, scope: Scope) -> Matches:
    """The same posts as `search`, without preparing to rank exact matches."""
    if mode.match != "exact":
        return search(snapshot, node, mode, scope)
    checkpoint(costly=language.size(node) > _LONG_QUERY)
    exact = Compiler(mode.titles_only).exact(bind_events(node))
    return Matches(snapshot.posts, all_of([exact, *scope.queries()]))


def search(snapshot: Snapshot, node: language.Node, mode: MatchMode, scope: Scope) -> Matches:
    checkpoint(costly=language.size(node) > _LONG_QUERY)
    posts, compiler, node = snapshot.posts, Compiler(mode.titles_only), bind_events(node)
    typed = language.wanted_tokens(node)
    exact = all_of([compiler.exact(node), *scope.queries()])
    if not typed:
        return Matches(posts, exact)
    as_typed = mode.match == "exact" or mode.raw
    concepts = Concepts(node, {} if as_typed else snapshot.manifest.aliases, mode.titles_only)
    scoring = concepts.scoring() if concepts else compiler.exact(node)
    probe = Probe(snapshot.meaning.lsi.model.vector(typed if mode.raw else base_forms(typed)))

    def ranked(query: Query, near: np.ndarray = _NONE) -> Matches:
        def leading() -> np.ndarray:
            return judge(snapshot, concepts, probe if near.size else Probe(), query, near).ids

        is_ranked = concepts and (near.size or not _is_common(snapshot, concepts))
        return Matches(posts, query, scoring, probe, leading if is_ranked else None)

    if mode.least_similarity is not None:
        reaching, near = _reaching(snapshot, probe, mode.least_similarity, scope)
        return ranked(all_of([reaching, compiler.binding(node)]), near)
    if mode.match == "exact" or not concepts:
        return ranked(exact)
    judged = _judged(snapshot, node, mode, concepts)
    on_subject = all_of([among(judged.ids[judged.is_on_subject]), compiler.binding(node)])
    spelt = compiler.any_word(node) if mode.raw else None
    query = all_of([any_of([concepts.all_dwelt_on(), on_subject]), spelt, *scope.queries()])
    matches = Matches(posts, query, scoring, probe, lambda: judged.ids)
    # Where no post is about the words, or none that the filters leave, a mention is the best.
    return matches if matches.total else ranked(exact)


def _judged(snapshot: Snapshot, node: language.Node, mode: MatchMode, concepts: Concepts) -> Judged:
    """Filters have no say in it, so that a facet's count is the total when it is chosen."""
    if _is_common(snapshot, concepts):
        return Judged(_NONE, np.zeros(0, np.bool_))
    posts, meaning = snapshot.posts, snapshot.meaning
    probe = Probe()
    if not mode.raw and _has_plain_word(snapshot, node):
        probe = meaning.probe(model_words(concepts.text), concepts.text)
    near = _NONE
    if probe.embedding is not None:
        allowed = posts.mask(Scope())
        if mode.titles_only:
            # The vectors of these posts speak for their text too.
            allowed &= ~posts.columns.has_text
        near, _ = meaning.embeddings.nearest(probe.embedding, allowed, _NEAR_POSTS)
    within = Compiler(mode.titles_only).binding(_without_filters(node))
    return judge(snapshot, concepts, probe, within, near)


def _is_common(snapshot: Snapshot, concepts: Concepts) -> bool:
    return len(concepts) == 1 and concepts.holders(snapshot.posts, inverted.SUBJECTS)[0] >= _COMMON


def _without_filters(node: language.Node) -> language.Node:
    def is_filter(part: language.Node) -> bool:
        return all(
            isinstance(term, language.Field) and term.name != "topic"
            for term in language.terms(part)
        )

    parts = node.parts if isinstance(node, language.And) else (node,)
    return language.And(tuple(part for part in parts if not is_filter(part)))


def similar(
    snapshot: Snapshot,
    title: str,
    text: str,
    mode: MatchMode,
    scope: Scope,
    post_id: int | None = None,
) -> Matches:
    """Posts like this title and text, other than the post `post_id` that they came from."""
    posts, meaning = snapshot.posts, snapshot.meaning
    title_words = model_words(title)
    words = title_words + model_words(text)
    probe = meaning.probe(words, lead(title, text))
    key_words = posts.key_words(title_words, words, _LIKE_WORDS)
    scoring = scoring_of(
        {Concept((w,)): weight for w, weight in key_words.items()}, mode.titles_only
    )
    itself = [among(np.array([post_id]))] if post_id else []
    if mode.least_similarity is not None:
        reaching, near = _reaching(snapshot, probe, mode.least_similarity, scope)
    else:
        neighbours = meaning.neighbours(probe, posts.mask(scope))
        sharing = posts.best(all_of([scoring, *scope.queries()]), scoring, _LIKE_POSTS)
        near = np.union1d(np.array([*sharing], np.int64), neighbours)
        reaching = among(near)

    def leading() -> np.ndarray:
        bm25 = posts.best(all_of([among(near)], itself), scoring, len(near))
        ids = np.array([*bm25], np.int64)
        return ids[fuse(snapshot, probe, bm25, len(words)).order] if bm25 else ids

    return Matches(posts, all_of([reaching], itself), scoring, probe, leading)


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


def _reaching(
    snapshot: Snapshot, probe: Probe, least: float, scope: Scope
) -> tuple[Query, np.ndarray]:
    """Exactly the posts in scope whose LSI cosine reaches `least`, and the nearest of them."""
    if probe.lsi is None:
        return Query.empty_query(), np.zeros(0, np.int32)
    allowed = snapshot.posts.mask(scope)
    cosines = snapshot.meaning.lsi.similarities(probe.lsi, allowed)
    ids = np.flatnonzero(allowed & (cosines >= least - 10**-SIMILARITY_PLACES))
    ids = ids[cosines[ids].astype(np.float64).round(SIMILARITY_PLACES) >= least]
    # Every pass pays for each id that is listed, so the shorter list is given.
    if 2 * len(ids) <= np.count_nonzero(allowed):
        return among(ids), highest(cosines, ids)
    allowed[ids] = False
    return all_of(scope.queries(), [among(np.flatnonzero(allowed))]), highest(cosines, ids)
