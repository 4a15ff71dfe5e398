"""Measuring many pairs of posts at once."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy import sparse

from techtrends.analysis.stories.features import Features, Post
from techtrends.times import DAY

_LEAST_TEXT_WORDS = 20
_WHOLE_TEXT_WORDS = 250
_PAIRS_AT_ONCE = 5000


class Pairs:
    """Every array has an entry per pair; `earlier` and `later` are rows of `features`."""

    def __init__(self, features: Features, earlier: np.ndarray, later: np.ndarray) -> None:
        self.features, self.earlier, self.later = features, earlier, later
        times = features.times
        self.gap = times[later] - times[earlier]
        posts_so_far = np.searchsorted(times, times, "right")
        self.posts_between = posts_so_far[later] - posts_so_far[earlier]
        # The posts as near in time as these two, any of which might have matched by chance.
        crowd_start = np.searchsorted(times, times - DAY // 2)
        crowd_end = np.searchsorted(times, times + DAY // 2, "right")
        self.crowd = crowd_end[later] - crowd_start[earlier]
        self.same_link = self._same(features.links)
        self.same_page = self._same(features.pages)
        self.same_site = self._same(features.sites)
        self.same_image = self._same(features.images)
        text_lengths = features.text_lengths[[earlier, later]]
        # From 0 for titles alone to 1 for two whole articles.
        self.text_depth = np.minimum(np.sqrt(text_lengths.prod(axis=0)) / _WHOLE_TEXT_WORDS, 1)
        # These two count the posts of a pair: 0, 1 or 2.
        self.with_text = (text_lengths >= _LEAST_TEXT_WORDS).sum(axis=0)
        self.own_works = features.is_own_work[[earlier, later]].sum(axis=0)
        self.meaning = self._meaning()
        self.same_happening = (features.happenings[earlier] & features.happenings[later]) > 0

    def dot(
        self, left: sparse.csr_array, right: sparse.csr_array, among: np.ndarray | None = None
    ) -> np.ndarray:
        """The earlier post's row of `left` times the later one's of `right`; 0 outside `among`."""
        products = np.zeros(len(self.gap))
        for batch in _batches(np.ones(len(products), bool) if among is None else among):
            products[batch] = (left[self.earlier[batch]] * right[self.later[batch]]).sum(axis=1)
        return products

    def both_ways(
        self, left: sparse.csr_array, right: sparse.csr_array, among: np.ndarray
    ) -> np.ndarray:
        return np.array([self.dot(left, right, among), self.dot(right, left, among)])

    def have_own_names(self, among: np.ndarray) -> np.ndarray:
        """Whether each title has a name that the other post does not open with."""
        names = self.features.names
        counts = np.diff(names.indptr)[[self.earlier, self.later]]
        return among & (self.both_ways(names, self.features.openings, among) < counts).all(axis=0)

    def shared_title_words(self, among: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each word in both titles: the pair, and the later post's entry in `titles`."""
        titles, chosen = self.features.titles, np.flatnonzero(among)
        entries = sparse.csr_array(
            (np.arange(1, titles.nnz + 1), titles.indices, titles.indptr), shape=titles.shape
        )
        shared = entries[self.later[chosen]] * titles.astype(bool)[self.earlier[chosen]]
        return np.repeat(chosen, np.diff(shared.indptr)), shared.data - 1

    def titles_that(
        self, holds: Callable[[str], bool], posts: Sequence[Post], among: np.ndarray
    ) -> np.ndarray:
        """Of how many of a pair's titles it holds; 0 outside `among`."""
        rows = np.union1d(self.earlier[among], self.later[among])
        found = np.zeros(len(posts), int)
        found[rows] = [holds(posts[row].title) for row in rows.tolist()]
        return (found[self.earlier] + found[self.later]) * among

    def dot_and_largest_term(self, matrix: sparse.csr_array, among: np.ndarray) -> np.ndarray:
        found = np.zeros((2, len(self.gap)))
        for batch in _batches(among):
            terms = matrix[self.earlier[batch]] * matrix[self.later[batch]]
            found[:, batch] = terms.sum(axis=1), terms.max(axis=1).toarray().ravel()
        return found

    def _same(self, numbers: np.ndarray) -> np.ndarray:
        return (numbers[self.earlier] == numbers[self.later]) & (numbers[self.earlier] > 0)

    def _meaning(self) -> np.ndarray:
        """The cosine of the sentence embeddings, or NaN where a post has none."""
        vectors = self.features.vectors
        has_one = np.count_nonzero(vectors, axis=1) > 0
        cosines = np.full(len(self.gap), np.nan)
        for batch in _batches(has_one[self.earlier] & has_one[self.later]):
            cosines[batch] = np.vecdot(vectors[self.earlier[batch]], vectors[self.later[batch]])
        return cosines


def _batches(among: np.ndarray) -> Iterator[np.ndarray]:
    chosen = np.flatnonzero(among)
    for start in range(0, len(chosen), _PAIRS_AT_ONCE):
        yield chosen[start : start + _PAIRS_AT_ONCE]
