"""Which stretches of time are missing, and paging back through one."""

from hypothesis import given
from hypothesis import strategies as st

from techtrends.crawler.sources.spans import Found, walk_back
from techtrends.timespans import missing


@given(st.lists(st.integers(0, 60)), st.integers(0, 60), st.integers(0, 60), st.integers(1, 5))
def test_walking_back_gives_each_record_once(times, start, end, spare):
    records = sorted(((moment, key) for key, moment in enumerate(times)), reverse=True)
    cap = max(map(times.count, times), default=0) + spare

    def ask(first, last):
        inside = [record for record in records if first <= record[0] < last]
        return Found(inside[:cap], len(inside) >= cap)

    steps = list(walk_back(ask, start, end))
    assert [key for keys, _ in steps for key in keys] == [k for t, k in records if start <= t < end]
    assert missing([span for _, span in steps], start, end) == []


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30))), st.integers(0, 30))
def test_missing_is_exactly_what_is_not_done(done, start):
    seconds = [second for gap in reversed(missing(done, start, 25)) for second in range(*gap)]
    assert seconds == [t for t in range(start, 25) if not any(a <= t < b for a, b in done)]
