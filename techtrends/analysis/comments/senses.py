"""Decides whether one use of a doubtful name in prose means its topic or company.

Titles have a model of their own: there, capitals say little and most words are nouns.
"""

import gzip
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import orjson

from techtrends.analysis.comments.chunks import LINE_BREAK
from techtrends.analysis.comments.names import ProseName
from techtrends.analysis.topics.senses import rule_score
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.words import STOP_WORDS

PROSE_MODEL = Path(__file__).parent / "data" / "senses.json.gz"
# Scores are log odds in hundredths, as whole numbers add up the same in any order.
# A wrong comment on a chart is worse than a missed one.
_MARGINS = {"topic": 20, "company": 80}
# So far from the margin, the other words of the passage hardly ever change the verdict.
_DECISIVE = 300
_OPENERS = frozenset({LINE_BREAK, ".", ":", ">", '"', "-", "*", "•"})


class ProseUse(NamedTuple):
    name: ProseName
    written: str
    # The shapes of the two words or marks on either side.
    slot: tuple[str, ...]
    # The text within a sentence's length.
    passage: str
    # How many topics and how many companies the comment names beyond doubt.
    topics: int
    companies: int

    @property
    def letter_case(self) -> str:
        """What the name's capitals say: `usual`, `other`, `lower`, or `silent` for nothing."""
        written, usual = self.written, self.name.spelling
        if written.islower():
            return "lower"
        if written[1:].islower() and self.slot[1] in _OPENERS:
            return "silent"
        return "usual" if written in (usual, usual.capitalize()) else "other"


def slot_features(slot: tuple[str, ...]) -> list[str]:
    far_left, left, right, far_right = slot
    return [
        f"{left} _",
        f"_ {right}",
        f"{left} _ {right}",
        f"{far_left} {left} _",
        f"_ {right} {far_right}",
        f"{far_left} * _",
        f"_ * {far_right}",
    ]


def writing_features(use: ProseUse) -> list[str]:
    """The letter case comes first."""
    case = use.letter_case
    return [
        f"case={case}",
        f"={use.name.grade} {case}",
        f"=topics {min(use.topics, 3)}",
        f"=companies {min(use.companies, 2)}",
    ]


def passage_features(use: ProseUse) -> tuple[list[str], set[str]]:
    """What the name's own lists say of the passage, and its other words."""
    name, words = use.name, tokens(use.passage)
    present = set(words)
    if name.phrases_sought:
        joined = f" {' '.join(words)} "
        present.update(each for each in name.phrases_sought if f" {each} " in joined)
    rules = ["=cue"] * min(2, len(name.cues & present))
    rules += ["=against"] * min(2, len(name.against & present))
    return rules, set(words).difference(name.words) - STOP_WORDS


@cache
def _weights() -> dict[str, dict[str, int]]:
    """By feature, under each kind of name and under each name's own key."""
    return orjson.loads(gzip.decompress(PROSE_MODEL.read_bytes()))


def is_meant(use: ProseUse) -> bool:
    name, weights = use.name, _weights()
    if name.kind == "topic" and name.key not in weights:
        # An operator's topic may be from any field, of which the model knows nothing.
        return rule_score(writing_features(use) + passage_features(use)[0]) > 0
    shared, own = weights[name.kind], weights.get(name.key, {})

    def score(features: list[str]) -> int:
        return sum(map(shared.get, features, repeat(0))) + sum(map(own.get, features, repeat(0)))

    so_far = score(writing_features(use) + slot_features(use.slot)) - _MARGINS[name.kind]
    listed = name.against if so_far > 0 else name.cues
    if abs(so_far) > _DECISIVE and not any(map(use.passage.lower().__contains__, listed)):
        return so_far > 0
    rules, words = passage_features(use)
    return so_far + score([*rules, *words]) > 0
