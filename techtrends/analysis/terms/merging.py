"""Gathers the terms that rose for one reason, so that one piece of news takes one place."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from techtrends.analysis.terms.count_test import Comparison
from techtrends.analysis.terms.report import Group, Reporter, contains, holding_any
from techtrends.analysis.terms.titles import Words

# A phrase replaces a word of it if it holds this much of the word's rise.
_NAMES_THE_RISE = 0.75
# A term is an echo of a stronger one that shares this much of its rise.
_ECHO = 0.55
# A term this many times its expected count is news of its own, whatever it appears with.
_NOVEL = 15
_INSEPARABLE = 0.9


class Rise(NamedTuple):
    words: Words
    links: frozenset[int]
    expected: float
    q_value: float
    strength: float
    comparison: Comparison
    # The positions of its posts in the sample.
    posts: np.ndarray

    @property
    def excess(self) -> float:
        return len(self.links) - self.expected


def merge(
    rises: list[Rise],
    reporter: Reporter,
    has_risen: Callable[[Comparison, Words], bool],
    limit: int,
) -> list[tuple[Rise, Group]]:
    """The `limit` strongest things among `rises`, which come strongest first."""
    spellings, window = reporter.spellings, reporter.sample
    phrases = [rise for rise in rises if len(rise.words) > 1]
    waiting = {(name := _full_name(rise, phrases)).words: name for rise in rises}
    merged: list[tuple[Rise, Group, set[int]]] = []
    placed: set[Words] = set()
    while waiting:
        rise = next(iter(waiting.values()))
        group = next((group for _, group, links in merged if _echoes(rise, group, links)), None)
        if group is not None:
            if not any(contains(known, rise.words) for known in group.forms + group.related):
                group.related.append(rise.words)
        elif len(merged) < limit:
            # Of terms that are in the same posts, a name says more than an ordinary word.
            twins = (other for other in waiting.values() if _are_inseparable(rise, other))
            rise = next((twin for twin in twins if spellings.is_name(twin.words)), rise)
            variants = [
                form for form in spellings.variants(rise.words) if has_risen(rise.comparison, form)
            ]
            variants += spellings.akin(rise.words, waiting)
            group = Group(
                [form for form in dict.fromkeys([rise.words, *variants]) if form not in placed]
            )
            links = window.link[holding_any(window, group.forms)]
            merged.append((rise, group, set(links.tolist())))
        for words in group.forms if group else ():
            placed.add(words)
            waiting.pop(words, None)
        waiting.pop(rise.words, None)
    return [(rise, group) for rise, group, _ in merged]


def _are_inseparable(one: Rise, other: Rise) -> bool:
    fewer, more = sorted((len(one.links), len(other.links)))
    return fewer >= _INSEPARABLE * more and len(one.links & other.links) >= _INSEPARABLE * more


def _full_name(rise: Rise, phrases: list[Rise]) -> Rise:
    """Gives "Cambridge Analytica" for "Analytica", but not "Log4j vulnerability" for "Log4j"."""
    least = _NAMES_THE_RISE * rise.excess
    names = [
        phrase
        for phrase in phrases
        if rise.words[0] in phrase.words
        and phrase.excess >= least
        and contains(phrase.words, rise.words)
    ]
    return max(names, key=lambda phrase: len(phrase.words), default=rise)


def _echoes(rise: Rise, group: Group, links: set[int]) -> bool:
    shared = len(rise.links & links)
    if shared < _ECHO * rise.excess:
        return False
    return (
        any(word in form for form in group.forms for word in rise.words)
        or len(rise.links) < _NOVEL * rise.expected
        or shared >= _INSEPARABLE * len(rise.links)
    )
