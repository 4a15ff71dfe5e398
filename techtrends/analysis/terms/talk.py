"""A sample of comments, as the titles that the rest of this package reads."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from techtrends.analysis.terms.corpus import Corpus
from techtrends.analysis.terms.naming import Naming
from techtrends.analysis.terms.phrases import PossibleTerms
from techtrends.analysis.terms.report import Reporter, Window
from techtrends.analysis.terms.titles import Titles
from techtrends.analysis.terms.vocabulary import Vocabulary
from techtrends.analysis.topics.tagger import Topics
from techtrends.preprocess.excerpts import own_words
from techtrends.preprocess.tokens import tokens

# This bounds memory, with the size of the sample.
_LONGEST = 1000
_LINK_OR_CODE = re.compile(r"https?://\S+|^  .*", re.MULTILINE)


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
        self._said = said
        numbers: dict[str, int] = {}
        rows = [
            np.array(
                [numbers.setdefault(word, len(numbers)) for word in tokens(each.text)], np.int32
            )
            for each in said
        ]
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
        self.naming = Naming(self.vocabulary, self.reporter.spellings)
        self.terms = PossibleTerms(titles, self.vocabulary, least)

    def threads(self, among: np.ndarray) -> np.ndarray:
        """For each term, how many threads have it in the comments of this mask."""
        places = np.flatnonzero(among)
        shape = len(among), self.titles.link.max() + 1
        cells = places, self.titles.link[places]
        in_thread = sparse.csr_array((np.ones(len(places), np.float32), cells), shape)
        return np.diff((self.terms.posts @ in_thread).indptr)

    def authors(self, places: np.ndarray) -> int:
        """A comment without one may be anybody's."""
        return len({self._said[place].author or place for place in places.tolist()})
