"""The posts that a window is compared with, and a sample of both that is cheap to test."""

import numpy as np

from techtrends.analysis.terms.corpus import Corpus
from techtrends.analysis.terms.count_test import Comparison
from techtrends.analysis.terms.report import Window, lead_in
from techtrends.analysis.terms.titles import Words
from techtrends.analysis.terms.trials import plan_trials
from techtrends.times import DAY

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
        self._corpus = corpus
        before = corpus.between(_baseline_start(corpus, window), window.start)
        inside = corpus.between(*window)
        self.posts = before | inside
        room = max(_POSTS_SAMPLED // 2, _POSTS_SAMPLED - int(np.count_nonzero(before)))
        of_window = corpus.sample(inside, room)
        of_baseline = corpus.sample(before, _POSTS_SAMPLED - len(of_window))
        self.sample = corpus.titles(np.sort(np.concatenate([of_baseline, of_window])))
        self.trials, self.note = plan_trials(self.sample, window)

        # Within a stretch of time, posts are drawn at one rate and are on one side of any trial.
        self._edges = sorted({window.start, *(trial.comparison.start for trial in self.trials)})
        self._stretch = np.searchsorted(self._edges, self.sample.time, side="right")
        self._sizes = np.sum([self.by_stretch(ids) for ids in corpus.batches(self.posts)], axis=0)
        self._rates = self.by_stretch(self.sample.ids) / np.maximum(self._sizes, 1)
        self.share_drawn = len(self.sample) / int(self._sizes.sum())

    def by_stretch(self, ids: np.ndarray) -> np.ndarray:
        stretch = np.searchsorted(self._edges, self._corpus.time[ids], side="right")
        return np.bincount(stretch, minlength=len(self._edges) + 1)

    def count(self, phrases: list[Words]) -> np.ndarray:
        """A row for each phrase: how many of all posts hold it, in each stretch."""
        counts = np.zeros((len(phrases), len(self._sizes)), np.int64)
        for batch in self._corpus.holders_by_batch(self.posts, [[words] for words in phrases]):
            counts += [self.by_stretch(ids) for ids in batch]
        return counts

    def weigh(
        self, comparison: Comparison, sampled: np.ndarray, counts: np.ndarray
    ) -> tuple[float, float]:
        """A term's weights in the window and the baseline, without the luck of the draw.

        `sampled` are the positions of its posts in the sample; `counts` are of all, by stretch.
        """
        seen = before = 0.0
        for stretch in np.flatnonzero(counts * self._rates):
            drawn = sampled[self._stretch[sampled] == stretch]
            like = drawn if len(drawn) else self._stretch == stretch
            due = counts[stretch] * self._rates[stretch]
            seen += due * comparison.window[like].mean()
            before += due * comparison.baseline[like].mean()
        return float(seen), float(before)


def reach(window: Window) -> int:
    """The earliest time that a report on this window may look at."""
    periods = min(max(round(365 * DAY / window.length), _FEWEST_PERIODS), _MOST_PERIODS)
    periods = max(periods, _SHORTEST_BASELINE // window.length)
    return min(window.start - periods * window.length, lead_in(window))


def _baseline_start(corpus: Corpus, window: Window) -> int:
    for start in range(window.start - window.length, reach(window), -window.length):
        if np.count_nonzero(corpus.between(start, window.start)) >= _AMPLE_BASELINE:
            return min(start, lead_in(window))
    return reach(window)
