"""Titles as arrays of word numbers: the input of every analysis in this package."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from techtrends.trends.terms.vocabulary import Vocabulary
from techtrends.trends.topics import Topics

Words = tuple[int, ...]


@dataclass(frozen=True)
class Titles:
    """`words` holds all titles end to end; every other array has one entry per post."""

    ids: np.ndarray
    lengths: np.ndarray
    words: np.ndarray
    time: np.ndarray
    # Posts of one link share a number; a text post has one of its own.
    link: np.ndarray
    # Posts drawn from the same population (source, channel, way of collecting) share a number.
    population: np.ndarray
    # How many of its source's changes of selection precede the post.
    era: np.ndarray

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def post_of_word(self) -> np.ndarray:
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    def where(self, keep: np.ndarray) -> "Titles":
        return Titles(
            self.ids[keep],
            self.lengths[keep],
            self.words[np.repeat(keep, self.lengths)],
            self.time[keep],
            self.link[keep],
            self.population[keep],
            self.era[keep],
        )

    def places(self, wanted: Words) -> np.ndarray:
        """Where in `words` the phrase starts."""
        places = np.flatnonzero(self.words == wanted[0])
        for offset, word in enumerate(wanted[1:], 1):
            places = self.with_room(places, offset)
            places = places[self.words[places + offset] == word]
        return places

    def with_room(self, places: np.ndarray, offset: int) -> np.ndarray:
        """The places whose title goes on for `offset` more words."""
        places = places[places + offset < len(self.words)]
        return places[self.post_of_word[places + offset] == self.post_of_word[places]]

    def holding(self, wanted: Words) -> np.ndarray:
        """The positions of the posts whose title holds the phrase."""
        return np.unique(self.post_of_word[self.places(wanted)])


@dataclass(frozen=True)
class Corpus:
    vocabulary: Vocabulary
    topics: Topics
    # The titles from one time up to, not including, another.
    between: Callable[[int, int], Titles]
    # The text of the titles with these post ids.
    read: Callable[[Sequence[int]], list[str]]
