"""Finds the old end where the words that name the new one do not."""

import re
from collections.abc import Callable, Iterator

from techtrends.analysis.switches import mood
from techtrends.analysis.switches.grammar import rule
from techtrends.analysis.switches.outline import NameUse, Outline

# Gives the sentences around one, likeliest first. Each is outlined only when it is reached.
Neighbours = Callable[[], Iterator[Outline]]


def are_rivals(olds: list[NameUse], news: list[NameUse]) -> bool:
    return any(old.topic.rivals(new.topic) for old in olds for new in news)


def used(
    outline: Outline, news: list[NameUse], end: int | None = None, is_over: bool = False
) -> list[NameUse]:
    """The last rival that is said to have been used. With `is_over`, to be used no longer."""
    text = outline.text[:end]
    rules = ("lapsed",) if is_over else ("lapsed", "used")
    matches = [match for name in rules for match in rule(name).finditer(text)]
    for match in sorted(matches, key=re.Match.start, reverse=True):
        olds = outline.olds(match)
        if are_rivals(olds, news) and mood.is_affirmed(text[: match.start()], text[match.end() :]):
            return olds
    return []


def only_rival(outline: Outline, news: list[NameUse], start: int, end: int) -> list[NameUse]:
    """Where the words have no pattern, a name must be beyond doubt, and the only one that fits."""
    rivals = {
        place: use
        for place, use in outline.uses(start, end)
        if use.is_likely and are_rivals([use], news)
    }
    if len({use.topic.id for use in rivals.values()}) != 1:
        return []
    place = max(rivals)
    before = outline.text[:place]
    is_unused = mood.has("not_used", before) or not mood.is_asserted(before, "")
    return [] if is_unused else [rivals[place]]


def among(neighbours: Neighbours, news: list[NameUse]) -> list[NameUse]:
    """The first sentence that names any rival decides."""
    for outline in neighbours():
        size = len(outline.text)
        if are_rivals([use for _, use in outline.uses(0, size) if use.is_likely], news):
            return used(outline, news) or only_rival(outline, news, 0, size)
        if olds := used(outline, news):
            return olds
    return []
