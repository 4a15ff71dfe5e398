"""The old and the new ends that a sentence's outline asserts."""

# ruff: noqa: SIM102

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from techtrends.analysis.switches import mood, patterns
from techtrends.analysis.switches.outline import NameUse, Outline
from techtrends.analysis.switches.patterns import Construction
from techtrends.analysis.switches.words import LISTS, VERBS, Verb, pattern

_WORD = re.compile(r"[^ ]+ ")
_CARGO = pattern(r"(?<![^ ])<cargo>(?!<guises|belongings>)")
_STILL = pattern(
    r"(?<![^ ])(?:still |also |alongside |too |as well |both |sometimes |occasionally )"
)


class Ends(NamedTuple):
    olds: list[NameUse]
    news: list[NameUse]
    # Whether the words alone say that the old one was left, even for one that is no rival.
    is_explicit: bool = False
    is_plain: bool = False


def claims(
    outline: Outline, earlier: Callable[[], Outline | None], is_title: bool
) -> Iterator[Ends]:
    """`earlier` gives the sentence before, which may name the old end."""
    text, found = outline.text, []
    for word in _WORD.finditer(text):
        if verb := VERBS.get(word[0][:-1]):
            use = _Use(outline, verb, *word.span(), is_title)
            found += use.claims() or use.arrivals(earlier)
    yield from found or _named(outline, is_title) or _used_now(outline, earlier, is_title)


class _Use:
    """One verb in its sentence."""

    def __init__(self, outline: Outline, verb: Verb, start: int, end: int, is_title: bool) -> None:
        self._outline, self._verb, self._start, self._end = outline, verb, start, end
        self._before, self._is_title = outline.text[:start], is_title

    def claims(self) -> list[Ends]:
        found = self._direct() or self._remade() or self._passive() or self._succeeded()
        return found if found and self._is_fact() else []

    def arrivals(self, earlier: Callable[[], Outline | None]) -> list[Ends]:
        for _, match in self._matches(patterns.ARRIVALS):
            if mood.is_by_a_person(self._before) and self._is_fact():
                news = _end(self._outline, match, "new")
                olds = _used_before(self._outline, self._start, news) or _used_before(
                    earlier(), None, news
                )
                return [Ends(olds, news)] if olds else []
        return []

    def _is_fact(self) -> bool:
        if self._verb.family == "shift" and not mood.is_by_a_person(self._before):
            return False
        return mood.is_fact(
            self._verb, self._before, self._outline.text[self._end :], self._is_title
        )

    def _matches(
        self, constructions: Iterable[Construction]
    ) -> Iterator[tuple[Construction, re.Match[str]]]:
        for construction in constructions:
            if self._verb.family in construction.families:
                match = construction.tail.match(self._outline.text, self._end)
                if match and not self._carries_cargo(match.groupdict().get("object") or ""):
                    yield construction, match

    def _carries_cargo(self, words: str) -> bool:
        return self._verb.family not in ("switch", "rewrite") and bool(_CARGO.search(words))

    def _direct(self) -> list[Ends]:
        outline = self._outline
        for construction, match in self._matches(patterns.CONSTRUCTIONS):
            olds, news = _end(outline, match, "old"), _end(outline, match, "new")
            is_plain = self._verb.form == "past" and mood.is_own(mood.clause_before(self._before))
            found = [Ends(olds, news, construction.is_explicit, is_plain)]
            while match.end("new") == match.end() and (
                onward := patterns.ONWARD.match(outline.text, match.end())
            ):
                match = onward
                found.append(Ends(found[-1].news, _end(outline, match, "new")))
            return found
        return []

    def _remade(self) -> list[Ends]:
        for _, match in self._matches(patterns.REMADE):
            owner, thing = (match["owner"] or "").strip(), match["thing"]
            is_theirs = owner in LISTS["owners"] or owner.endswith("'s")
            is_a_work = (
                self._verb.family in ("rewrite", "port", "switch")
                and bool(owner)
                and mood.is_own(self._before)
            )
            if (is_theirs or is_a_work) and not self._carries_cargo(thing):
                olds = self._outline.namings(*match.span("old"), labels_too=True)
                news = self._outline.namings(match.start("new"), match.end("new"))
                return [Ends(olds, news)]
        return []

    def _passive(self) -> list[Ends]:
        for _, match in self._matches(patterns.PASSIVE):
            if subject := patterns.PASSIVE_SUBJECT.search(self._before):
                return [
                    Ends(_end(self._outline, subject, "old"), _end(self._outline, match, "new"))
                ]
        return []

    def _succeeded(self) -> list[Ends]:
        if self._verb == ("replace", "past") and (
            subject := patterns.SUCCESSOR.search(self._before)
        ):
            if match := patterns.SUCCEEDED.match(self._outline.text, self._end):
                return [
                    Ends(_end(self._outline, match, "old"), _end(self._outline, subject, "new"))
                ]
        return []


def _end(outline: Outline, match: re.Match[str], group: str) -> list[NameUse]:
    return outline.namings(*match.span(group))


def _used_before(
    outline: Outline | None, end: int | None, news: list[NameUse], is_over: bool = False
) -> list[NameUse]:
    """The last rival that the writer says they used. With `is_over`, that they no longer do."""
    if not outline:
        return []
    text = outline.text[:end]
    for match in reversed(list(patterns.USED_BEFORE.finditer(text))):
        olds = outline.namings(*match.span("old"), labels_too=match["old"].endswith("% "))
        before, after = text[: match.start()], text[match.end() :]
        is_said = mood.is_asserted(before, after, False) and not mood.is_denied(before)
        if (
            is_said
            and (match["over"] or not is_over)
            and any(old.topic.rivals(new.topic) for old in olds for new in news)
        ):
            return olds
    return []


def _named(outline: Outline, is_title: bool) -> list[Ends]:
    text = outline.text
    return [
        Ends(_end(outline, match, "old"), _end(outline, match, "new"))
        for named in patterns.NAMED
        if (match := named.search(text))
        and mood.is_done(text[: match.start()], match[0], text[match.end() :], is_title)
    ]


def _used_now(
    outline: Outline, earlier: Callable[[], Outline | None], is_title: bool
) -> list[Ends]:
    """ "I used to use Vim, but now I use Helix", in either order."""
    text = outline.text
    for match in patterns.USED_NOW.finditer(text):
        before = text[: match.start()]
        if _STILL.search(text) or not mood.is_asserted(before, text[match.start() :], is_title):
            continue
        news = _end(outline, match, "new" if match["new"] else "newer")
        if olds := _used_before(outline, None, news, True) or _used_before(
            earlier(), None, news, True
        ):
            return [Ends(olds, news)]
    return []
