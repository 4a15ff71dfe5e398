"""Candidates: the places where a line spells a name from the base."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from techtrends.analysis.companies import lexicon
from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.legal_names import LEGAL_FORMS, TRADE_WORDS, short_name
from techtrends.analysis.companies.senses import senses
from techtrends.analysis.companies.words import Line, words_of
from techtrends.model import Company
from techtrends.preprocess.tokens import fold, pieces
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
_SHORTEST_NAME = 3
# Up to this many unlisted companies are a watch list, chosen because posts are likely to name
# them. Each of their names is trusted one step more than a name in a register.
_LONGEST_WATCH_LIST = 2000
_WATCHED: dict[Grade, Grade] = {
    "known word": "rare word",
    "rare word": "usually",
    "composed": "usually",
}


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

    @property
    def is_distinct(self) -> bool:
        return self.names[0].grade == "distinct"


# A company with one of its names, or None with a phrase that is about something else.
_Spelling = tuple[Company | None, str]


class _Branch(NamedTuple):
    """The spellings that begin with one word."""

    # By second word, the lengths worth trying, from the longest down.
    lengths: dict[str, list[int]]
    spellings: dict[tuple[str, ...], list[_Spelling]]


class NameIndex:
    """Finds names by their first word, so that the size of the base costs nothing per line.

    Start-up stays short because names are split into words only when a text has their first
    one, and graded only when it has them all.
    """

    def __init__(self, companies: Iterable[Company]) -> None:
        self._shipped = {company.id: company.names for company in shipped_companies()}
        self._by_first_word: dict[str, list[_Spelling]] = defaultdict(list)
        # The first words that count in lower case too; those of most imported names do not.
        self._uncased_starts: set[str] = set()
        self._branches: dict[str, _Branch] = {}
        self._names: dict[tuple[str, ...], list[Name]] = {}
        self._unlisted = 0
        for company in companies:
            self._unlisted += company.ticker is None and company.id not in self._shipped
            for spelling in company.names:
                self._add(company, spelling)
        for phrase in senses().other_phrases:
            self._add(None, phrase)

    def candidates(self, line: Line) -> Iterator[Candidate]:
        """The longest name at each place, left to right and without overlaps."""
        words, known, uncased = line.words, self._by_first_word, self._uncased_starts
        starts = [
            position
            for position, written in enumerate(line.written)
            if words[position] in (uncased if written.islower() else known)
        ]
        free = 0
        for first in starts:
            if first < free:
                continue
            branch = self._branches.get(words[first]) or self._branch(words[first])
            for length in branch.lengths.get(line.word(first + 1), (1,)):
                key = tuple(words[first : first + length])
                if key not in branch.spellings or len(key) < length:
                    continue
                if key not in self._names:
                    self._names[key] = self._graded(branch.spellings[key])
                written = "".join(line.written[first : first + length])
                fitting = [name for name in self._names[key] if _case_fits(written, name)]
                if fitting:
                    yield Candidate(first, first + length, fitting)
                if fitting or not self._names[key]:
                    free = first + length
                    break

    def every_name(self) -> Iterator[Name]:
        """Each spelling, with the first company that has it."""
        for word in self._by_first_word:
            for spellings in self._branch(word).spellings.values():
                yield from self._graded(spellings)[:1]

    def _add(self, company: Company | None, spelling: str) -> None:
        if first := pieces(spelling.lstrip().partition(" ")[0]):
            word = fold(first[0])
            self._by_first_word[word].append((company, spelling))
            if company is None or company.id in self._shipped or first[0].islower():
                self._uncased_starts.add(word)

    def _branch(self, word: str) -> _Branch:
        spellings: dict[tuple[str, ...], list[_Spelling]] = {}
        for company, spelling in self._by_first_word[word]:
            variants = [spelling]
            if company and not self._is_shipped(company, spelling):
                variants.append(short_name(spelling))
            for variant in dict.fromkeys(variants):
                for key in _keys(variant):
                    spellings.setdefault(key, []).append((company, variant))
        lengths: dict[str, list[int]] = {}
        for key in sorted(spellings, key=len):
            if len(key) > 1 and len(key) != lengths.setdefault(key[1], [1])[0]:
                lengths[key[1]].insert(0, len(key))
        self._branches[word] = _Branch(lengths, spellings)
        return self._branches[word]

    def _graded(self, spellings: list[_Spelling]) -> list[Name]:
        shipped, imported = [], []
        for company, spelling in spellings:
            if company and self._is_shipped(company, spelling):
                shipped.append(Name(company, spelling, _listed_grade(spelling)))
            elif company:
                grade = self._guessed_grade(spelling)
                if company.ticker is None and self._unlisted <= _LONGEST_WATCH_LIST:
                    grade = _WATCHED.get(grade, grade)
                imported.append(Name(company, spelling, grade))
        return shipped + imported

    def _is_shipped(self, company: Company, spelling: str) -> bool:
        return spelling in self._shipped.get(company.id, ())

    def _guessed_grade(self, spelling: str) -> Grade:
        words = [word for word in words_of(spelling) if word[0].isalnum()]
        if len(words) > 1 and words[-1] in LEGAL_FORMS:
            return "distinct"
        if len("".join(words)) < _SHORTEST_NAME or "".join(words).isdigit():
            return "frequent word"
        if len(words) == 1:
            return self._grade_of_word(words[0])
        content = [word for word in words if word not in STOP_WORDS]
        if all(f"{left} {right}" in lexicon.phrases() for left, right in pairwise(content)):
            return "frequent word" if lexicon.frequent_words() >= {*content} else "known word"
        is_plain = all(self._grade_of_word(word) in PLAIN_GRADES for word in content)
        if is_plain and len(content) == 2 and content[-1] not in TRADE_WORDS:
            return "composed"
        return "usually"

    def _grade_of_word(self, word: str) -> Grade:
        if word in lexicon.frequent_words():
            return "frequent word"
        if word in lexicon.common_words() or word in lexicon.famous_names():
            return "known word"
        is_rare = word in lexicon.rare_words() or len(word) == _SHORTEST_NAME
        return "rare word" if is_rare else "usually"


def _listed_grade(spelling: str) -> Grade:
    if spelling in senses().seldom:
        return "seldom"
    return "usually" if spelling in senses().usually else "distinct"


def _keys(spelling: str) -> set[tuple[str, ...]]:
    """A name's words as listed, without hyphens and commas, and with "and" for "&"."""
    if spelling.isascii() and spelling.replace(" ", "").isalnum():
        return {tuple(fold(spelling).split())}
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
