"""What should be forgotten is gone from the disk, and a wrong clock forgets nothing."""

import pytest

from techtrends.store import clock
from techtrends.times import DAY


def test_erased_history_is_in_no_file_and_no_list(site):
    site.configure("[browsemaps.queries]\nsteps = [{module='count_cooccurrence', min_visitors=1}]")
    site.load(site.rows(["reader-1"], ["doctors", "my illness"], "query", "search"))
    site.load(site.rows(["reader-2"], ["doctors"], "query", "search"))
    site.refresh()
    assert site.listed("doctors", "queries") == ["my illness"]
    assert site.app.test_client().delete("/activity?visitor=reader-1").json == {"erased": 2}
    assert site.listed("doctors", "queries") == []
    # Only the log is read here: closing the database's own file would drop this process's locks.
    assert (site.data / "activity.db-wal").read_bytes() == b""
    site.workspace.activity_db.close()
    stored = b"".join(path.read_bytes() for path in site.data.glob("activity.*"))
    assert b"reader-2" in stored and b"reader-1" not in stored and b"illness" not in stored


@pytest.mark.parametrize("is_first_run", [False, True])
def test_a_clock_that_is_ahead_deletes_nothing_and_stops_no_refresh(site, is_first_run):
    site.load(site.rows("xyz", "AB", days_ago=88))
    if not is_first_run:
        site.refresh()
    site.refresh(later=100 * DAY)
    site.refresh(full=False, later=100 * DAY + 900)
    for number in range(3):
        site.browse(site.browser(f"10.0.0.{number}"), "CD")
    site.refresh(full=False, later=60)
    assert (site.listed("A"), site.listed("C")) == (["B"], ["D"])


@pytest.mark.parametrize(
    ("runs", "trusted"),
    [
        ([0, 1, 2], [0, 1, 2]),
        ([0, 100, 1, 100, 2], [0, 0, 0, 0, 0]),
        ([0, -9000, -8999, 1, 2], [0, -9000, -8999, 0, 2]),
        ([0, 4, 6, 8, 9], [0, 0, 4, 8, 9]),
        ([0, 7, 14, 21], [0, 0, 7, 14]),
    ],
)
def test_trusted_time_stays_behind_a_jump_and_catches_up(db, runs, trusted):
    start = int(db.path.stat().st_mtime) + 60
    assert [(clock.trusted_time(db, start + day * DAY) - start) / DAY for day in runs] == trusted
