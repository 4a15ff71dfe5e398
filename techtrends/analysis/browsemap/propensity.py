"""How likely someone who follows some companies is to follow another: logistic regression."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from techtrends.analysis.browsemap.log import Array
from techtrends.analysis.browsemap.lookup import Entry

# The first two come from browsemaps and the rest from content. Each runs from 0 to 1.
FEATURES = ("followed", "viewed", "named_together", "same_words", "same_industry", "prominence")
# In force until there are enough follows to train on. The last is the intercept.
STARTING_WEIGHTS = (4.0, 2.5, 3.0, 3.0, 1.0, 1.0, -5.0)


class Candidates(NamedTuple):
    keys: Sequence[str]
    # A row for each key and a column for each of FEATURES.
    features: Array

    @classmethod
    def of(cls, keys: Sequence[str], values: ArrayLike) -> "Candidates":
        return cls(keys, np.reshape(values, (-1, len(FEATURES))))


def pooled(lists: Mapping[str, Candidates], followed: Sequence[str]) -> Candidates:
    """The candidates of all the followed companies, each with its strongest tie of every kind."""
    strongest: dict[str, Array] = {}
    for company in followed:
        for key, features in zip(*lists.get(company, ((), ())), strict=True):
            strongest[key] = np.maximum(strongest.get(key, features), features)
    for company in followed:
        strongest.pop(company, None)
    return Candidates.of(list(strongest), list(strongest.values()))


def probabilities(features: Array, weights: Sequence[float]) -> Array:
    return 1 / (1 + np.exp(-(features @ np.asarray(weights[:-1]) + weights[-1])))


def ranked(candidates: Candidates, weights: Sequence[float]) -> list[Entry]:
    """`basis` is "activity" only for a company that readers did follow or view with these."""
    scores = probabilities(candidates.features, weights)
    by_readers = candidates.features[:, :2].sum(axis=1) > 0
    return [
        Entry(candidates.keys[i], float(scores[i]), "activity" if by_readers[i] else "content")
        for i in np.argsort(-scores, kind="stable")
    ]


def fit(lists: Mapping[str, Candidates], histories: Sequence[Sequence[str]]) -> list[float] | None:
    """Learn which candidate a reader followed last, given those that they followed before.

    `lists` must have been made without these readers, or the browsemap features would hold the
    answer. None where too few of the answers were among the candidates.
    """
    from sklearn.linear_model import LogisticRegression

    examples, labels = [], []
    for *before, last in histories:
        candidates = pooled(lists, before)
        examples.append(candidates.features)
        labels += [key == last for key in candidates.keys]
    followed = sum(labels)
    if min(followed, len(labels) - followed) < 5 * len(FEATURES):
        return None
    model = LogisticRegression(max_iter=500).fit(np.concatenate(examples), labels)
    return [*model.coef_[0].tolist(), float(model.intercept_[0])]
