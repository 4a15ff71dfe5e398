"""Finds the terms that rose in a window, each thing once."""

from functools import partial
from typing import Literal

import numpy as np

from techtrends.times import DAY
from techtrends.trends.terms.count_test import Comparison, compare, q_values, weigh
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

_MOST_PERIODS = 13
_FEWEST_PERIODS = 3
_SHORTEST_BASELINE = 28 * DAY
# Beyond this many posts a longer baseline costs more time than it adds precision.
_AMPLE_BASELINE = 120_000
_LEAST_BASELINE_RATIO = 0.25
_RISES_CONSIDERED = 600
_LEAST_RATIO = 1.5
_SHORTEST_SPIKE = 3 * DAY


def rising_terms(
    corpus: Corpus, window: Window, *, limit: int, min_links: int, false_discovery_rate: float
) -> Report:
    titles = _with_baseline(corpus, window)
    reporter = Reporter(corpus, titles, window)
    report = reporter.report([])
    trials, report.note = _trials(titles, window)
    listed: set[Words] = set()
    for tested, comparison in trials:
        rises = _significant(corpus, tested, comparison, min_links, false_discovery_rate)
        for rise, group in merge(rises, reporter, partial(_has_risen, tested, comparison), limit):
            if len(report.terms) < limit and listed.isdisjoint(group.forms):
                listed.update(group.forms + group.related)
                term = reporter.describe(group)
                _add_rise(term, rise, holding_any(tested, group.forms), comparison)
                term.pattern = _pattern(reporter.recent, group.forms, window)
                report.terms.append(term)
    if trials:
        compared = np.concatenate([tested.time[sides.baseline > 0] for tested, sides in trials])
        report.baseline = Window(int(compared.min()), int(compared.max()) + 1)
    if not report.terms and not report.note:
        report.note = "No term rose by more than chance would explain."
    return report


def _trials(titles: Titles, window: Window) -> tuple[list[tuple[Titles, Comparison]], str | None]:
    """What to compare, and a note where that is not just the window with the time before it."""
    trials = []
    is_inside = is_new = titles.time >= window.start
    comparison = compare(titles, window.start, window.length)
    if comparison.ratio >= _LEAST_BASELINE_RATIO:
        trials.append((titles, comparison))
        is_new = is_inside & ~np.isin(titles.population, titles.population[comparison.window > 0])
    if 2 * is_new.sum() < is_inside.sum():
        return trials, None
    new = titles.where(is_new)
    split = int(np.quantile(new.time, 2 / 3)) // DAY * DAY
    comparison = compare(new, split, max(DAY, int(new.time.max()) - split))
    note = f"{'Most' if trials else 'The'} posts of this window have no comparable posts before it"
    if comparison.ratio < _LEAST_BASELINE_RATIO:
        return trials, f"{note}, and span too few days to be compared among themselves."
    return [*trials, (new, comparison)], f"{note}, so their last third is compared with the rest."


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


def _significant(
    corpus: Corpus, titles: Titles, comparison: Comparison, min_links: int, rate: float
) -> list[Rise]:
    """The terms that pass the test, strongest first."""
    candidates = Candidates(titles, corpus.vocabulary, min_links)
    evidence = weigh(candidates.posts, comparison)
    q_value = q_values(evidence, rate)
    seen = candidates.posts @ comparison.window
    expected = candidates.posts @ comparison.baseline / comparison.ratio
    passing = np.flatnonzero((q_value <= rate) & (seen >= _LEAST_RATIO * expected))
    order = np.lexsort((-candidates.lengths[passing], -evidence.strength[passing]))
    rises = []
    for row in passing[order[:_RISES_CONSIDERED]].tolist():
        posts = candidates.holding(row)
        links = frozenset(titles.link[posts[comparison.period[posts] == 0]].tolist())
        if len(links) >= min_links and candidates.is_collocation(row):
            usual = len(links) * expected[row] / seen[row]
            rises.append(Rise(candidates.words(row), links, usual, float(q_value[row])))
    return rises


def _has_risen(titles: Titles, comparison: Comparison, words: Words) -> bool:
    posts = titles.holding(words)
    expected = comparison.baseline[posts].sum() / comparison.ratio
    return bool(comparison.window[posts].sum() >= _LEAST_RATIO * expected)


def _add_rise(term: Term, rise: Rise, posts: np.ndarray, comparison: Comparison) -> None:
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
