"""TF-IDF vectors for a stretch of posts, with counts from that stretch alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from techtrends.analysis.stories import phrases, reading
from techtrends.analysis.stories.happenings import happenings
from techtrends.analysis.stories.words import Words, lay_out

TITLE_WEIGHT = 2.5
NAME_BONUS = 0.4
# A word this far into a post counts half.
HALF_WEIGHT_PLACE = 50
# The background weighs as much as this many posts at hand.
BACKGROUND_POSTS = 300
LEAD_WORDS = 80
OPENING_WORDS = 30
LONG_NAME_WEIGHT = 0.3
_OWN_WORK = re.compile(r"(?:show|ask|launch) hn\b|.*\(YC \w+\) is hiring", re.IGNORECASE)


class Post(NamedTuple):
    """What clustering needs of a post."""

    time: int
    title: str
    reading: bytes
    site: str | None = None
    link: int | None = None
    # The link of which this post's page is a near-copy.
    duplicate_of: int | None = None
    image: str | None = None
    # A unit sentence embedding as float32 bytes; empty where there is none.
    vector: bytes = b""


@dataclass(slots=True)
class Features:
    """Rows are posts in order of time. The first four matrices have rows of unit length."""

    titles: sparse.csr_array
    sketches: sparse.csr_array  # title words, and the names in the lead
    contents: sparse.csr_array  # all words, and names of two words
    phrases: sparse.csr_array
    mentions: sparse.csr_array  # 1 for each word a post has
    openings: sparse.csr_array  # 1 for each word of the title and the first sentence or two
    actors: sparse.csr_array  # 1 for the name that the title begins with
    names: sparse.csr_array  # 1 for each name in the title
    happenings: np.ndarray  # a bit for each kind of news that the title words
    words: Words
    rarity: np.ndarray  # per term
    times: np.ndarray
    text_lengths: np.ndarray  # in words
    links: np.ndarray
    pages: np.ndarray  # equal for one link and its near-copies
    sites: np.ndarray  # 0 for none, as in `images`
    images: np.ndarray
    is_own_work: np.ndarray  # the poster's own project or question
    vectors: np.ndarray  # zeros for none


def extract(posts: Sequence[Post]) -> Features:
    sites = numbered([post.site for post in posts])
    links = numbered([post.link for post in posts])
    pages = numbered([post.duplicate_of or post.link for post in posts])
    times = np.array([post.time for post in posts])
    words = lay_out([post.reading for post in posts])
    words = phrases.without_boilerplate(words, sites, links, times)
    places = words.places()
    weights = np.where(words.in_title, TITLE_WEIGHT, 1 / (1 + places / HALF_WEIGHT_PLACE))
    term_count = len(words.keys)

    def counts(chosen: np.ndarray | slice) -> sparse.csr_array:
        return _counts(
            words.post[chosen], words.term[chosen], weights[chosen], len(posts), term_count
        )

    everything = counts(slice(None))
    posts_with = np.bincount(everything.indices, minlength=term_count)
    rarity = _rarity(posts_with + BACKGROUND_POSTS * words.usual_rate, len(posts))
    importance = rarity * (1 + NAME_BONUS * words.name_share)
    is_name = words.name_share[words.term] > 0.5
    single_words = _weighted(everything, importance)
    contents = sparse.hstack([single_words, _long_names(words, is_name, weights)], format="csr")
    title_words = counts(words.in_title).sign()
    return Features(
        titles=_unit(_weighted(title_words, importance)),
        sketches=_unit(
            _weighted(counts(words.in_title | (is_name & (places < LEAD_WORDS))), importance)
        ),
        contents=_unit(contents),
        phrases=_phrases(words, weights),
        mentions=everything.sign(),
        openings=counts(words.in_title | (places < OPENING_WORDS)).sign(),
        actors=counts(_actors(words, places)).sign(),
        names=counts(words.in_title & is_name & (words.shape < reading.NUMBER)).sign(),
        happenings=happenings(title_words, words.keys),
        words=words,
        rarity=rarity,
        times=times,
        text_lengths=np.bincount(words.post, ~words.in_title, len(posts)),
        links=links,
        pages=pages,
        sites=sites,
        images=_telling_images(posts, sites, pages),
        is_own_work=np.array([_OWN_WORK.match(post.title) is not None for post in posts]),
        vectors=_vectors(posts),
    )


def numbered(values: Sequence[object]) -> np.ndarray:
    """Equal values get equal numbers, and None gets 0."""
    numbers: dict[object, int] = {None: 0}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int64)


def _counts(
    rows: np.ndarray, columns: np.ndarray, weights: np.ndarray, height: int, width: int
) -> sparse.csr_array:
    entries = weights.astype(np.float32), (rows.astype(np.int32), columns.astype(np.int32))
    counts = sparse.csr_array(entries, shape=(height, width))
    # Saying a word again adds less each time.
    counts.data **= 0.7
    return counts


def _rarity(posts_with: np.ndarray, post_count: int) -> np.ndarray:
    return np.log((post_count + BACKGROUND_POSTS) / posts_with)


def _weighted(counts: sparse.csr_array, weights: np.ndarray) -> sparse.csr_array:
    data = (counts.data * weights[counts.indices]).astype(np.float32)
    return sparse.csr_array((data, counts.indices, counts.indptr), shape=counts.shape)


def _unit(matrix: sparse.csr_array) -> sparse.csr_array:
    return _scaled(matrix, matrix.power(2).sum(axis=1))


def _scaled(matrix: sparse.csr_array, squared_lengths: np.ndarray) -> sparse.csr_array:
    matrix.data /= np.repeat(np.sqrt(squared_lengths), np.diff(matrix.indptr))
    return matrix


def _tf_idf(
    rows: np.ndarray, hashes: np.ndarray, weights: np.ndarray, post_count: int
) -> sparse.csr_array:
    distinct, columns = np.unique(hashes, return_inverse=True)
    counts = _counts(rows, columns, weights, post_count, len(distinct))
    return _weighted(counts, _rarity(np.bincount(counts.indices), post_count))


def _long_names(words: Words, is_name: np.ndarray, weights: np.ndarray) -> sparse.csr_array:
    seconds = np.flatnonzero(is_name & np.roll(is_name, 1) & words.follows)
    pairs = words.term[seconds - 1].astype(np.int64) * len(words.keys) + words.term[seconds]
    return _tf_idf(
        words.post[seconds], pairs, weights[seconds] * LONG_NAME_WEIGHT, words.post_count
    )


def _actors(words: Words, places: np.ndarray) -> np.ndarray:
    # Headlines begin with who did it, so there a word that is only sometimes a name will do.
    least_share = np.where(places == 0, 0.15, 0.5)
    named = words.in_title & (places < 2) & (words.name_share[words.term] > least_share)
    names = np.flatnonzero(named & (words.shape < reading.NUMBER))
    return names[np.diff(words.post[names], prepend=-1) > 0]


def _phrases(words: Words, weights: np.ndarray) -> sparse.csr_array:
    starts, hashes = map(np.concatenate, zip(*phrases.repeated_phrases(words), strict=True))
    matrix = _tf_idf(words.post[starts], hashes, weights[starts], words.post_count)
    # The length of a row counts the phrases that were not kept, as if each were seen once.
    to_end = np.searchsorted(words.sentence, words.sentence, "right") - np.arange(len(weights))
    begun = np.clip(to_end, phrases.SHORTEST - 1, phrases.LONGEST) - phrases.SHORTEST + 1
    unkept = begun - np.bincount(starts, minlength=len(weights))
    rarest = _rarity(np.ones(1), words.post_count)
    rest = np.bincount(words.post, unkept * (weights**0.7 * rarest) ** 2, words.post_count)
    return _scaled(matrix, matrix.power(2).sum(axis=1) + rest)


def _telling_images(posts: Sequence[Post], sites: np.ndarray, pages: np.ndarray) -> np.ndarray:
    """Lead images, without those that a site puts on more than one page."""
    images = numbered([post.image for post in posts])
    reused = phrases.distinct_counts(images * (len(posts) + 1) + sites, pages) > 1
    return np.where(np.isin(images, images[reused]), 0, images)


def _vectors(posts: Sequence[Post]) -> np.ndarray:
    size = max(len(post.vector) for post in posts)
    packed = b"".join(post.vector or bytes(size) for post in posts)
    return np.frombuffer(packed, np.float32).reshape(len(posts), size // 4)
