"""Words that name one end of a switch: "I switched to Helix", "I used to use Vim"."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from techtrends.analysis.switches import mood
from techtrends.analysis.switches.grammar import rule
from techtrends.analysis.switches.outline import NameUse, Outline
from techtrends.analysis.switches.verbs import VerbUse, has_platform, verb_uses

# Rules of the grammar, each with the families of verbs that it may follow.
_AFTER_A_VERB = {
    "arrived": {"switch", "migrate", "move", "swap"},
    "went_back": {"shift"},
    "remade": {"rewrite", "port"},
    "replaced_it": {"replace", "swap"},
    "dropped_it": {"drop"},
    "gave_in": {"drop"},
    "departed": {"switch", "migrate", "move", "shift"},
    "given_up": {"drop", "replace"},
    "left_it": {"drop"},
    "took_it": {"switch", "migrate"},
}
_STATES = ("lapsed", "used_now")


class LoneEnd(NamedTuple):
    side: Literal["old", "new"]
    uses: list[NameUse]
    # Where the words begin in the outline.
    place: int
    # How it is said, for the model that seeks the other end. The rule comes first.
    traits: list[str]


def lone_ends(outline: Outline, is_title: bool) -> Iterator[LoneEnd]:
    for verb in verb_uses(outline, is_title):
        for name, match in verb.matches(_AFTER_A_VERB):
            end = _end(outline, match, verb.start, [name, *_traits(verb, match)])
            is_added = verb.verb.family == "port" and has_platform(end.uses)
            if end.uses and not is_added and not _is_answered(end, match) and verb.is_fact():
                yield end
                break
    text = outline.text
    for name in _STATES:
        for match in rule(name).finditer(text):
            before, after = text[: match.start()], text[match.start() :]
            if mood.is_affirmed(before, after):
                traits = [name, _teller(before, match[0])]
                yield _end(outline, match, match.start(), traits)


def _end(outline: Outline, match: re.Match[str], place: int, traits: list[str]) -> LoneEnd:
    if mood.has("both_kept", outline.text):
        traits.append("both kept")
    if news := outline.news(match):
        return LoneEnd("new", news, place, traits)
    if match.re.groupindex:
        return LoneEnd("old", outline.olds(match), place, traits)
    named = [(at, use) for at, use in outline.uses(0, place) if use.is_likely]
    last = [use for at, use in named if at == named[-1][0]]
    return LoneEnd("old" if traits[0] == "left_it" else "new", last, place, traits)


def _is_answered(end: LoneEnd, match: re.Match[str]) -> bool:
    """Whether the other end follows, as words that are no topic."""
    rest = match.string[match.end() :]
    other = rule("old_follows" if end.side == "new" else "new_follows").match(rest)
    return other is not None and not mood.has("name_soon", rest[other.end() :])


def _traits(use: VerbUse, match: re.Match[str]) -> list[str]:
    traits = [use.verb.family, use.verb.form]
    traits.append("by the writer" if mood.has("by_the_writer", use.before) else _teller(use.before))
    if words := match.groupdict().get("object"):
        traits.append("own object" if mood.has("own_thing", words) else "object")
    return traits


def _teller(before: str, words: str = "") -> str:
    if mood.has("opening", before):
        return "no subject"
    is_own = mood.has("first_person", before + words) and not mood.has("by_an_acquaintance", before)
    return "near the writer" if is_own else "by another"
