"""Decides whether one use of an ambiguous name means the topic."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from techtrends.preprocess.tokens import Span
from techtrends.preprocess.words import STOP_WORDS
from techtrends.trends.topic_file import Phrase, Topic

_OPENS_CLAUSE = re.compile(r"[:.!?|–—\n\"“‘(\[]|\s-\s")


class Use(NamedTuple):
    """A name in its sentence: `spans[first:end]` are the name's tokens."""

    text: str
    spans: Sequence[Span]
    first: int
    end: int
    site: str | None

    @property
    def written(self) -> str:
        return self.text[self.spans[self.first].start : self.spans[self.end - 1].end]

    def gap_before(self, place: int) -> str:
        """What separates the token at `place` from the one before it."""
        start = self.spans[place - 1].end if place else 0
        return self.text[start : self.spans[place].start if place < len(self.spans) else None]

    def opens_clause(self, place: int) -> bool:
        return place == 0 or _OPENS_CLAUSE.search(self.gap_before(place)) is not None


def letter_case(use: Use, usual: str) -> str:
    """What the name's capitals say: `usual`, `other`, `lower`, or `silent` for nothing."""
    written = use.written
    if use.text.isupper() or use.text.islower():
        return "silent"
    if written.islower() and not usual.islower():
        return "lower"
    if written != usual and written != usual.capitalize():
        return "other"
    if not written.istitle():
        return "usual"
    if use.opens_clause(use.first) or _is_title_case(use):
        return "silent"
    return "usual" if written == usual else "other"


def _is_title_case(use: Use) -> bool:
    initials = [
        use.text[span.start]
        for place, span in enumerate(use.spans)
        if place and place != use.first and len(span.token) > 3 and span.token not in STOP_WORDS
    ]
    return sum(map(str.islower, initials)) * 3 <= sum(map(str.isupper, initials))


def count_present(phrases: Sequence[Phrase], use: Use) -> int:
    around = [span.token for span in (*use.spans[: use.first], *use.spans[use.end :])]
    joined = f" {' '.join(around)} "
    return sum(f" {' '.join(phrase)} " in joined for phrase in phrases)


def is_own_site(topic: Topic, site: str | None) -> bool:
    return site is not None and any(f".{site}".endswith(f".{own}") for own in topic.sites)


_CASE_WEIGHTS = {"usual": 1.0, "silent": -0.5, "other": -1.0, "lower": -1.5}


def rule_score(topic: Topic, usual: str, use: Use) -> float:
    """Above zero where the topic's own rules take the use for the topic."""
    return (
        _CASE_WEIGHTS[letter_case(use, usual)]
        + 2 * count_present(topic.cues, use)
        - 3 * count_present(topic.against, use)
        + 4 * is_own_site(topic, use.site)
    )
