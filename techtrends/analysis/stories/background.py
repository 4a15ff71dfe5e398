"""What years of titles say of common words, for when the posts at hand are too few to say."""

from functools import cache
from pathlib import Path

import numpy as np

from techtrends.analysis.stories.reading import base_key

# Rows of base form, uses per million titles, and share of uses as a name.
FILE = Path(__file__).with_name("background.tsv")
_UNLISTED_RATE = 3e-5
_UNLISTED_NAME_SHARE = 0.6


def look_up(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each word's uses per title, and its share of uses as a name."""
    listed, rates, name_shares = _table()
    row = np.searchsorted(listed, keys) % len(listed)
    found = listed[row] == keys
    return (
        np.where(found, rates[row], _UNLISTED_RATE),
        np.where(found, name_shares[row], _UNLISTED_NAME_SHARE),
    )


@cache
def _table() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    lines = (line.split("\t") for line in FILE.read_text(encoding="utf-8").splitlines())
    rows = sorted((base_key(word), int(uses) / 1e6, float(share)) for word, uses, share in lines)
    keys, rates, name_shares = map(np.array, zip(*rows, strict=True))
    return keys, rates, name_shares
