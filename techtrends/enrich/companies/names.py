"""Candidates: the places where a line spells a name from the base."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from techtrends.enrich.companies.base import shipped_companies
from techtrends.enrich.companies.legal_names import LEGAL_FORMS, TRADE_WORDS, short_name
from techtrends.enrich.companies.lexicon import Lexicon
from techtrends.enrich.companies.senses import senses
from techtrends.enrich.companies.words import Line, words_of
from techtrends.model import Company
from techtrends.preprocess.tokens import fold
from techtrends.preprocess.words import STOP_WORDS

# How likely a name is to mean its company before any context is read. Shipped names have one of
# the first three grades, from senses.toml. An imported name is graded by how much titles used it
# before, and a firm `outside` the base has only the recogniser's evidence.
Grade = Literal[
    "distinct",
    "usually",
    "seldom",
    "composed",
    "rare word",
    "known word",
    "frequent word",
    "outside",
]

PLAIN_GRADES = ("seldom", "known word", "frequent word")
_FIRST_WORD = re.compile(r"\w+|\S")
_SHORTEST_NEW_WORD = 4


class Name(NamedTuple):
    company: Company | None
    spelling: str
    grade: Grade


class Candidate(NamedTuple):
    # Positions of words in the line, the last excluded.
    first: int
    last: int
    # Several where companies share a name; shipped ones come first.
    names: list[Name]


class _Branch(NamedTuple):
    """The names that begin with one word. A phrase that is no company has an empty list."""

    lengths: list[int]
    names: dict[tuple[str, ...], list[Name]]


class NameIndex:
    """Finds names by their first word, so that the size of the base costs nothing per line.

    A word's names are prepared when a text first uses it, which keeps start-up short.
    """

    def __init__(self, companies: Iterable[Company], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._shipped = {company.id: company.names for company in shipped_companies()}
        self._spellings: dict[str, list[tuple[Company | None, str]]] = defaultdict(list)
        self._branches: dict[str, _Branch] = {}
        for company in companies:
            for spelling in company.names:
                self._add(company, spelling)
        for phrase in senses().other_phrases:
            self._add(None, phrase)

    def candidates(self, line: Line) -> Iterator[Candidate]:
        """The longest name at each place, left to right and without overlaps."""
        words, known = line.words, self._spellings
        free = 0
        for first in [position for position, word in enumerate(words) if word in known]:
            if first < free:
                continue
            branch = self._branches.get(words[first]) or self._prepare(words[first])
            for length in branch.lengths:
                names = branch.names.get(tuple(words[first : first + length]))
                if names is None or first + length > len(words):
                    continue
                written = "".join(line.written[first : first + length])
                fitting = [name for name in names if _case_fits(written, name)]
                if fitting:
                    yield Candidate(first, first + length, fitting)
                if fitting or not names:
                    free = first + length
                    break

    def _add(self, company: Company | None, spelling: str) -> None:
        if first := _FIRST_WORD.search(spelling):
            self._spellings[fold(first[0])].append((company, spelling))

    def _prepare(self, word: str) -> _Branch:
        names: dict[tuple[str, ...], list[Name]] = {}
        for company, spelling in self._spellings[word]:
            if company is None:
                names.setdefault(tuple(words_of(spelling)), [])
            elif spelling in self._shipped.get(company.id, ()):
                for key in _keys(spelling):
                    names.setdefault(key, []).insert(0, Name(company, spelling, _graded(spelling)))
            else:
                for variant in dict.fromkeys((spelling, short_name(spelling))):
                    name = Name(company, variant, self._guessed_grade(variant))
                    for key in _keys(variant):
                        names.setdefault(key, []).append(name)
        branch = self._branches[word] = _Branch(sorted({*map(len, names)}, reverse=True), names)
        return branch

    def _guessed_grade(self, spelling: str) -> Grade:
        words = [word for word in words_of(spelling) if word.isalnum()]
        if len(words) > 1 and words[-1] in LEGAL_FORMS:
            return "distinct"
        if len("".join(words)) < _SHORTEST_NEW_WORD or "".join(words).isdigit():
            return "frequent word"
        if len(words) == 1:
            return self._grade_of_word(words[0])
        content = [word for word in words if word not in STOP_WORDS]
        if all(f"{left} {right}" in self._lexicon.phrases for left, right in pairwise(content)):
            return "frequent word"
        is_plain = all(self._grade_of_word(word) in PLAIN_GRADES for word in content)
        if is_plain and len(content) == 2 and content[-1] not in TRADE_WORDS:
            return "composed"
        return "usually"

    def _grade_of_word(self, word: str) -> Grade:
        if word in self._lexicon.frequent_words:
            return "frequent word"
        if word in self._lexicon.common_words or word in self._lexicon.famous_names:
            return "known word"
        return "rare word" if word in self._lexicon.rare_words else "usually"


def _graded(spelling: str) -> Grade:
    if spelling in senses().seldom:
        return "seldom"
    return "usually" if spelling in senses().usually else "distinct"


def _keys(spelling: str) -> set[tuple[str, ...]]:
    """A name's words as listed, without hyphens and commas, and with "and" for "&"."""
    words = words_of(spelling.rstrip("."))
    return {
        tuple(words),
        tuple(word for word in words if word not in "-,"),
        tuple(words_of(spelling.rstrip(".").replace(" & ", " and "))),
    } - {()}


def _case_fits(written: str, name: Name) -> bool:
    """A name with other meanings must keep its capitals: ups is not UPS, nor Next NeXT."""
    if name.grade == "distinct":
        # In lower case, several words are a phrase: "a best buy", "magic leap".
        return not (written.islower() and " " in name.spelling)
    if written.islower():
        return name.spelling.islower()
    if name.grade == "seldom" or (name.spelling.isupper() and len(name.spelling) <= 4):
        spelling = name.spelling.replace(" ", "")
        return written in (spelling, spelling.upper()) or name.spelling.istitle()
    return True
