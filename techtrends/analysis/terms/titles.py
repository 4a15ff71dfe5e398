"""Titles as arrays of word numbers: the input of every analysis in this package."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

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

    def has_room(self, places: np.ndarray, offset: int) -> np.ndarray:
        """Whether each place's title goes on for `offset` more words."""
        ahead, posts = places + offset, self.post_of_word
        return (ahead < len(posts)) & (posts.take(ahead, mode="clip") == posts[places])

    def with_room(self, places: np.ndarray, offset: int) -> np.ndarray:
        return places[self.has_room(places, offset)]

    def holding(self, wanted: Words) -> np.ndarray:
        """The positions of the posts whose title holds the phrase."""
        return distinct(self.post_of_word[self.places(wanted)])


def distinct(numbers: np.ndarray) -> np.ndarray:
    """Asking for counts makes NumPy sort, which is many times faster than its hashing."""
    return np.unique(numbers, return_counts=True)[0]
