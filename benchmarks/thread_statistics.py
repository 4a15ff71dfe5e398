"""How often charts of comments are wrong, with and without allowing for threads.

Usage: python -m benchmarks.thread_statistics ITEMS.jsonl.gz...

Real threads are drawn at random into periods, each with its real size and its real share of a word,
so every series is flat and its true share is known. Then a giant thread, a burst of ordinary
threads or a doubling is planted.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.common import read_lines
from techtrends.analysis.trends import growth
from techtrends.analysis.trends.spikes import spikes
from techtrends.analysis.trends.statistics import wilson
from techtrends.analysis.trends.threads import GroupedCounts
from techtrends.preprocess.tokens import tokens

WORDS = """
    rust python linux kubernetes postgres sqlite apple google firefox android bitcoin tesla docker
    javascript emacs privacy china nuclear llm aws
    """.split()  # noqa: SIM905
GROUPS, ROUNDS = 16, 15
# Periods, and threads in each.
CHARTS = {"60 months": (60, 2000), "30 days": (30, 70), "12 weeks": (12, 500)}
# The largest thread of Hacker News, and the part of it that has the word.
GIANT, GIANT_SHARE = 9275, 0.3
COLUMNS = (
    *("coverage", "flat: growth", "flat: spike", "giant: growth", "giant: spike"),
    *("burst: spike", "doubling: growth"),
)


class Threads(NamedTuple):
    sizes: np.ndarray
    # The part of each thread's comments that have the word.
    rates: np.ndarray


def real_threads(paths: list[Path]) -> Iterator[Threads]:
    """For each word. A file may hold only some comments of a thread, whose story has its size."""
    items = {item["id"]: item for item in chain.from_iterable(map(read_lines, paths))}
    held: dict[int, Counter[str]] = defaultdict(Counter)
    for item in items.values():
        story = item
        while story.get("parent") in items:
            story = items[story["parent"]]
        if story is not item and story.get("descendants"):
            held[story["id"]].update(["", *set(tokens(item.get("text", ""))).intersection(WORDS)])
    sizes = np.array([items[story]["descendants"] for story in held])
    for word in WORDS:
        yield Threads(sizes, np.array([words[word] / words[""] for words in held.values()]))


def drawn(
    rng: np.random.Generator, threads: Threads, periods: int, each: int, rise: float = 1
) -> GroupedCounts:
    """With `rise`, the threads that have the word multiply so from first period to last."""
    picks = rng.integers(len(threads.sizes), size=(periods, each))
    is_kept = rng.random(picks.shape) < np.geomspace(1 / rise, 1, periods)[:, None]
    sizes = threads.sizes[picks]
    matches = rng.binomial(sizes, threads.rates[picks] * is_kept)
    cells = np.arange(periods)[:, None] * GROUPS + rng.integers(GROUPS, size=picks.shape)
    counts, totals = (
        np.bincount(cells.ravel(), part.ravel(), periods * GROUPS).reshape(periods, GROUPS)
        for part in (matches, sizes)
    )
    return GroupedCounts(counts, totals)


def planted(series: GroupedCounts, period: int, counts: np.ndarray) -> GroupedCounts:
    """`counts` are the matches that are added to each group."""
    added = np.zeros_like(series.counts)
    added[period] = counts
    return GroupedCounts(series.counts + added, series.totals + added / GIANT_SHARE)


def claims(series: GroupedCounts, by_threads: bool) -> tuple[int, list[int]]:
    """The direction of growth, or 0, and the periods of spikes."""
    times = np.arange(len(series.count))
    window = min(12, len(times) // 2)
    if by_threads:
        trend, found = series.trend(series.total, times, window), series.spikes()
    else:
        trend = growth.trend(series.count, series.total, times, window)
        found = spikes(series.count, series.total)
    low, high = trend.low or 0, trend.high or 0
    return (low > 0) - (high < 0), [place for place, _ in found]


def trial(threads: Threads, periods: int, each: int, seed: int, by_threads: bool) -> list[float]:
    """A value for each of `COLUMNS`."""
    rng = np.random.default_rng(seed)
    flat, truth = drawn(rng, threads, periods, each), np.average(threads.rates, None, threads.sizes)
    _, low, high = flat.shares() if by_threads else wilson(flat.count, flat.total)
    direction, found = claims(flat, by_threads)
    late = periods - 2
    giant = planted(flat, late, np.eye(GROUPS)[0] * GIANT * GIANT_SHARE)
    giant_direction, giant_found = claims(giant, by_threads)
    burst = planted(flat, late, drawn(rng, threads, 1, 4 * each).counts[0])
    return [
        np.mean((low <= truth) & (truth <= high)),
        *(direction != 0, bool(found), giant_direction != 0, late in giant_found),
        late in claims(burst, by_threads)[1],
        claims(drawn(rng, threads, periods, each, rise=2), by_threads)[0] > 0,
    ]


def main(paths: list[Path]) -> None:
    words = list(real_threads(paths))
    print(f"{len(words[0].sizes):,} threads", *COLUMNS, sep=" | ")
    for name, shape in CHARTS.items():
        for by_threads in (False, True):
            cases = enumerate(words * ROUNDS)
            rates = np.mean([trial(word, *shape, seed, by_threads) for seed, word in cases], axis=0)
            method = "by threads" if by_threads else "as if independent"
            print(f"{name}, {method}", *(f"{rate:.1%}" for rate in rates), sep=" | ")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
