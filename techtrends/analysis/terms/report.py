"""The answer to "which terms?", with the figures that rising and popular terms share."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from techtrends.analysis.terms.corpus import Corpus
from techtrends.analysis.terms.spellings import Spellings
from techtrends.analysis.terms.titles import Titles, Words, distinct
from techtrends.times import DAY

_WINDOW_BUCKETS = 31
_LEAST_LEAD_IN = 21 * DAY
_RELATED_SHOWN = 4


class Window(NamedTuple):
    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start


@dataclass
class Group:
    """One thing: the forms that are counted, first its name, and terms that came along with it."""

    forms: list[Words]
    related: list[Words] = field(default_factory=list)


@dataclass
class Term:
    term: str
    query: str
    count: int
    share: float
    links: int
    variants: list[str]
    related: list[str]
    topic: str | None
    sparkline: list[int]
    expected: float | None = None
    ratio: float | None = None
    q_value: float | None = None
    pattern: Literal["spike", "sustained"] | None = None


@dataclass
class TermReport:
    total: int
    terms: list[Term]
    # The start and the number of posts of each bucket of the sparklines.
    buckets: list[tuple[int, int]]
    baseline: Window | None = None
    note: str | None = None


def lead_in(window: Window) -> int:
    """Where sparklines start: early enough to show what came before the window."""
    step = bucket_length(window)
    return window.start - -(-max(window.length, _LEAST_LEAD_IN) // step) * step


def bucket_length(window: Window) -> int:
    return -(-window.length // (_WINDOW_BUCKETS * DAY)) * DAY


class Reporter:
    """Describes terms of a window. Spellings come from `sample`, and counts from every post."""

    def __init__(self, corpus: Corpus, sample: Titles, window: Window) -> None:
        self._corpus, self._window = corpus, window
        self.sample = sample
        self.spellings = Spellings(corpus, sample)
        self._starts = range(lead_in(window), window.end, bucket_length(window))
        recent = corpus.between(self._starts.start, window.end)
        self._totals = np.sum([self._by_bucket(ids) for ids in corpus.batches(recent)], axis=0)
        self._total = int(self._totals[self._starts.index(window.start) :].sum())
        # Sparklines leave out the time before the first post.
        self._first = min(int(np.argmax(self._totals > 0)), self._starts.index(window.start))

    def inside(self, ids: np.ndarray) -> np.ndarray:
        return ids[self._corpus.time[ids] >= self._window.start]

    def describe(self, group: Group, holders: np.ndarray) -> Term:
        """`holders` are the ids of all its posts, back to the lead-in or further."""
        inside = self.inside(holders)
        name, *variants = group.forms
        return Term(
            term=self.spellings.usual(name),
            query=self._query(group.forms),
            count=len(inside),
            share=len(inside) / self._total,
            links=len(distinct(self._corpus.links(inside))),
            variants=[self.spellings.usual(words) for words in variants],
            related=[self.spellings.usual(words) for words in group.related[:_RELATED_SHOWN]],
            topic=self.spellings.topic(name),
            sparkline=self._by_bucket(holders)[self._first :].tolist(),
        )

    def report(self, terms: list[Term]) -> TermReport:
        buckets = list(zip(self._starts, self._totals.tolist(), strict=True))
        return TermReport(self._total, terms, buckets[self._first :])

    def _by_bucket(self, ids: np.ndarray) -> np.ndarray:
        since = self._corpus.time[ids].astype(np.int64) - self._starts.start
        return np.bincount(since[since >= 0] // self._starts.step, minlength=len(self._starts))

    def _query(self, forms: list[Words]) -> str:
        return " OR ".join(as_query(self._corpus.vocabulary.spell(words)) for words in forms)


def as_query(tokens: tuple[str, ...]) -> str:
    return tokens[0] if len(tokens) == 1 else f'"{" ".join(tokens)}"'


def holding_any(titles: Titles, forms: list[Words]) -> np.ndarray:
    return distinct(np.concatenate([titles.holding(words) for words in forms]))


def contains(phrase: Words, part: Words) -> bool:
    return any(phrase[at : at + len(part)] == part for at in range(len(phrase) - len(part) + 1))
