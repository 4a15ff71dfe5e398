"""Near-copies of a text, by MinHash and locality-sensitive hashing.

Texts that share a band of their signatures are candidates. The closest are then compared word by
word, because pages that share a site's boilerplate look alike to a signature.
"""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from techtrends.preprocess.tokens import tokens

_SHINGLE_WORDS = 3
# With one word in twenty changed, 75% of shingles are common and a band matches 99.8% of the time.
_BANDS, _ROWS = 16, 4
_FEWEST_WORDS = 20
_MOST_WORDS = 20_000
_LEAST_AGREEMENT = 0.45
_COMMON_ACROSS_SITES = 0.8
_COMMON_WITHIN_SITE = 0.9

# From a hash rather than a random generator, whose stream may change between releases.
_ODD = np.frombuffer(hashlib.shake_128(b"minhash").digest(8 * _BANDS * _ROWS), "<u8") | np.uint64(1)


class Text(NamedTuple):
    text: str
    site: str
    # The link's canonical key, and the title under which it was posted.
    key: str
    title: str

    @property
    def subject(self) -> set[str]:
        return set(tokens(f"{self.title} {self.key.partition('/')[2]}"))


def _shingles(words: Sequence[str]) -> np.ndarray:
    hashes = np.fromiter(map(crc32, map(str.encode, words[:_MOST_WORDS])), np.uint64)
    count = max(0, len(hashes) - _SHINGLE_WORDS + 1)
    mixed = np.zeros(count, np.uint64)
    for offset in range(_SHINGLE_WORDS):
        mixed = (mixed ^ hashes[offset : offset + count]) * _ODD[offset]
        mixed ^= mixed >> np.uint64(29)
    return mixed


def signature_of(words: Sequence[str]) -> bytes | None:
    """None for a text too short to be called a copy of anything."""
    if len(set(words)) < _FEWEST_WORDS:
        return None
    least = (_ODD[:, None] * _shingles(words)).min(axis=1)
    return (least >> np.uint64(24)).astype("<u2").tobytes()


def bands_of(signature: bytes) -> list[int]:
    return np.frombuffer(signature, "<i8").tolist()


def agreement(first: bytes, second: bytes) -> float:
    """An estimate of the share of shingles that two texts have in common; 0 if it is too low."""
    share = float(np.mean(np.frombuffer(first, "<u2") == np.frombuffer(second, "<u2")))
    return share if share >= _LEAST_AGREEMENT else 0.0


def _share_found(shingles: np.ndarray, other: np.ndarray) -> float:
    """The share of words that lie in a run which the other text has too."""
    return float(np.mean(np.convolve(np.isin(shingles, other), np.ones(_SHINGLE_WORDS)) > 0))


def are_copies(first: Text, second: Text) -> bool:
    our_words, their_words = tokens(first.text), tokens(second.text)
    # Each text naming its own subject, and the other never, is a template filled in twice.
    ours_alone, theirs_alone = set(our_words) - set(their_words), set(their_words) - set(our_words)
    if ours_alone & first.subject and theirs_alone & second.subject:
        return False
    ours, theirs = _shingles(our_words), _shingles(their_words)
    common = min(_share_found(ours, theirs), _share_found(theirs, ours))
    return common >= (_COMMON_WITHIN_SITE if first.site == second.site else _COMMON_ACROSS_SITES)
