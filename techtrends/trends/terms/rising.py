"""Finds the terms that rose in a window, each thing once."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

import numpy as np

from techtrends.times import DAY
from techtrends.trends.terms.count_test import Comparison, q_values, weigh
from techtrends.trends.terms.merging import Rise, merge
from techtrends.trends.terms.phrases import Candidates
from techtrends.trends.terms.report import (
    Report,
    Reporter,
    Term,
    Window,
    holding_any,
    lead_in,
)
from techtrends.trends.terms.titles import Corpus, Titles, Words
from techtrends.trends.terms.trials import LEAST_RATIO, Trial, plan_trials

_MOST_PERIODS = 13
_FEWEST_PERIODS = 3
_SHORTEST_BASELINE = 28 * DAY
# Beyond this many posts a longer baseline costs more time than it adds precision.
_AMPLE_BASELINE = 120_000
_RISES_CONSIDERED = 600
_SHORTEST_SPIKE = 3 * DAY


def rising_terms(
    corpus: Corpus, window: Window, *, limit: int, min_links: int, false_discovery_rate: float
) -> Report:
    titles = _with_baseline(corpus, window)
    reporter = Reporter(corpus, titles, window)
    report = reporter.report([])
    trials, report.note = plan_trials(titles, window)
    if not trials:
        return report
    compared = titles.time[np.any([trial.comparison.baseline for trial in trials], axis=0)]
    report.baseline = Window(int(compared.min()), int(compared.max()) + 1)

    candidates = Candidates(titles, corpus.vocabulary, min_links)
    rises: dict[Words, Rise] = {}
    for trial in trials:
        for rise in _passing(candidates, titles, window, trial, false_discovery_rate):
            if len(rise.links) >= min_links:
                known = rises.get(rise.words, rise)
                rises[rise.words] = max(rise, known, key=lambda found: found.strength)
    ranked = sorted(rises.values(), key=lambda rise: (-rise.strength, -len(rise.words)))
    for rise, group in merge(ranked, reporter, partial(_has_risen, titles), limit):
        term = reporter.describe(group)
        _add_rise(term, rise, holding_any(titles, group.forms))
        term.pattern = _pattern(reporter.recent, group.forms, window)
        report.terms.append(term)
    if not report.terms and not report.note:
        report.note = "No term rose by more than chance would explain."
    return report


def _with_baseline(corpus: Corpus, window: Window) -> Titles:
    periods = min(max(round(365 * DAY / window.length), _FEWEST_PERIODS), _MOST_PERIODS)
    periods = max(periods, _SHORTEST_BASELINE // window.length)
    titles = corpus.between(window.start - periods * window.length, window.end)
    earlier = titles.time[titles.time < window.start]
    if len(earlier) <= _AMPLE_BASELINE:
        return titles
    enough = int(np.partition(earlier, -_AMPLE_BASELINE)[-_AMPLE_BASELINE])
    periods = -(-(window.start - enough) // window.length)
    return titles.where(titles.time >= min(window.start - periods * window.length, lead_in(window)))


def _passing(
    candidates: Candidates, titles: Titles, window: Window, trial: Trial, rate: float
) -> Iterator[Rise]:
    comparison = trial.comparison
    evidence = weigh(candidates.posts, comparison)
    q_value = q_values(evidence, rate)
    seen = candidates.posts @ comparison.window
    expected = candidates.posts @ comparison.baseline / comparison.ratio
    passing = np.flatnonzero((q_value <= rate) & (seen >= trial.least_ratio * expected))
    for row in passing[np.argsort(-evidence.strength[passing])[:_RISES_CONSIDERED]].tolist():
        if candidates.is_collocation(row):
            posts = candidates.holding(row)
            links = frozenset(titles.link[posts[titles.time[posts] >= window.start]].tolist())
            yield Rise(
                words=candidates.words(row),
                links=links,
                expected=len(links) * expected[row] / seen[row],
                q_value=float(q_value[row]),
                strength=evidence.strength[row],
                comparison=comparison,
            )


def _has_risen(titles: Titles, comparison: Comparison, words: Words) -> bool:
    posts = titles.holding(words)
    expected = comparison.baseline[posts].sum() / comparison.ratio
    return bool(comparison.window[posts].sum() >= LEAST_RATIO * expected)


def _add_rise(term: Term, rise: Rise, posts: np.ndarray) -> None:
    comparison = rise.comparison
    before = comparison.baseline[posts].sum() / comparison.ratio
    seen = comparison.window[posts].sum()
    term.expected = float(term.count * before / seen)
    term.ratio = float(seen / before) if before else None
    term.q_value = rise.q_value


def _pattern(recent: Titles, forms: list[Words], window: Window) -> Literal["spike", "sustained"]:
    """A spike has two thirds of its surplus posts within a third of the window."""
    all_times = np.sort(recent.time)
    times = np.sort(recent.time[holding_any(recent, forms)])
    stretch = max(window.length // 3, _SHORTEST_SPIKE)

    def within_stretch(sorted_times: np.ndarray) -> np.ndarray:
        return np.searchsorted(sorted_times, times + stretch) - np.searchsorted(sorted_times, times)

    # The term's usual share is taken from the older half of the lead-in.
    middle = (lead_in(window) + window.start) // 2
    usual = np.searchsorted(times, middle) / max(1, int(np.searchsorted(all_times, middle)))
    surplus = len(times) - usual * len(all_times)
    busiest = (within_stretch(times) - usual * within_stretch(all_times)).max()
    return "spike" if surplus > 0 and busiest >= surplus * 2 / 3 else "sustained"
