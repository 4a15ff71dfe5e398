"""Gathers the terms that rose for one reason, so that one piece of news takes one place."""

from collections.abc import Callable
from typing import NamedTuple

from techtrends.trends.terms.report import Group, contains, holding_any
from techtrends.trends.terms.spellings import are_akin
from techtrends.trends.terms.titles import Titles, Words
from techtrends.trends.terms.vocabulary import Vocabulary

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

    @property
    def excess(self) -> float:
        return len(self.links) - self.expected


def merge(
    rises: list[Rise],
    vocabulary: Vocabulary,
    window: Titles,
    variants_of: Callable[[Words], list[Words]],
    limit: int,
) -> list[tuple[Rise, Group]]:
    """The `limit` strongest things among `rises`, which come strongest first."""
    phrases = [rise for rise in rises if len(rise.words) > 1]
    named = {(name := _full_name(rise, phrases)).words: name for rise in rises}
    spelt = {words: vocabulary.spell(words) for words in named}
    merged: list[tuple[Rise, Group, set[int]]] = []
    placed: set[Words] = set()
    for words, rise in named.items():
        if words in placed:
            continue
        placed.add(words)
        echoed = next((group for _, group, links in merged if _echoes(rise, group, links)), None)
        if echoed is not None:
            if not any(contains(known, words) for known in echoed.forms + echoed.related):
                echoed.related.append(words)
        elif len(merged) < limit:
            akin = [other for other in named if are_akin(spelt[words], spelt[other])]
            variants = dict.fromkeys(variants_of(words) + akin)
            group = Group([words, *(form for form in variants if form not in placed)])
            placed.update(group.forms)
            links = window.link[holding_any(window, group.forms)]
            merged.append((rise, group, set(links.tolist())))
    return [(rise, group) for rise, group, _ in merged]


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
