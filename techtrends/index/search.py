"""Finding the posts that match a query, or that resemble a text."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from tantivy import Query

from techtrends.effort import checkpoint
from techtrends.errors import InvalidInput
from techtrends.index import query as language
from techtrends.index.compile import Compiler, all_of, among, any_of, bind_events, holds_together
from techtrends.index.embedder import lead
from techtrends.index.matches import Matches
from techtrends.index.ranking import Probe
from techtrends.index.scope import Scope
from techtrends.index.snapshot import Snapshot
from techtrends.preprocess.words import base_forms, model_words

# Neighbours would rank below this many exact matches, where nobody reads, so none are sought.
_ENOUGH_EXACT = 1000
_NEAREST = 100
# The least cosine at which a post that shares no word with the query still counts as a match.
_LEAST_LSI, _LEAST_EMBEDDING = 0.9, 0.45
# One pass of a longer query can take seconds, and a pass can't be paused.
_LONG_QUERY = 100
_LIKE_WORDS = 25
_LIKE_POSTS = 200
# Similarities are shown to four places, and `min` must agree with what is shown.
SIMILARITY_PLACES = 4


@dataclass(frozen=True)
class Reading:
    """How a query's words are to be understood."""

    match: Literal["exact", "meaning"] = "meaning"
    titles_only: bool = False
    least_similarity: float | None = None
    raw: bool = False

    @classmethod
    def of(
        cls, match: str | None, within: str | None, least: float | None, exact: bool, titles: bool
    ) -> "Reading":
        """From the parameters `match`, `in` and `min`, with `exact` and `titles` as defaults."""
        if least is not None and match == "exact":
            raise InvalidInput("Bad parameter 'min': it implies match=meaning, not match=exact.")
        is_exact = match == "exact" if match else exact and least is None
        return cls(
            "exact" if is_exact else "meaning", within == "title" if within else titles, least
        )


def to_count(snapshot: Snapshot, node: language.Node, reading: Reading, scope: Scope) -> Matches:
    """The same posts as `search`, without preparing to rank exact matches."""
    if reading.match != "exact":
        return search(snapshot, node, reading, scope)
    checkpoint(costly=language.size(node) > _LONG_QUERY)
    exact = Compiler(reading.titles_only).exact(bind_events(node))
    return Matches(snapshot, all_of([exact, *scope.queries()]))


def search(snapshot: Snapshot, node: language.Node, reading: Reading, scope: Scope) -> Matches:
    checkpoint(costly=language.size(node) > _LONG_QUERY)
    compiler = Compiler(reading.titles_only, reading.raw)
    node = bind_events(node)
    typed = language.wanted_tokens(node)
    exact = all_of([compiler.exact(node), *scope.queries()])
    if not typed:
        return Matches(snapshot, exact)
    scoring = compiler.scoring(node)
    lsi = snapshot.lsi.model.vector(typed if reading.raw else base_forms(typed))
    if reading.match == "exact":
        return Matches(snapshot, exact, scoring, probe=Probe(lsi), fused=False)

    probe = Probe(lsi, snapshot.embed(" ".join(typed)))
    binding = compiler.binding(node)
    if reading.least_similarity is not None:
        reaching, near = _reaching(snapshot, probe, reading.least_similarity, scope)
        leading = all_of([reaching, exact])
        return Matches(snapshot, all_of([reaching, binding]), scoring, leading, probe, near)
    loose = all_of([compiler.loose(node), *scope.queries()])
    if reading.raw or not _has_plain_word(node) or snapshot.count(exact) >= _ENOUGH_EXACT:
        return Matches(snapshot, loose, scoring, exact, probe)
    near, neighbours = _nearest(snapshot, probe, snapshot.mask(scope))
    if reading.titles_only:
        # The vectors of these posts speak for their text too.
        neighbours = neighbours[~snapshot.columns.has_text[neighbours]]
    query = any_of([loose, all_of([among(neighbours), binding])])
    return Matches(snapshot, query, scoring, exact, probe, near)


def similar(
    snapshot: Snapshot,
    title: str,
    text: str,
    reading: Reading,
    scope: Scope,
    post_id: int | None = None,
) -> Matches:
    """Posts like this title and text, other than the post `post_id` that they came from."""
    title_words = model_words(title)
    words = title_words + model_words(text)
    probe = Probe(snapshot.lsi.model.vector(words), snapshot.embed(lead(title, text)))
    scoring = Compiler(reading.titles_only).weighted(
        snapshot.key_words(title_words, words, _LIKE_WORDS)
    )
    itself = [among(np.array([post_id]))] if post_id else []
    if reading.least_similarity is not None:
        reaching, near = _reaching(snapshot, probe, reading.least_similarity, scope)
        return Matches(snapshot, all_of([reaching], itself), scoring, None, probe, near)
    near, neighbours = _nearest(snapshot, probe, snapshot.mask(scope))
    sharing = Matches(snapshot, all_of([scoring, *scope.queries()]), scoring, fused=False)
    ids = np.union1d(sharing.first("relevance", _LIKE_POSTS), neighbours)
    return Matches(snapshot, all_of([among(ids)], itself), scoring, None, probe, ids)


def _has_plain_word(node: language.Node) -> bool:
    """Vectors hardly tell C from C++ or GPT-4 from GPT-5, so those alone get no neighbours."""
    return any(
        len(token) > 2 and token.isalpha()
        for term in language.wanted(node)
        if isinstance(term, language.Word) and not holds_together(term)
        for token in term.tokens
    )


def _top(scores: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    if len(candidates) <= _NEAREST:
        return candidates
    return candidates[np.argpartition(-scores[candidates], _NEAREST)[:_NEAREST]]


def _reaching(
    snapshot: Snapshot, probe: Probe, least: float, scope: Scope
) -> tuple[Query, np.ndarray]:
    """Exactly the posts in scope whose LSI cosine reaches `least`, and the nearest of them."""
    if probe.lsi is None:
        return Query.empty_query(), np.zeros(0, np.int32)
    cosines = snapshot.lsi.similarities(probe.lsi).astype(np.float64).round(SIMILARITY_PLACES)
    allowed = snapshot.mask(scope)
    ids, rest = (np.flatnonzero(allowed & side) for side in (cosines >= least, ~(cosines >= least)))
    # Every pass pays for each id that is listed, so the shorter list is given.
    query = among(ids) if len(ids) <= len(rest) else all_of(scope.queries(), [among(rest)])
    return query, _top(cosines, ids)


def _nearest(
    snapshot: Snapshot, probe: Probe, allowed: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The posts nearest by either vector, and those of them near enough to be matches."""
    near, neighbours = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    if probe.lsi is not None:
        cosines = snapshot.lsi.similarities(probe.lsi)
        ids = _top(cosines, np.flatnonzero((cosines > 0.1) & allowed))
        near.append(ids)
        neighbours.append(ids[cosines[ids] >= _LEAST_LSI])
    if probe.embedding is not None:
        ids, cosines = snapshot.embeddings.nearest(probe.embedding, allowed, _NEAREST)
        near.append(ids)
        neighbours.append(ids[cosines >= _LEAST_EMBEDDING])
    return np.unique(np.concatenate(near)), np.unique(np.concatenate(neighbours))
