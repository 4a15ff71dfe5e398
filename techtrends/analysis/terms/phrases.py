"""Lists the words and recurring word sequences of some titles, and tells phrases from accidents."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from techtrends.analysis.terms.titles import Titles, Words
from techtrends.analysis.terms.vocabulary import Vocabulary

_LONGEST_PHRASE = 4
# Dunning's likelihood ratio is a chi-square with one degree of freedom: this is p = 0.00001.
_LEAST_LIKELIHOOD_RATIO = 19.5
_LEAST_MUTUAL_INFORMATION = 3.0


class _Level(NamedTuple):
    """The candidates of one length."""

    # For each: one place where it starts, its uses, and the uses of all but its last word.
    starts: np.ndarray
    uses: np.ndarray
    start_uses: np.ndarray
    # One row per candidate and one column per post.
    posts: sparse.csr_array


def _levels(
    titles: Titles, vocabulary: Vocabulary, frequent: np.ndarray, least: int
) -> Iterator[_Level]:
    """Grows sequences word by word, as only those that recur can start a longer one that does."""
    places = np.flatnonzero((frequent & ~vocabulary.is_filler)[titles.words]).astype(np.int32)
    # The number of the sequence that starts at each of the places, among those of the last length.
    numbers = np.zeros(len(places), np.int32)
    shorter_uses = np.zeros(1, np.int64)
    for offset in range(_LONGEST_PHRASE):
        fits = titles.has_room(places, offset)
        fits &= frequent[titles.words.take(places + offset, mode="clip")]
        places, numbers = places[fits], numbers[fits]
        distinct, uses, numbers = _recurring(
            numbers.astype(np.int64) << 32 | titles.words[places + offset], least
        )
        places, numbers = places[numbers >= 0], numbers[numbers >= 0]

        starts = np.zeros(len(distinct), np.int64)
        starts[numbers] = places
        shorter, last = np.divmod(distinct, 2**32)
        is_term = ~vocabulary.is_filler[last]
        if offset < 2:
            is_term &= ~(vocabulary.is_number[titles.words[starts]] & vocabulary.is_number[last])
        kept = is_term[numbers]
        rows = np.cumsum(is_term, dtype=np.int32) - 1
        cells = rows[numbers[kept]], titles.post_of_word[places[kept]]
        posts = sparse.csr_array(
            (np.ones(kept.sum(), bool), cells), shape=(is_term.sum(), len(titles))
        )
        yield _Level(starts[is_term], uses[is_term], shorter_uses[shorter[is_term]], posts)
        shorter_uses = uses


def _recurring(keys: np.ndarray, least: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The keys that occur so often, their counts, and each key's place among them, or -1."""
    distinct, uses = np.unique(keys, return_counts=True)
    distinct, uses = distinct[uses >= least], uses[uses >= least]
    numbers = np.searchsorted(distinct, keys).astype(np.int32)
    numbers[np.append(distinct, -1)[numbers] != keys] = -1
    return distinct, uses, numbers


class PossibleTerms:
    """Every word and word sequence that is used at least `least` times and could be a term."""

    def __init__(self, titles: Titles, vocabulary: Vocabulary, least: int) -> None:
        self._titles = titles
        self._uses = np.bincount(titles.words, minlength=len(vocabulary))
        levels = _levels(titles, vocabulary, self._uses >= least, least)
        starts, uses, start_uses, posts = zip(*levels, strict=True)
        self._starts, self._phrase_uses = np.concatenate(starts), np.concatenate(uses)
        self._start_uses = np.concatenate(start_uses)
        self.lengths = np.repeat(np.arange(1, _LONGEST_PHRASE + 1), list(map(len, starts)))
        self.posts = sparse.vstack(posts, format="csr").astype(np.float32)

    def words(self, row: int) -> Words:
        start = self._starts[row]
        return tuple(self._titles.words[start : start + self.lengths[row]].tolist())

    def holding(self, row: int) -> np.ndarray:
        return self.posts.indices[self.posts.indptr[row] : self.posts.indptr[row + 1]]

    @cached_property
    def first_words(self) -> np.ndarray:
        return self._titles.words[self._starts]

    @cached_property
    def last_words(self) -> np.ndarray:
        return self._titles.words[self._starts + self.lengths - 1]

    def cohesion(self) -> np.ndarray:
        """Dice's coefficient: 1 where the last word and the rest never occur apart."""
        return 2 * self._phrase_uses / (self._start_uses + self._uses[self.last_words])

    def is_collocation(self, row: int) -> bool:
        """Whether the last word follows the rest more often than chance would have it."""
        if self.lengths[row] == 1:
            return True
        both = int(self._phrase_uses[row])
        start, last = int(self._start_uses[row]), int(self._uses[self.last_words[row]])
        # The doubled total keeps every cell of the table positive where one word fills the titles.
        total = 2 * len(self._titles.words)
        return (
            math.log2(both * total / (start * last)) >= _LEAST_MUTUAL_INFORMATION
            and likelihood_ratio(both, start, last, total) >= _LEAST_LIKELIHOOD_RATIO
        )


def likelihood_ratio(both: int, first: int, second: int, total: int) -> float:
    """Dunning's measure for two things that occur so often, and `both` times together."""
    cells = (
        (both, first * second),
        (first - both, first * (total - second)),
        (second - both, (total - first) * second),
        (total - first - second + both, (total - first) * (total - second)),
    )
    return 2 * sum(seen * math.log(seen * total / margins) for seen, margins in cells if seen)
