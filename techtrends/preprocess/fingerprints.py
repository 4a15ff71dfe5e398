"""Near-copies of a text, by MinHash and locality-sensitive hashing.

Texts that share a band of their signatures are candidates. The closest are then compared word by
word, because pages that share a site's boilerplate look alike to a signature.
"""

import hashlib
from collections.abc import Sequence
from zlib import crc32

import numpy as np

_SHINGLE_WORDS = 3
# With one word in twenty changed, 75% of shingles are common and a band matches 99.8% of the time.
_BANDS, _ROWS = 16, 4
_FEWEST_SHINGLES = 25
_MOST_WORDS = 20_000
_LEAST_AGREEMENT = 0.45
_COMMON_ACROSS_SITES = 0.8
_COMMON_WITHIN_SITE = 0.9

# From a hash rather than a random generator, whose stream may change between releases.
_ODD = np.frombuffer(hashlib.shake_128(b"minhash").digest(8 * _BANDS * _ROWS), "<u8") | np.uint64(1)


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
    shingles = np.unique(_shingles(words))
    if len(shingles) < _FEWEST_SHINGLES:
        return None
    least = (_ODD[:, None] * shingles).min(axis=1)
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


def are_copies(first: Sequence[str], second: Sequence[str], same_site: bool) -> bool:
    ours, theirs = _shingles(first), _shingles(second)
    common = min(_share_found(ours, theirs), _share_found(theirs, ours))
    return common >= (_COMMON_WITHIN_SITE if same_site else _COMMON_ACROSS_SITES)
