"""Finds many phrases in one pass over titles."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from techtrends.analysis.terms.titles import Titles, Words


class PhraseFinder:
    """A trie of phrases, walked from all places of the titles at once."""

    def __init__(self, things: Sequence[Sequence[Words]]) -> None:
        """Each thing goes by one or more phrases."""
        phrases = [(thing, words) for thing, forms in enumerate(things) for words in forms]
        prefixes = {words[:end] for _, words in phrases for end in range(len(words) + 1)}
        ordered = sorted(prefixes, key=lambda prefix: (len(prefix), prefix))
        nodes = {prefix: node for node, prefix in enumerate(ordered)}
        # The step that leads to each node, as its parent and a word. In this order they ascend.
        self._steps = np.array([-1, *(nodes[p[:-1]] << 32 | p[-1] for p in ordered[1:])])
        self._first_words = np.array([words[0] for _, words in phrases])
        self._longest = len(ordered[-1])
        rows, ends = np.array([(thing, nodes[words]) for thing, words in phrases]).T
        self._ends = _marks(rows, ends, (len(things), len(nodes)))

    def holders(self, titles: Titles) -> list[np.ndarray]:
        """For each thing, the ids of the posts that hold it."""
        places = np.flatnonzero(np.isin(titles.words, self._first_words, kind="table"))
        node = np.zeros(len(places), np.int64)
        nodes, posts = [], []
        for offset in range(self._longest):
            fits = titles.has_room(places, offset)
            places, node = places[fits], node[fits]
            step = node << 32 | titles.words[places + offset]
            node = np.searchsorted(self._steps, step, side="right") - 1
            is_known = self._steps[node] == step
            places, node = places[is_known], node[is_known]
            nodes.append(node)
            posts.append(titles.post_of_word[places])
        shape = len(self._steps), len(titles)
        held = self._ends @ _marks(np.concatenate(nodes), np.concatenate(posts), shape)
        return np.split(titles.ids[held.indices].astype(np.int32), held.indptr[1:-1])


def _marks(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape=shape)
