"""What titles say about words: how they begin, what follows them and what goes with them."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from techtrends.analysis.terms.titles import Titles, Words
from techtrends.analysis.terms.vocabulary import Vocabulary

_TITLES_SAMPLED = 5000
_MOST_WORDS_SOUGHT = 6
_LEAST_TOGETHER = 2
# How much commoner a word must be in the sample than in all titles to count as related.
_LEAST_LIFT = 3


class Lexicon:
    def __init__(
        self, vocabulary: Vocabulary, uses: np.ndarray, sample: Callable[[Words, int], Titles]
    ) -> None:
        """`sample` gives at most so many titles that hold all the given words."""
        self.vocabulary = vocabulary
        self.uses = uses
        self._sample = sample

    def count(self, word: str) -> int:
        number = self.vocabulary.numbers.get(word)
        return 0 if number is None else int(self.uses[number])

    @cached_property
    def _alphabetical(self) -> list[int]:
        used = np.flatnonzero((self.uses > 0) & ~self.vocabulary.is_filler)
        return sorted(used.tolist(), key=self.vocabulary.words.__getitem__)

    def starting_with(self, prefix: str, limit: int) -> list[str]:
        """The commonest words that begin so."""
        start, end = (
            bisect_left(self._alphabetical, bound, key=self.vocabulary.words.__getitem__)
            for bound in (prefix, prefix + "\U0010ffff")
        )
        numbers = np.array(self._alphabetical[start:end], np.int64)
        return self._best(numbers, self.uses[numbers], limit)

    def following(self, word: str, prefix: str, limit: int, least: int) -> list[str]:
        """The words that begin with `prefix` and come right after `word` at least so often."""
        if (wanted := self.vocabulary.find([word])) is None:
            return []
        titles = self._sample(wanted, _TITLES_SAMPLED)
        after = titles.words[titles.with_room(titles.places(wanted), 1) + 1]
        numbers, counts = np.unique(after[~self.vocabulary.is_filler[after]], return_counts=True)
        fitting = [found.startswith(prefix) for found in self.vocabulary.spell(numbers.tolist())]
        keep = np.array(fitting, bool) & (counts >= least)
        return self._best(numbers[keep], counts[keep], limit)

    def occurring_with(self, words: Sequence[str], limit: int) -> list[str]:
        """The words that most set the titles with all of `words` apart from other titles."""
        if (wanted := self.vocabulary.find(words[:_MOST_WORDS_SOUGHT])) is None:
            return []
        titles, vocabulary = self._sample(wanted, _TITLES_SAMPLED), self.vocabulary
        # Reposts would make any word of one title look related.
        is_first = np.zeros(len(titles), bool)
        is_first[np.unique(titles.link, return_index=True)[1]] = True
        sampled = titles.where(is_first).words
        numbers, counts = np.unique(sampled, return_counts=True)
        lift = counts / max(1, len(sampled)) / (self.uses[numbers] / max(1, self.uses.sum()))
        is_dull = vocabulary.is_filler | vocabulary.is_number | vocabulary.is_common
        # Where the words are in most titles, nothing can be much commoner beside them.
        least_lift = min(_LEAST_LIFT, np.sqrt(lift.max(initial=0)))
        keep = (counts >= _LEAST_TOGETHER) & (lift >= least_lift) & ~is_dull[numbers]
        keep &= ~np.isin(numbers, wanted)
        return self._best(numbers[keep], (counts * np.log(lift))[keep], limit)

    def _best(self, numbers: np.ndarray, scores: np.ndarray, limit: int) -> list[str]:
        return list(self.vocabulary.spell(numbers[np.argsort(-scores, kind="stable")[:limit]]))
