"""How often growth and spikes are claimed of simulated words. `pytest -s` prints the rates."""

import numpy as np
import pytest

from techtrends.analysis.trends.growth import exposures, trend
from techtrends.analysis.trends.spikes import spikes
from tests.trends.simulated import words

WORDS = 400
FLAT = [
    {},
    {"held": 3},
    {"lasting": 0.5},
    {"noise": 0},
    {"noise": 0.8},
    {"mean": 1},
    {"mean": 200},
    {"months": 12},
    {"months": 24, "lasting": 0.3},
    {"months": 120, "held": 3},
]


def fitted(counts, sizes=None, overlap=1):
    sizes = np.full(len(counts), 3000) if sizes is None else sizes
    return trend(counts, sizes, np.arange(len(counts)), min(12, len(counts) // 2), overlap)


def direction(found):
    return 0 if found.low is None else (found.low > 0) - (found.high < 0)


def rate(flags):
    print(f" {np.mean(flags):.1%}", end=" ")
    return np.mean(flags)


def spike_months(counts):
    return [month for month, _ in spikes(counts, np.full(len(counts), 3000))]


@pytest.mark.parametrize("kind", [*FLAT, {"burst": 10}], ids=str)
def test_few_words_with_no_trend_get_a_claim(kind):
    assert rate([direction(fitted(counts)) != 0 for counts in words(WORDS, **kind)]) <= 0.08


@pytest.mark.parametrize("kind", [{}, {"lasting": 0.3}, {"burst": 10}, {"mean": 200}], ids=str)
def test_most_words_that_double_in_five_years_get_a_claim_of_the_right_size(kind):
    found = [fitted(counts) for counts in words(WORDS, factor=2, **kind)]
    assert rate([direction(each) == 1 for each in found]) >= 0.65
    first_year_to_last = 2 ** (4 / 5) - 1
    assert np.mean([each.low < first_year_to_last < each.high for each in found]) >= 0.92
    assert all(each.after / each.before == pytest.approx(1 + each.change) for each in found)


def test_a_growing_source_makes_no_trend_of_a_rare_word():
    sizes = np.geomspace(500, 10_000, 60)
    rows = np.random.default_rng(0).poisson(sizes / 3000, (WORDS, 60))
    assert rate([direction(fitted(counts, sizes)) != 0 for counts in rows]) <= 0.08


def test_feeds_that_come_and_go_make_no_trend():
    rng, months = np.random.default_rng(0), np.arange(60)
    starts = np.arange(-18, 60, 6)[:, None]
    totals = 200.0 * ((starts <= months) & (months < starts + 24))
    rates = np.geomspace(0.003, 0.06, len(starts))[:, None]
    claims = []
    for _ in range(WORDS // 2):
        counts = rng.poisson(totals * rates)
        sizes, overlap = exposures(totals, counts.sum(axis=1), counts.sum(axis=0))
        claims.append(direction(fitted(counts.sum(axis=0), sizes, overlap)) != 0)
    assert rate(claims) <= 0.08


@pytest.mark.parametrize(
    ("rates", "claim"),
    [
        ([0] * 23 + [*np.linspace(110, 25, 45)], 1),
        ([0] * 56 + [50, 80, 100, 90], 1),
        ([5] * 48 + [50] * 12, 1),
        ([30] * 20 + [0] * 40, -1),
        ([0] * 59 + [100], 0),
        ([0] * 26 + [200, 10, 3] + [0.1] * 31, 0),
    ],
)
def test_a_sudden_change_is_claimed_if_it_lasts_and_is_not_overstated(rates, claim):
    counts = np.random.default_rng(0).poisson(rates)
    found = fitted(counts)
    assert direction(found) == claim
    if claim == 1:
        assert 1 + found.change <= 1.001 * counts[-12:].sum() / max(counts[:12].sum(), 0.5)


def test_a_rise_that_levels_off_is_not_understated():
    counts = np.random.default_rng(0).poisson([*np.linspace(2, 90, 48), *[90] * 132])
    assert 1 + fitted(counts).change == pytest.approx(counts[-12:].sum() / counts[:12].sum(), 0.05)


def test_no_fall_is_claimed_after_a_hump_if_the_last_year_is_above_the_first():
    counts = np.random.default_rng(0).poisson([*[20] * 12, *np.linspace(90, 30, 168)])
    found = fitted(counts)
    assert found.low < 0 < found.high


@pytest.mark.parametrize("kind", [*FLAT, {"factor": 4}, {"months": 260, "mean": 3}], ids=str)
def test_few_words_with_no_spike_get_one(kind):
    assert rate([bool(spike_months(counts)) for counts in words(WORDS, **kind)]) <= 0.08


@pytest.mark.parametrize(("times", "least"), [(5, 0.65), (8, 0.95)])
def test_most_planted_spikes_are_found(times, least):
    rows = words(WORDS)
    rows[:, 30] = np.random.default_rng(1).poisson(12 * times, WORDS)
    assert rate([30 in spike_months(counts) for counts in rows]) >= least
