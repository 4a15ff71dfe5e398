"""Which posts of a snapshot make up which story, and which stories which saga."""

from functools import cached_property

import numpy as np

from techtrends.analysis.stories.ranking import attention
from techtrends.analysis.terms.titles import distinct
from techtrends.index.columns import Columns
from techtrends.index.layers import RaggedRows
from techtrends.times import DAY


class StoryIndex:
    def __init__(self, columns: Columns) -> None:
        self._columns = columns

    @property
    def newest(self) -> int:
        return len(self._posts.ids) - 1

    def posts(self, story: int) -> np.ndarray:
        """The ids of a story's posts, most popular first."""
        ids = self._posts.select(self._posts.ids[story : story + 1]).arrays[0]
        return ids[np.argsort(-np.nan_to_num(self._columns.popularity[ids], nan=-1), kind="stable")]

    def saga_of(self, story: int) -> int | None:
        return int(self._columns.saga[self.posts(story)].max(initial=0)) or None

    def of_saga(self, saga: int) -> np.ndarray:
        """The ids of a saga's posts."""
        return self._in_sagas[self._columns.saga[self._in_sagas] == saga]

    def in_sagas(self, days: range) -> np.ndarray:
        """The ids of the posts of these days that are in any saga."""
        day = self._columns.time[self._in_sagas] // DAY
        return self._in_sagas[(day >= days.start) & (day < days.stop)]

    def ranked(self, post_ids: np.ndarray, least_size: int, by_saga: bool = False) -> np.ndarray:
        """The stories of these posts, by the attention of all their posts, then newest first.

        With `by_saga` a saga stands once, as the first of its stories among them.
        """
        in_saga = by_saga & (self._columns.saga[post_ids] > 0)
        stories, scores = self._scored_stories(post_ids[~in_saga], least_size)
        firsts, of_sagas = self._scored_sagas(post_ids[in_saga], least_size)
        stories, scores = np.r_[stories, firsts], np.r_[scores, of_sagas]
        return stories[np.lexsort((stories, scores.round(6)))[::-1]]

    def _scored_stories(self, post_ids: np.ndarray, least_size: int) -> tuple[np.ndarray, ...]:
        stories = distinct(self._columns.story[post_ids])
        chosen = self._posts.select(stories[(stories > 0) & (self._sizes(stories) >= least_size)])
        groups = np.repeat(np.arange(len(chosen.ids)), chosen.lengths)
        return chosen.ids, attention(groups, self._columns.popularity[chosen.arrays[0]])

    def _scored_sagas(self, post_ids: np.ndarray, least_size: int) -> tuple[np.ndarray, ...]:
        """A saga runs for weeks, so only these posts count for it."""
        _, groups = np.unique(self._columns.saga[post_ids], return_inverse=True)
        stories, places = np.unique(self._columns.story[post_ids], return_index=True)
        firsts = stories[np.unique(groups[places], return_index=True)[1]]
        large = np.bincount(groups[places], self._sizes(stories)) >= least_size
        return firsts[large], attention(groups, self._columns.popularity[post_ids])[large]

    def _sizes(self, stories: np.ndarray) -> np.ndarray:
        return self._posts.offsets[stories + 1] - self._posts.offsets[stories]

    @cached_property
    def _in_sagas(self) -> np.ndarray:
        return np.flatnonzero((self._columns.saga > 0) & (self._columns.source >= 0))

    @cached_property
    def _posts(self) -> RaggedRows:
        """A row for every story id up to the newest."""
        ids = np.flatnonzero(self._columns.source >= 0).astype(np.int32)
        stories = self._columns.story[ids]
        sizes = np.bincount(stories, minlength=1)
        return RaggedRows.of(np.arange(len(sizes)), sizes, ids[np.argsort(stories, kind="stable")])
