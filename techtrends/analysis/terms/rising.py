"""Finds the terms that rose in a window, each thing once."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

import numpy as np

from techtrends.analysis.terms.corpus import Corpus
from techtrends.analysis.terms.count_test import Comparison, q_values, strength, weigh
from techtrends.analysis.terms.merging import Rise, merge
from techtrends.analysis.terms.naming import Naming
from techtrends.analysis.terms.phrases import PossibleTerms
from techtrends.analysis.terms.report import (
    Reporter,
    Term,
    TermReport,
    Window,
    holding_any,
    lead_in,
)
from techtrends.analysis.terms.study import Study
from techtrends.analysis.terms.titles import Titles, Words
from techtrends.analysis.terms.trials import LEAST_RATIO, Trial
from techtrends.analysis.terms.vocabulary import Vocabulary
from techtrends.times import DAY

_RISES_CONSIDERED = 600
_SHORTEST_SPIKE = 3 * DAY


def rising_terms(
    corpus: Corpus, window: Window, *, limit: int, min_links: int, false_discovery_rate: float
) -> TermReport:
    study = Study(corpus, window)
    titles = study.sample
    reporter = Reporter(corpus, titles.where(titles.time >= window.start), window)
    report = reporter.report([])
    trials, report.note = study.trials, study.note
    if not trials:
        return report
    compared = titles.time[np.any([trial.comparison.baseline for trial in trials], axis=0)]
    report.baseline = Window(int(compared.min()), int(compared.max()) + 1)

    rises = _rises(study, corpus.vocabulary, window, min_links, false_discovery_rate)
    naming = Naming(corpus.vocabulary, reporter.spellings)
    rises = [r for r in rises if naming.is_term(r.words, len(r.links), r.expected)]
    merged = merge(rises, reporter, partial(has_risen, titles), limit)
    counted = corpus.holders(study.posts, [group.forms for _, group in merged])
    recent_times = np.sort(titles.time[titles.time >= lead_in(window)])
    for (rise, group), holders in zip(merged, counted, strict=True):
        term, sampled = reporter.describe(group, holders), holding_any(titles, group.forms)
        _add_rise(term, rise, *study.weigh(rise.comparison, sampled, study.by_stretch(holders)))
        term.pattern = _pattern(titles.time[sampled], recent_times, window)
        report.terms.append(term)
    if not report.terms and not report.note:
        report.note = "No term rose by more than chance would explain."
    return report


def _rises(
    study: Study, vocabulary: Vocabulary, window: Window, min_links: int, rate: float
) -> list[Rise]:
    """What passes any of the trials, strongest first."""
    candidates = PossibleTerms(study.sample, vocabulary, min_links)
    passed = [
        rise
        for trial in study.trials
        for rise in _passing(candidates, study.sample, window, trial, rate)
        if len(rise.links) >= min_links
    ]
    if study.share_drawn < 1:
        counts = study.count([rise.words for rise in passed])
        passed = list(map(partial(_on_all_posts, study), passed, counts))
    rises: dict[Words, Rise] = {}
    for rise in sorted(passed, key=lambda rise: (-rise.strength, -len(rise.words))):
        rises.setdefault(rise.words, rise)
    return list(rises.values())


def _on_all_posts(study: Study, rise: Rise, counts: np.ndarray) -> Rise:
    seen, before = study.weigh(rise.comparison, rise.posts, counts)
    ratio = rise.comparison.ratio
    return rise._replace(
        expected=len(rise.links) * before / ratio / seen,
        strength=strength(seen, before, ratio, study.share_drawn),
    )


def _passing(
    candidates: PossibleTerms, titles: Titles, window: Window, trial: Trial, rate: float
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
                posts=posts,
            )


def has_risen(titles: Titles, comparison: Comparison, words: Words) -> bool:
    posts = titles.holding(words)
    expected = comparison.baseline[posts].sum() / comparison.ratio
    return bool(comparison.window[posts].sum() >= LEAST_RATIO * expected)


def _add_rise(term: Term, rise: Rise, seen: float, before: float) -> None:
    expected = before / rise.comparison.ratio
    term.expected = term.count * expected / seen
    term.ratio = seen / expected if expected else None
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
