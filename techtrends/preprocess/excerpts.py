"""The passage of a comment that shows why it matched."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from techtrends.preprocess.passages import LENGTH, Passages

_QUOTATION = re.compile(r"^>.*$", re.MULTILINE)
# Enough for any comment that a person wrote.
_MOST_MARKS = 60


class Mark(NamedTuple):
    start: int
    end: int
    # Which of the query's words stands there.
    word: int


class Excerpt(NamedTuple):
    text: str
    # How many of the query's words it has, and the characters from the first to the last.
    words: int
    reach: int
    # Whether only a quotation has any.
    is_quoted: bool


def own_words(text: str) -> str:
    return _QUOTATION.sub("", text)


def excerpt(text: str, marks_in: Callable[[str], list[Mark]]) -> Excerpt:
    """From the writer's own words, unless they have no match and a quotation has."""
    whole, own = " ".join(text.split()), " ".join(own_words(text).split())
    chosen, marks = own or whole, marks_in(own)
    if is_quoted := bool(not marks and own != whole and (marks := marks_in(whole))):
        chosen = whole
    words, start, end = _densest(chosen, marks[:_MOST_MARKS])
    return Excerpt(_around(chosen, start, end), words, end - start, is_quoted)


def _densest(text: str, marks: Sequence[Mark]) -> tuple[int, int, int]:
    """The most words that fit a passage, and the shortest stretch with as many."""
    best, found = (0, False, 0), (0, 0, 0)
    for place, first in enumerate(marks):
        words: set[int] = set()
        for last in marks[place:]:
            if last.end - first.start > LENGTH and words:
                break
            words.add(last.word)
            # Of "go" and "Go", the name is likelier to be meant.
            is_name = len(words) == 1 and text[first.start].isupper()
            merit = len(words), is_name, first.end - last.end
            if merit > best:
                best, found = merit, (len(words), first.start, last.end)
    return found


def _around(text: str, start: int, end: int) -> str:
    if len(text) <= LENGTH:
        return text
    passages = Passages("", text)
    begin = passages.start_for(start)
    # Near the end there is room for what leads up to the match.
    if begin > len(text) - LENGTH:
        begin = min(begin, passages.start_for(len(text) - LENGTH // 2))
    stop = max(begin + LENGTH, end)
    if stop < len(text):
        space = text.rfind(" ", max(end, stop - LENGTH // 4), stop + 1)
        stop = space if space > 0 else stop
    is_cut = text[:begin].rstrip(' "”)*_')[-1:] not in ".!?。！？"
    return "…" * is_cut + text[begin:stop].strip() + "…" * (stop < len(text))
