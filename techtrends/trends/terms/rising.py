"""Finds the terms that rose in a window, each thing once."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

import numpy as np

from techtrends.times import DAY
from techtrends.trends.terms.baseline import Study
from techtrends.trends.terms.corpus import Corpus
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
from techtrends.trends.terms.titles import Titles, Words
from techtrends.trends.terms.trials import LEAST_RATIO, Trial, plan_trials

_RISES_CONSIDERED = 600
_SHORTEST_SPIKE = 3 * DAY


def rising_terms(
    corpus: Corpus, window: Window, *, limit: int, min_links: int, false_discovery_rate: float
) -> Report:
    study = Study(corpus, window)
    titles = study.sample
    reporter = Reporter(corpus, titles.where(study.is_inside), window)
    report = reporter.report([])
    trials, report.note = plan_trials(titles, window)
    if not trials:
        return report
    compared = titles.time[np.any([trial.comparison.baseline for trial in trials], axis=0)]
    report.baseline = Window(int(compared.min()), int(compared.max()) + 1)

    rises = _rises(titles, corpus, window, trials, min_links, false_discovery_rate)
    merged = merge(rises, reporter, partial(_has_risen, titles), limit)
    counted = corpus.holders(study.posts, [group.forms for _, group in merged])
    recent_times = np.sort(titles.time[titles.time >= lead_in(window)])
    for (rise, group), holders in zip(merged, counted, strict=True):
        term, sampled = reporter.describe(group, holders), holding_any(titles, group.forms)
        _add_rise(term, rise, partial(study.weight, sampled=sampled, holders=holders))
        term.pattern = _pattern(titles.time[sampled], recent_times, window)
        report.terms.append(term)
    if not report.terms and not report.note:
        report.note = "No term rose by more than chance would explain."
    return report


def _rises(
    titles: Titles, corpus: Corpus, window: Window, trials: list[Trial], min_links: int, rate: float
) -> list[Rise]:
    """What passes any of the trials, strongest first."""
    candidates = Candidates(titles, corpus.vocabulary, min_links)
    rises: dict[Words, Rise] = {}
    for trial in trials:
        for rise in _passing(candidates, titles, window, trial, rate):
            if len(rise.links) >= min_links:
                known = rises.get(rise.words, rise)
                rises[rise.words] = max(rise, known, key=lambda found: found.strength)
    return sorted(rises.values(), key=lambda rise: (-rise.strength, -len(rise.words)))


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


def _add_rise(term: Term, rise: Rise, summed: Callable[[np.ndarray], float]) -> None:
    comparison = rise.comparison
    before = summed(comparison.baseline) / comparison.ratio
    seen = summed(comparison.window)
    term.expected = term.count * before / seen
    term.ratio = seen / before if before else None
    term.q_value = rise.q_value


def _pattern(
    times: np.ndarray, all_times: np.ndarray, window: Window
) -> Literal["spike", "sustained"]:
    """A spike has two thirds of its surplus posts within a third of the window.

    `all_times` are the sorted times of all posts since the lead-in.
    """
    times = np.sort(times[times >= lead_in(window)])
    stretch = max(window.length // 3, _SHORTEST_SPIKE)

    def within_stretch(sorted_times: np.ndarray) -> np.ndarray:
        return np.searchsorted(sorted_times, times + stretch) - np.searchsorted(sorted_times, times)

    # The term's usual share is taken from the older half of the lead-in.
    middle = (lead_in(window) + window.start) // 2
    usual = np.searchsorted(times, middle) / max(1, int(np.searchsorted(all_times, middle)))
    surplus = len(times) - usual * len(all_times)
    busiest = (within_stretch(times) - usual * within_stretch(all_times)).max()
    return "spike" if surplus > 0 and busiest >= surplus * 2 / 3 else "sustained"
