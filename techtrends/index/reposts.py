"""Which of some posts are of one page."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from techtrends.analysis.terms.titles import Titles
from techtrends.effort import checkpoint
from techtrends.index.shelf import Shelf

# A shorter title, such as "Why Rust?", may well be another page's too.
_TELLING_WORDS = 5
_COSTLY_POSTS = 100_000
_ODD = np.uint64(0x9E3779B97F4A7C15)


class Reposts:
    """Posts of one link, and links of one long title: a page that moved, or its mirror."""

    def __init__(self, shelf: Shelf, ids: np.ndarray) -> None:
        checkpoint(costly=len(ids) > _COSTLY_POSTS)
        titles = shelf.titles.of(np.sort(ids))
        self._ids, self._popularity = titles.ids, shelf.columns.popularity
        links = np.unique(titles.link, return_inverse=True)[1]
        is_telling = (titles.lengths >= _TELLING_WORDS) & (titles.link > 0)
        names = len(titles) + np.unique(_hashes(titles)[is_telling], return_inverse=True)[1]
        edges = np.ones(len(names), bool), (links[is_telling], names)
        graph = sparse.coo_array(edges, shape=(2 * len(titles) + 1,) * 2)
        self._pages = connected_components(graph, directed=False)[1][links]

    def keys(self, ids: np.ndarray) -> np.ndarray:
        """Equal for posts of one page."""
        return self._pages[np.searchsorted(self._ids, ids)]

    def posts(self, post_id: int) -> list[int]:
        """Those of this post's page, most popular first."""
        ids = self._ids[self._pages == self.keys(np.array(post_id))]
        return ids[np.argsort(-self._popularity[ids], kind="stable")].tolist()


def _hashes(titles: Titles) -> np.ndarray:
    ends = np.cumsum(titles.lengths, dtype=np.int64)
    starts = ends - titles.lengths
    places = np.arange(len(titles.words)) - starts[titles.post_of_word]
    weighted = (titles.words.astype(np.uint64) + 1) * _ODD ** (places + 1).astype(np.uint64)
    sums = np.append(np.uint64(0), np.cumsum(weighted))
    return sums[ends] - sums[starts]
