"""Names of firms that the linker does not know, taken as written from an event's slots."""

from functools import cached_property

from techtrends.enrich.companies.lexicon import Lexicon
from techtrends.enrich.events.sentences import FIRM, Sentence, word_classes, word_set
from techtrends.preprocess.words import STOP_WORDS

_LONGEST = 4
# Each stands for its whole Word2Vec class: first names, cities and countries.
_PEOPLE_AND_PLACES = ("john", "texas", "germany")
_NOT_FIRMS = word_set(
    """
    ai agency app attorney authors ceo cfo cfpb cftc chief china cia city co commission company
    congress cto court customers department dept. developer dhs doj doge drivers e.u. employee
    employees epa eu european ex faa fbi fcc fda federal feds firm former founder ftc gov government
    governor hacker hackers hn house ice irs judge jury justice lawsuit maker man minister musk nasa
    nhtsa nlrb nsa owner pentagon police president regulator report sec senate staff startup state
    states students study tech trump biden obama u.k. u.s u.s. union users watchdog woman workers
    elon sam jeff mark tim jack elizabeth bill alex american british canadian chinese dutch french
    german indian irish israeli italian japanese korean russian spanish swedish swiss australian
    """
)
_NUMERALS = word_set("MONEY PERCENT VERSION YEAR NUMBER")


class Names:
    @cached_property
    def _common(self) -> frozenset[str]:
        return Lexicon().common_words

    @cached_property
    def _others(self) -> frozenset[str]:
        classes = word_classes()
        kinds = {classes[word] for word in _PEOPLE_AND_PLACES}
        return _NOT_FIRMS | {word for word, kind in classes.items() if kind in kinds}

    def ending_at(self, sentence: Sentence, last: int, start: int) -> range | None:
        """The name that ends at `last` and begins no earlier than `start`."""
        first = last + 1
        while first > start and self._may_be_part(sentence, first - 1):
            first -= 1
        return self._name_in(sentence, range(first, last + 1))

    def starting_at(self, sentence: Sentence, first: int, stop: int) -> range | None:
        """The name that ends the noun phrase at `first`: "ML startup Spell" gives "Spell"."""
        last = first
        while last < stop and sentence.words[last] not in STOP_WORDS | _NUMERALS | {"(", "'s"}:
            last += 1
        found = self.ending_at(sentence, last - 1, first)
        return (
            found if found and (found.start == first or self._stands_out(sentence, found)) else None
        )

    def _may_be_part(self, sentence: Sentence, position: int) -> bool:
        word = sentence.words[position]
        return (
            word not in STOP_WORDS
            and word not in _NUMERALS
            and not sentence.written(position, position).islower()
            and word[0].isalnum()
        )

    def _name_in(self, sentence: Sentence, run: range) -> range | None:
        # In "Sleep Startup Acme" the name follows the noun that says what it is.
        for position in reversed(run[:-1]):
            if sentence.words[position] in ("startup", "maker", "firm", "company", "app", "giant"):
                run = range(position + 1, run.stop)
                break
        words = sentence.words[run.start : run.stop]
        if not 0 < len(words) <= _LONGEST or FIRM in words or not self._others.isdisjoint(words):
            return None
        is_plural_noun = words[-1] in self._common and words[-1].endswith("s")
        return run if self._stands_out(sentence, run) or not (is_plural_noun or words[1:]) else None

    def _stands_out(self, sentence: Sentence, run: range) -> bool:
        """Whether a word is unusual, or capitalised where its neighbours are not."""
        if not self._common.issuperset(sentence.words[run.start : run.stop]):
            return True
        return run.stop > 1 and any(
            len(word) > 4 and word.islower() for word in sentence.text.split()
        )
