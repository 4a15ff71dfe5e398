"""Logistic regression over named features, around a prior."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit


class Example(NamedTuple):
    features: dict[str, float]
    is_true: bool
    importance: float = 1.0
    # The log odds that the weights being adjusted give it.
    prior: float = 0.0


def fit(examples: Sequence[Example], penalty: float) -> dict[str, float]:
    """The weights to add to the prior; `penalty` is the L2 pull towards adding none."""
    names = sorted({name for example in examples for name in example.features})
    columns = {name: column for column, name in enumerate(names)}
    cells = [
        (value, row, columns[name])
        for row, example in enumerate(examples)
        for name, value in sorted(example.features.items())
    ]
    values, *places = zip(*cells, strict=True)
    matrix = csr_array((values, tuple(places)), shape=(len(examples), len(names)))
    truth, importance, prior = np.array([example[1:] for example in examples], dtype=float).T

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights + prior
        loss = importance @ (np.logaddexp(0, scores) - truth * scores)
        gradient = matrix.T @ (importance * (expit(scores) - truth))
        return loss + penalty * (weights @ weights) / 2, gradient + penalty * weights

    result = minimize(loss_and_gradient, np.zeros(len(names)), jac=True, method="L-BFGS-B")
    return dict(zip(names, result.x.tolist(), strict=True))
