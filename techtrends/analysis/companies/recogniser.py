"""Evidence that a span names a company, whichever it is, from the words around it."""

import re
from collections.abc import Iterator, Mapping

from techtrends.analysis.companies import lexicon
from techtrends.analysis.companies.legal_names import TRADE_WORDS, slug
from techtrends.analysis.companies.names import Candidate, Name
from techtrends.analysis.companies.words import Line
from techtrends.model import Company
from techtrends.preprocess.words import STOP_WORDS

_BEFORE_FIRM = frozenset({"startup", "maker", "firm", "giant", "chipmaker", "retailer", "lender"})
_AFTER_FIRM = frozenset({"raises", "acquires", "ceo", "lays"})
_CUES = TRADE_WORDS | _BEFORE_FIRM | _AFTER_FIRM
_BATCH = re.compile(r"(?:[wsfxp]|sp|su|fall|winter|summer|spring)\d{0,4}|\d\d")
_BEFORE_STARTUP = frozenset(
    {":", ",", "–", "—", "|", "at", "join", "with", "for", "acquires", "by"}
)
# Ends the id of a startup that is known from its batch tag alone.
BATCH_ID = "-yc"
_LONGEST_NAME = 4
_TOPIC_REACH = 12


def batch_firm(title: Line) -> Candidate | None:
    """Hacker News writes a startup of Y Combinator's as "Name (YC W24)", which leaves no doubt."""
    if "yc" not in title.words:
        return None
    last = title.words.index("yc") - 1
    if title.word(last) != "(" or not _BATCH.fullmatch(title.word(last + 2)):
        return None
    first = last
    while first and title.words[first - 1] not in _BEFORE_STARTUP:
        first -= 1
    start, end = title.span(first, last)
    name = title.text[start:end]
    parts = name.split()
    if not (0 < len(parts) <= _LONGEST_NAME and slug(name)) or any(map(str.islower, parts[1:])):
        return None
    return Candidate(
        first, last, [Name(Company(f"{slug(name)}{BATCH_ID}", name), name, "distinct")]
    )


class Recogniser:
    """Two linear models: one of the slot that a span fills, one of the subject around it."""

    def __init__(self, slot: Mapping[str, float], subject: Mapping[str, float]) -> None:
        self._slot = slot
        self._subject = subject

    def slot_score(self, line: Line, first: int, last: int) -> float:
        weight = self._slot.get
        return sum([weight(feature, 0.0) for feature in self.slot_features(line, first, last)])

    def subject_score(self, nearby: set[str]) -> float:
        # Sorted, so that rounding is the same in every process.
        return sum(sorted([self._subject.get(word, 0.0) for word in nearby]))

    def slot_features(self, line: Line, first: int, last: int) -> list[str]:
        far_left, left = _shape(line, first - 2), _shape(line, first - 1)
        right, far_right = _shape(line, last), _shape(line, last + 1)
        return [
            f"{left} _",
            f"{far_left} {left} _",
            f"{far_left} * _",
            f"_ {right}",
            f"_ {right} {far_right}",
            f"_ * {far_right}",
            f"{left} _ {right}",
        ]

    def outside_firms(self, line: Line) -> Iterator[Candidate]:
        """Spans that may be firms though the base lacks them: "Foo Inc", "startup Foo"."""
        if _CUES.isdisjoint(line.words):
            return
        for position, word in enumerate(line.words):
            if word not in _CUES:
                continue
            first, last = self._span_at_cue(line, position)
            if first < last:
                start, end = line.span(first, last)
                yield Candidate(first, last, [Name(None, line.text[start:end], "outside")])

    def _span_at_cue(self, line: Line, cue: int) -> tuple[int, int]:
        word = line.words[cue]
        if word in _BEFORE_FIRM:
            if word == "giant" and line.is_capitalised(cue):
                return cue, cue
            last = cue + 1
            while last <= cue + _LONGEST_NAME and _is_name_word(line, last):
                last += 1
            return cue + 1, last
        if word in _AFTER_FIRM:
            return self._name_start(line, cue), cue
        if line.word(cue + 1) == "-":  # Co-founder
            return cue, cue
        last = cue - 1 if word in ("inc", "llc", "ltd") and line.word(cue - 1) == "," else cue
        first = self._name_start(line, last, any_capital=word in ("inc", "llc", "ltd"))
        return (first, cue + 1) if first < last and line.is_capitalised(cue) else (cue, cue)

    def _name_start(self, line: Line, last: int, any_capital: bool = False) -> int:
        first = last
        while first > last - _LONGEST_NAME:
            if line.word(first - 2) in (".", "-", "&") and line.is_capitalised(first - 3):
                if line.word(first - 2) != "&" and not line.touches_next(first - 2):
                    break
                first -= 3  # Kapa.ai, Rolls-Royce, Smith & Sons
            elif _is_name_word(line, first - 1) or (
                any_capital
                and line.is_capitalised(first - 1)
                and (first == last or line.starts_sentence(first - 1))
            ):
                first -= 1
            else:
                break
        return first


def _is_name_word(line: Line, position: int) -> bool:
    return line.word(position) not in STOP_WORDS and is_name(line, position)


def is_name(line: Line, position: int) -> bool:
    if not line.is_capitalised(position):
        return False
    return line.words[position] not in lexicon.common_words() or line.capital_marks_name(position)


def _shape(line: Line, position: int) -> str:
    word = line.word(position)
    if not word:
        return "EDGE"
    if word[0].isdigit():
        return "NUMBER"
    if word in lexicon.common_words() or len(word) <= 3 or word in TRADE_WORDS:
        return word
    return "NAME"


def nearby_words(line: Line, first: int, last: int) -> set[str]:
    before = line.words[max(0, first - _TOPIC_REACH) : first]
    return {*before, *line.words[last : last + _TOPIC_REACH]}
