"""The features by which a candidate is judged. `training/companies` fits their weights."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from techtrends.analysis.companies import lexicon
from techtrends.analysis.companies.legal_names import LEGAL_FORMS, TRADE_WORDS
from techtrends.analysis.companies.names import Candidate, Name
from techtrends.analysis.companies.recogniser import Recogniser, is_name, nearby_words
from techtrends.analysis.companies.senses import senses
from techtrends.analysis.companies.words import Line
from techtrends.model import Company
from techtrends.preprocess.words import STOP_WORDS

_TECHNICAL_SITES = frozenset({"github.com", "gitlab.com", "arxiv.org", "en.wikipedia.org"})
_NO_WORDS: frozenset[str] = frozenset()
_SCORE_LIMIT = 4.0
OWN_FEATURE = "is "


class Setting(NamedTuple):
    """What the whole post says about each of its candidates."""

    site: str | None
    # Companies that the post names beyond doubt.
    certain: set[str]

    @classmethod
    def of(cls, found: Iterable[Candidate], site: str | None) -> "Setting":
        names = [candidate.names[0] for candidate in found]
        return cls(site, {n.company.id for n in names if n.company and n.grade == "distinct"})

    def likeliest(self, names: list[Name]) -> Name:
        """Of companies that share a name, the one that the post points to, or else the first."""
        for name in names:
            # A shipped name that is seldom the company is a program on its own site too.
            is_linked = owns_site(name.company, self.site) and name.grade != "seldom"
            if is_linked or (name.company and name.company.id in self.certain):
                return name if name.grade == "distinct" else name._replace(grade="usually")
        return names[0]


def owns_site(company: Company | None, site: str | None) -> bool:
    if company is None or not company.domain or not site:
        return False
    return site == company.domain or site.endswith(f".{company.domain}")


def _own_features(company: Company, line: Line, first: int, last: int) -> dict[str, float]:
    """Features of one company, which only the operator's corrections give a weight."""
    own = f"{OWN_FEATURE}{company.id}"
    before, after = line.word(first - 1), line.word(last)
    return {own: 1.0, f"{own} after {before}": 1.0, f"{own} before {after}": 1.0}


class Evidence:
    def __init__(self, recogniser: Recogniser, sector_words: Mapping[str, str]) -> None:
        self._recogniser = recogniser
        self._senses = senses()
        self._sector_words = {name: frozenset(text.split()) for name, text in sector_words.items()}

    def features(
        self, line: Line, first: int, last: int, name: Name, setting: Setting
    ) -> dict[str, float]:
        nearby = nearby_words(line, first, last)
        slot = _limited(self._recogniser.slot_score(line, first, last))
        facts: list[str] = [name.grade]
        own = {}
        if name.company:
            facts += self._company_facts(name.company, nearby, setting)
            own = _own_features(name.company, line, first, last)
        if name.grade == "distinct":
            facts = [fact for fact in facts if fact in ("distinct", "own site", "word against")]
            if line.written[first].islower() and not name.spelling[0].islower():
                facts.append("lower case")
            return dict.fromkeys(facts, 1.0) | own | {"slot of a distinct name": slot}
        facts += self._writing_facts(line, first, last, name)
        if setting.site in _TECHNICAL_SITES or line.words[:2] == ["show", "hn"]:
            facts.append("technical post")
        if name.grade in ("usually", "seldom"):
            facts.append(f"name {name.spelling}")
        if name.grade != "usually":
            facts += self._phrase_facts(line, first, last)
        if name.grade == "outside":
            facts += self._outside_facts(line, first, last)
        subject = _limited(self._recogniser.subject_score(nearby))
        return dict.fromkeys(facts, 1.0) | own | {"slot": slot, "subject": subject}

    def _company_facts(self, company: Company, nearby: set[str], setting: Setting) -> list[str]:
        words_for = self._senses.words_for.get(company.id, _NO_WORDS)
        words_against = self._senses.words_against.get(company.id, _NO_WORDS)
        sector_words = self._sector_words.get(company.sector or "", _NO_WORDS)
        checks = {
            "own site": owns_site(company, setting.site),
            "other company named": len(setting.certain) > (company.id in setting.certain),
            "word for": not words_for.isdisjoint(nearby),
            "word against": not words_against.isdisjoint(nearby),
            "word of the sector": not sector_words.isdisjoint(nearby),
        }
        return [fact for fact, holds in checks.items() if holds]

    def _writing_facts(self, line: Line, first: int, last: int, name: Name) -> list[str]:
        before, after = line.word(first - 1), line.word(last)
        is_common = line.words[first] in lexicon.common_words()
        own_words = [word for word in line.written[first:last] if word.isalpha()]
        checks = {
            "capital in a sentence": is_common and line.capital_marks_name(first),
            "partly lower case": any(w.islower() and w not in STOP_WORDS for w in own_words[1:]),
            "follows a name": before != "ceo" and is_name(line, first - 1),
            "precedes a name": after != "ceo" and is_name(line, last),
            "hyphenated": (before == "-" and line.touches_next(first - 1))
            or (after == "-" and line.touches_next(last - 1)),
            "follows an article": before in ("a", "an", "the"),
            "possessive": after == "'s",
            "precedes a number": after.removeprefix("v")[:1].isdigit(),
            "ends in a trade": last - first > 1 and line.words[last - 1] in TRADE_WORDS,
            "other capitals": line.written[first].isupper() and not name.spelling.isupper(),
        }
        return [fact for fact, holds in checks.items() if holds]

    def _phrase_facts(self, line: Line, first: int, last: int) -> list[str]:
        pairs = {
            "ends a phrase": f"{line.word(first - 1)} {line.words[first]}",
            "starts a phrase": f"{line.words[last - 1]} {line.word(last)}",
        }
        return [fact for fact, pair in pairs.items() if pair in lexicon.phrases()]

    def _outside_facts(self, line: Line, first: int, last: int) -> list[str]:
        words = line.words[first:last]
        checks = {
            "famous name": words[0] in lexicon.famous_names(),
            "common words only": lexicon.common_words().issuperset(words),
            "forms a phrase": " ".join(words[-2:]) in lexicon.phrases(),
            "firm in a sentence": line.is_sentence_case,
            "legal form": words[-1] in LEGAL_FORMS,
            f"ends in {words[-1]}": words[-1] in TRADE_WORDS,
        }
        return [fact for fact, holds in checks.items() if holds]


def _limited(score: float) -> float:
    return max(-_SCORE_LIMIT, min(_SCORE_LIMIT, score))
