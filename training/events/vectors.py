"""A vector for each common word, so that what is learnt of one word holds for those like it.

Half is what MiniLM makes of the word alone, which tells its meaning. Half is the company that it
keeps in titles, which tells its grammar: "nabs" stands where "acquires" does.
"""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from huggingface_hub import snapshot_download
from scipy.sparse import coo_array
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from techtrends.index.embedder import MODEL_FILES, Embedder

MODEL = "Xenova/all-MiniLM-L6-v2"
WORDS = 22_000
NEIGHBOURS = 3_000
OFFSETS = (-2, -1, 1, 2)
HALF = 96
_WORD = re.compile(r"[a-z]+|[$,:]")


def word_vectors(titles: Iterable[str]) -> dict[str, np.ndarray]:
    running = _WORD.findall(" : : ".join(titles).lower())
    words = [word for word, _ in Counter(running).most_common(WORDS)]
    rows = {word: row for row, word in enumerate(words)}
    company = _company_kept(np.array([rows.get(word, len(words)) for word in running]), len(words))
    embedder = Embedder(Path(snapshot_download(MODEL, allow_patterns=list(MODEL_FILES))))
    meaning = np.array([embedder.embed(word) for word in words])
    halves = [_reduced(meaning - meaning.mean(axis=0)), _reduced(company)]
    return dict(zip(words, np.hstack(halves).astype(np.float32), strict=True))


def _company_kept(running: np.ndarray, words: int) -> coo_array:
    """The positive pointwise mutual information of each word and each neighbour in its place."""
    cells = []
    for place, offset in enumerate(OFFSETS):
        beside = np.roll(running, -offset)
        known = (running < words) & (beside < NEIGHBOURS)
        cells.append((running[known] * len(OFFSETS) + place) * NEIGHBOURS + beside[known])
    found, counts = np.unique(np.concatenate(cells), return_counts=True)
    rows, columns = np.divmod(found, len(OFFSETS) * NEIGHBOURS)
    of_column = np.bincount(columns, counts) ** 0.75
    expected = np.bincount(rows, counts)[rows] * of_column[columns] / of_column.sum()
    information = np.log(counts / expected).clip(min=0).astype(np.float32)
    return coo_array((information, (rows, columns)), shape=(words, len(OFFSETS) * NEIGHBOURS))


def _reduced(matrix: np.ndarray | coo_array) -> np.ndarray:
    left, strengths, _ = randomized_svd(normalize(matrix), HALF, n_iter=3, random_state=0)
    reduced = left * np.sqrt(strengths)
    return normalize(reduced - reduced.mean(axis=0))
