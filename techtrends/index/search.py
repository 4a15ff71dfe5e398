"""Finding the posts that match a query, or that resemble a text."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from tantivy import Query

from techtrends.effort import checkpoint
from techtrends.index import query as language
from techtrends.index.compile import Compiler, all_of, among, any_of, bind_events, holds_together
from techtrends.index.embedder import lead
from techtrends.index.matches import Matches
from techtrends.index.meaning import Probe, highest
from techtrends.index.scope import Scope
from techtrends.index.snapshot import Snapshot
from techtrends.preprocess.words import base_forms, model_words

# Neighbours would rank below this many exact matches, where nobody reads, so none are sought.
_ENOUGH_EXACT = 1000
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
    posts, meaning = snapshot.posts, snapshot.meaning
    compiler = Compiler(mode.titles_only, mode.raw)
    node = bind_events(node)
    typed = language.wanted_tokens(node)
    exact = all_of([compiler.exact(node), *scope.queries()])
    if not typed:
        return Matches(posts, exact)
    scoring = compiler.scoring(node)
    words = typed if mode.raw else base_forms(typed)
    if mode.match == "exact":
        return Matches(posts, exact, scoring, probe=Probe(meaning.lsi.model.vector(words)))

    probe = meaning.probe(words, " ".join(typed))
    binding = compiler.binding(node)
    if mode.least_similarity is not None:
        reaching, near = _reaching(snapshot, probe, mode.least_similarity, scope)
        leading = all_of([reaching, exact])
        return Matches(posts, all_of([reaching, binding]), scoring, leading, probe, near, meaning)
    loose = all_of([compiler.loose(node), *scope.queries()])
    if mode.raw or not _has_plain_word(node) or posts.count(exact) >= _ENOUGH_EXACT:
        return Matches(posts, loose, scoring, exact, probe, meaning=meaning)
    near, neighbours = meaning.nearest(probe, posts.mask(scope))
    if mode.titles_only:
        # The vectors of these posts speak for their text too.
        neighbours = neighbours[~posts.columns.has_text[neighbours]]
    query = any_of([loose, all_of([among(neighbours), binding])])
    return Matches(posts, query, scoring, exact, probe, near, meaning)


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
    scoring = Compiler(mode.titles_only).weighted(posts.key_words(title_words, words, _LIKE_WORDS))
    itself = [among(np.array([post_id]))] if post_id else []
    if mode.least_similarity is not None:
        reaching, near = _reaching(snapshot, probe, mode.least_similarity, scope)
        return Matches(posts, all_of([reaching], itself), scoring, None, probe, near, meaning)
    near, neighbours = meaning.nearest(probe, posts.mask(scope))
    sharing = Matches(posts, all_of([scoring, *scope.queries()]), scoring)
    ids = np.union1d(sharing.first("relevance", _LIKE_POSTS), neighbours)
    return Matches(posts, all_of([among(ids)], itself), scoring, None, probe, ids, meaning)


def _has_plain_word(node: language.Node) -> bool:
    """Vectors hardly tell C from C++ or GPT-4 from GPT-5, so those alone get no neighbours."""
    return any(
        len(token) > 2 and token.isalpha()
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
