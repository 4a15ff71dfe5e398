"""A claim: one post's word that an event happened, with what sets it apart from others."""

import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from time import gmtime
from typing import NamedTuple

from techtrends.analysis.companies.lexicon import common_words, frequent_words
from techtrends.analysis.event_records import phrases
from techtrends.analysis.event_records.traits import Traits, traits_of, variants_of
from techtrends.analysis.events.names import firm_key, kinds, makers
from techtrends.analysis.events.records import Amount, Party, Report, Role
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.words import base_forms, model_words
from techtrends.times import DAY

# "Meta and Google cut jobs" reports an event of each.
ONE_FIRM_EACH = ("layoffs", "loss")

# In January, what happened "in" the year before may still be news.
_LATELY = 31 * DAY
_STOCK_WORDS_FILE = Path(__file__).with_name("stock_words.txt")
_FIGURE = re.compile(
    r"[$€£¥]\s?\d[\d.,]*\w*|\b\d[\d.,]*\s?(?:%|per ?cent|k\b)|\b\d+(?:,\d{3})+|\b20[0-4]\d\b"
)
_PERCENT = re.compile(r"(\d+(?:\.\d+)?)\s?(?:%|per ?cent)")
_ROUGH_COUNTS = {
    "dozens": range(12, 200),
    "hundreds": range(100, 2000),
    "thousands": range(2000, 10**9),
}


class ClaimId(NamedTuple):
    """Where a claim is made. A post may make several of one kind."""

    post: int
    event: str
    part: int


class Firm(NamedTuple):
    key: str
    # The key of its name's first word, which a shorter form of the name shares.
    stem: str
    words: tuple[str, ...]
    # Its name as the words of a claim would hold it.
    lemmas: frozenset[str]
    party: Party

    def is_same(self, other: "Firm") -> bool:
        if self.party.company and other.party.company:
            return self.party.company == other.party.company
        shorter = min(len(self.words), len(other.words))
        return self.key == other.key or self.words[:shorter] == other.words[:shorter]

    def is_among(self, others: "list[Firm]") -> bool:
        return any(map(self.is_same, others))


@lru_cache(maxsize=20_000)
def firm_of(party: Party) -> Firm:
    words = tuple(firm_key(word) for word in party.name.split()) or ("",)
    lemmas = frozenset(model_words(party.name) or [party.name])
    return Firm(firm_key(party.name), words[0], words, lemmas, party)


@cache
def _stock_words() -> frozenset[str]:
    lines = _STOCK_WORDS_FILE.read_text("utf-8").splitlines()
    return frozenset(model_words(" ".join(line for line in lines if not line.startswith("#"))))


@cache
def _recurring(with_products: bool) -> frozenset[str]:
    """An agency or a country has many cases, and a line of products many launches."""
    words = [word for word, kind in kinds().items() if kind in ("place", "authority")]
    return frozenset(base_forms([*words, *(makers() if with_products else ())]))


@dataclass(eq=False)
class Claim:
    id: ClaimId
    time: int
    story: int | None
    link: int | None
    sentence: str
    confidence: float
    # The parties have their names in the base, where they are in it.
    report: Report
    # Their names as the sentence has them.
    written: str

    @cached_property
    def order(self) -> tuple[int, str, ClaimId]:
        """Ids come last, since they depend on the order in which posts arrived."""
        return self.time, self.sentence, self.id

    @property
    def event(self) -> str:
        return self.id.event

    @property
    def amount(self) -> Amount | None:
        return self.report.amount

    @property
    def size(self) -> int | None:
        """The figure that a sum of cuts, deals or rounds would count."""
        is_priced = self.amount and self.event in ("acquisition", "funding")
        return self.amount.value if self.amount and is_priced else self.report.headcount

    @cached_property
    def firms(self) -> list[Firm]:
        """Those that tell which event this is. An investor is in many rounds."""
        every = list(map(firm_of, self.report.parties))
        return [firm for firm in every if firm.party.role != "investor"] or every

    def firms_as(self, role: Role) -> list[Firm]:
        return [firm for firm in self.firms if firm.party.role == role]

    @cached_property
    def words(self) -> frozenset[str]:
        """What it says besides the firms, the figures and the stock words of business news."""
        names = model_words(" ".join([self.written, *(firm.name for firm in self.report.parties)]))
        said = model_words(_FIGURE.sub(" ", self.sentence))
        return frozenset(said).difference(names, _stock_words())

    @cached_property
    def rare_words(self) -> frozenset[str]:
        return self._words_outside(frequent_words()) - _recurring(self.event == "launch")

    @cached_property
    def names(self) -> frozenset[str]:
        """The rare words that are in no dictionary, as those of products and people."""
        return self.rare_words & self._words_outside(common_words())

    def _words_outside(self, known: frozenset[str]) -> frozenset[str]:
        rare = (word for word in tokens(self.sentence) if word not in known)
        return self.words.intersection(base_forms(word for word in rare if not word.isdigit()))

    def mentions(self, firm: Firm) -> bool:
        """Whether it names the firm, as a party or not."""
        return firm.is_among(self.firms) or firm.lemmas <= self.words

    def opens_with_buyer_of(self, other: "Claim") -> bool:
        return any(self._text.startswith(firm.stem) for firm in other.firms_as("buyer"))

    @cached_property
    def _text(self) -> str:
        return self.sentence.lower()

    @cached_property
    def percent(self) -> float | None:
        found = self.event == "layoffs" and _PERCENT.search(self._text)
        return float(found[1]) if found else None

    @property
    def is_counted(self) -> bool:
        """Whether it tells the size of a cut, as news of one does."""
        return bool(self.report.headcount or self.percent)

    @cached_property
    def rough_count(self) -> range | None:
        """The headcounts that its figure, or a word such as "hundreds", allows."""
        if count := self.report.headcount:
            return range(count, count + 1)
        said = (counts for word, counts in _ROUGH_COUNTS.items() if word in self._text)
        return next(said, None) if self.event == "layoffs" else None

    @cached_property
    def traits(self) -> Traits:
        return traits_of(self.event, _FIGURE.sub(" ", self._text))

    @cached_property
    def variants(self) -> Traits:
        return variants_of(self.sentence, self.words)

    @cached_property
    def is_hearsay(self) -> bool:
        """Whether it passes on a rumour, an estimate or a demand."""
        return bool(phrases.HEARSAY.search(self._text))

    @cached_property
    def is_forecast(self) -> bool:
        return bool(phrases.FORECAST.search(self._text))

    @cached_property
    def says_again(self) -> bool:
        return self.event in ("layoffs", "damage", "funding") and bool(
            phrases.AGAIN.search(self._text)
        )

    @cached_property
    def looks_back(self) -> bool:
        """Whether it comments on an event, as against breaking the news of one."""
        is_news = self.says_again or (
            self.event == "layoffs" and phrases.CUTS_NOW.search(self._text)
        )
        return not is_news and bool(phrases.LOOKS_BACK.search(self._text))

    @cached_property
    def is_retold(self) -> bool:
        """Whether it may tell of something long past."""
        is_news = self.says_again or self.is_forecast
        return self.looks_back or (bool(phrases.PAST_TENSE.search(self._text)) and not is_news)

    @cached_property
    def is_history(self) -> bool:
        """Whether it says that its event is long past."""
        found = self.is_retold and phrases.LONG_AGO.search(self._text)
        return bool(found and int(found["year"] or 0) < gmtime(self.time - _LATELY).tm_year)

    @cached_property
    def harm(self) -> str | None:
        """The kind of damage."""
        if self.event != "damage":
            return None
        named = (harm for harm, words in phrases.HARMS.items() if re.search(words, self._text))
        return next(named, "outage" if phrases.OUTAGE.search(self._text) else None)

    @cached_property
    def is_failure(self) -> bool:
        """Whether the whole firm goes bust, which it does once."""
        return self.event == "shutdown" and bool(phrases.FAILURE.search(self._text))
