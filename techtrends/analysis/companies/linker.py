"""Links names in a title and its text to the company base."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import orjson

from techtrends.analysis.companies import boilerplate
from techtrends.analysis.companies.base import DATA
from techtrends.analysis.companies.evidence import Evidence, Setting
from techtrends.analysis.companies.legal_names import LEGAL_FORMS
from techtrends.analysis.companies.names import PLAIN_GRADES, Candidate, Name, NameIndex
from techtrends.analysis.companies.recogniser import Recogniser, batch_firm
from techtrends.analysis.companies.records import Mention
from techtrends.analysis.companies.senses import senses
from techtrends.analysis.companies.words import Line
from techtrends.analysis.odds import probability_of
from techtrends.model import Company
from techtrends.preprocess.words import STOP_WORDS

# An article has named its subjects by then; what follows is mostly comments and related links.
TEXT_LIMIT = 10_000
_TELLING_SLOT = 1.0
_CURRENCY_SIGNS = frozenset("$€£")
_OPENS_OBJECT = _CURRENCY_SIGNS | {"a", "an", "the", "all", "its", "their", "your"}
_ENDINGS = frozenset({"group", "holding", "holdings", "technologies", "platforms", "industries"})
MODEL_FILE = DATA / "model.json"


class PossibleMention(NamedTuple):
    """A candidate with the evidence for it, before it is weighed."""

    name: Name
    in_title: bool
    start: int
    end: int
    features: dict[str, float]


class Linker:
    def __init__(
        self,
        companies: Iterable[Company],
        threshold: float | None = None,
        adjustments: bytes | None = None,
    ) -> None:
        """Without a `threshold`, the one that gave the best F0.5 in training applies.

        `adjustments` is JSON of what training on the operator's corrections adds to the weights.
        """
        model = orjson.loads(MODEL_FILE.read_bytes())
        self.names = NameIndex(companies)
        self._recogniser = Recogniser(model["slot"], model["subject"])
        self._evidence = Evidence(self._recogniser, model["sectors"])
        self._weights: dict[str, float] = model["weights"]
        for feature, change in orjson.loads(adjustments or b"{}").items():
            self._weights[feature] = self._weights.get(feature, 0.0) + change
        self.threshold: float = model["threshold"] if threshold is None else threshold

    def link(
        self, title: str, text: str = "", site: str | None = None
    ) -> tuple[list[Mention], list[Mention]]:
        """The mentions in the title and those in the text, each in order and without overlaps."""
        in_title: list[Mention] = []
        in_text: list[Mention] = []
        for reading in self.readings(title, text, site):
            confidence = round(probability_of(self.log_odds(reading)), 3)
            if confidence >= self.threshold:
                company = reading.name.company
                company_id, name = (
                    (company.id, company.name) if company else (None, reading.name.spelling)
                )
                mention = Mention(company_id, name, reading.start, reading.end, confidence)
                (in_title if reading.in_title else in_text).append(mention)
        return in_title, in_text

    def log_odds(self, reading: PossibleMention) -> float:
        return sum([self._weights.get(key, 0.0) * x for key, x in reading.features.items()])

    def readings(self, title: str, text: str, site: str | None) -> Iterator[PossibleMention]:
        heading = Line(title)
        found = [(heading, each) for each in _with_batch_firm(heading, self._candidates(heading))]
        for line in _paragraphs(text[:TEXT_LIMIT]) if text else ():
            found += [(line, candidate) for candidate in self._candidates(line)]
        if not found:
            return

        def is_content(line: Line, first: int, last: int, name: Name) -> bool:
            if line is heading:
                return not boilerplate.is_tag_or_address(line, first, last)
            is_host = boilerplate.is_host(name.company, site)
            return not (is_host or boilerplate.is_furniture(line, first, last))

        # Distinct names are sifted first, as they are evidence for the others.
        found = [
            (line, each)
            for line, each in found
            if not each.is_distinct or is_content(line, each.first, each.last, each.names[0])
        ]
        setting = Setting.of((candidate for _, candidate in found), site)
        for line, candidate in found:
            first, last, names = candidate
            name = setting.likeliest(names)
            if self._is_hopeless(line, first, last, name):
                continue
            if candidate.is_distinct or is_content(line, first, last, name):
                start, end = line.span(first, last)
                features = self._evidence.features(line, first, last, name, setting)
                yield PossibleMention(
                    name, line is heading, line.offset + start, line.offset + end, features
                )

    def _is_hopeless(self, line: Line, first: int, last: int, name: Name) -> bool:
        """A large register has most ordinary words as names, too many to weigh them all."""
        if name.grade != "distinct" and last == first + 1 and _is_plain_word(line, first):
            return True
        if len(name.spelling) == 1 and _is_in_compound(line, first):
            return True
        if name.grade == "known word":
            return self._recogniser.slot_score(line, first, last) < _TELLING_SLOT
        return name.grade == "frequent word"

    def _candidates(self, line: Line) -> list[Candidate]:
        listed = [_with_ending(line, found) for found in self.names.candidates(line)]
        kept: list[Candidate] = []
        for candidate in _by_place(listed, list(self._recogniser.outside_firms(line))):
            if not kept or kept[-1].last <= candidate.first:
                kept.append(candidate)
        return kept


def _paragraphs(text: str) -> Iterator[Line]:
    offset = 0
    for paragraph in text.split("\n"):
        line = Line(paragraph, offset)
        offset += len(paragraph) + 1
        if boilerplate.is_prose(line):
            yield line


def _is_plain_word(line: Line, position: int) -> bool:
    """The verb of "Sues to Block Merger" and the noun of "IPO with $748M Target"."""
    if line.words[position] not in senses().verbs or line.is_sentence_case:
        return False
    following = line.word(position + 1)
    if line.word(position - 2) in _CURRENCY_SIGNS and not following:
        return True
    has_object = following in _OPENS_OBJECT or (following.isalnum() and following not in STOP_WORDS)
    return line.word(position - 1) == "to" and has_object


def _is_in_compound(line: Line, letter: int) -> bool:
    """A letter begins and ends many names, such as X-Mode and Direct-X."""
    hyphens = [place for place in (letter - 1, letter + 1) if line.word(place) == "-"]
    return any(line.touches_next(place - 1) and line.touches_next(place) for place in hyphens)


def _with_ending(line: Line, candidate: Candidate) -> Candidate:
    """SoftBank Group is one name, and Target Corp is the company whatever Target alone may be."""
    first, last, names = candidate
    is_plain = names[0].grade in PLAIN_GRADES
    if line.word(last) in _ENDINGS and line.is_capitalised(last) and not is_plain:
        last += 1
        candidate = Candidate(first, last, names)
    form = last + 1 if line.word(last) == "," else last
    if line.word(form) not in LEGAL_FORMS or not line.is_capitalised(form):
        return candidate
    # In "Acme Box Inc" the form belongs to a longer name.
    if line.is_capitalised(first - 1) and names[0].grade != "distinct":
        return candidate
    return Candidate(first, form + 1, [name._replace(grade="distinct") for name in names])


def _with_batch_firm(title: Line, candidates: list[Candidate]) -> list[Candidate]:
    """The startup is the base's company if the base has its name, and a new one if not."""
    firm = batch_firm(title)
    if firm is None:
        return candidates
    apart = [found for found in candidates if found.last <= firm.first or found.first >= firm.last]
    for first, last, (name, *_) in candidates:
        # A company on a stock exchange is more likely the startup's namesake.
        is_namesake = name.company and name.company.ticker and name.grade != "distinct"
        if (first, last) == firm[:2] and name.company and not is_namesake:
            firm = Candidate(first, last, [name._replace(grade="distinct")])
    return sorted([*apart, firm], key=lambda found: found.first)


def _by_place(listed: list[Candidate], outside: list[Candidate]) -> list[Candidate]:
    """Both kinds in order. A doubtful name gives way to a longer one: "Lemonade Stand Labs"."""
    if not outside:
        return listed
    holder = {place: found for found in listed for place in range(found.first, found.last)}
    kept = {found.first: found for found in listed}
    for firm in outside:
        inside = [holder[place] for place in range(firm.first, firm.last) if place in holder]
        if all(
            found.names[0].grade in PLAIN_GRADES
            and found.last - found.first < firm.last - firm.first
            for found in inside
        ):
            for found in inside:
                kept.pop(found.first, None)
            kept[firm.first] = firm
    return [kept[first] for first in sorted(kept)]
