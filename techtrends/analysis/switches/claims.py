"""The old and the new ends that a sentence's outline asserts."""

import re

from techtrends.analysis.switches import mood, nearby
from techtrends.analysis.switches.grammar import VERBS, rule
from techtrends.analysis.switches.nearby import Neighbours
from techtrends.analysis.switches.outline import Outline
from techtrends.analysis.switches.verbs import Ends, VerbUse

_NAMED = ("named_from_to", "named_to_from", "named_by_ends", "used_instead", "farewell")
_WORD = re.compile(r"([^ ]+) ")


def claims(outline: Outline, neighbours: Neighbours, is_title: bool) -> list[Ends]:
    found = [
        ends
        for word in _WORD.finditer(outline.text)
        if word[1] in VERBS
        for ends in VerbUse(outline, VERBS[word[1]], *word.span(), is_title).claims(neighbours)
    ]
    return found or _named(outline) or _then_and_now(outline, neighbours)


def _named(outline: Outline) -> list[Ends]:
    text = outline.text
    return [
        Ends(outline.olds(match), outline.news(match))
        for name in _NAMED
        if (match := rule(name).search(text))
        and mood.is_done(text[: match.start()], match[0], text[match.end() :])
    ]


def _then_and_now(outline: Outline, neighbours: Neighbours) -> list[Ends]:
    """As in "I used to use Vim, but now I use Helix", in either order."""
    text = outline.text
    for match in rule("used_now").finditer(text):
        before, after = text[: match.start()], text[match.start() :]
        if mood.is_affirmed(before, after) and not mood.has("both_kept", text):
            news = outline.news(match)
            for each in (outline, next(neighbours())):
                if olds := nearby.used(each, news, is_over=True):
                    return [Ends(olds, news)]
    return []
