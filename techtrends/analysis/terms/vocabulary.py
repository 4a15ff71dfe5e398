"""The words of all titles, numbered, and which of them can be a term."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from techtrends.preprocess.words import BLACKLIST, STOP_WORDS

_COMMON_WORDS = Path(__file__).parent / "data" / "common_words.txt"
_LONGEST_WORD = 40
_NUMBER = re.compile(r"^\d[\d.]*(?:k|m|b|bn|x|st|nd|rd|th)?$", re.MULTILINE)
# These rise with the calendar or with a site's habits, not with interest.
_FILLER = {
    *STOP_WORDS,
    *BLACKLIST,
    *map(str, range(1900, 2100)),
    *"january february march april june july august september october november december".split(),  # noqa: SIM905
    *"jan feb mar apr jun jul aug sep sept oct nov dec q1 q2 q3 q4 pdf show ask tell".split(),  # noqa: SIM905
}


@cache
def common_words() -> frozenset[str]:
    """Words that headlines on any subject use."""
    lines = _COMMON_WORDS.read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = words

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def find(self, tokens: Iterable[str]) -> tuple[int, ...] | None:
        """The words' numbers, or None if one of them is in no title."""
        found = tuple(self.numbers.get(token, -1) for token in tokens)
        return found if found and -1 not in found else None

    def spell(self, numbers: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.words[number] for number in numbers)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.fromiter(map(len, self.words), np.int32, len(self.words))

    @cached_property
    def is_filler(self) -> np.ndarray:
        """True for words that neither start nor end a term."""
        return self._among(_FILLER) | (self.lengths > _LONGEST_WORD)

    @cached_property
    def is_number(self) -> np.ndarray:
        return self._among(_NUMBER.findall("\n".join(self.words)))

    @cached_property
    def is_common(self) -> np.ndarray:
        return self._among(common_words())

    def _among(self, words: Iterable[str]) -> np.ndarray:
        marks = np.zeros(len(self.words), bool)
        marks[[self.numbers[word] for word in words if word in self.numbers]] = True
        return marks
