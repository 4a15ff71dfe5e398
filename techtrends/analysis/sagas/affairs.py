"""From bursts of terms to sagas: the strongest burst seeds one, which then gathers the rest."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Sequence
from math import sqrt

import numpy as np

from techtrends.analysis.sagas.bursts import Burst, bursts
from techtrends.analysis.sagas.records import with_records
from techtrends.analysis.sagas.seeds import seed
from techtrends.analysis.sagas.uses import Headline, Uses, count_between
from techtrends.times import DAY

_LEAST_STORIES = 4
# Another name joins whole if the saga has this share of its stories, and the rest rise so much.
_OVERLAP, _RISE_OF_REST = 0.3, 4
# A story with none of the names joins if its words are so much likelier to come from the saga.
_ODDS = 5
# A word is only part of a longer name where that has this share of its burst.
_LONGER_NAME = 0.4
_EVERYDAY_RATE = 4e-4


def sagas(
    headlines: Sequence[Headline],
    in_sagas: Container[int] = (),
    records: Iterable[Collection[int]] = (),
) -> list[set[int]]:
    """Groups of stories.

    `headlines` are in order of time, `in_sagas` were in one before, and each of the `records` is
    the stories of one event.
    """
    if not headlines:
        return []
    uses = Uses(headlines)
    news = _News(uses)
    found: list[set[int]] = []
    taken: set[int] = set()
    for burst in news.bursts:
        if len(burst.stories - taken) >= max(_LEAST_STORIES, len(burst.stories) / 2):
            # A launch lifts its maker's name too, and the rest must be a burst without it.
            stories = seed(uses, burst.without(taken, uses), news.whole_name(burst), in_sagas)
            if len(stories) >= _LEAST_STORIES:
                found.append(news.gather(stories, burst, taken))
                taken |= found[-1]
    return with_records(uses, found, records)


class _News:
    def __init__(self, uses: Uses) -> None:
        self._uses, terms = uses, uses.terms
        found = sorted(bursts(uses), key=lambda burst: -burst.surprise)
        self._pairs_with = defaultdict(list)
        for burst in found:
            for word in set(terms.words[burst.term].tolist()) - {burst.term}:
                self._pairs_with[word].append(burst)
        # In the week of GPT-5, "GPT" would join it with every other model of that name.
        self.bursts = [
            burst
            for burst in found
            if not terms.is_number[burst.term]
            and not any(terms.is_number[terms.words[term, 1]] for term in self._longer_names(burst))
        ]
        self._bursts_of = defaultdict(list)
        for burst in self.bursts:
            for story in burst.stories:
                self._bursts_of[story].append(burst)

    def gather(self, named: set[int], lead: Burst, taken: set[int]) -> set[int]:
        """Add the stories of the affair's other names, and those that only use its words."""
        terms = self._uses.terms
        # Either word of "Vision Pro" alone says nothing.
        spent = {lead.term, *terms.words[lead.term].tolist()}
        while True:
            stories = named | self._alike(named, spent) - taken
            names = [
                burst
                for burst, count in self._counts(stories, spent).items()
                if self._is_whole_name(burst)
                and count >= _OVERLAP * len(burst.stories)
                and not burst.stories.isdisjoint(named)
                and len(burst.stories - named - taken) >= _RISE_OF_REST * burst.expected
            ]
            if not names:
                return stories
            named = named.union(*(burst.stories for burst in names)) - taken

    def whole_name(self, burst: Burst) -> set[int]:
        """The words of the term, and of the longer names that it is mostly a part of."""
        terms = [burst.term, *self._longer_names(burst)]
        return set(self._uses.terms.words[terms].ravel().tolist())

    def _is_whole_name(self, burst: Burst) -> bool:
        """While San Bernardino is news, "San" would bring San Francisco along."""
        terms = self._uses.terms
        is_part = terms.usual_rate[burst.term] >= _EVERYDAY_RATE and self._longer_names(burst)
        return bool(terms.is_name[burst.term] and not is_part)

    def _opens_a_name(self, burst: Burst) -> bool:
        """An "Altman" alone is Sam Altman, but a "Sam" or a "Silicon" may be any other."""
        terms = self._uses.terms
        if not terms.is_name[burst.term] or self._is_whole_name(burst):
            return False
        return all(terms.words[name, 0] == burst.term for name in self._longer_names(burst))

    def _longer_names(self, burst: Burst) -> list[int]:
        return [
            pair.term
            for pair in self._pairs_with[burst.term]
            if len(pair.stories & burst.stories) >= _LONGER_NAME * len(burst.stories)
        ]

    def _alike(self, named: set[int], spent: set[int]) -> set[int]:
        """A word's odds are its uses by the saga in those hours over its everyday ones."""
        uses, lifts = self._uses, defaultdict(list)
        for burst, count in self._counts(named, spent).items():
            if uses.terms.words[burst.term, 0] == burst.term and not self._opens_a_name(burst):
                for story in burst.stories - named:
                    lifts[story].append(max(1, (count - 1) / len(named) / burst.usual_rate))
        times = np.sort([uses.began[story] for story in named])
        alike = set()
        for story, own in lifts.items():
            hours = uses.began[story] - DAY, uses.began[story] + DAY // 2
            # Words of one title are not independent, so the second counts for less.
            best, second, *_ = sorted([*own, 1], reverse=True)
            if count_between(times, *hours) * best * sqrt(second) >= _ODDS * uses.begun(*hours):
                alike.add(story)
        return alike

    def _counts(self, stories: Iterable[int], spent: set[int]) -> dict[Burst, int]:
        """The bursts that hold several of these stories."""
        counts = Counter(burst for story in stories for burst in self._bursts_of[story])
        return {burst: n for burst, n in counts.items() if n > 1 and burst.term not in spent}
