"""Repeated runs of words: the phrases that posts share, and the boilerplate of their sites."""

from collections.abc import Iterator

import numpy as np

from techtrends.analysis.stories.words import Words
from techtrends.times import DAY

SHORTEST, LONGEST = 3, 8
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_BOILERPLATE_WORDS = 3
_BOILERPLATE_LINKS = 3
# For so long, sites may repeat a sentence because it is news.
_NEWS_LASTS = 4 * DAY


def repeated_phrases(words: Words) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each length, the words at which a repeated phrase starts, and the phrase's hash.

    A phrase seen once can join nothing, so it is neither counted nor grown by another word.
    """
    starts = np.arange(len(words.term))
    hashes = _extended(np.uint64(0), words.term)
    for added in range(1, LONGEST):
        fits = starts + added < len(words.term)
        fits[fits] = words.sentence[starts[fits] + added] == words.sentence[starts[fits]]
        starts = starts[fits]
        hashes = _extended(hashes[fits], words.term[starts + added])
        repeated = _maybe_repeated(hashes)
        starts, hashes = starts[repeated], hashes[repeated]
        if added + 1 >= SHORTEST:
            yield starts, hashes


def without_boilerplate(
    words: Words, sites: np.ndarray, links: np.ndarray, times: np.ndarray
) -> Words:
    """Drop the sentences, and the endings of titles, that are repeated on several pages.

    Those are of one site, or of any sites that go on using them for days, as they do a status
    page's form. `sites` and `links` number each post's site and link; 0 is none.
    """
    site = sites.astype(np.int32)[words.post]
    title_ending = words.in_title & _is_last_of_several_sentences(words)
    suspects = np.flatnonzero((~words.in_title | title_ending) & (site > 0)).astype(np.int32)
    # A run ends with its sentence, so that a menu's single words count as runs too.
    hashes = np.zeros(len(suspects), np.uint64)
    covered = []
    for offset in range(_BOILERPLATE_WORDS):
        at = np.minimum(suspects + offset, len(site) - 1)
        covered.append(np.where(words.sentence[at] == words.sentence[suspects], at, suspects))
        hashes = _extended(hashes, words.term[covered[-1]])
    opens = np.diff(words.sentence, prepend=-1)[suspects] > 0
    runs = np.flatnonzero((opens | (covered[-1] > suspects)) & _maybe_repeated(hashes))
    hashes, post = hashes[runs], words.post[suspects[runs]]
    of_site = distinct_counts(_extended(hashes, sites[post]), links[post]) >= _BOILERPLATE_LINKS
    of_many = distinct_counts(hashes, links[post]) >= _BOILERPLATE_LINKS
    of_many &= (_spans(hashes, times[post]) > _NEWS_LASTS) & ~words.in_title[suspects[runs]]

    def share_of_sentences(stock: np.ndarray) -> np.ndarray:
        is_stock = np.zeros(len(site), bool)
        for at in covered:
            is_stock[at[runs[stock]]] = True
        return np.bincount(words.sentence, is_stock)[words.sentence] / lengths

    # A name that recurs in fresh sentences is news; only mostly stock sentences go.
    lengths = np.bincount(words.sentence)[words.sentence]
    return words.only((share_of_sentences(of_site) < 2 / 3) & (share_of_sentences(of_many) < 0.9))


def distinct_counts(groups: np.ndarray, members: np.ndarray) -> np.ndarray:
    """For each entry, how many different members its group has."""
    group = np.unique(groups, return_inverse=True)[1]
    width = int(members.max(initial=0)) + 1
    return np.bincount(np.unique(group * width + members) // width)[group]


def _spans(groups: np.ndarray, times: np.ndarray) -> np.ndarray:
    """For each entry, the time from its group's first to its last. `times` are in order."""
    _, firsts, group = np.unique(groups, return_index=True, return_inverse=True)
    last = np.zeros(len(firsts), times.dtype)
    np.maximum.at(last, group, times)
    return (last - times[firsts])[group]


def _is_last_of_several_sentences(words: Words) -> np.ndarray:
    first = np.full(words.post_count, np.iinfo(np.int64).max)
    last = np.zeros(words.post_count, np.int64)
    post, sentence = words.post[words.in_title], words.sentence[words.in_title]
    np.minimum.at(first, post, sentence)
    np.maximum.at(last, post, sentence)
    return (words.sentence == last[words.post]) & (last > first)[words.post]


def _extended(hashes: np.ndarray | np.uint64, terms: np.ndarray) -> np.ndarray:
    mixed = (hashes + terms.astype(np.uint64) + np.uint64(1)) * _MIXER
    return mixed ^ (mixed >> np.uint64(29))


def _maybe_repeated(hashes: np.ndarray) -> np.ndarray:
    """True for every hash that occurs twice and for a few others, from a table of bounded size."""
    bits = min(len(hashes).bit_length() + 2, 22)
    slots = (hashes >> np.uint64(64 - bits)).astype(np.int64)
    return np.bincount(slots)[slots] > 1
