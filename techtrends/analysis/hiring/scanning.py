"""Finds words in a job's text at a fraction of the cost of a pattern with alternatives."""

import re
from collections.abc import Iterator


def pattern(text: str) -> re.Pattern[str]:
    """White space in `text` is only layout, and `~` stands for a space."""
    return re.compile(text.replace("~", r"\ "), re.VERBOSE | re.ASCII)


def occurrences(text: str, *words: str) -> Iterator[tuple[int, int]]:
    """The start and end of each, word by word."""
    for word in words:
        start = text.find(word)
        while start >= 0:
            yield start, start + len(word)
            start = text.find(word, start + len(word))


_CLAUSE_END = re.compile(r"[|\n;!]|\.\s")


def clause_before(text: str, place: int, reach: int = 60) -> str:
    return _CLAUSE_END.split(text[max(0, place - reach) : place])[-1]


def clause_after(text: str, place: int, reach: int = 60) -> str:
    return _CLAUSE_END.split(text[place : place + reach], maxsplit=1)[0]
