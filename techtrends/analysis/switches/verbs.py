"""What one verb of switching says in its sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from techtrends.analysis.switches import mood
from techtrends.analysis.switches.grammar import LISTS, VERBS, Verb, rule
from techtrends.analysis.switches.outline import NameUse, Outline

# Rules of the grammar, each with the families of verbs that it may follow.
_BOTH_ENDS = {
    "from_to": {"switch", "migrate", "move", "port", "rewrite", "shift", "swap"},
    "to_from": {"switch", "migrate", "move", "port", "rewrite", "shift", "swap"},
    "after_years": {"switch", "migrate", "move"},
    "in_favour_of": {"drop", "swap"},
    "for_another": {"drop", "swap", "switch"},
    "off_and_on": {"switch", "migrate", "move"},
    "and_took_up": {"drop"},
    "and_replaced": {"drop"},
    "instead_of": {"switch", "migrate", "move"},
    "lines_to": {"migrate", "port", "rewrite", "shift"},
    "with_another": {"replace", "swap"},
}
_REMADE = {
    "remade_in": {"rewrite"},
    "remade_to": {"switch", "migrate", "move", "port", "shift"},
    "remade_with": {"replace"},
}
_PASSIVE = {"by_another": {"replace", "swap", "drop"}, "remade_it": {"rewrite", "port", "migrate"}}
# Rules and families that say so plainly that the two need not be of one kind.
_EXPLICIT = {
    *(("from_to", family) for family in ("switch", "migrate")),
    *(("to_from", family) for family in ("switch", "migrate")),
    ("in_favour_of", "drop"),
}
_EXPLICIT_OF_ONESELF = {
    ("from_to", "move"),
    ("with_another", "replace"),
    ("for_another", "drop"),
    ("and_replaced", "drop"),
}


class Ends(NamedTuple):
    olds: list[NameUse]
    news: list[NameUse]
    # Whether the words alone say that the old one was left, even for one that is no rival.
    is_explicit: bool = False
    is_plain: bool = False


class VerbUse:
    def __init__(self, outline: Outline, verb: Verb, start: int, end: int, is_title: bool) -> None:
        self._outline, self._text = outline, outline.text
        self.verb, self._is_title = verb, is_title
        self.before, self._end = outline.text[:start], end
        self.start = start

    def claims(self) -> list[Ends]:
        found = self._direct() or self._remade() or self._passive() or self._succeeded()
        return found if found and self.is_fact() else []

    def is_fact(self) -> bool:
        if self.verb.family == "shift" and not self._follows("by_a_person"):
            return False
        return mood.is_fact(self.verb, self.before, self._text[self._end :], self._is_title)

    def _follows(self, name: str) -> bool:
        return mood.has(name, self.before)

    def matches(self, rules: dict[str, set[str]]) -> Iterator[tuple[str, re.Match[str]]]:
        for name in (name for name in rules if self.verb.family in rules[name]):
            match = rule(name).match(self._text, self._end)
            if match and not self._is_cargo(match.groupdict().get("object") or ""):
                yield name, match

    def _is_cargo(self, words: str) -> bool:
        """Moving rows is a flow between two systems, while migrating our data is a switch."""
        is_own = not LISTS["owners"].isdisjoint(words.split())
        if is_own and self.verb.family in ("switch", "migrate"):
            return False
        return self.verb.family != "rewrite" and mood.has("carries_cargo", words)

    def _direct(self) -> list[Ends]:
        for name, match in self.matches(_BOTH_ENDS):
            olds, news = self._outline.olds(match), self._outline.news(match)
            is_own = mood.has("first_person", mood.clause_before(self.before))
            is_plain, way = is_own and self.verb.form == "past", (name, self.verb.family)
            is_explicit = way in _EXPLICIT or (
                is_plain and way in _EXPLICIT_OF_ONESELF and not has_platform(olds + news)
            )
            further = self._further(news, match.end()) if name == "from_to" else ()
            return [Ends(olds, news, is_explicit, is_plain), *further]
        return []

    def _further(self, news: list[NameUse], place: int) -> Iterator[Ends]:
        """The other switches that share the verb."""
        onward, likewise = rule("onward").match, rule("likewise").match
        while match := onward(self._text, place) or likewise(self._text, place):
            olds = self._outline.olds(match) or news
            news, place = self._outline.news(match), match.end()
            yield Ends(olds, news)

    def _remade(self) -> list[Ends]:
        family = self.verb.family
        for _, match in self.matches(_REMADE):
            owner = (match["owner"] or "").strip()
            is_theirs = owner in LISTS["owners"] or owner.endswith("'s")
            is_told = self._is_title or self._follows("first_person")
            is_remade = is_told and family in ("rewrite", "switch", "migrate")
            if is_theirs or (owner and is_remade) or (owner, family) == ("the", "rewrite"):
                return self._unless_added(self._outline.olds(match), self._outline.news(match))
        return []

    def _passive(self) -> list[Ends]:
        for name, match in self.matches(_PASSIVE) if self.verb.form == "past" else ():
            subject = rule("left_one" if name == "by_another" else "left_work").search(self.before)
            if subject:
                return self._unless_added(self._outline.olds(subject), self._outline.news(match))
        return []

    def _succeeded(self) -> list[Ends]:
        for _, match in self.matches({"succeeded": {"replace"}}):
            if self.verb.form == "past" and (subject := rule("successor").search(self.before)):
                return [Ends(self._outline.olds(match), self._outline.news(subject))]
        return []

    def _unless_added(self, olds: list[NameUse], news: list[NameUse]) -> list[Ends]:
        """A program that is ported to another platform still runs on the first."""
        is_added = self.verb.family == "port" and has_platform(news)
        return [Ends(olds, news)] if olds and not is_added else []


def verb_uses(outline: Outline, is_title: bool) -> Iterator[VerbUse]:
    start = 0
    for word in outline.text.split():
        end = start + len(word) + 1
        if word in VERBS:
            yield VerbUse(outline, VERBS[word], start, end, is_title)
        start = end


def has_platform(uses: list[NameUse]) -> bool:
    return any(not LISTS["platforms"].isdisjoint(use.topic.kinds) for use in uses)
