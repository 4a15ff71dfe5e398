"""A spike is told once, with what is behind it."""

import numpy as np
import pytest

from benchmarks.watch_spikes import alarms, flat_days
from techtrends.times import DAY


@pytest.fixture
def noon(me):
    """It is noon yesterday, and every watch was added a minute before."""
    me.now, add = (me.now // DAY - 1) * DAY + DAY // 2, me.watch

    def watch(*arguments, **options):
        add(*arguments, **options)
        with me.workspace.db.write() as connection:
            connection.exec_driver_sql("UPDATE watches SET added = ?", (me.now - 60,))

    me.watch = watch
    return me


def ordinary(make, days):
    return [
        make(f"{'Quillo' if n == 0 else 'Item'} w{day + 50}x{n}", at=day * DAY - 100 - n)
        for day in days
        for n in range(20)
    ]


def test_a_spike_of_posts_is_told_once_with_its_story(noon):
    me = noon
    me.update(*ordinary(me.post, range(-20, 1)))
    me.watch("quillo", on="spike")
    assert me.update(me.post("An otter reviews kilns, tulips and Quillo", votes=900)) == []
    story = [
        me.post("Quillo leaks its keys", n, url="https://a.example/x", votes=5) for n in range(12)
    ]
    ((first, *_),) = me.update(*story)
    assert first == "Quillo leaks its keys"
    jump = me.messages[0][0].jump
    assert (jump.place, jump.count, jump.day) == ("titles", 14, me.now // DAY) and jump.expected < 2
    more = [me.post(f"Quillo y{n}", n % 2 * DAY // 2 + 99) for n in range(60)]
    assert me.update(*more) == []
    assert [message.kind for message in me.tt.watch.preview("mine").messages] == ["spike"]


def test_a_spike_from_before_the_watch_is_history(noon):
    me = noon
    burst = [me.post(f"Quillo z{n}", -500) for n in range(20)]
    me.update(*ordinary(me.post, range(-20, 1)), *burst)
    me.watch("quillo", on="spike")
    assert me.update(me.post("Quillo once more")) == []


def test_a_spike_of_comments_needs_more_than_one_thread(noon):
    me = noon

    def apart(text, at):
        return me.comment(text, on=f"t{at}", at=at)

    me.update(me.post("A kiln"), *ordinary(apart, range(-20, 1)))
    me.watch("quillo", on="spike")
    assert me.update(*(me.comment(f"Quillo here {n}", at=n) for n in range(25))) == []
    (told,) = me.update(*(apart(f"Quillo there {n}", n) for n in range(60)))
    assert told[:2] == ["Quillo here 0", "Quillo here 1"] and "Quillo here 2" not in told


@pytest.mark.parametrize("in_threads", [False, True])
def test_flat_days_seldom_raise_an_alarm(in_threads):
    rng = np.random.default_rng(0)
    assert alarms(*flat_days(rng, 365 + 55, mean=10, in_threads=in_threads)) <= 2
