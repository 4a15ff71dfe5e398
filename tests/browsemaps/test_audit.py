import pytest

from techtrends.analysis.browsemap.audit import fault

TODAY = 20_000


@pytest.mark.parametrize(
    ("days", "verdict"),
    [
        pytest.param([100] * 20 + [90, 3], None, id="steady"),
        pytest.param([100] * 20 + [5, 0], "low", id="nearly silent"),
        pytest.param([100] * 20 + [0] * 20, "low", id="silence is never usual"),
        pytest.param([100] * 20 + [0] * 40, None, id="retired"),
        pytest.param([100] * 20 + [0, 50], None, id="recovered today"),
        pytest.param([100] * 20 + [2000], "high", id="flood today"),
        pytest.param([100] * 20 + [2000] * 3, None, id="grown"),
        pytest.param([4, 9, 0, 12, 7, 5, 0, 0], None, id="five readers"),
        pytest.param([100, 100, 100, 100, 100, 2, 0] * 3 + [0], None, id="weekend"),
        pytest.param([500, 0, 0], None, id="too new"),
    ],
)
def test_daily_volumes_ending_today(days, verdict):
    volumes = {TODAY - age: rows for age, rows in enumerate(reversed(days)) if rows}
    found = fault(volumes, TODAY)
    assert (found and found.verdict) == verdict
