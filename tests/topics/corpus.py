"""Made-up streams of titles."""

from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from techtrends.analysis.terms.corpus import Corpus
from techtrends.analysis.terms.titles import Titles
from techtrends.analysis.terms.vocabulary import Vocabulary
from techtrends.analysis.topics.tagger import load_topics
from techtrends.preprocess.tokens import tokens
from techtrends.times import DAY

WORDS = [f"{a}o{b}un" for a in ascii_lowercase for b in ascii_lowercase[:12]]
_ZIPF = 1 / np.arange(3, len(WORDS) + 3)


class Post(NamedTuple):
    title: str
    day: int
    population: int = 0
    link: int | None = None
    era: int = 0


def filler(random, count=4):
    return " ".join(WORDS[at] for at in random.choice(len(WORDS), count, p=_ZIPF / _ZIPF.sum()))


def stream(days, per_day, title="{}", seed=0, **fields):
    """Posts whose title has random words in place of {}."""
    random = np.random.default_rng([seed, days[0], per_day, *title.encode()])
    return [
        Post(title.format(filler(random)), day, **fields) for day in days for _ in range(per_day)
    ]


def corpus_of(posts):
    numbers = {}
    words = [[numbers.setdefault(word, len(numbers)) for word in tokens(p.title)] for p in posts]
    titles = Titles(
        ids=np.arange(len(posts)),
        lengths=np.array([len(title) for title in words]),
        words=np.array([word for title in words for word in title], np.int32),
        time=np.array([post.day * DAY + at % DAY for at, post in enumerate(posts)]),
        link=np.array([post.link or -1 - at for at, post in enumerate(posts)]),
        population=np.array([post.population for post in posts]),
        era=np.array([post.era for post in posts]),
    )
    return Corpus(
        Vocabulary(list(numbers)),
        load_topics(None),
        among=titles.ids,
        time=titles.time,
        link=np.maximum(titles.link, 0),
        titles=lambda ids: titles.where(np.isin(titles.ids, ids)),
        read=lambda ids: [posts[at].title for at in ids],
    )
