"""Two years of the forum's comments, with spikes, a long thread and a term that no title has."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from random import Random

from techtrends.demo import words
from techtrends.demo.corpus import FORUM
from techtrends.demo.verdicts import verdicts
from techtrends.model import Comment, Observation, Period
from techtrends.times import DAY

_DAYS = 730
_FIRST_ID = 1_000_001
# Each technology's most voted post in these days before today starts a thread of this size.
_LONG_THREADS = {"Rust": (range(1, 8), 240), "Svelte": (range(200, 260), 300)}
# In these days before today, threads on any subject bring up one piece of news.
_TALK_OF_THE_TOWN = range(110, 124)


def period(now: int) -> Period:
    return Period(FORUM, (now // DAY - _DAYS) * DAY, now, "complete")


class MadeUpThreads:
    """`slots` are the words that each post was made from, by its id."""

    def __init__(self, now: int, slots: Mapping[str, dict[str, str]]) -> None:
        self._now = now
        self._slots = slots
        self._random = Random(2)
        self._opinionated = Random(4)
        self._ids = count(_FIRST_ID)

    def comments(self, posts: Sequence[Observation]) -> Iterator[Comment]:
        """Each post's count of comments is set to that of its thread."""
        start = period(self._now).start
        posts = [post for post in posts if post.source == FORUM and post.time >= start]
        sizes = {post.source_id: (post.comments or 0) // 8 for post in posts}
        for name, (ages, size) in _LONG_THREADS.items():
            stretch = (post for post in posts if self._age(post) in ages and name in post.title)
            sizes[max(stretch, key=lambda post: post.votes or 0).source_id] = size
        for post in posts:
            thread = self._thread(post, sizes[post.source_id])
            post.comments = sum(comment.state == "live" for comment in thread)
            yield from thread

    def _age(self, post: Observation) -> int:
        return self._now // DAY - post.time // DAY

    def _thread(self, post: Observation, size: int) -> list[Comment]:
        random, thread = self._random, list[Comment]()
        length = min(DAY // 2, self._now - post.time)
        for delay in sorted(int(random.random() ** 2 * length) for _ in range(size)):
            # Replying to one of the latest is what makes a thread deep.
            parent = random.choice(thread[-4:]) if thread and random.random() < 0.8 else None
            comment = Comment(
                FORUM,
                str(next(self._ids)),
                post.time + delay,
                parent.source_id if parent else post.source_id,
                self._text(post, parent),
                f"demo{random.randrange(500)}",
                post.source_id,
            )
            is_gone = random.random() < 0.02
            thread.append(comment._replace(text="", state="deleted") if is_gone else comment)
        return thread

    def _text(self, post: Observation, parent: Comment | None) -> str:
        random = self._random
        slots = self._slots[post.source_id] | {
            "use": random.choice(words.USES),
            "quality": random.choice(words.QUALITIES),
            "site": random.choice(words.SITES),
            "page": str(random.randrange(1000)),
        }
        paragraphs = [" ".join(random.sample(words.REMARKS, random.randint(1, 3)))]
        if random.random() < 0.12 * (1 - self._age(post) / _DAYS) ** 2:
            paragraphs.append(words.RISING_REMARK)
        if self._age(post) in _TALK_OF_THE_TOWN and random.random() < 0.85:
            paragraphs.append(words.SPIKING_REMARK)
        if random.random() < 0.12:
            paragraphs.append(random.choice(words.ASIDES))
        paragraphs += verdicts(self._opinionated, slots)
        text = "\n\n".join(paragraphs).format(**slots)
        if parent and parent.text and not parent.text.startswith(">") and random.random() < 0.2:
            quoted = parent.text.partition("\n")[0].partition(". ")[0]
            return f"> {quoted}\n\n{text}"
        return text
