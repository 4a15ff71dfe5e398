"""Attention: what the posts of a story, or of a saga, add up to."""

import numpy as np
from scipy.special import ndtr, ndtri

# Where votes are known, each post of a large story draws about this many times a median post.
_MOST_ESTIMATED = 3
_EDGE = 1e-6


def attention(groups: np.ndarray, popularity: np.ndarray) -> np.ndarray:
    """For each group number, the attention that its posts got, counted in median posts.

    Popularity is a rank, and votes are about log-normal, so ranks are added as the votes would be.
    A plain sum would put three ignored posts above the week's top one. Where a popularity is
    unknown, that people posted the news again and again is the evidence.
    """
    known = np.exp(ndtri(popularity.astype(np.float64).clip(_EDGE, 1 - _EDGE)))
    estimated = np.minimum(np.bincount(groups), _MOST_ESTIMATED)[groups]
    return np.bincount(groups, np.where(np.isnan(known), estimated, known))


def combined_popularity(groups: np.ndarray, popularity: np.ndarray) -> np.ndarray:
    """Attention on the scale of popularity, from 0 to 1. A lone post keeps its own."""
    return ndtr(np.log(attention(groups, popularity)))
