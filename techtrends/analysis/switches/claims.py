"""The old and the new ends that a sentence's outline asserts."""

from techtrends.analysis.switches import mood
from techtrends.analysis.switches.grammar import rule
from techtrends.analysis.switches.outline import Outline
from techtrends.analysis.switches.verbs import Ends, verb_uses

_NAMED = ("named_from_to", "named_to_from", "named_by_ends", "used_instead", "farewell")


def claims(outline: Outline, is_title: bool) -> list[Ends]:
    found = [ends for verb in verb_uses(outline, is_title) for ends in verb.claims()]
    return found or _named(outline)


def _named(outline: Outline) -> list[Ends]:
    text = outline.text
    return [
        Ends(outline.olds(match), outline.news(match))
        for name in _NAMED
        if (match := rule(name).search(text))
        and mood.is_done(text[: match.start()], match[0], text[match.end() :])
    ]
