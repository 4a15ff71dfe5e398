"""Decides what a window's posts can fairly be compared with."""

from typing import NamedTuple

import numpy as np

from techtrends.analysis.terms.count_test import Comparison, compare
from techtrends.analysis.terms.report import Window
from techtrends.analysis.terms.titles import Titles
from techtrends.times import DAY

LEAST_RATIO = 1.5
# Selection alone moves a share up to sixfold: Rust's, between ignored and popular posts.
_LEAST_RATIO_ACROSS_ERAS = 10
SMALLEST_BASELINE = 0.25


class Trial(NamedTuple):
    comparison: Comparison
    # How many times its expected count a term needs.
    least_ratio: float


def plan_trials(titles: Titles, window: Window) -> tuple[list[Trial], str | None]:
    """The comparisons, and a note where they are not just of the window with the time before."""
    groups = titles.population * (titles.era.max() + 1) + titles.era
    trials = [Trial(compare(titles, groups, window.start, window.length), LEAST_RATIO)]
    if len(np.unique(groups)) > len(np.unique(titles.population)):
        across = compare(titles, titles.population, window.start, window.length)
        trials.append(Trial(across, _LEAST_RATIO_ACROSS_ERAS))
    trials = [trial for trial in trials if trial.comparison.ratio >= SMALLEST_BASELINE]

    is_inside = titles.time >= window.start
    is_new = is_inside.copy()
    for trial in trials:
        is_new &= ~np.isin(groups, groups[trial.comparison.window > 0])
    if 2 * is_new.sum() < is_inside.sum():
        return trials, None
    times = titles.time[is_new]
    split = int(np.quantile(times, 2 / 3)) // DAY * DAY
    within = compare(titles, np.where(is_new, groups, -1), split, max(DAY, times.max() - split))
    note = f"{'Most' if trials else 'The'} posts of this window have no comparable posts before it"
    if within.ratio < SMALLEST_BASELINE:
        return trials, f"{note}, and span too few days to be compared among themselves."
    trials.append(Trial(within, LEAST_RATIO))
    return trials, f"{note}, so their last third is compared with the rest."
