"""What is claimed of words whose comments come in threads of very different sizes."""

import numpy as np
import pytest

from benchmarks.thread_statistics import COLUMNS, Threads, trial
from techtrends.analysis.trends.coverage import SourceCoverage
from techtrends.analysis.trends.spikes import spikes, summits
from techtrends.analysis.trends.threads import GroupedCounts

SERIES = 100


@pytest.fixture(scope="module")
def threads():
    """One thread in thirty is about the word, and the others mention it now and then."""
    rng = np.random.default_rng(0)
    sizes = np.ceil(rng.lognormal(3.8, 1.2, 5000)).clip(max=3000).astype(int)
    return Threads(sizes, np.where(rng.random(5000) < 1 / 30, rng.beta(2, 6, 5000), 0.003))


def rates(threads, by_threads):
    trials = [trial(threads, 36, 600, seed, by_threads) for seed in range(SERIES)]
    return dict(zip(COLUMNS, np.mean(trials, axis=0), strict=True))


def test_noise_and_one_giant_thread_seldom_get_a_claim_while_real_changes_do(threads):
    found = rates(threads, by_threads=True)
    assert 0.94 <= found["coverage"] <= 0.99
    for false_claim in ("flat: growth", "flat: spike", "giant: growth", "giant: spike"):
        assert found[false_claim] <= 0.09, false_claim
    assert found["burst: spike"] >= 0.9
    assert found["doubling: growth"] >= 0.8


def test_the_same_words_would_mislead_if_comments_were_taken_as_independent(threads):
    found = rates(threads, by_threads=False)
    assert found["coverage"] < 0.5
    assert found["giant: spike"] > 0.9


def test_comments_that_stand_alone_get_about_the_usual_interval():
    totals = np.full((40, 16), 1000)
    counts = np.random.default_rng(0).binomial(totals, 0.01)
    _, low, high = GroupedCounts(counts, totals).shares()
    usual = 2 * 1.96 * np.sqrt(0.01 * 0.99 / 16_000)
    assert np.median(high - low) == pytest.approx(usual, rel=0.2)


def test_a_period_without_comments_has_no_share_and_one_without_matches_has_an_upper_end():
    totals = np.array([[0] * 16, [5] * 16])
    share, low, high = GroupedCounts(0 * totals, totals).shares()
    assert np.isnan([share[0], low[0], high[0]]).all()
    assert share[1] == low[1] == 0 < high[1] < 0.1


def test_late_replies_after_a_file_of_threads_are_no_change_of_selection_but_a_real_step_is():
    def breaks(*days):
        return [change.day for change in SourceCoverage.from_counts("a", np.r_[days], []).changes]

    usual = [2400] * 30
    assert breaks(*[1] * 12, *usual, 687, 486, 287, 271, 24, 5, 3, 2, 2, 1, 1, 1) == []
    assert breaks(*usual, *[500] * 30) == [30]


def test_one_long_thread_and_a_few_stray_comments_are_no_spike_of_a_rare_word():
    counts, totals = np.zeros((100, 16), int), np.full((100, 16), 40)
    counts[::7, 3] = 1
    counts[50, :5] = 210, 1, 1, 1, 1
    totals[50, 0] += 210
    assert GroupedCounts(counts, totals).spikes() == []
    counts[50, 1:] = 3
    assert [at for at, _ in GroupedCounts(counts, totals).spikes()] == [50]


@pytest.mark.parametrize("beside", [0, 3])
def test_threads_that_have_their_months_to_themselves_keep_their_trend(beside):
    months = np.arange(60)
    counts, totals = np.zeros((60, 16), int), np.zeros((60, 16), int)
    totals[:, 1] = beside
    totals[:, 0], counts[:, 0] = 400, np.geomspace(10, 90, 60).round()
    grouped = GroupedCounts(counts, totals)
    raw = counts[-12:].sum() / counts[:12].sum() - 1
    assert grouped.trend(grouped.total, months, 12).change == pytest.approx(raw, rel=0.1)


def test_a_towering_day_of_a_noisy_word_is_a_summit_though_it_is_no_spike():
    count, total = np.tile([8, 0, 3, 25, 1, 6, 14, 0, 4, 30], 9), np.full(90, 2400)
    count[45] = 120
    # A thin day's share is higher still, but too few comments make it.
    count[70], total[70] = 3, 10
    assert spikes(count, total) == []
    assert [at for at, _ in summits(count, total)] == [45]
    assert summits(np.arange(10, 100), total=np.full(90, 2400)) == []
