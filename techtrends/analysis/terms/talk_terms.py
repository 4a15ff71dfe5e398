"""The rising and popular terms of comments.

A sample proposes terms and says in how many threads they stand. The index then counts them in
every comment of the window and the baseline.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np
from scipy.special import betainc

from techtrends.analysis.terms.count_test import Comparison, strength
from techtrends.analysis.terms.merging import Rise, merge
from techtrends.analysis.terms.popular import things_among
from techtrends.analysis.terms.report import Group, Term, Window, holding_any
from techtrends.analysis.terms.rising import has_risen
from techtrends.analysis.terms.talk import Talk
from techtrends.analysis.terms.titles import Words
from techtrends.analysis.terms.trials import LEAST_RATIO
from techtrends.analysis.trends.threads import GroupedCounts

Phrases = Sequence[tuple[str, ...]]

# How many terms are looked at in the sample, and how many of those are counted in the index.
_WEIGHED, _COUNTED = 1500, 150
# The variance of a steady term's rate from window to window, as a multiple of its square.
_DISPERSION = 0.03


@dataclass(frozen=True)
class Counting:
    """Counts of all comments, with a row for each bucket and a column for each group of threads."""

    # When each bucket begins.
    starts: np.ndarray
    totals: np.ndarray
    # Of the comments that hold any of these phrases.
    holding: Callable[[Phrases], np.ndarray]


class TalkTerms:
    def __init__(self, talk: Talk, counting: Counting, window: Window) -> None:
        self._talk, self._counting, self._window = talk, counting, window
        self._inside = counting.starts >= window.start

    def popular(self, limit: int) -> list[Term]:
        """Only names, since the commonest nouns of prose say nothing."""
        talk, spellings = self._talk, self._talk.reporter.spellings
        threads = talk.threads(talk.titles.time >= self._window.start)
        rows = (row for row in self._best(threads) if threads[row] > 1)
        found = ((talk.terms.words(row), int(threads[row])) for row in rows)
        names = (pair for pair in found if self._is_name(pair[0]) and talk.naming.is_term(pair[0]))
        groups = things_among(dict(islice(names, 3 * limit + 20)), spellings, limit)
        terms = [self._described(group, self._count(group.forms)) for group in groups]
        return sorted(terms, key=lambda term: -term.count)[:limit]

    def rising(self, since: int, limit: int, min_threads: int, rate: float) -> list[Term]:
        """Compares the comments from `since` on with those before."""
        talk, is_now = self._talk, self._counting.starts >= since
        rises = self._rises(since, min_threads, rate)
        merged = merge(rises, talk.reporter, lambda *of: has_risen(talk.titles, *of), limit)
        totals, terms = self._counting.totals, []
        for rise, group in merged:
            counts = self._count(group.forms)
            term, before = self._described(group, counts), counts[~is_now].sum()
            expected = before / totals[~is_now].sum() * totals[is_now].sum()
            term.ratio = float(counts[is_now].sum() / expected) if before else None
            term.expected = term.count / term.ratio if term.ratio else 0.0
            term.q_value = rise.q_value
            term.pattern = self._pattern(counts.sum(axis=1), before / totals[~is_now].sum())
            terms.append(term)
        return terms

    def _rises(self, since: int, min_threads: int, rate: float) -> list[Rise]:
        """Strongest first."""
        talk, is_now = self._talk, self._talk.titles.time >= since
        if is_now.all() or not is_now.any():
            return []
        comparison = Comparison(is_now * 1.0, ~is_now * 1.0, ~is_now * 1, since)
        now, before = talk.threads(is_now), talk.threads(~is_now)
        promise = strength(now + 1e-9, before, comparison.ratio) * (now >= min_threads)
        found: list[Rise] = []
        for row in self._best(promise):
            words, places = talk.terms.words(row), talk.terms.holding(row)
            recent = places[is_now[places]]
            usual = before[row] / comparison.ratio
            if talk.authors(recent) < min_threads or not talk.naming.is_term(
                words, now[row], usual
            ):
                continue
            # So many threads are expected for each comment.
            spread = (before[row] + 1) / (len(places) - len(recent) + 1)
            expected, p_value = self._tested(words, since, now[row], spread, is_now.sum())
            threads = frozenset(talk.titles.link[recent].tolist())
            force = strength(now[row], expected, 1)
            found.append(Rise(words, threads, expected, p_value, force, comparison, places))
            if len(found) == _COUNTED:
                break
        # Benjamini and Hochberg's adjustment, for every term that could have been chosen.
        found.sort(key=lambda rise: rise.q_value)
        scale = np.count_nonzero(now >= min_threads) / np.arange(1, len(found) + 1)
        q_values = np.minimum.accumulate(([rise.q_value for rise in found] * scale)[::-1])[::-1]
        passed = (r._replace(q_value=q) for r, q in zip(found, q_values.tolist(), strict=True))
        return sorted((r for r in passed if r.q_value <= rate), key=lambda rise: -rise.strength)

    def _tested(
        self, words: Words, since: int, threads: int, spread: float, sampled: int
    ) -> tuple[float, float]:
        """The threads that the sample should show, and the chance of as many as it does."""
        is_now = self._counting.starts >= since
        counts, totals = (
            np.array([table[is_now].sum(axis=0), table[~is_now].sum(axis=0)])
            for table in (self._count([words]), self._counting.totals)
        )
        both = GroupedCounts(counts, totals)
        known = both.count[1] * spread + 1
        expected, shape = known * sampled / both.total[1], 1 / (1 / known + _DISPERSION)
        # It must also have risen in all comments, and without its largest thread.
        shares = both.without_largest.count[0] / both.total[0], both.count[1] / both.total[1]
        if shares[0] < LEAST_RATIO * shares[1]:
            return expected, 1
        return expected, betainc(threads, shape, expected / (expected + shape))

    def _pattern(self, counts: np.ndarray, usual_share: float) -> Literal["spike", "sustained"]:
        """A spike has two thirds of its surplus comments within a third of the window."""
        surplus = (counts - usual_share * self._counting.totals.sum(axis=1))[self._inside]
        busiest = np.convolve(surplus, np.ones(-(-len(surplus) // 3))).max()
        return "spike" if busiest >= surplus.sum() * 2 / 3 else "sustained"

    def _best(self, merits: np.ndarray) -> Iterator[int]:
        rows = np.argsort(-merits, kind="stable")[:_WEIGHED].tolist()
        return (row for row in rows if merits[row] > 0 and self._talk.terms.is_collocation(row))

    def _is_name(self, words: Words) -> bool:
        spellings = self._talk.reporter.spellings
        return len(spellings.capitals(words)) == len(words)

    def _count(self, forms: list[Words]) -> np.ndarray:
        return self._counting.holding([*map(self._talk.vocabulary.spell, forms)])

    def _described(self, group: Group, counts: np.ndarray) -> Term:
        reporter = self._talk.reporter
        term = reporter.describe(
            group, reporter.sample.ids[holding_any(reporter.sample, group.forms)]
        )
        term.sparkline = counts.sum(axis=1).tolist()
        term.count = int(counts[self._inside].sum())
        term.share = term.count / int(self._counting.totals[self._inside].sum())
        return term
