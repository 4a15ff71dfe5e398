"""Any set of posts, read in samples and batches so that memory does not follow its size.

A set is a mask over `among`. Terms are chosen on a sample, and then counted in every title.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from techtrends.analysis.terms.phrase_finder import PhraseFinder
from techtrends.analysis.terms.titles import Titles, Words
from techtrends.analysis.terms.vocabulary import Vocabulary
from techtrends.analysis.topics.tagger import Topics

_IDS_PER_BATCH = 2**15
# 2**32 over the golden ratio, which spreads neighbouring numbers evenly.
_SCATTER = np.uint32(0x9E3779B1)


@dataclass(frozen=True)
class Corpus:
    vocabulary: Vocabulary
    topics: Topics
    # The ids of the posts to look at, ascending.
    among: np.ndarray
    # These two go by post id.
    time: np.ndarray
    # 0 where there is none.
    link: np.ndarray
    # The titles with these post ids, as numbers and as text.
    titles: Callable[[np.ndarray], Titles]
    read: Callable[[Sequence[int]], list[str]]

    def between(self, start: int, end: int) -> np.ndarray:
        """The posts from one time up to, not including, another."""
        return (self._times >= start) & (self._times < end)

    def batches(self, posts: np.ndarray) -> Iterator[np.ndarray]:
        for first in range(0, len(posts), _IDS_PER_BATCH):
            batch = slice(first, first + _IDS_PER_BATCH)
            if len(ids := self.among[batch][posts[batch]]):
                yield ids

    def links(self, ids: np.ndarray) -> np.ndarray:
        return link_keys(self.link, ids)

    def sample(self, posts: np.ndarray, most: int) -> np.ndarray:
        """At most so many ids, the same each time. Posts of one link are drawn together."""
        size = np.count_nonzero(posts)
        if size <= most:
            return self.among[posts]
        bar = 2**32 * most // size
        drawn = np.concatenate(
            [ids[self.links(ids).astype(np.uint32) * _SCATTER < bar] for ids in self.batches(posts)]
        )
        return spread(drawn, most) if len(drawn) else spread(self.among[posts], most)

    def holders(self, posts: np.ndarray, things: Sequence[Sequence[Words]]) -> list[np.ndarray]:
        """For each thing, the ids of the posts whose title holds any of its phrases."""
        found = [[np.zeros(0, np.int32)] for _ in things]
        for batch in self.holders_by_batch(posts, things):
            for parts, part in zip(found, batch, strict=True):
                parts.append(part)
        return [np.concatenate(parts) for parts in found]

    def holders_by_batch(
        self, posts: np.ndarray, things: Sequence[Sequence[Words]]
    ) -> Iterator[list[np.ndarray]]:
        if things:
            finder = PhraseFinder(things)
            yield from (finder.holders(self.titles(ids)) for ids in self.batches(posts))

    @cached_property
    def _times(self) -> np.ndarray:
        return self.time[self.among]


def link_keys(link: np.ndarray, ids: np.ndarray) -> np.ndarray:
    """Posts of one link share a number; a text post has one of its own."""
    links = link[ids]
    return np.where(links > 0, links, -ids).astype(np.int64)


def spread(ids: np.ndarray, most: int) -> np.ndarray:
    """At most so many, evenly from first to last."""
    return ids[np.linspace(0, len(ids) - 1, min(len(ids), most)).astype(int)]
