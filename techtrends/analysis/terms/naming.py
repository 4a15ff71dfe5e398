"""Tells a name or a subject from a scrap of a headline."""

import math
import re
import tomllib
from functools import cache
from pathlib import Path

from techtrends.analysis.companies import lexicon
from techtrends.analysis.terms.spellings import Spellings
from techtrends.analysis.terms.titles import Words
from techtrends.analysis.terms.vocabulary import Vocabulary, common_words
from techtrends.preprocess.words import STOP_WORDS

# A "subject" is a noun that comes with its news and goes again, such as "mpox".
KINDS = ("verb", "modifier", "noun_or_verb", "noun", "subject")
KINDS_FILE = Path(__file__).parent / "data" / "word_kinds.toml"
# An everyday noun comes with any one story, as "sister" does. As a subject it rises much more.
_MANY_LINKS = 50
_LINKS_IF_STEEP, _STEEP = 10, 3
# Between names, as in "Bill and Melinda Gates". Only "of" also joins ordinary words.
_JOINING = frozenset({"of", "and", "the", "for"})
# Y Combinator's batches rise with the calendar, in its firms' launches and job advertisements.
_BATCH = re.compile(r"[wsfpx][012]\d")


@cache
def _kinds() -> dict[str, str]:
    lists = tomllib.loads(KINDS_FILE.read_text(encoding="utf-8"))
    return {word: kind for kind, words in lists.items() for word in words.split()}


def _kind(word: str) -> str:
    """Of an ordinary word. One that was too rare to be counted goes by its ending."""
    describes = word.endswith(("ed", "ing", "ly", "less", "able", "ous", "ful"))
    return _kinds().get(word, "modifier" if describes else "subject")


def _is_subject(tokens: tuple[str, ...], plain: list[str], links: float, expected: float) -> bool:
    kinds = [_kind(token) if token in plain else "name" for token in tokens]
    if "verb" in kinds or kinds[-1] == "modifier" or STOP_WORDS & {*tokens} - {"of"}:
        return False
    is_dull = common_words().issuperset(tokens)
    if len(tokens) == 1:
        is_steep = links >= max(_LINKS_IF_STEEP, _STEEP * expected)
        return links >= _MANY_LINKS or (not is_dull and (is_steep or kinds == ["subject"]))
    return not is_dull and not any(map(_is_clause, kinds, kinds[1:], tokens[1:]))


def _is_clause(first_kind: str, second_kind: str, second: str) -> bool:
    """True of "ban Parler" and "Uber fires", but not of "TikTok ban"."""
    if first_kind == "name":
        return second_kind in ("noun_or_verb", "subject") and second.endswith("s")
    return (first_kind, second_kind) == ("noun_or_verb", "name") and second not in STOP_WORDS


class Naming:
    def __init__(self, vocabulary: Vocabulary, spellings: Spellings) -> None:
        self._vocabulary, self._spellings = vocabulary, spellings

    def is_term(self, words: Words, links: float = math.inf, expected: float = 0) -> bool:
        """Whether words are worth a place in a list, if they rose to so many links."""
        tokens = self._vocabulary.spell(words)
        if "yc" in tokens or self._is_batch(words, tokens[0]):
            return False
        if self._vocabulary.is_number[words[0]] and (len(words) == 1 or STOP_WORDS & {*tokens}):
            return False
        if not STOP_WORDS.intersection(tokens) <= _JOINING:
            return False
        if lexicon.common_words().isdisjoint(tokens):
            return True
        capitals = self._spellings.capitals(words)
        plain = [
            token
            for token in tokens
            if token in lexicon.common_words() and token not in STOP_WORDS and token not in capitals
        ]
        return (
            not plain
            or _is_subject(tokens, plain, links, expected)
            or bool(self._spellings.topic(words))
        )

    def _is_batch(self, words: Words, first: str) -> bool:
        """A Galaxy S23 is none."""
        before = self._vocabulary.find(["yc", first]) if _BATCH.fullmatch(first) else None
        return before is not None and 2 * self._spellings.uses(before) > self._spellings.uses(words)
