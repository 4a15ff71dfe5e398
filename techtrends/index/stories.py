"""Which posts of a snapshot make up which story."""

from functools import cached_property

import numpy as np

from techtrends.analysis.stories.ranking import attention
from techtrends.analysis.terms.titles import distinct
from techtrends.index.columns import Columns
from techtrends.index.layers import RaggedRows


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

    def ranked(self, post_ids: np.ndarray, least_size: int) -> np.ndarray:
        """The stories of these posts, by the attention of all their posts, then newest first."""
        stories = distinct(self._columns.story[post_ids])
        chosen = self._posts.select(stories[(stories > 0) & (self._sizes(stories) >= least_size)])
        groups = np.repeat(np.arange(len(chosen.ids)), chosen.lengths)
        scores = attention(groups, self._columns.popularity[chosen.arrays[0]])
        order = np.argsort(scores.round(6), kind="stable")[::-1]
        return chosen.ids[order]

    def _sizes(self, stories: np.ndarray) -> np.ndarray:
        return self._posts.offsets[stories + 1] - self._posts.offsets[stories]

    @cached_property
    def _posts(self) -> RaggedRows:
        """A row for every story id up to the newest."""
        ids = np.flatnonzero(self._columns.source >= 0).astype(np.int32)
        stories = self._columns.story[ids]
        sizes = np.bincount(stories, minlength=1)
        return RaggedRows.of(np.arange(len(sizes)), sizes, ids[np.argsort(stories, kind="stable")])
