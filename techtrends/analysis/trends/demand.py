"""What jobs ask for more or less often, and together. The evidence is counted in employers.

A firm posts much the same job month after month, so its twelve posts prove no more than one.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable
from itertools import combinations
from math import log
from typing import NamedTuple, TypeVar

import numpy as np
from scipy.special import bdtr

from techtrends.analysis.false_discoveries import adjusted

Item = TypeVar("Item", bound=Hashable)

# Fewer could not show a change even if they were all on one side.
_LEAST_TESTED = 8
_LEAST_PAIRED, _LEAST_LIFT = 3, 1.5
# Pairs grow as the square of a job's topics, so only the commonest are paired.
_MOST_PAIRED = 150


class Pairing(NamedTuple):
    topics: tuple[str, str]
    jobs: int
    # How many times as often they meet as they would by chance.
    lift: float


class Demand:
    """The jobs of one period: for each its employer, and the topics that it names, in order."""

    def __init__(self, jobs: Collection[tuple[int, list[str]]]) -> None:
        self._jobs, self.size = jobs, len(jobs)
        self.counts, self._employers = _tallies(jobs)
        self._all_employers = len({employer for employer, _ in jobs})

    def share(self, topic: str) -> float:
        return self.counts[topic] / self.size

    def shifts(self, earlier: "Demand", rate: float) -> dict[str, float]:
        """The q-value of each topic that moved, at this false discovery rate; largest move first.

        The test is the binomial one of how a topic's employers divide between the periods. It errs
        towards no change, the more so the more firms post in both.
        """
        both = self._employers + earlier._employers
        topics = sorted(topic for topic in both if both[topic] >= _LEAST_TESTED)
        if not (topics and self.size and earlier.size):
            return {}
        now, before = (np.array([each._employers[t] for t in topics]) for each in (self, earlier))
        chance = self._all_employers / (self._all_employers + earlier._all_employers)
        fell, rose = bdtr(now, now + before, chance), bdtr(before, now + before, 1 - chance)
        q_values = adjusted(np.minimum(2 * np.minimum(fell, rose), 1), len(topics))
        moves = np.array([self.share(topic) - earlier.share(topic) for topic in topics])
        is_sure = (q_values <= rate) & (np.sign(moves) == np.sign(fell - rose))
        order = np.argsort(-np.abs(moves), kind="stable")
        return {topics[place]: float(q_values[place]) for place in order if is_sure[place]}

    def pairings(self) -> list[Pairing]:
        """Those that many employers ask for, and far more than chance would have it, come first."""
        common = {topic for topic, _ in self.counts.most_common(_MOST_PAIRED)}
        counts, employers = _tallies(
            (employer, [*combinations(filter(common.__contains__, topics), 2)])
            for employer, topics in self._jobs
        )
        found = (
            Pairing((a, b), jobs, jobs * self.size / self.counts[a] / self.counts[b])
            for (a, b), jobs in counts.items()
            if employers[a, b] >= _LEAST_PAIRED
        )
        strong = (pairing for pairing in found if pairing.lift >= _LEAST_LIFT)
        return sorted(strong, key=lambda each: (-employers[each.topics] * log(each.lift), each))


def _tallies(jobs: Iterable[tuple[int, list[Item]]]) -> tuple[Counter[Item], Counter[Item]]:
    """How many jobs have each item, and how many employers."""
    counts: Counter[Item] = Counter()
    by_employer: dict[int, set[Item]] = defaultdict(set)
    for employer, items in jobs:
        counts.update(items)
        by_employer[employer].update(items)
    return counts, Counter(item for items in by_employer.values() for item in items)
