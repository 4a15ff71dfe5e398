"""Lists the words and recurring word sequences of some titles, and tells phrases from accidents."""

from functools import cached_property

import numpy as np
from nltk.collocations import BigramAssocMeasures
from scipy import sparse

from techtrends.trends.terms.titles import Titles, Words
from techtrends.trends.terms.vocabulary import Vocabulary

LONGEST_PHRASE = 4
# Dunning's likelihood ratio is a chi-square with one degree of freedom: this is p = 0.00001.
_LEAST_LIKELIHOOD_RATIO = 19.5
_LEAST_MUTUAL_INFORMATION = 3.0


class Candidates:
    """Every word and word sequence that is used at least `least` times and could be a term."""

    def __init__(self, titles: Titles, vocabulary: Vocabulary, least: int) -> None:
        self._titles = titles
        self._uses = np.bincount(titles.words, minlength=len(vocabulary))
        frequent = self._uses >= least
        places = np.flatnonzero((frequent & ~vocabulary.is_filler)[titles.words])
        starts, lengths, start_uses, uses, rows, posts = [], [], [], [], [], []
        # `sequence` numbers the distinct sequences that start at `places`; they grow word by word.
        sequence = np.zeros(len(titles.words), np.int64)
        shorter_uses = np.zeros(1, np.int64)
        for length in range(1, LONGEST_PHRASE + 1):
            places = titles.with_room(places, length - 1)
            places = places[frequent[titles.words[places + length - 1]]]
            keys = sequence[places] * len(vocabulary) + titles.words[places + length - 1]
            distinct, numbers, counts = np.unique(keys, return_inverse=True, return_counts=True)
            recurs = counts[numbers] >= least
            places, numbers = places[recurs], numbers[recurs]
            sequence[places] = numbers

            example = np.zeros(len(distinct), np.int64)
            example[numbers] = places
            shorter, last = np.divmod(distinct, max(1, len(vocabulary)))
            is_term = (counts >= least) & ~vocabulary.is_filler[last]
            if length <= 2:
                first = titles.words[example]
                is_term &= ~(vocabulary.is_number[first] & vocabulary.is_number[last])
            row_of = np.cumsum(is_term) - 1 + sum(map(len, starts))
            rows.append(row_of[numbers[is_term[numbers]]])
            posts.append(titles.post_of_word[places[is_term[numbers]]])
            starts.append(example[is_term])
            lengths.append(np.full(is_term.sum(), length))
            uses.append(counts[is_term])
            start_uses.append(shorter_uses[shorter[is_term]])
            shorter_uses = counts

        self._starts, self.lengths = np.concatenate(starts), np.concatenate(lengths)
        self._phrase_uses, self._start_uses = np.concatenate(uses), np.concatenate(start_uses)
        cells = np.concatenate(rows), np.concatenate(posts)
        # One row per candidate and one column per post.
        self.posts = sparse.csr_array(
            (np.ones(len(cells[0]), bool), cells), shape=(len(self._starts), len(titles))
        ).astype(np.float32)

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
        parts = self._start_uses, self._uses[self.last_words]
        return BigramAssocMeasures.dice(self._phrase_uses, parts, len(self._titles.words))

    def is_collocation(self, row: int) -> bool:
        """Whether the last word follows the rest more often than chance would have it."""
        if self.lengths[row] == 1:
            return True
        parts = int(self._start_uses[row]), int(self._uses[self.last_words[row]])
        # The doubled total keeps every cell of the table positive where one word fills the titles.
        table = int(self._phrase_uses[row]), parts, 2 * len(self._titles.words)
        return (
            BigramAssocMeasures.pmi(*table) >= _LEAST_MUTUAL_INFORMATION
            and BigramAssocMeasures.likelihood_ratio(*table) >= _LEAST_LIKELIHOOD_RATIO
        )
