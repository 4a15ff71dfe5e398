"""Which stories use which words and pairs of words, and when."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from techtrends.analysis.stories import reading
from techtrends.analysis.stories.words import Words, lay_out
from techtrends.analysis.terms.titles import distinct

# A pair of words is taken to be this much rarer than the rarer of the two.
_PAIR_RARITY = 10
_NAME_SHARE = 0.6
# A word with fewer uses per title is as good as a name, even in lower case: "superconductor".
_RARE = 1e-4
# These burst by the calendar, with no affair behind them.
_CALENDAR = """
    january february march april june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec q1 q2 q3 q4 quarter year
    monday tuesday wednesday thursday friday saturday sunday
    christmas xmas advent santa halloween thanksgiving easter valentine happy
    """.split()  # noqa: SIM905
_STARTUP_BATCH = re.compile(r"\(YC \w+\)")


class Headline(NamedTuple):
    time: int
    story: int
    title: str
    site: str | None


class Terms(NamedTuple):
    """Arrays by term: the words, then the pairs of words."""

    # Uses per title over the years.
    usual_rate: np.ndarray
    # It is a name, or holds one.
    is_name: np.ndarray
    is_number: np.ndarray
    # Its first and its last word, each as a term.
    words: np.ndarray


class Uses:
    """A `term` and a `place` for each term of each report, in order of term, then of time.

    A report is a story's posts from one site, so that one link posted ten times is no burst. The
    place is that of its first headline to use the term, among headlines in order of time.
    """

    def __init__(self, headlines: Sequence[Headline]) -> None:
        self.headlines = headlines
        self.times = np.array([headline.time for headline in headlines])
        self.stories = np.array([headline.story for headline in headlines])
        ids, firsts, sizes = np.unique(self.stories, return_index=True, return_counts=True)
        self._sizes = dict(zip(ids.tolist(), sizes.tolist(), strict=True))
        self.began = dict(zip(ids.tolist(), self.times[firsts].tolist(), strict=True))
        self.beginnings = np.sort(self.times[firsts])

        words = lay_out([reading.read(_STARTUP_BATCH.sub("", each.title)) for each in headlines])
        self.terms, term, place = _terms(words)
        term, place = np.divmod(np.sort(term * len(headlines) + place), len(headlines))
        known: dict[tuple[int, str | None], int] = {}
        reports = np.array([known.setdefault((h.story, h.site), len(known)) for h in headlines])
        kept = np.sort(np.unique(term << 32 | reports[place], return_index=True)[1])
        self.term, self.place = term[kept], place[kept]

        is_word = self.term < len(words.keys)
        self._story_words = distinct(self.stories[self.place[is_word]] << 32 | self.term[is_word])
        # By word: the share of the stories that use it.
        self.shares = np.bincount(self.term[is_word]) / len(ids)

    def posts_of(self, stories: Iterable[int]) -> int:
        return sum(self._sizes[story] for story in stories)

    def words_of(self, story: int) -> list[int]:
        start, end = self._story_words.searchsorted([story << 32, story + 1 << 32])
        return (self._story_words[start:end] - (story << 32)).tolist()

    def begun(self, start: float | np.ndarray, end: float | np.ndarray) -> np.ndarray:
        """How many stories began in a period, or in each of many."""
        return count_between(self.beginnings, start, end)


def count_between(
    times: np.ndarray, start: float | np.ndarray, end: float | np.ndarray
) -> np.ndarray:
    return np.asarray(times.searchsorted(end) - times.searchsorted(start))


def _terms(words: Words) -> tuple[Terms, np.ndarray, np.ndarray]:
    """The terms, and for each use the term and the place of its headline."""
    count = len(words.keys)
    counts = ~np.isin(words.keys, [reading.word_key(word) for word in _CALENDAR])[words.term]
    second = np.flatnonzero(words.follows & counts & np.roll(counts, 1))
    pairs, pair = np.unique(
        words.term[second - 1].astype(np.int64) * count + words.term[second], return_inverse=True
    )
    parts = np.column_stack(np.divmod(pairs, max(count, 1)))
    is_number = np.zeros(count + len(pairs), bool)
    is_number[words.term[np.isin(words.shape, (reading.VERSION, reading.NUMBER))]] = True
    rate = words.usual_rate
    is_name = ((words.name_share >= _NAME_SHARE) | (rate <= _RARE)) & ~is_number[:count]
    terms = Terms(
        usual_rate=np.concatenate([rate, rate[parts].min(axis=1) / _PAIR_RARITY]),
        is_name=np.concatenate([is_name, is_name[parts].any(axis=1)]),
        is_number=is_number,
        words=np.concatenate([np.arange(count).repeat(2).reshape(-1, 2), parts]),
    )
    term = np.concatenate([words.term[counts], pair + count]).astype(np.int64)
    return terms, term, np.concatenate([words.post[counts], words.post[second]])
