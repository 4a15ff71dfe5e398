"""Monthly counts of made-up words."""

import numpy as np


def words(number, months=60, mean=12, noise=0.4, lasting=0.0, held=1, burst=0, factor=1, seed=0):
    """A row for each word, whose rate is multiplied by `factor` over the whole time.

    The log-normal noise is `held` for some months, or has the autocorrelation `lasting`. One month
    gets `burst` times the mean on top.
    """
    rng = np.random.default_rng(seed)
    shocks = rng.normal(size=(number, months))
    for month in range(1, months):
        shocks[:, month] *= np.sqrt(1 - lasting**2)
        shocks[:, month] += lasting * shocks[:, month - 1]
    times = np.arange(months)
    rates = mean * np.exp(noise * shocks[:, times // held] - noise**2 / 2)
    rates *= factor ** (times / months)
    rates[np.arange(number), rng.integers(months, size=number)] += burst * mean
    return rng.poisson(rates)
