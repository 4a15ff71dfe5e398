"""What one verb of switching says in its sentence."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from techtrends.analysis.switches import mood, nearby
from techtrends.analysis.switches.grammar import LISTS, Verb, rule
from techtrends.analysis.switches.nearby import Neighbours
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
_ARRIVALS = {
    "arrived": {"switch", "migrate", "move", "swap"},
    "went_back": {"shift"},
    "remade_it": {"rewrite", "port"},
    "replaced_it": {"replace", "swap"},
    "dropped_it": {"drop"},
    "gave_in": {"drop"},
}
_DEPARTURES = {"departed": {"switch", "migrate", "move"}, "given_up": {"drop", "replace"}}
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
        self._verb, self._is_title = verb, is_title
        self._before, self._end = outline.text[:start], end

    def claims(self, neighbours: Neighbours) -> list[Ends]:
        found = (
            self._direct()
            or self._remade()
            or self._passive()
            or self._succeeded()
            or self._arrival(neighbours)
            or self._departure(neighbours)
        )
        return found if found and self._is_fact() else []

    def _is_fact(self) -> bool:
        if self._verb.family == "shift" and not self._follows("by_a_person"):
            return False
        return mood.is_fact(self._verb, self._before, self._text[self._end :], self._is_title)

    def _follows(self, name: str) -> bool:
        return mood.has(name, self._before)

    def _matches(self, rules: dict[str, set[str]]) -> Iterator[tuple[str, re.Match[str]]]:
        for name in (name for name in rules if self._verb.family in rules[name]):
            match = rule(name).match(self._text, self._end)
            if match and not self._is_cargo(match.groupdict().get("object") or ""):
                yield name, match

    def _is_cargo(self, words: str) -> bool:
        """Moving rows is a flow between two systems, while migrating our data is a switch."""
        is_own = not LISTS["owners"].isdisjoint(words.split())
        if is_own and self._verb.family in ("switch", "migrate"):
            return False
        return self._verb.family != "rewrite" and mood.has("carries_cargo", words)

    def _direct(self) -> list[Ends]:
        for name, match in self._matches(_BOTH_ENDS):
            olds, news = self._outline.olds(match), self._outline.news(match)
            is_own = mood.has("first_person", mood.clause_before(self._before))
            is_plain, way = is_own and self._verb.form == "past", (name, self._verb.family)
            is_explicit = way in _EXPLICIT or (
                is_plain and way in _EXPLICIT_OF_ONESELF and not _has_platform(olds + news)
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
        family = self._verb.family
        for _, match in self._matches(_REMADE):
            owner = (match["owner"] or "").strip()
            is_theirs = owner in LISTS["owners"] or owner.endswith("'s")
            is_told = self._is_title or self._follows("first_person")
            is_remade = is_told and family in ("rewrite", "switch", "migrate")
            if is_theirs or (owner and is_remade) or (owner, family) == ("the", "rewrite"):
                return self._unless_added(self._outline.olds(match), self._outline.news(match))
        return []

    def _passive(self) -> list[Ends]:
        for name, match in self._matches(_PASSIVE) if self._verb.form == "past" else ():
            subject = rule("left_one" if name == "by_another" else "left_work").search(self._before)
            if subject:
                return self._unless_added(self._outline.olds(subject), self._outline.news(match))
        return []

    def _succeeded(self) -> list[Ends]:
        for _, match in self._matches({"succeeded": {"replace"}}):
            if self._verb.form == "past" and (subject := rule("successor").search(self._before)):
                return [Ends(self._outline.olds(match), self._outline.news(subject))]
        return []

    def _arrival(self, neighbours: Neighbours) -> list[Ends]:
        """Only the new end follows the verb, and the old one is a rival that is named nearby."""
        outline, start = self._outline, len(self._before)
        for _, match in self._matches(_ARRIVALS):
            news = outline.news(match)
            olds = nearby.used(outline, news, start)
            if not self._follows("by_the_writer"):
                return self._unless_added(olds, news) if self._verb.form == "past" else []
            olds = olds or nearby.only_rival(outline, news, 0, start)
            if not olds and (reason := rule("reason").match(self._text, match.end())):
                olds = nearby.only_rival(outline, news, *reason.span("old_label"))
            later = [use for _, use in outline.uses(match.end(), len(self._text)) if use.is_likely]
            if not (olds or nearby.are_rivals(later, news)):
                olds = nearby.among(neighbours, news)
            return self._unless_added(olds, news)
        return []

    def _departure(self, neighbours: Neighbours) -> list[Ends]:
        found = [match for _, match in self._matches(_DEPARTURES)]
        if found and self._follows("by_the_writer"):
            for outline in chain([self._outline], neighbours()):
                in_use = rule("in_use").search(outline.text)
                if in_use and not mood.has("both_kept", outline.text):
                    return [Ends(self._outline.olds(found[0]), outline.news(in_use))]
        return []

    def _unless_added(self, olds: list[NameUse], news: list[NameUse]) -> list[Ends]:
        """A program that is ported to another platform still runs on the first."""
        is_added = self._verb.family == "port" and _has_platform(news)
        return [Ends(olds, news)] if olds and not is_added else []


def _has_platform(uses: list[NameUse]) -> bool:
    return any(not LISTS["platforms"].isdisjoint(use.topic.kinds) for use in uses)
