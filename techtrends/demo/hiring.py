"""Two years of monthly hiring threads, in which Rust and remote work rise and PHP falls."""

from collections.abc import Iterator
from datetime import date
from itertools import count
from random import Random

from dateutil.relativedelta import relativedelta

from techtrends.demo import words
from techtrends.demo.corpus import FORUM
from techtrends.model import Comment, Observation
from techtrends.times import DAY, date_of, day_of

_MONTHS, _FIRST_ID = 24, 2_000_001
# Jobs are spread over these days of a month, so that they make no spike among the few comments.
_DAYS = 28
# The newest thread is old enough to have some jobs.
_LEAST_AGE = 7
# The chance that a job asks for each stack, in the first month and in the last.
_STACKS = {
    "Rust": (0, 0.6),
    "PHP": (0.45, 0),
    "Python and Postgres": (0.3, 0.3),
    "TypeScript and React": (0.25, 0.35),
    "Go and Docker": (0.2, 0.15),
}
_ROLES = ("Backend Engineer", "Frontend Developer", "Data Engineer", "Site Reliability Engineer")
# Each place's currency, and its usual pay in thousands.
_PLACES = {"New York": ("$", 160), "Austin, TX": ("$", 140), "Berlin": ("€", 80)}
_SMALL_FIRMS = [
    first + last
    for first in ("Gribble", "Snoozle", "Twibble", "Yarrowby", "Flumple", "Drizzlo", "Wumble")
    for last in ("forge", "nest", "matic", "loom", "wick", "byte", "craft", "dock")
]


class MadeUpHiring:
    def __init__(self, now: int) -> None:
        self._now = now
        self._random = Random(3)
        self._ids = count(_FIRST_ID)

    def threads(self) -> Iterator[tuple[Observation, list[Comment]]]:
        newest = date_of(self._now // DAY - _LEAST_AGE).replace(day=1)
        for age in reversed(range(_MONTHS)):
            yield self._thread(newest - relativedelta(months=age), 1 - age / (_MONTHS - 1))

    def _thread(self, month: date, recency: float) -> tuple[Observation, list[Comment]]:
        random, key, start = self._random, str(next(self._ids)), day_of(month) * DAY
        times = sorted(start + random.randrange(_DAYS * DAY) for _ in range(random.randint(20, 30)))
        jobs = [
            Comment(FORUM, str(next(self._ids)), time, key, *self._job(recency), key)
            for time in times
            if time <= self._now
        ]
        post = Observation(FORUM, key, f"Who is hiring? ({month:%B %Y})", start, votes=12)
        post.author, post.comments = "whoishiring", len(jobs)
        post.discussion = f"https://forum.example/thread/{key}"
        return post, jobs

    def _job(self, recency: float) -> tuple[str, str]:
        """Its text and its author."""
        random = self._random
        firm = random.choice([*(firm.name for firm in words.FIRMS), *_SMALL_FIRMS])
        place, (currency, usual) = random.choice([*_PLACES.items()])
        [way] = random.choices(("REMOTE", "Hybrid", "ONSITE"), (1 + 4 * recency, 1.5, 3 - recency))
        heading = [firm, random.choice(_ROLES), place, way]
        if random.random() < 0.6:
            pay = 5 * round(usual * random.uniform(0.7, 1.2 + 0.2 * recency) / 5)
            heading.append(f"{currency}{pay}k - {currency}{pay + 20}k")
        stacks = [
            stack
            for stack, (first, last) in _STACKS.items()
            if random.random() < first + (last - first) * recency
        ]
        sentences = [
            f"We make {random.choice(words.QUALITIES)} software for {random.choice(words.USES)}.",
            f"Our stack is {', '.join(stacks)}." if stacks else "",
            random.choice(("", "", "We sponsor visas.", "We can't sponsor visas.")),
        ]
        text = f"{' | '.join(heading)}\n\n{' '.join(filter(None, sentences))}"
        return text, f"demo-{firm.lower()}"
