"""The rising and popular terms of comments.

A sample proposes terms, and the index counts them in every comment of the window and the baseline.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Literal

import numpy as np

from techtrends.analysis.false_discoveries import adjusted
from techtrends.analysis.terms.count_test import Comparison, strength
from techtrends.analysis.terms.merging import Rise, merge
from techtrends.analysis.terms.popular import things_among
from techtrends.analysis.terms.report import Group, Term, Window, holding_any
from techtrends.analysis.terms.rising import has_risen
from techtrends.analysis.terms.talk import Talk
from techtrends.analysis.terms.thread_test import AS_SIZE, Mentions, judge_rise
from techtrends.analysis.terms.titles import Words

Phrases = Sequence[tuple[str, ...]]

# How many terms of each family are looked at, and how many are then counted.
_WEIGHED, _COUNTED = 1500, (120, 60, 60)
# A name is discussed, and not just mentioned, if some thread has it so often.
_DISCUSSED = 5
# Most news has too few threads to be certain. So where some term passes, large rises may follow it
# at this many times the false discovery rate.
_LENIENCE, _LARGE_RISE = 3.5, 25


@dataclass(frozen=True)
class Counting:
    """Of all comments, and not only the sample's."""

    # When each bucket begins, and its comments.
    starts: np.ndarray
    totals: np.ndarray
    # For each bucket, the comments that hold any of these phrases.
    by_bucket: Callable[[Phrases], np.ndarray]
    # Those of a period that hold a phrase.
    mentions: Callable[[tuple[str, ...], Window], Mentions]


class TalkTerms:
    def __init__(self, talk: Talk, counting: Counting, window: Window) -> None:
        self._talk, self._counting, self._window = talk, counting, window
        self._inside = counting.starts >= window.start

    def popular(self, limit: int) -> list[Term]:
        """Only names, since the commonest nouns of prose say nothing."""
        talk, spellings = self._talk, self._talk.reporter.spellings
        threads = np.diff(talk.by_thread(talk.titles.time >= self._window.start).indptr)
        rows = self._best(threads * talk.is_name * (threads > 1))
        found = ((talk.terms.words(row), int(threads[row])) for row in rows)
        names = (pair for pair in found if self._is_written_as_name(pair[0]))
        groups = things_among(dict(islice(names, 3 * limit + 20)), spellings, limit)
        terms = [self._described(group) for group in groups]
        return sorted(terms, key=lambda term: -term.count)[:limit]

    def rising(self, since: int, limit: int, min_threads: int, rate: float) -> list[Term]:
        """Compares the comments from `since` on with those before."""
        talk, totals, is_now = self._talk, self._counting.totals, self._counting.starts >= since
        rises = [
            rise
            for rise in self._rises(since, min_threads)
            if rise.q_value <= (rate * _LENIENCE if rise.strength >= _LARGE_RISE else rate)
        ]
        if all(rise.q_value > rate for rise in rises):
            return []
        rises.sort(key=lambda rise: (rise.q_value > rate, -rise.strength, -len(rise.words)))
        terms = []
        for rise, group in merge(rises, talk.reporter, partial(has_risen, talk.titles), limit):
            term = self._described(group)
            counts = np.array(term.sparkline)
            usual = counts[~is_now].sum() / totals[~is_now].sum()
            term.ratio = (
                float(counts[is_now].sum() / totals[is_now].sum() / usual) if usual else None
            )
            # The test caps each thread, so it may pass a word that a few large ones had before.
            if term.ratio is not None and term.ratio <= 1:
                continue
            term.expected = term.count / term.ratio if term.ratio else 0.0
            term.q_value = rise.q_value
            term.pattern = _pattern((counts - usual * totals)[self._inside])
            terms.append(term)
        return terms

    def _rises(self, since: int, min_threads: int) -> Iterator[Rise]:
        """Families are tested apart, or the many ordinary words would set a bar for the names."""
        talk, is_now = self._talk, self._talk.titles.time >= since
        if is_now.all() or not is_now.any():
            return
        comparison = Comparison(is_now * 1.0, ~is_now * 1.0, ~is_now * 1, since)
        now, before = talk.by_thread(is_now), talk.by_thread(~is_now)
        is_tested = np.diff(now.indptr) >= min_threads
        seen, known = (table.minimum(AS_SIZE).sum(axis=1) for table in (now, before))
        promise = strength(seen + 1e-9, known, comparison.ratio)
        is_discussed = (now + before).max(axis=1).toarray().ravel() >= _DISCUSSED
        families = talk.is_name & is_discussed, talk.is_name & ~is_discussed, ~talk.is_name
        for family, most in zip(families, _COUNTED, strict=True):
            rows = self._best(promise * (family & is_tested))
            tried = (self._rise(row, comparison, min_threads) for row in rows)
            rises = list(islice(filter(None, tried), most))
            p_values = np.array([rise.q_value for rise in rises])
            q_values = adjusted(p_values, int((family & is_tested).sum())).tolist()
            yield from (rise._replace(q_value=q) for rise, q in zip(rises, q_values, strict=True))

    def _rise(self, row: int, comparison: Comparison, min_authors: int) -> Rise | None:
        """With its p-value in the place of a q-value. None if it is not worth counting."""
        talk, counting, since = self._talk, self._counting, comparison.start
        words, places = talk.terms.words(row), talk.terms.holding(row)
        recent = places[talk.titles.time[places] >= since]
        threads = frozenset(talk.titles.link[recent].tolist())
        usual = (len(places) - len(recent)) / comparison.ratio
        if talk.authors(recent) < min_authors or not talk.is_term(words, len(threads), usual):
            return None
        periods = Window(since, self._window.end), Window(int(counting.starts[0]), since)
        now, before = (counting.mentions(talk.vocabulary.spell(words), each) for each in periods)
        is_now = counting.starts >= since
        found = judge_rise(
            now, before, counting.totals[~is_now].sum() / counting.totals[is_now].sum()
        )
        expected = len(threads) * found.expected
        return Rise(words, threads, expected, found.p_value, found.strength, comparison, places)

    def _is_written_as_name(self, words: Words) -> bool:
        """US is often in capitals, but most of what its query would count is "us"."""
        spellings = self._talk.reporter.spellings
        is_name = spellings.is_name(words) or spellings.topic(words)
        return bool(is_name) and self._talk.is_term(words)

    def _best(self, merits: np.ndarray) -> Iterator[int]:
        rows = np.argsort(-merits, kind="stable")[:_WEIGHED].tolist()
        return (row for row in rows if merits[row] > 0 and self._talk.terms.is_collocation(row))

    def _described(self, group: Group) -> Term:
        talk, sample = self._talk, self._talk.reporter.sample
        term = talk.reporter.describe(group, sample.ids[holding_any(sample, group.forms)])
        counts = self._counting.by_bucket([*map(talk.vocabulary.spell, group.forms)])
        term.sparkline, term.count = counts.tolist(), int(counts[self._inside].sum())
        term.share = term.count / int(self._counting.totals[self._inside].sum())
        return term


def _pattern(surplus: np.ndarray) -> Literal["spike", "sustained"]:
    """A spike has two thirds of its surplus comments within a third of the window's buckets."""
    busiest = np.convolve(surplus, np.ones(-(-len(surplus) // 3))).max()
    return "spike" if busiest >= surplus.sum() * 2 / 3 else "sustained"
