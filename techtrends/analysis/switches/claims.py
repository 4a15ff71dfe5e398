"""The old and the new ends that a sentence's outline asserts."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from techtrends.analysis.switches import mood
from techtrends.analysis.switches.grammar import LISTS, VERBS, Verb, rule
from techtrends.analysis.switches.outline import NameUse, Outline

# Gives the sentence before, which is outlined only when it is needed.
Earlier = Callable[[], Outline]

# Rules of the grammar, each with the families of verbs that it may follow.
_BOTH_ENDS = {
    "from_to": {"switch", "migrate", "move", "port", "rewrite", "shift", "swap"},
    "to_from": {"switch", "migrate", "move", "port", "rewrite", "shift", "swap"},
    "after_years": {"switch", "migrate", "move"},
    "in_favour_of": {"drop", "swap"},
    "for_another": {"drop", "swap", "switch"},
    "off_and_on": {"switch", "migrate", "move"},
    "and_took_up": {"drop"},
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
}
_DEPARTURES = {"departed": {"switch", "migrate", "move"}}
# Rules and families that say so plainly that the two need not be of one kind.
_EXPLICIT = {
    *(("from_to", family) for family in ("switch", "migrate")),
    *(("to_from", family) for family in ("switch", "migrate")),
    ("in_favour_of", "drop"),
}
_EXPLICIT_OF_ONESELF = {("from_to", "move"), ("with_another", "replace"), ("for_another", "drop")}
_NAMED = ("named_from_to", "named_to_from", "named_by_ends", "farewell")
_WORD = re.compile(r"([^ ]+) ")


class Ends(NamedTuple):
    olds: list[NameUse]
    news: list[NameUse]
    # Whether the words alone say that the old one was left, even for one that is no rival.
    is_explicit: bool = False
    is_plain: bool = False


def claims(outline: Outline, earlier: Earlier, is_title: bool) -> list[Ends]:
    found = [
        ends
        for word in _WORD.finditer(outline.text)
        if word[1] in VERBS
        for ends in _VerbUse(outline, VERBS[word[1]], *word.span(), is_title).claims(earlier)
    ]
    return found or _named(outline) or _then_and_now(outline, earlier)


class _VerbUse:
    def __init__(self, outline: Outline, verb: Verb, start: int, end: int, is_title: bool) -> None:
        self._outline, self._verb, self._end, self._is_title = outline, verb, end, is_title
        self._before, self._after = outline.text[:start], outline.text[end:]

    def claims(self, earlier: Earlier) -> list[Ends]:
        found = (
            self._direct()
            or self._remade()
            or self._passive()
            or self._succeeded()
            or self._arrival(earlier)
            or self._departure(earlier)
        )
        if not found or (
            self._verb.family == "shift" and not mood.has("by_a_person", self._before)
        ):
            return []
        return found if mood.is_fact(self._verb, self._before, self._after, self._is_title) else []

    def _matches(self, rules: dict[str, set[str]]) -> Iterator[tuple[str, re.Match[str]]]:
        for name, families in rules.items():
            match = self._verb.family in families and rule(name).match(
                self._outline.text, self._end
            )
            if match and not self._is_cargo(match.groupdict().get("object") or ""):
                yield name, match

    def _is_cargo(self, words: str) -> bool:
        """ "Moved the rows" is a flow between two systems, and "migrated our data" is not."""
        is_own = not LISTS["owners"].isdisjoint(words.split())
        if is_own and self._verb.family in ("switch", "migrate"):
            return False
        return self._verb.family != "rewrite" and mood.has("carries_cargo", words)

    def _direct(self) -> list[Ends]:
        outline = self._outline
        for name, match in self._matches(_BOTH_ENDS):
            olds, news = outline.olds(match), outline.news(match)
            is_own = mood.has("first_person", mood.clause_before(self._before))
            is_plain, way = is_own and self._verb.form == "past", (name, self._verb.family)
            is_explicit = way in _EXPLICIT or (
                is_plain and way in _EXPLICIT_OF_ONESELF and not _has_platform(olds + news)
            )
            found = [Ends(olds, news, is_explicit, is_plain)]
            while name == "from_to" and (onward := rule("onward").match(outline.text, match.end())):
                found.append(Ends(found[-1].news, outline.news(match := onward)))
            return found
        return []

    def _remade(self) -> list[Ends]:
        for _, match in self._matches(_REMADE):
            owner = (match["owner"] or "").strip()
            is_theirs = owner in LISTS["owners"] or owner.endswith("'s")
            family, is_own = self._verb.family, mood.has("first_person", self._before)
            is_remade = is_own and family in ("rewrite", "port", "switch", "migrate")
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
        if self._verb != ("replace", "past"):
            return []
        subject = rule("successor").search(self._before)
        match = rule("succeeded").match(self._outline.text, self._end)
        return (
            [Ends(self._outline.olds(match), self._outline.news(subject))]
            if subject and match
            else []
        )

    def _arrival(self, earlier: Earlier) -> list[Ends]:
        """ "I switched to Zed": the old one is the rival that the writer speaks of nearby."""
        outline = self._outline
        for _, match in self._matches(_ARRIVALS):
            if not mood.has("by_the_writer", self._before):
                return []
            news, start = outline.news(match), len(self._before)
            reason = rule("reason").match(outline.text, match.end())
            olds = (
                _used(outline, start, news)
                or _only_rival(outline, 0, start, news)
                or (_only_rival(outline, *reason.span("old_label"), news) if reason else [])
                or _used(earlier(), None, news)
                or _only_rival(earlier(), 0, len(earlier().text), news)
            )
            return self._unless_added(olds, news)
        return []

    def _departure(self, earlier: Earlier) -> list[Ends]:
        for _, match in self._matches(_DEPARTURES):
            for outline in (
                (self._outline, earlier()) if mood.has("by_the_writer", self._before) else ()
            ):
                if (used := rule("in_use").search(outline.text)) and not mood.has(
                    "both_kept", outline.text
                ):
                    return [Ends(self._outline.olds(match), outline.news(used))]
        return []

    def _unless_added(self, olds: list[NameUse], news: list[NameUse]) -> list[Ends]:
        """A program that is ported to another platform still runs on the first."""
        is_added = self._verb.family == "port" and _has_platform(news)
        return [Ends(olds, news)] if olds and not is_added else []


def _has_platform(uses: list[NameUse]) -> bool:
    return any(not LISTS["platforms"].isdisjoint(use.topic.kinds) for use in uses)


def _are_rivals(olds: list[NameUse], news: list[NameUse]) -> bool:
    return any(old.topic.rivals(new.topic) for old in olds for new in news)


def _used(
    outline: Outline,
    end: int | None,
    news: list[NameUse],
    rules: tuple[str, ...] = ("lapsed", "used"),
) -> list[NameUse]:
    """The last rival that the writer says they used."""
    text = outline.text[:end]
    matches = [match for name in rules for match in rule(name).finditer(text)]
    for match in sorted(matches, key=re.Match.start, reverse=True):
        olds = outline.olds(match)
        if _are_rivals(olds, news) and mood.is_affirmed(text[: match.start()], text[match.end() :]):
            return olds
    return []


def _only_rival(outline: Outline, start: int, end: int, news: list[NameUse]) -> list[NameUse]:
    """Where the words have no pattern, a name must be beyond doubt, and the only one that fits."""
    rivals = {
        place: use
        for place, use in outline.uses(start, end)
        if use.is_likely and _are_rivals([use], news)
    }
    if len({use.topic.id for use in rivals.values()}) != 1:
        return []
    place = max(rivals)
    before = outline.text[:place]
    is_unused = mood.has("not_used", before) or not mood.is_asserted(before, "")
    return [] if is_unused else [rivals[place]]


def _named(outline: Outline) -> list[Ends]:
    text = outline.text
    return [
        Ends(outline.olds(match), outline.news(match))
        for name in _NAMED
        if (match := rule(name).search(text))
        and mood.is_done(text[: match.start()], match[0], text[match.end() :])
    ]


def _then_and_now(outline: Outline, earlier: Earlier) -> list[Ends]:
    """ "I used to use Vim, but now I use Helix", in either order."""
    text = outline.text
    for match in rule("used_now").finditer(text):
        if mood.has("both_kept", text) or not mood.is_affirmed(
            text[: match.start()], text[match.start() :]
        ):
            continue
        news = outline.news(match)
        if olds := _used(outline, None, news, ("lapsed",)) or _used(
            earlier(), None, news, ("lapsed",)
        ):
            return [Ends(olds, news)]
    return []
