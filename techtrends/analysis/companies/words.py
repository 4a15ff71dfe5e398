"""Text as the linker reads it.

Punctuation counts as words here: it is part of names (Fly.io, McDonald's) and much of the
evidence around them.
"""

from functools import cached_property

from techtrends.preprocess.capitals import is_title_case
from techtrends.preprocess.tokens import fold, pieces

_SENTENCE_BREAKS = frozenset('.:!?"“‘([|–—•')


def words_of(text: str) -> list[str]:
    return pieces(fold(text))


class Line:
    """A title or a paragraph, split into words."""

    def __init__(self, text: str, offset: int = 0) -> None:
        self.text = text
        self.offset = offset
        self.written: list[str] = pieces(text)
        # Folding the whole line is quicker, but outside ASCII it can move word boundaries.
        self.words = (
            " ".join(self.written).lower().split()
            if text.isascii()
            else [fold(word) for word in self.written]
        )

    @cached_property
    def places(self) -> list[tuple[int, int]]:
        """Only space lies between the words, so finding each is quicker than splitting again."""
        places, end = [], 0
        for word in self.written:
            start = self.text.index(word, end)
            end = start + len(word)
            places.append((start, end))
        return places

    @cached_property
    def is_sentence_case(self) -> bool:
        return not is_title_case(self.written)

    def capital_marks_name(self, position: int) -> bool:
        return self.is_sentence_case and not self.starts_sentence(position)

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
