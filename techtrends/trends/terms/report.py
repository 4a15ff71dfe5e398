"""The answer to "which terms?", with the figures that rising and popular terms share."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from techtrends.times import DAY
from techtrends.trends.terms.spellings import Spellings
from techtrends.trends.terms.titles import Corpus, Titles, Words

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
class Report:
    total: int
    terms: list[Term]
    # The start and the number of posts of each bucket of the sparklines.
    buckets: list[tuple[int, int]]
    baseline: Window | None = None
    note: str | None = None


def lead_in(window: Window) -> int:
    """Where sparklines start: early enough to show what came before the window."""
    step = _bucket_length(window)
    return window.start - -(-max(window.length, _LEAST_LEAD_IN) // step) * step


def _bucket_length(window: Window) -> int:
    return -(-window.length // (_WINDOW_BUCKETS * DAY)) * DAY


class Reporter:
    """Describes terms of a window, given titles that reach back to its lead-in or further."""

    def __init__(self, corpus: Corpus, titles: Titles, window: Window) -> None:
        self._vocabulary = corpus.vocabulary
        self.recent = titles.where(titles.time >= lead_in(window))
        self._is_inside = self.recent.time >= window.start
        self.inside = self.recent.where(self._is_inside)
        self.spellings = Spellings(corpus, self.inside)
        step = _bucket_length(window)
        earliest = int(self.recent.time.min(initial=window.start))
        self._starts = range(earliest - (earliest - window.start) % step, window.end, step)
        self._bucket = (self.recent.time - self._starts.start) // step

    def describe(self, group: Group) -> Term:
        posts = holding_any(self.recent, group.forms)
        inside = posts[self._is_inside[posts]]
        name, *variants = group.forms
        return Term(
            term=self.spellings.usual(name),
            query=self._query(group.forms),
            count=len(inside),
            share=len(inside) / len(self.inside),
            links=len(np.unique(self.recent.link[inside])),
            variants=[self.spellings.usual(words) for words in variants],
            related=[self.spellings.usual(words) for words in group.related[:_RELATED_SHOWN]],
            topic=self.spellings.topic(name),
            sparkline=np.bincount(self._bucket[posts], minlength=len(self._starts)).tolist(),
        )

    def report(self, terms: list[Term]) -> Report:
        totals = np.bincount(self._bucket, minlength=len(self._starts)).tolist()
        return Report(len(self.inside), terms, list(zip(self._starts, totals, strict=True)))

    def _query(self, forms: list[Words]) -> str:
        return " OR ".join(as_query(self._vocabulary.spell(words)) for words in forms)


def as_query(tokens: tuple[str, ...]) -> str:
    return tokens[0] if len(tokens) == 1 else f'"{" ".join(tokens)}"'


def holding_any(titles: Titles, forms: list[Words]) -> np.ndarray:
    return np.unique(np.concatenate([titles.holding(words) for words in forms]))


def contains(phrase: Words, part: Words) -> bool:
    return any(phrase[at : at + len(part)] == part for at in range(len(phrase) - len(part) + 1))
