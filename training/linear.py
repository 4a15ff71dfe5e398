"""Logistic regressions over named features, as tables of weights."""

from collections import Counter
from collections.abc import Iterable

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

Weights = dict[str, float]
Features = dict[str, float]


def fit(rows: list[Features], labels: list[bool], strength: float) -> Weights:
    vectorizer = DictVectorizer(sort=False)
    matrix = vectorizer.fit_transform(rows)
    matrix.indices, matrix.indptr = matrix.indices.astype("i4"), matrix.indptr.astype("i4")
    model = LogisticRegression(C=strength, solver="liblinear", fit_intercept=False, random_state=0)
    model.fit(matrix, labels)
    return dict(zip(vectorizer.feature_names_, model.coef_[0].tolist(), strict=True))


def fit_words(positive: list[list[str]], negative: list[list[str]], strength: float) -> Weights:
    """A model of the features seen at least three times."""
    seen = Counter(feature for row in positive + negative for feature in row)
    rows = [{f: 1.0 for f in row if seen[f] >= 3} for row in positive + negative]
    return fit(rows, [True] * len(positive) + [False] * len(negative), strength)


def total(weights: Weights, features: Iterable[str]) -> float:
    return sum(weights.get(feature, 0.0) for feature in features)
