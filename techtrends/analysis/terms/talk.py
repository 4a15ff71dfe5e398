"""A sample of comments, as the titles that the rest of this package reads."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain, count, pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from techtrends.analysis.terms.corpus import Corpus
from techtrends.analysis.terms.naming import Naming
from techtrends.analysis.terms.phrases import PossibleTerms
from techtrends.analysis.terms.report import Reporter, Window
from techtrends.analysis.terms.titles import Titles, Words
from techtrends.analysis.terms.vocabulary import Vocabulary
from techtrends.analysis.topics.tagger import Topics
from techtrends.preprocess.excerpts import own_words
from techtrends.preprocess.tokens import tokens

# This bounds memory, with the size of the sample.
_LONGEST = 1000
_LINK_OR_CODE = re.compile(r"https?://\S+|^  .*", re.MULTILINE)
# Words with a capital, where no sentence begins.
_CAPITALISED = re.compile(r" (?<=[a-z\d,] )([a-z]*+[A-Z]\S*(?: [A-Z]\S*)*)")
# A word is a name if so many of its uses are such, since some open a sentence and some are hasty.
_NAMING = 0.35
_SHORTHAND = ("imo", "imho", "ok", "op", "iirc", "afaik", "btw", "fwiw", "tbh", "tfa", "lol", "fyi")


class Said(NamedTuple):
    time: int
    thread: int
    author: str | None
    text: str


def prose_of(text: str) -> str:
    """The beginning of what the writer says, without quotations, links and code."""
    return _LINK_OR_CODE.sub(" ", own_words(text[: 4 * _LONGEST]))[:_LONGEST]


class Talk:
    """A comment stands for a title and its thread for the link, so that a thread counts once."""

    def __init__(self, said: Sequence[Said], topics: Topics, window: Window, least: int) -> None:
        """The terms to choose from are those that are used at least `least` times."""
        self._said, self._topics = said, topics
        numbers: dict[str, int] = defaultdict(count().__next__)
        rows = [np.fromiter(map(numbers.__getitem__, tokens(each.text)), np.int32) for each in said]
        self.vocabulary, same = Vocabulary([*numbers]), np.zeros(len(said), np.int64)
        self.titles = titles = Titles(
            ids=np.arange(len(said)),
            lengths=np.array([*map(len, rows)]),
            words=np.concatenate(rows),
            time=np.array([each.time for each in said]),
            link=np.unique([each.thread for each in said], return_inverse=True)[1] + 1,
            population=same,
            era=same,
        )
        corpus = Corpus(
            self.vocabulary,
            topics,
            among=titles.ids,
            time=titles.time,
            link=titles.link,
            titles=lambda ids: titles.where(np.isin(titles.ids, ids)),
            read=lambda ids: [said[place].text for place in ids],
        )
        self.reporter = Reporter(corpus, titles.where(titles.time >= window.start), window)
        self._naming = Naming(self.vocabulary, self.reporter.spellings)
        self.terms = PossibleTerms(titles, self.vocabulary, least)

    def is_term(self, words: Words, links: float = math.inf, expected: float = 0) -> bool:
        return self._naming.is_term(words, links, expected)

    def by_thread(self, among: np.ndarray) -> sparse.csr_array:
        """For each term and thread, how many of the comments of this mask have it."""
        places = np.flatnonzero(among)
        shape = len(among), self.titles.link.max() + 1
        cells = places, self.titles.link[places]
        return self.terms.posts @ sparse.csr_array((np.ones(len(places), np.float32), cells), shape)

    @cached_property
    def is_name(self) -> np.ndarray:
        """For each term, whether it is written as names are: Liquid Glass, iPhone 17, npm."""
        vocabulary, terms = self.vocabulary, self.terms
        runs = chain.from_iterable(_CAPITALISED.findall(each.text) for each in self._said)
        written = [*filter(None, map(cache(lambda run: vocabulary.find(tokens(run))), runs))]
        capitals = np.bincount([*chain.from_iterable(written)], minlength=len(vocabulary))
        is_name = capitals * (vocabulary.lengths > 1) >= _NAMING * np.bincount(self.titles.words)
        listed = (vocabulary.find(n.words) for n in self._topics.names if not n.is_ambiguous)
        topics = [words[0] for words in listed if words and len(words) == 1]
        shorthand = [vocabulary.numbers[word] for word in _SHORTHAND if word in vocabulary.numbers]
        is_name[topics] = True
        is_name[shorthand] = False
        is_name &= ~vocabulary.is_number
        found = is_name[terms.first_words] & (is_name | vocabulary.is_number)[terms.last_words]
        pairs = Counter[tuple[int, ...]](chain.from_iterable(map(pairwise, written)))
        uses = np.diff(terms.posts.indptr)
        for row in np.flatnonzero((terms.lengths == 2) & ~found).tolist():
            found[row] = pairs[terms.words(row)] >= _NAMING * uses[row]
        return found

    def authors(self, places: np.ndarray) -> int:
        """A comment without one may be anybody's."""
        return len({self._said[place].author or place for place in places.tolist()})
