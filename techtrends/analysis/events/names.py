"""Names of firms that the linker does not know, taken as written from an event's slots."""

import re
from functools import cached_property

from techtrends.analysis.companies import lexicon
from techtrends.analysis.companies.legal_names import TRADE_WORDS, identity, short_name
from techtrends.analysis.events.sentences import FIRM, Sentence, read_lines, word_classes, word_set
from techtrends.preprocess.capitals import is_title_case
from techtrends.preprocess.words import STOP_WORDS

_LONGEST = 4
# Each stands for its whole Word2Vec class: first names, cities and countries.
_PEOPLE_AND_PLACES = ("john", "texas", "germany")
DESCRIPTIONS = word_set(
    """startup maker firm company app giant site service platform provider vendor exchange lender
    retailer chipmaker publisher backed owned based"""
)
_BEFORE_NAME = DESCRIPTIONS | word_set(
    "failed troubled embattled struggling bankrupt inside rival competitor"
)
_ENDS_PHRASE = STOP_WORDS | word_set("MONEY PERCENT VERSION YEAR NUMBER ( 's")
# What one report adds to a name and the next leaves out: Neptune.ai, Neptune AI, Neptune Labs.
_OPTIONAL_ENDING = re.compile(
    r"(?<=\w\w)(?:\.(?:ai|io|com|co|dev|app|sh|so|fm|tv|net|org)"
    r"| (?:ai|labs?|technologies|technology|software|systems|networks|security))$",
    re.IGNORECASE,
)


def firm_key(name: str) -> str:
    """What the spellings of one firm's name have in common."""
    return identity(_OPTIONAL_ENDING.sub("", short_name(name)))


class Names:
    @cached_property
    def _makers(self) -> dict[str, str]:
        return {word: maker for maker, *words in read_lines("products.txt") for word in words}

    @cached_property
    def _others(self) -> frozenset[str]:
        classes = word_classes()
        kinds = {classes[word] for word in _PEOPLE_AND_PLACES}
        alike = frozenset(word for word, kind in classes.items() if kind in kinds)
        return alike.union(*read_lines("not_firms.txt"))

    def maker_of(self, name: str) -> str | None:
        """The company whose product this is: "Gmail" and "Azure DevOps" are no firms."""
        return self._makers.get(name.split()[0].lower())

    def may_be_firm(self, name: str) -> bool:
        """Whether a name that the linker's recogniser found is no known person or place."""
        words = name.lower().split()
        return words[-1] in TRADE_WORDS or self._others.isdisjoint(words)

    def is_coined(self, name: str) -> bool:
        """Whether a name looks like a firm's by itself. A person's has two words, or is famous."""
        *start, last = name.lower().split()
        if start:
            return last.rstrip(".") in TRADE_WORDS
        is_known = last in lexicon.common_words() or last in lexicon.famous_names()
        return not (is_known or name.isupper())

    def ending_at(self, sentence: Sentence, last: int, start: int) -> range | None:
        """The name that ends at `last` and begins no earlier than `start`."""
        first = last + 1
        while first > start and self._may_be_part(sentence, first - 1):
            first -= 1
        # In "Sleep Startup Acme" the name follows the noun that says what it is.
        for position in range(first, last):
            if sentence.words[position] in _BEFORE_NAME:
                first = position + 1
        run = range(first, last + 1)
        words = sentence.words[first : last + 1]
        if not 0 < len(words) <= _LONGEST or FIRM in words or not self._others.isdisjoint(words):
            return None
        # In Title Case a verb runs on from its subject: "Acme Ordered".
        if len(words) > 1 and words[-1].endswith("ed") and words[-1] in lexicon.common_words():
            return None
        if sentence.word(first - 1) in DESCRIPTIONS or self._stands_out(sentence, run):
            return run
        # A lone common word where a phrase begins, "Bench is shutting down", unless it is plural.
        return run if first == start == last and not words[0].endswith("s") else None

    def starting_at(self, sentence: Sentence, first: int, stop: int) -> range | None:
        """The name that ends the noun phrase at `first`: "ML startup Spell" gives "Spell"."""
        last = first + (sentence.word(first) == "the")
        while last < stop and sentence.words[last] not in _ENDS_PHRASE:
            last += 1
        return self.ending_at(sentence, last - 1, first)

    def _may_be_part(self, sentence: Sentence, position: int) -> bool:
        word = sentence.words[position]
        if word in _ENDS_PHRASE or not word[0].isalnum():
            return False
        start = sentence.spans[position][0]
        is_joined = "." in word or sentence.text[start - 1 : start] == "-"
        return is_joined or not sentence.written(position, position).islower()

    def _stands_out(self, sentence: Sentence, run: range) -> bool:
        """Whether a name is unusual, or capitalised where its neighbours are not."""
        opening = sentence.written(run[0], run[0])
        if opening.isalpha() and opening.islower():
            return False
        if not lexicon.common_words().issuperset(sentence.words[run.start : run.stop]):
            return True
        return run.stop > 1 and not is_title_case(sentence.text.split())
