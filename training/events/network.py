"""Fits the network by gradient descent, in NumPy."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from techtrends.analysis.events.features import themes
from techtrends.analysis.events.network import NO_CUE, UNKNOWN, Convolutions, windows
from techtrends.analysis.events.sentences import FIRM

WORD_WIDTH, PHRASE_WIDTH, READING_WIDTH = 64, 160, 96
EPOCHS = 8
BATCH = 48
RATE = 0.004
OWN_RATE = 0.05
DECAY = 0.05
DROPOUT = 0.2
# Hiding these at random teaches it to read a title that has no cue, or an unknown firm or word.
HIDDEN_CUES, HIDDEN_FIRMS, HIDDEN_WORDS = 0.35, 0.15, 0.04


class Lesson(NamedTuple):
    symbols: tuple[list[str], ...]
    # By class.
    truth: list[float]
    importance: list[float]


class Batch(NamedTuple):
    rows: np.ndarray
    truth: np.ndarray
    importance: np.ndarray


class Trainer:
    """A symbol's vector is a projection of its given one, plus a part learnt for it alone."""

    def __init__(self, lessons: list[Lesson], vectors: dict[str, np.ndarray]) -> None:
        self._random = np.random.default_rng(0)
        seen = Counter(name for lesson in lessons for of in lesson.symbols for name in of)
        marks = [name for name, count in seen.items() if count >= 5 or " " in name]
        self.names = list(dict.fromkeys([UNKNOWN, NO_CUE, FIRM, *vectors, *marks]))
        self._given = _given_vectors(self.names, vectors)
        self._own = np.zeros((len(self.names), WORD_WIDTH), np.float32)
        self._own_squares = np.full((len(self.names), 1), 1e-4, np.float32)
        self._projection = self._matrix(self._given.shape[1], WORD_WIDTH) * 3
        classes = len(lessons[0].truth)
        self.layers = Convolutions(
            self._matrix(3 * WORD_WIDTH, PHRASE_WIDTH),
            np.zeros(PHRASE_WIDTH, np.float32),
            self._matrix(3 * PHRASE_WIDTH, READING_WIDTH),
            self._matrix(PHRASE_WIDTH, READING_WIDTH),
            np.zeros(READING_WIDTH, np.float32),
            self._matrix(READING_WIDTH, classes),
            np.full(classes, -6, np.float32),
        )
        self._by_length = _by_length(lessons, self.names)

    def vectors(self) -> np.ndarray:
        return self._given @ self._projection + self._own

    def fit(self, epochs: int = EPOCHS) -> None:
        """AdamW, at a rate that falls to nothing."""
        batches = [batch for _ in range(epochs) for batch in self._epoch()]
        weights = [self._projection, *self.layers]
        moments = [(np.zeros_like(weight), np.zeros_like(weight)) for weight in weights]
        for step, batch in enumerate(batches, 1):
            pace = min(step / 100, 1 - step / len(batches))
            gradients = self._gradients(batch, pace)
            for weight, gradient, (mean, square) in zip(weights, gradients, moments, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient * gradient + 1e-12 - square)
                weight *= 1 - RATE * pace * DECAY * (weight.ndim > 1)
                weight -= RATE * pace * mean / np.sqrt(square)

    def _epoch(self) -> list[Batch]:
        batches = [
            Batch(*(part[chosen] for part in group))
            for group in self._by_length
            for chosen in np.array_split(
                self._random.permutation(len(group.rows)), -(-len(group.rows) // BATCH)
            )
        ]
        return [batches[place] for place in self._random.permutation(len(batches))]

    def _gradients(self, batch: Batch, pace: float) -> list[np.ndarray]:
        """Those of the projection and the layers. Symbols' own vectors are moved on the way."""
        layers = self.layers
        used, places = np.unique(self._partly_hidden(batch.rows), return_inverse=True)
        given = self._given[used]
        words = (given @ self._projection + self._own[used])[places].sum(axis=1)
        kept_words = self._kept(words)
        words *= kept_words
        phrases = layers.phrases(words)
        readings = layers.readings(phrases)
        kept_readings = self._kept(readings)
        readings *= kept_readings
        odds = np.exp(layers.scores(readings).clip(-30, 30))
        total = odds.sum(axis=1, keepdims=True)

        error = (expit(np.log(total[:, 0])) - batch.truth) * batch.importance / BATCH
        at_scores = error[:, None] * odds / total
        at_readings = _times(at_scores, layers.classes.T) * (readings > 0) * kept_readings
        at_context = at_readings.sum(axis=1)
        peaks = phrases.max(axis=1, keepdims=True)
        at_phrases = _unwindowed(_times(at_readings, layers.wide.T))
        at_phrases += (phrases == peaks) * (at_context @ layers.whole.T)[:, None]
        at_phrases *= phrases > 0
        at_words = _unwindowed(_times(at_phrases, layers.near.T)) * kept_words
        at_used = _uses(places) @ _flat(at_words)

        self._own_squares[used] += (at_used**2).mean(axis=1, keepdims=True)
        self._own[used] -= OWN_RATE * pace * at_used / np.sqrt(self._own_squares[used])
        return [
            given.T @ at_used,
            _flat(windows(words)).T @ _flat(at_phrases),
            _flat(at_phrases).sum(axis=0),
            _flat(windows(phrases)).T @ _flat(at_readings),
            peaks[:, 0].T @ at_context,
            at_context.sum(axis=0),
            _flat(readings).T @ _flat(at_scores),
            _flat(at_scores).sum(axis=0),
        ]

    def _partly_hidden(self, rows: np.ndarray) -> np.ndarray:
        unknown, no_cue, firm = range(3)
        rows = rows.copy()
        words, cues = rows[:, 0], rows[:, 1]
        chance = np.where(words == firm, HIDDEN_FIRMS, HIDDEN_WORDS)
        words[self._random.random(words.shape) < chance] = unknown
        cues[self._random.random(len(cues)) < HIDDEN_CUES] = no_cue
        return rows

    def _kept(self, values: np.ndarray) -> np.ndarray:
        is_kept = self._random.random(values.shape, np.float32) >= DROPOUT
        return is_kept / np.float32(1 - DROPOUT)

    def _matrix(self, inputs: int, outputs: int) -> np.ndarray:
        return self._random.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32)


def _given_vectors(names: list[str], vectors: dict[str, np.ndarray]) -> np.ndarray:
    """Each word's vector, then its theme."""
    absent = np.zeros_like(next(iter(vectors.values())))
    theme_of = np.array([themes().get(name, "") for name in names])
    has_theme = theme_of[:, None] == np.array(sorted(set(themes().values())))
    plain = np.array([vectors.get(name, absent) for name in names])
    return np.hstack([plain, has_theme / 2]).astype(np.float32)


def _by_length(lessons: list[Lesson], names: list[str]) -> list[Batch]:
    """Sentences of one length make an array without padding."""
    rows = {name: row for row, name in enumerate(names)}
    groups = defaultdict(list)
    for lesson in lessons:
        groups[len(lesson.symbols[0])].append(lesson)
    return [
        Batch(
            np.array([[[rows.get(name, 0) for name in of] for of in one.symbols] for one in group]),
            np.array([one.truth for one in group], np.float32),
            np.array([one.importance for one in group], np.float32),
        )
        for group in groups.values()
    ]


def _uses(places: np.ndarray) -> csr_array:
    """Which words of a batch each symbol is part of."""
    sentences, _, length = places.shape
    words = np.broadcast_to(np.arange(sentences * length).reshape(-1, 1, length), places.shape)
    return csr_array((np.ones(places.size, np.float32), (places.ravel(), words.ravel())))


def _flat(values: np.ndarray) -> np.ndarray:
    return values.reshape(-1, values.shape[-1])


def _times(values: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """As one product, where `@` would make one for each sentence."""
    return (_flat(values) @ matrix).reshape(*values.shape[:-1], -1)


def _unwindowed(gradient: np.ndarray) -> np.ndarray:
    before, own, after = np.split(gradient, 3, axis=-1)
    total = own.copy()
    total[:, :-1] += before[:, 1:]
    total[:, 1:] += after[:, :-1]
    return total
