"""Text as the linker reads it.

Punctuation is kept as words of its own, unlike in the search tokenizer: it is part of names
(AT&T, Fly.io, McDonald's) and much of the evidence around them.
"""

import re

from techtrends.preprocess.tokens import fold

_WORD = re.compile(r"\w+|['’][sS]\b|\S")
_SENTENCE_BREAKS = frozenset('.:!?"“‘([|–—•')
# Title Case leaves these in lower case, so they say nothing about a line's style.
_MINOR_WORDS = frozenset(
    {"with", "from", "into", "over", "than", "that", "about", "after", "your", "video", "without"}
)


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


class Line:
    """A title or a paragraph, split into words."""

    def __init__(self, text: str, offset: int = 0) -> None:
        self.text = text
        self.offset = offset
        self._places: list[tuple[int, int]] = []
        self._is_sentence_case: bool | None = None
        self.written: list[str] = _WORD.findall(text)
        # Folding the whole line is quicker, but outside ASCII it can move word boundaries.
        self.words = (
            " ".join(self.written).lower().split()
            if text.isascii()
            else [fold(word) for word in self.written]
        )

    @property
    def places(self) -> list[tuple[int, int]]:
        self._places = self._places or [match.span() for match in _WORD.finditer(self.text)]
        return self._places

    @property
    def is_sentence_case(self) -> bool:
        """Whether a capital letter marks a name here, which it does not in Title Case."""
        if self._is_sentence_case is None:
            self._is_sentence_case = any(
                len(word) > 3 and word.islower() and word.isalpha() and word not in _MINOR_WORDS
                for word in self.written
            )
        return self._is_sentence_case

    def word(self, position: int) -> str:
        return self.words[position] if 0 <= position < len(self.words) else ""

    def is_capitalised(self, position: int) -> bool:
        return 0 <= position < len(self.words) and self.written[position][0].isupper()

    def starts_sentence(self, position: int) -> bool:
        return position == 0 or self.words[position - 1] in _SENTENCE_BREAKS

    def touches_next(self, position: int) -> bool:
        """Whether no space lies between this word and the next."""
        places = self.places
        return 0 <= position < len(places) - 1 and places[position][1] == places[position + 1][0]

    def span(self, first: int, last: int) -> tuple[int, int]:
        """Where words `first` to `last`, the last excluded, lie in this line."""
        return self.places[first][0], self.places[last - 1][1]
