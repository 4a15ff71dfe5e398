"""Which posts of a snapshot make up which story."""

from functools import cached_property

import numpy as np

from techtrends.analysis.stories.ranking import combined_popularity
from techtrends.index.columns import Columns
from techtrends.index.layers import ranges


class StoryIndex:
    def __init__(self, columns: Columns) -> None:
        self._columns = columns

    @property
    def newest(self) -> int:
        return int(self._by_story[1][-1:].sum())

    def posts(self, story: int) -> np.ndarray:
        """The ids of a story's posts, most popular first."""
        ids, _ = self._members(np.array([story]))
        return ids[np.argsort(-np.nan_to_num(self._columns.popularity[ids], nan=-1), kind="stable")]

    def ranked(self, post_ids: np.ndarray, least_size: int) -> np.ndarray:
        """The stories of these posts, by the popularity of all their posts, then newest first."""
        stories = np.unique(self._columns.story[post_ids], return_counts=True)[0]
        stories = stories[stories > 0]
        members, sizes = self._members(stories)
        groups = np.repeat(np.arange(len(stories)), sizes)
        scores = (combined_popularity(groups, self._columns.popularity[members]) * 1e9).astype(int)
        order = np.argsort(scores, kind="stable")[::-1]
        return stories[order[sizes[order] >= least_size]]

    def _members(self, stories: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The posts of each story in turn, and how many each has."""
        order, known = self._by_story
        wanted = stories.astype(known.dtype)
        starts = known.searchsorted(wanted)
        sizes = known.searchsorted(wanted, "right") - starts
        return order[ranges(starts, sizes)], sizes

    @cached_property
    def _by_story(self) -> tuple[np.ndarray, np.ndarray]:
        ids = np.flatnonzero(self._columns.source >= 0).astype(np.int32)
        order = ids[np.argsort(self._columns.story[ids], kind="stable")]
        return order, self._columns.story[order]
