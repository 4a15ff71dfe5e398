"""Finding the posts that match a query, or that resemble a text."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from tantivy import Query

from techtrends.effort import checkpoint
from techtrends.index import query as language
from techtrends.index.compile import LONG_QUERY, Compiler, all_of, among, bind_events
from techtrends.index.concepts import Concept, Concepts, scoring_of
from techtrends.index.embedder import lead
from techtrends.index.matches import Matches
from techtrends.index.meaning import Probe, highest
from techtrends.index.ranking import fuse
from techtrends.index.scope import Scope
from techtrends.index.snapshot import Snapshot
from techtrends.index.subject import NO_IDS, is_common, judge, subject_of
from techtrends.preprocess.words import base_forms, model_words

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
    # Jobs have fields of their own, and their company is the employer.
    of_jobs: bool = False


def to_count(snapshot: Snapshot, node: language.Node, mode: MatchMode, scope: Scope) -> Matches:
    """The same posts as `search`, without preparing to rank exact matches."""
    if mode.match != "exact":
        return search(snapshot, node, mode, scope)
    checkpoint(costly=language.size(node) > LONG_QUERY)
    exact = Compiler(mode.titles_only).exact(bind_events(node))
    return Matches(snapshot.posts, all_of([exact, *scope.queries()]))


def search(snapshot: Snapshot, node: language.Node, mode: MatchMode, scope: Scope) -> Matches:
    checkpoint(costly=language.size(node) > LONG_QUERY)
    posts, compiler, node = snapshot.posts, Compiler(mode.titles_only), bind_events(node)
    typed = language.wanted_tokens(node)
    exact = all_of([compiler.exact(node), *scope.queries()])
    if not typed:
        return Matches(posts, exact)
    as_typed = mode.match == "exact" or mode.raw
    concepts = Concepts(node, {} if as_typed else snapshot.manifest.aliases, mode.titles_only)
    scoring = concepts.scoring() if concepts else compiler.exact(node)
    probe = Probe(snapshot.meaning.lsi.model.vector(typed if mode.raw else base_forms(typed)))

    def ranked(query: Query, by: Probe, near: np.ndarray = NO_IDS) -> Matches:
        def leading() -> np.ndarray:
            return judge(snapshot, concepts, by, query, near).ids

        is_worth_it = concepts and (near.size or not is_common(snapshot, concepts))
        return Matches(posts, query, scoring, probe, leading if is_worth_it else None)

    if mode.least_similarity is not None:
        reaching, near = _reaching(snapshot, probe, mode.least_similarity, scope)
        return ranked(all_of([reaching, compiler.binding(node)]), probe, near)
    if mode.match == "meaning" and concepts:
        about, order = subject_of(snapshot, node, concepts, by_vectors=not mode.raw)
        spelt = compiler.any_word(node) if mode.raw else None
        query = all_of([about, spelt, *scope.queries()])
        if (matches := Matches(posts, query, scoring, probe, lambda: order)).total:
            return matches
    # Also where no post is about the words, or none that the filters leave: then a mention will do.
    return ranked(exact, Probe())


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
    weights = {Concept((word,)): weight for word, weight in key_words.items()}
    scoring = scoring_of(weights, mode.titles_only)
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
