"""The posts that a window is compared with, and a sample of both that is cheap to test."""

import numpy as np

from techtrends.times import DAY
from techtrends.trends.terms.corpus import Corpus
from techtrends.trends.terms.report import Window, lead_in

_MOST_PERIODS = 13
_FEWEST_PERIODS = 3
_SHORTEST_BASELINE = 28 * DAY
# Beyond this many posts a longer baseline costs more time than it adds precision.
_AMPLE_BASELINE = 120_000
# Of the window and the baseline together. This bounds a request's memory.
_POSTS_SAMPLED = 160_000


class Study:
    """A window's posts with those of its baseline. Each side has its own rate of sampling."""

    def __init__(self, corpus: Corpus, window: Window) -> None:
        self._time, self._window = corpus.time, window
        before = corpus.between(_baseline_start(corpus, window), window.start)
        inside = corpus.between(*window)
        self.posts = before | inside
        self._sizes = np.count_nonzero(before), np.count_nonzero(inside)
        of_window = corpus.sample(inside, max(_POSTS_SAMPLED // 2, _POSTS_SAMPLED - self._sizes[0]))
        of_baseline = corpus.sample(before, _POSTS_SAMPLED - len(of_window))
        self.sample = corpus.titles(np.union1d(of_baseline, of_window))
        self.is_inside = self.sample.time >= window.start

    def weight(self, weights: np.ndarray, sampled: np.ndarray, holders: np.ndarray) -> float:
        """The summed `weights` of a term's posts, without the luck of how many were drawn.

        `sampled` are their positions in the sample, and `holders` the ids of them all.
        """
        inside = np.count_nonzero(self._time[holders] >= self._window.start)
        counts = len(holders) - inside, inside
        total = 0.0
        sides = ~self.is_inside, self.is_inside
        for side, size, count in zip(sides, self._sizes, counts, strict=True):
            if count:
                drawn = sampled[side[sampled]]
                typical = weights[drawn if len(drawn) else side].mean()
                total += typical * count * np.count_nonzero(side) / size
        return float(total)


def _baseline_start(corpus: Corpus, window: Window) -> int:
    periods = min(max(round(365 * DAY / window.length), _FEWEST_PERIODS), _MOST_PERIODS)
    start = window.start
    for _ in range(max(periods, _SHORTEST_BASELINE // window.length)):
        start -= window.length
        if np.count_nonzero(corpus.between(start, window.start)) >= _AMPLE_BASELINE:
            break
    return min(start, lead_in(window))
