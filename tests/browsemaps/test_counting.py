from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from techtrends.analysis.browsemap import cooccurrence
from techtrends.analysis.browsemap.cooccurrence import Counter, PairCounts
from techtrends.analysis.browsemap.modules import decay, drop_bots
from techtrends.settings.browsemaps import CountCooccurrence, Decay, DropBots
from techtrends.times import DAY
from tests.browsemaps.logs import TODAY, as_dict, lists, log_of, visit


def test_the_next_item_leads_then_the_previous_then_the_distant():
    assert lists(visit(1, [1, 2, 3, 4]), min_visitors=1)[2] == [3, 1, 4]


def test_items_of_one_second_keep_their_order():
    assert lists(visit(1, [9, 5, 1], pause=0), min_visitors=1)[5] == [1, 9]


def test_a_reload_adds_no_distance():
    assert lists(visit(1, [1, 2, *[2] * 10, 3]), min_visitors=1)[2] == [3, 1]


def test_a_long_pause_ends_a_visit():
    apart = visit(1, [1, 2], pause=3600)
    assert lists(apart, min_visitors=1, visit_gap="30m") == {}
    assert lists(apart, min_visitors=1, visit_gap="0s") == {1: [2], 2: [1]}


def test_a_heavier_action_counts_for_more():
    light = visit(1, [1, 2])
    heavy = visit(2, [1]) + visit(2, [3], second=10, weight=4)
    assert lists(light, heavy, min_visitors=1)[1] == [3, 2]


def test_an_item_that_everyone_sees_is_damped():
    crowd = [visit(v, [100 + v, 9]) for v in range(10, 60)]
    visits = [visit(v, [1, 9 if v < 4 else 2]) for v in range(7)] + crowd
    assert lists(*visits)[1] == [2, 9]
    assert lists(*visits, damping=0)[1] == [9, 2]


def test_a_pair_needs_three_visitors_however_often_they_return():
    two = [visit(v, [1, 2] * 3, day=TODAY - 2 * d) for v in (1, 2) for d in range(5)]
    others = [visit(3, [1]), visit(4, [2])]
    assert lists(*two, *others) == {}
    assert lists(*two, visit(3, [1, 2])) == {1: [2], 2: [1]}


@pytest.mark.parametrize("days", [1, 30])
def test_a_client_that_drops_its_cookie_stays_one(days):
    visits = [visit(v, [1, 2], day=TODAY - v % days, address="a") for v in range(60)]
    assert lists(*visits) == {}
    assert lists(*visits, visit(100, [1, 2], address="b")) == {}
    assert lists(*visits, visit(100, [1, 2], address="b"), visit(101, [1, 2], address="c"))


def test_dropped_cookies_do_not_lift_a_pair_that_is_already_shown():
    honest = [visit(v, [1, 2 if v < 5 else 3], address=f"h{v}") for v in range(8)]
    pushed = [visit(v, [1, 3], address="a") for v in range(100, 130)]
    assert lists(*honest, *pushed, damping=0)[1] == [2, 3]


def test_dropped_cookies_do_not_damp_an_item():
    honest = [visit(v, [1, 2 if v < 4 else 3], address=f"h{v}") for v in range(7)]
    others = [visit(v, [9], address=f"h{v}") for v in range(10, 60)]
    pushed = [visit(v, [2], address="a") for v in range(100, 130)]
    assert lists(*honest, *others, *pushed)[1] == [2, 3]


def test_one_visitor_on_many_networks_stays_one():
    assert lists(*(visit(1, [1, 2], second=100 * n, address=f"n{n}") for n in range(5))) == {}


def test_regular_readers_count_though_they_did_it_on_different_days():
    pairs = [visit(v, [1, 2], day=TODAY - 3 * v, address=f"h{v}") for v in (1, 2, 3)]
    same_day = [visit(v, [10 + v], address=f"h{v}") for v in (1, 2, 3)]
    assert lists(*pairs, *same_day) == {1: [2], 2: [1]}


def test_popular_items_are_recent_and_above_the_floor():
    old = [visit(10 * item + v, [item], day=TODAY - 9) for item in range(1, 60) for v in range(9)]
    new = [visit(1000 + v, [70]) for v in range(3)] + [visit(2000 + v, [71]) for v in range(2)]
    popular = as_dict(Counter(log_of(*old, *new), CountCooccurrence()).popular())[0]
    assert popular[0] == 70
    assert 71 not in popular


def test_bots_go_by_visitor_and_by_address():
    reader = visit(1, range(30), address="h")
    fast = visit(2, range(50), pause=1)
    tireless = visit(3, range(600), pause=60)
    cookieless = [visit(100 + v, [1], second=v, address="a") for v in range(50)]
    kept = drop_bots(log_of(reader, fast, tireless, *cookieless), DropBots())
    assert set(kept.visitor) == {1}


def test_decay_halves_a_weight_each_half_life():
    log = log_of(*(visit(age, [1], day=TODAY - age) for age in (0, 7, 14, 9000)))
    weights = decay(log, Decay(half_life_days=7), TODAY * DAY).weight
    assert weights[:3].tolist() == [1, 0.5, 0.25]
    assert weights[3] > 0


def visits(addresses):
    one = st.builds(
        visit,
        visitor=st.integers(1, 6),
        items=st.lists(st.integers(1, 7), max_size=6),
        day=st.integers(TODAY - 3, TODAY),
        second=st.integers(0, 50),
        address=st.sampled_from(addresses),
        weight=st.sampled_from([1.0, 3.0]),
    )
    return st.lists(one, max_size=10)


ANYONE = visits([None, "a", "b", "c"])


@settings(max_examples=60)
@given(ANYONE, ANYONE, ANYONE, st.integers(1, 3))
def test_incremental_counts_equal_a_full_run(kept, gone, new, floor):
    step = CountCooccurrence(min_visitors=floor)
    before = Counter(log_of(*gone, *kept), step).count()
    counter = Counter(log_of(*kept, *new), step)
    incremental, full = counter.count(PairCounts.from_bytes(before.to_bytes())), counter.count()
    assert (incremental.weights != full.weights).nnz == 0
    for ours, theirs in zip(counter.rank(incremental), counter.rank(full), strict=True):
        assert np.array_equal(ours, theirs)


def test_an_incremental_run_leaves_settled_items_alone():
    step = CountCooccurrence(min_visitors=1)
    before = Counter(log_of(visit(1, [1, 2]), visit(2, [3, 4])), step).count()
    marked = PairCounts(before.weights * 100, before.digests)
    after = Counter(log_of(visit(1, [1, 2]), visit(2, [3, 4, 5])), step).count(marked)
    assert (after.weights[1, 2], after.weights[3, 4]) == (100, 1)


@settings(max_examples=60)
@given(visits([None]), st.integers(1, 3))
def test_imported_counts_equal_a_plain_loop(some, floor):
    log = log_of(*some)
    paths = defaultdict(list)
    for visitor, item in zip(log.visitor.tolist(), log.item.tolist(), strict=True):
        if paths[visitor][-1:] != [item]:
            paths[visitor].append(item)
    votes = defaultdict(lambda: defaultdict(float))
    for visitor, path in paths.items():
        for here, source in enumerate(path):
            for there, target in enumerate(path):
                if source != target and abs(there - here) <= 5:
                    vote = (1 if there > here else 0.15) / abs(there - here) ** 3
                    votes[source, target][visitor] = max(votes[source, target][visitor], vote)
    log.weight[:] = 1
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cooccurrence, "_PAIRS_AT_ONCE", 60)
        counts = Counter(log, CountCooccurrence(min_visitors=floor, visit_gap="0s")).count()
    expected = {pair: sum(cast.values()) for pair, cast in votes.items() if len(cast) >= floor}
    assert dict(counts.weights.todok()) == pytest.approx(expected)


@settings(max_examples=60)
@given(visits(["a", "b"]))
def test_two_clients_never_reach_the_floor(some):
    assert lists(*some) == {}
