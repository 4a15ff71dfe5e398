"""Three years of posts that end today, with a trend, spikes, a saga, a gap and a new selection."""

from collections.abc import Iterator
from itertools import count, cycle
from random import Random

from techtrends.demo import affair, words
from techtrends.model import Observation, Period
from techtrends.times import DAY

FORUM, BLOGS = "demo-forum", "demo-blogs"
# All in days before today.
_FIRST_DAY, _COMPLETE_SINCE, _BLOGS_SINCE = 1095, 420, 300
_OUTAGE = range(800, 865)
_WITH_TEXT = 45


def periods(now: int) -> list[Period]:
    def start_of(age: int) -> int:
        return (now // DAY - age) * DAY

    return [
        Period(FORUM, start_of(_FIRST_DAY), start_of(_OUTAGE[-1]), "listing"),
        Period(FORUM, start_of(_OUTAGE[0] - 1), start_of(_COMPLETE_SINCE), "listing"),
        Period(FORUM, start_of(_COMPLETE_SINCE), now, "complete"),
        Period(BLOGS, start_of(_BLOGS_SINCE), now, "listing"),
    ]


class MadeUpPosts:
    """The same posts on every run, apart from their dates."""

    def __init__(self, now: int) -> None:
        self._now = now
        self._random = Random(1)
        self._ids = count(1)
        self._news_kinds = cycle(words.NEWS)
        # The words that each post was made from, by its id.
        self.slots: dict[str, dict[str, str]] = {}

    def posts(self) -> Iterator[Observation]:
        for age in range(_FIRST_DAY, -1, -1):
            if age in _OUTAGE:
                continue
            for _ in range(8 if age <= _COMPLETE_SINCE else 5):
                yield self._article(age, FORUM)
            if age <= _BLOGS_SINCE:
                yield self._article(age, BLOGS)
            for start, days, most, subject in words.BURSTS:
                if start - days < age <= start:
                    for _ in range(self._random.randint(most // 3, most)):
                        yield self._article(age, FORUM, subject)
            if age % 9 == 0 or age < 6:
                yield from self._news(age)
        for age, titles in affair.TURNS:
            for title in titles:
                post = self._post(age, FORUM, title, None, interest=4 * len(titles))
                self.slots[post.source_id] = self._slots(age)
                yield post

    def _slots(self, age: int) -> dict[str, str]:
        random, recency = self._random, 1 - age / _FIRST_DAY
        choices = [(field, *pair) for field in words.FIELDS for pair in field.technologies.items()]
        weights = [first + (last - first) * recency for *_, (first, last) in choices]
        field, technology, _ = random.choices(choices, weights)[0]
        firm, other = random.sample(words.FIRMS, 2)
        return {
            "technology": technology,
            "thing": random.choice(field.things),
            "aspect": random.choice(field.aspects),
            "use": random.choice(words.USES),
            "quality": random.choice(words.QUALITIES),
            "firm": firm.name,
            "other": other.name,
            "number": str(random.randrange(40, 900, 10)),
        }

    def _article(self, age: int, source: str, subject: str | None = None) -> Observation:
        slots = self._slots(age) | ({"technology": subject} if subject else {})
        text = " ".join(words.SENTENCES).format(**slots) if age < _WITH_TEXT else None
        title = self._random.choice(words.TITLES * 2 + (() if subject else words.PLAIN_TITLES))
        post = self._post(age, source, title.format(**slots), text)
        self.slots[post.source_id] = slots
        return post

    def _news(self, age: int) -> Iterator[Observation]:
        slots = self._slots(age)
        for wording in next(self._news_kinds):
            title = wording.format(**slots)
            post = self._post(age, FORUM, title, words.NEWS_TEXT.format(title=title, **slots), 4)
            self.slots[post.source_id] = slots
            yield post
        if age <= _BLOGS_SINCE:
            repost = self._post(age, BLOGS, post.title, post.text)
            repost.url = post.url
            yield repost

    def _post(
        self, age: int, source: str, title: str, text: str | None, interest: int = 1
    ) -> Observation:
        random, number = self._random, next(self._ids)
        midnight = (self._now // DAY - age) * DAY
        post = Observation(
            source,
            str(number),
            title[0].upper() + title[1:],
            midnight + int(random.random() * min(DAY, self._now - midnight)),
            url=f"https://{random.choice(words.SITES)}/{number}",
            author=f"demo{random.randrange(500)}",
            text=text,
        )
        if source == FORUM:
            post.votes = interest * round(random.lognormvariate(3, 1.1))
            post.comments = round(post.votes * random.uniform(0.1, 0.9))
            post.discussion = f"https://forum.example/thread/{number}"
        return post
