"""False alarms of `--on spike` on flat series, and how many planted spikes it finds.

python -m benchmarks.watch_spikes
"""

import numpy as np

from techtrends.analysis.trends.last_day import DAYS, usual_if_spike
from techtrends.index.comments.schema import GROUPS

# Each day is tested as it grows, in so many steps.
LOOKS = 6
_ITEMS, _WEEKEND = 10_000, 0.6
# The spread of a day's rate, and of the sizes of threads, as logarithms.
_NOISE, _THREAD_SPREAD = 0.3, 1.0
_YEARS, _PLANTED, _FACTOR = 5, 100, 4


def flat_days(
    rng: np.random.Generator, days: int, mean: float, in_threads: bool, last_factor: float = 1
) -> tuple[np.ndarray, np.ndarray]:
    """Matches and all items, by day, by step of the day and, for comments, by group of threads."""
    volume = np.where(np.arange(days) % 7 < 5, 1, _WEEKEND)
    rates = mean * volume * rng.lognormal(-(_NOISE**2) / 2, _NOISE, days)
    rates[-1] *= last_factor
    groups = GROUPS if in_threads else 1
    spread = _THREAD_SPREAD * in_threads
    sizes = rng.lognormal(-(spread**2) / 2, spread, (days, 1, groups))
    shape = days, LOOKS, groups
    counts = rng.poisson(rates[:, None, None] * sizes / LOOKS / groups, shape)
    totals = counts + rng.poisson(_ITEMS * volume[:, None, None] / LOOKS / groups, shape)
    return (counts, totals) if in_threads else (counts[..., 0], totals[..., 0])


def alarms(counts: np.ndarray, totals: np.ndarray) -> int:
    """Of the days that have a whole history before them."""

    def as_seen(series: np.ndarray, day: int, steps: int) -> np.ndarray:
        earlier = series[day - DAYS + 1 : day].sum(axis=1)
        return np.concatenate([earlier, series[day : day + 1, :steps].sum(axis=1)])

    return sum(
        any(
            usual_if_spike(as_seen(counts, day, steps), as_seen(totals, day, steps)) is not None
            for steps in range(1, LOOKS + 1)
        )
        for day in range(DAYS - 1, len(counts))
    )


def main() -> None:
    rng = np.random.default_rng(1)
    for in_threads in (False, True):
        for mean in (0.3, 3, 30, 300):
            false = alarms(*flat_days(rng, _YEARS * 365 + DAYS - 1, mean, in_threads)) / _YEARS
            planted = (flat_days(rng, DAYS, mean, in_threads, _FACTOR) for _ in range(_PLANTED))
            found = sum(alarms(*series) for series in planted) / _PLANTED
            print(
                f"{mean:g} {'comments' if in_threads else 'posts'} a day: {false:.1f} false alarms"
                f" a year; {found:.0%} of days with {_FACTOR} times the rate are found"
            )


if __name__ == "__main__":
    main()
