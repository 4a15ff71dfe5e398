"""Fits the screen: which words tell a title with an event from one drawn at random."""

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from techtrends.analysis.events.screen import BIAS, screened_words
from techtrends.analysis.events.sentences import FIRM
from training.events.data import Parsed

# The share of all titles that goes on to the models, and so what they cost.
PASSED = 0.2


def fit_screen(
    events: list[Parsed], drawn: list[Parsed], vectors: dict[str, np.ndarray]
) -> dict[str, float]:
    """A word's weight is its own plus its vector's, so words in no event have one too."""
    words = list(dict.fromkeys([*vectors, *"$€£%", FIRM, BIAS]))
    absent = np.zeros_like(vectors[words[0]])
    given = np.array([vectors.get(word, absent) for word in words])
    counts = CountVectorizer(analyzer=_words, vocabulary=words).transform(events + drawn)
    regression = LogisticRegression(C=0.3, max_iter=300, fit_intercept=False)
    truth = np.arange(counts.shape[0]) < len(events)
    regression.fit(hstack([counts, csr_array(counts @ given)]).tocsr(), truth)
    own, shared = np.split(regression.coef_[0], [len(words)])
    weights = own + given @ shared
    weights[words.index(BIAS)] -= np.quantile(counts[~truth] @ weights, 1 - PASSED)
    return dict(zip(words, weights.round(2).tolist(), strict=True))


def _words(parsed: Parsed) -> list[str]:
    return screened_words(parsed.sentence.text, bool(parsed.sentence.firms))
