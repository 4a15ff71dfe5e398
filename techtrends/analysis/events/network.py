"""A small convolutional network that scores each word of a sentence for each class of event.

Words enter as vectors, so a wording that no list or label holds is scored like those near it.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from techtrends.analysis.events.cues import Cue
from techtrends.analysis.events.sentences import DATA, Sentence

NETWORK_FILE = DATA / "network.npz"
# A word without a vector is nearly always a name.
UNKNOWN, NO_CUE, CAPITAL, LOWER = "NAME", "NO CUE", "CAPITAL", "LOWER"


class Convolutions(NamedTuple):
    near: np.ndarray
    near_bias: np.ndarray
    wide: np.ndarray
    whole: np.ndarray
    wide_bias: np.ndarray
    classes: np.ndarray
    class_bias: np.ndarray

    def phrases(self, words: np.ndarray) -> np.ndarray:
        return np.maximum(windows(words) @ self.near + self.near_bias, 0)

    def readings(self, phrases: np.ndarray) -> np.ndarray:
        """Each word among two on either side, in the light of the whole sentence."""
        context = phrases.max(axis=-2, keepdims=True) @ self.whole + self.wide_bias
        return np.maximum(windows(phrases) @ self.wide + context, 0)

    def scores(self, readings: np.ndarray) -> np.ndarray:
        return readings @ self.classes + self.class_bias


def windows(rows: np.ndarray) -> np.ndarray:
    """Each row between the one before and the one after."""
    width = rows.shape[-1]
    joined = np.zeros((*rows.shape[:-1], 3 * width), rows.dtype)
    joined[..., 1:, :width] = rows[..., :-1, :]
    joined[..., width : 2 * width] = rows
    joined[..., :-1, 2 * width :] = rows[..., 1:, :]
    return joined


def symbols(sentence: Sentence, cues: dict[str, list[Cue]]) -> tuple[list[str], ...]:
    """The words, the cue that each is part of, and their case. A word's three vectors add up."""
    hints = [NO_CUE] * len(sentence.words)
    for name, found in cues.items():
        for cue in found:
            hints[cue.first] = hints[cue.last] = f"{name} {cue.group}"
    cases = [CAPITAL if sentence.text[start].isupper() else LOWER for start, _ in sentence.spans]
    return sentence.words, hints, cases


class Network:
    def __init__(self, names: list[str], vectors: np.ndarray, layers: Convolutions) -> None:
        self._rows = {name: row for row, name in enumerate(names)}
        self._vectors = vectors
        self._layers = layers

    def scores(self, sentence: Sentence, cues: dict[str, list[Cue]]) -> np.ndarray:
        """Log odds by word and class. A sentence's are those of its words, added as odds."""
        layers, unknown = self._layers, self._rows[UNKNOWN]
        rows = [[self._rows.get(name, unknown) for name in of] for of in symbols(sentence, cues)]
        words = self._vectors.take(rows, axis=0).sum(axis=0)
        return layers.scores(layers.readings(layers.phrases(words)))


@cache
def shipped_network() -> Network:
    with np.load(NETWORK_FILE) as saved:
        layers = Convolutions(*(saved[name] for name in Convolutions._fields))
        return Network(saved["names"].tolist(), saved["vectors"] * saved["scale"], layers)
