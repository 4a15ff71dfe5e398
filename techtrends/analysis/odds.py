"""From a fitted model's score to a probability, without the wait for SciPy's import."""

import math


def probability_of(log_odds: float) -> float:
    """The logistic function, in a form that can't overflow."""
    return 0.5 + math.tanh(log_odds / 2) / 2
