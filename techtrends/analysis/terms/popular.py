"""Finds the terms that the most posts of a window hold."""

import numpy as np

from techtrends.analysis.terms.corpus import Corpus
from techtrends.analysis.terms.naming import Naming
from techtrends.analysis.terms.phrases import PossibleTerms
from techtrends.analysis.terms.report import Group, Reporter, TermReport, Window, contains, lead_in
from techtrends.analysis.terms.spellings import Spellings
from techtrends.analysis.terms.titles import Titles, Words
from techtrends.analysis.terms.vocabulary import Vocabulary

_POSTS_SAMPLED = 100_000
_LEAST_POSTS = 2
_CANDIDATES_PER_TERM = 5
# "open source" is a thing of its own, "Google announces" is not.
_LEAST_COHESION = 0.15
# A word is left out where a phrase holds this much of its posts.
_PART_OF_PHRASE = 0.6


def popular_terms(corpus: Corpus, window: Window, *, limit: int) -> TermReport:
    sample = corpus.titles(corpus.sample(corpus.between(*window), _POSTS_SAMPLED))
    reporter = Reporter(corpus, sample, window)
    counts = _frequent(sample, corpus.vocabulary, max(100, _CANDIDATES_PER_TERM * limit))
    naming = Naming(corpus.vocabulary, reporter.spellings)
    counts = {words: count for words, count in counts.items() if naming.is_term(words)}
    groups = things_among(counts, reporter.spellings, limit)
    recent = corpus.between(lead_in(window), window.end)
    holders = corpus.holders(recent, [group.forms for group in groups])
    ranked = sorted(zip(groups, holders, strict=True), key=lambda of: -len(reporter.inside(of[1])))
    return reporter.report([reporter.describe(*counted) for counted in ranked[:limit]])


def things_among(counts: dict[Words, int], spellings: Spellings, limit: int) -> list[Group]:
    """The first terms, each with its variants, less those that are mostly part of a phrase."""
    phrases = [words for words in counts if len(words) > 1]
    groups: list[Group] = []
    placed: set[Words] = set()
    for words, count in counts.items():
        longer = [other for other in phrases if other != words and contains(other, words)]
        if words in placed or any(counts[other] >= _PART_OF_PHRASE * count for other in longer):
            continue
        variants = [form for form in spellings.variants(words) if form not in placed]
        placed.update([words, *variants])
        groups.append(Group([words, *variants]))
        # Merging and the full count move terms up, so some beyond the limit can make the list.
        if len(groups) == limit + max(10, limit // 2):
            break
    return groups


def _frequent(titles: Titles, vocabulary: Vocabulary, wanted: int) -> dict[Words, int]:
    """Telling words and set phrases with their numbers of posts, most posts first."""
    # In a long window no term near the top is rare, and leaving rare ones out saves most work.
    least = max(_LEAST_POSTS, len(titles) // 5000)
    candidates = PossibleTerms(titles, vocabulary, least)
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
