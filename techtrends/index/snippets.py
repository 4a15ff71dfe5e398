"""Excerpts that show why a post matched."""

import re
from collections.abc import Iterable

from techtrends.preprocess.tokens import spans
from techtrends.preprocess.words import STOP_WORDS, base_form

_LENGTH = 240
_BEFORE = 60
_PLACES_TRIED = 6
_MOST_WORDS = 30

Highlights = list[tuple[int, int]]


class Highlighter:
    def __init__(self, typed: Iterable[str], exact: bool) -> None:
        words = set(typed)
        words = (words - STOP_WORDS) or words
        self._form = (lambda token: token) if exact else base_form
        self._wanted = {self._form(word) for word in words}
        # Finding likely places first is far cheaper than tokenising a whole page.
        beginnings = sorted(words | self._wanted, key=lambda word: (-len(word), word))[:_MOST_WORDS]
        choices = "|".join(map(_beginning, beginnings))
        self._likely = re.compile(rf"(?<![a-z0-9])(?:{choices})", re.IGNORECASE) if words else None

    def highlights(self, text: str) -> Highlights:
        """Where the query's words stand, in characters, with the end excluded."""
        if not self._wanted:
            return []
        return [
            (start, end) for token, start, end in spans(text) if self._form(token) in self._wanted
        ]

    def snippet(self, text: str) -> tuple[str, Highlights]:
        best = _excerpt(text, 0)
        marks = self.highlights(best)
        place = _LENGTH - _BEFORE
        for _ in range(_PLACES_TRIED):
            if not self._likely or self._variety(best, marks) == len(self._wanted):
                break
            if not (found := self._likely.search(text, place)):
                break
            other = _excerpt(text, found.start() - _BEFORE)
            other_marks = self.highlights(other)
            if self._variety(other, other_marks) > self._variety(best, marks):
                best, marks = other, other_marks
            place = found.start() + _LENGTH - 2 * _BEFORE
        return best, marks

    def _variety(self, text: str, marks: Highlights) -> int:
        return len({self._form(text[start:end].casefold()) for start, end in marks})


def _beginning(word: str) -> str:
    """A short word begins too many others to be sought as a prefix."""
    is_short = len(word) < 4 and word.isalnum() and word.isascii()
    return re.escape(word) + r"\b" * is_short


def _excerpt(text: str, start: int) -> str:
    """About a snippet's length of whole words."""
    words = text[start : start + _LENGTH].split()
    cut_before, cut_after = start > 0, start + _LENGTH < len(text)
    if len(words) > 2:
        words = words[cut_before : len(words) - cut_after]
    return "…" * cut_before + " ".join(words) + "…" * cut_after
