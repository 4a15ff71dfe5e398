"""A title or a sentence of a lead, as words in clauses, with each company reduced to one word."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from techtrends.analysis.companies.records import Mention
from techtrends.preprocess.sentences import ABBREVIATIONS, sentences
from techtrends.preprocess.tokens import POSSESSIVE, WORD, verbose_pattern

DATA = Path(__file__).parent / "data"
WORD_CLASSES_FILE = DATA / "word_classes.txt"
FIRM = "FIRM"
LEAD_LENGTH = 600
_LEAD_SENTENCES = 3

# What an amount or a date is exactly says nothing about an event, so each kind is one word.
_KINDS = r"""
      (?P<MONEY>[$€£¥]\d[\d.,]*\w*(?:\ [mbt]r?illion)?)
    | (?P<PERCENT>\d{1,3}(?:\.\d+)?(?:%|\ per\ ?cent))
    | (?P<VERSION>v?\d+(?:\.\d+)+\b|v\d+\b)
    | (?P<YEAR>(?:19|20)\d\d\b)
    | (?P<NUMBER>\d+(?:,\d{3})*[km]?\b)
    | (?P<not>\w+n['’]t\b)
"""
_WORD = rf"""{_KINDS}
    | (?:[a-z]\.){{2,}} | (?:{"|".join(ABBREVIATIONS)})\.
    | [a-z]++(?=['’][a-z])  # The subject of "they're suing" is a word of its own
    | {WORD}(?:[.&]{WORD})* | {POSSESSIVE} | [,:;?!.()|–—] | (?<=\s)-+(?=\s)
"""
_SPELLINGS = {"’s": "'s", "-": "–", "--": "–", "—": "–", "cannot": "not"}


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = word_set("of at by for from with in on over against to into about like than via")
STOPS = word_set(": ; ? ! . | –")
REPORTING = word_set("says said say alleges claims finds warns confirms admits reports that")
_JOINTS = (
    STOPS
    | REPORTING
    | word_set(
        ", after as while amid because following but despite before since when which who whose"
    )
)


def read_lines(name: str) -> list[list[str]]:
    """The words of each line of a data file, comments left out."""
    lines = (DATA / name).read_text("utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


@cache
def word_classes() -> dict[str, str]:
    """Words that Word2Vec found alike share a class, so one stands in for another."""
    lines = read_lines(WORD_CLASSES_FILE.name)
    return {word: f"#{number}" for number, line in enumerate(lines) for word in line}


class Sentence:
    def __init__(self, text: str, mentions: Sequence[Mention], offset: int = 0) -> None:
        """`offset` is where `text` begins in the string that the mentions refer to."""
        self.text = text
        self.words: list[str] = []
        self.spans: list[tuple[int, int]] = []
        self.firms: dict[int, Mention] = {}
        start = 0
        for mention in mentions:
            if offset + start <= mention.start and mention.end <= offset + len(text):
                self._read(start, mention.start - offset)
                start = mention.end - offset
                self.firms[len(self.words)] = mention
                self.words.append(FIRM)
                self.spans.append((mention.start - offset, start))
                # The stop of "Acme Inc." ends no clause.
                last_word = text[:start].rpartition(" ")[2].lower()
                start += last_word in ABBREVIATIONS and text.startswith(".", start)
        self._read(start, len(text))

    def _read(self, start: int, end: int) -> None:
        for match in verbose_pattern(_WORD).finditer(self.text, start, end):
            word = match.lastgroup or match[0].lower()
            self.words.append(_SPELLINGS.get(word, word))
            self.spans.append(match.span())

    def word(self, position: int) -> str:
        return self.words[position] if 0 <= position < len(self.words) else ""

    def written(self, first: int, last: int) -> str:
        """The text of words `first` to `last`, both included."""
        return self.text[self.spans[first][0] : self.spans[last][1]]

    def gap(self, position: int) -> str:
        """The hyphen, slash or quotation mark before a word, or else a space."""
        if not 0 < position < len(self.words):
            return " "
        between = self.text[self.spans[position - 1][1] : self.spans[position][0]].strip()
        return '"' if between and between[0] in "'‘’“”" else between[:1] or " "

    def clause(self, position: int) -> range:
        return self._between(position, _JOINTS)

    def statement(self, position: int) -> range:
        """The clauses around a word, as far as a colon, dash or full stop."""
        return self._between(position, STOPS)

    def _between(self, position: int, limits: frozenset[str]) -> range:
        start, stop = position, position + 1
        while start > 0 and self.words[start - 1] not in limits:
            start -= 1
        while stop < len(self.words) and self.words[stop] not in limits:
            stop += 1
        return range(start, stop)


def lead_sentences(text: str) -> Iterator[tuple[str, int]]:
    """An article's opening sentences and their offsets; menus and bylines are not sentences."""
    whole = (
        (sentence, offset)
        for sentence, offset in sentences(text[:LEAD_LENGTH])
        if sentence.rstrip('"”').endswith((".", "!", "?")) and sentence.count(" ") >= 5
    )
    return islice(whole, _LEAD_SENTENCES)
