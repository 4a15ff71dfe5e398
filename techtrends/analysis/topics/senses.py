"""Decides whether one use of an ambiguous name means the topic.

A linear model scores the shipped names. Any other name is scored by its topic's rules alone.
"""

import gzip
import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from techtrends.analysis.topics.topic_file import Phrase, Topic
from techtrends.preprocess.capitals import is_title_case
from techtrends.preprocess.tokens import Span
from techtrends.preprocess.words import STOP_WORDS

SENSE_MODEL = Path(__file__).parent / "data" / "senses.json.gz"
_RULE_WEIGHTS = {
    "case=usual": 1.0,
    "case=silent": -0.5,
    "case=other": -1.0,
    "case=lower": -1.5,
    "=cue": 2.0,
    "=against": -3.0,
    "=site": 4.0,
}
# Log odds asked of the model: a wrong post on a chart is worse than a missed one.
_MARGIN = 1.8
_LETTER_SUFFIX = re.compile(r"[$^=]|['’](?!s\b)\w")
_OPENS_CLAUSE = re.compile(r"[:.!?|–—\n\"“‘]|\s-\s")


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

    @property
    def is_in_title_case(self) -> bool:
        """Judged by the other words, since the name's own capital is what is in question."""
        others = (span for place, span in enumerate(self.spans) if not place or place != self.first)
        return is_title_case(self.text[start:end] for _, start, end in others)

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
    if use.opens_clause(use.first) or use.is_in_title_case:
        return "silent"
    return "usual" if written == usual else "other"


def is_mere_letter(use: Use) -> bool:
    """True in "r/python", "2°C", "C$40", "c'mon", "init.d" and "Arthur C. Clarke"."""
    if len(use.written) != 1:
        return False
    _, start, end = use.spans[use.first]
    before, after = use.text[max(0, start - 1) : start], use.text[end : end + 4]
    if before in ("°", "º", ".", "^") or _LETTER_SUFFIX.match(after):
        return True
    if after.startswith("/"):
        is_path = use.written.islower() or use.text[:start].rpartition(" ")[2] == "/"
        return is_path and not after.lower().startswith("/c++")
    if use.first == 0 or not (after[:2] == ". " and after[2:3].isupper()):
        return False
    previous = use.spans[use.first - 1]
    return previous.token not in STOP_WORDS and use.text[previous.start].isupper()


def rule_features(topic: Topic, usual: str, use: Use) -> list[str]:
    words = [span.token for span in use.spans]
    around = f" {' '.join(words[: use.first])} _ {' '.join(words[use.end :])} "

    def present(phrases: Sequence[Phrase]) -> int:
        return min(2, sum(f" {' '.join(phrase)} " in around for phrase in phrases))

    is_own_site = any(f".{use.site}".endswith(f".{site}") for site in topic.sites)
    case = f"case={letter_case(use, usual)}"
    left, right = use.gap_before(use.first)[-1:], use.gap_before(use.end)[:1]
    return [
        case,
        f"{case} {left}_{right}",
        *["=cue"] * present(topic.cues),
        *["=against"] * present(topic.against),
        *["=site"] * is_own_site,
    ]


def slot_features(use: Use) -> list[str]:
    """The words and punctuation on either side: does a name fit here?"""

    def word(place: int) -> str:
        if not 0 <= place < len(use.spans):
            return "|"
        token = use.spans[place].token
        if not token[0].isdigit():
            return token
        return "0.0" if "." in token else "0" * min(len(token), 4)

    before, after = word(use.first - 1), word(use.end)
    left, right = use.gap_before(use.first)[-2:], use.gap_before(use.end)[:2]
    return [
        f"{left}_",
        f"_{right}",
        f"{left}_{right}",
        f"{before}{left}_",
        f"_{right}{after}",
        f"{before} _ {after}",
        f"{word(use.first - 2)} {before} _ *",
        f"* _ {after} {word(use.end + 1)}",
        f"{word(use.first - 2)} * _",
        f"_ * {word(use.end + 1)}",
        f"_ -{after[-3:]}",
    ]


def subject_features(use: Use) -> list[str]:
    """The other words and the site: is this about technology?"""
    others = {span.token for span in (*use.spans[: use.first], *use.spans[use.end :])}
    return [*sorted(others - STOP_WORDS), *([f"@{use.site}"] if use.site else [])]


def model_key(topic: Topic, usual: str) -> str:
    return f"{topic.id}/{usual.lower()}"


def rule_score(features: list[str]) -> float:
    return sum(_RULE_WEIGHTS.get(feature, 0.0) for feature in features)


@cache
def _weights() -> dict[str, dict[str, float]]:
    """Weights by feature: those all names share under `*`, and each name's own."""
    return json.loads(gzip.decompress(SENSE_MODEL.read_bytes()))


def score(topic: Topic, usual: str, use: Use) -> float:
    """Above zero where the use means the topic."""
    rules = rule_features(topic, usual, use)
    own = _weights().get(model_key(topic, usual))
    if own is None:
        return rule_score(rules)
    shared = _weights()["*"]
    subject = subject_features(use)
    features = ["", *rules, *slot_features(use), *subject]
    habit = sum([own.get(feature, 0.0) for feature in features])
    is_everyday = "case=lower" in rules and sum([shared.get(word, 0.0) for word in subject]) < 0
    if ("=against" in rules or is_everyday) and "=cue" not in rules:
        # "Rust" nearly always means the language, but that says nothing beside "corrosion", nor
        # about "rust" in a title that is not about technology.
        habit = min(habit, 0.0)
    return sum([shared.get(feature, 0.0) for feature in features]) + habit - _MARGIN
