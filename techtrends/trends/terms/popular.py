"""Finds the terms that the most posts of a window hold."""

import numpy as np

from techtrends.trends.terms.phrases import Candidates
from techtrends.trends.terms.report import (
    Group,
    Report,
    Reporter,
    Window,
    contains,
    holding_any,
    lead_in,
)
from techtrends.trends.terms.titles import Corpus, Words

_LEAST_POSTS = 2
_CANDIDATES_PER_TERM = 5
# "open source" is a thing of its own, "Google announces" is not.
_LEAST_COHESION = 0.15
# A word is left out where a phrase holds this much of its posts.
_PART_OF_PHRASE = 0.6


def popular_terms(corpus: Corpus, window: Window, *, limit: int) -> Report:
    reporter = Reporter(corpus, corpus.between(lead_in(window), window.end), window)
    counts = _frequent(corpus, reporter, max(100, _CANDIDATES_PER_TERM * limit))
    phrases = [words for words in counts if len(words) > 1]
    groups: list[Group] = []
    placed: set[Words] = set()
    for words, count in counts.items():
        longer = [other for other in phrases if other != words and contains(other, words)]
        if words in placed or any(counts[other] >= _PART_OF_PHRASE * count for other in longer):
            continue
        variants = [form for form in reporter.spellings.variants(words) if form not in placed]
        placed.update([words, *variants])
        groups.append(Group([words, *variants]))
        # Merging moves terms up, so some beyond the limit can still make the list.
        if len(groups) == limit + max(10, limit // 2):
            break
    groups.sort(key=lambda group: -len(holding_any(reporter.inside, group.forms)))
    return reporter.report([reporter.describe(group) for group in groups[:limit]])


def _frequent(corpus: Corpus, reporter: Reporter, wanted: int) -> dict[Words, int]:
    """Telling words and set phrases with their numbers of posts, most posts first."""
    vocabulary = corpus.vocabulary
    # In a long window no term near the top is rare, and leaving rare ones out saves most work.
    least = max(_LEAST_POSTS, len(reporter.inside) // 5000)
    candidates = Candidates(reporter.inside, vocabulary, least)
    counts = np.diff(candidates.posts.indptr)
    is_telling = np.where(
        candidates.lengths == 1,
        ~vocabulary.is_common[candidates.first_words],
        (candidates.cohesion() >= _LEAST_COHESION) & ~vocabulary.is_number[candidates.first_words],
    )
    rows = np.flatnonzero(is_telling & (counts >= least))
    best = rows[np.argsort(-counts[rows], kind="stable")[:wanted]].tolist()
    return {
        candidates.words(row): int(counts[row]) for row in best if candidates.is_collocation(row)
    }
