"""Which figures the monthly sums count."""

import pytest

from techtrends.analysis.event_records.summing import is_summed
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from tests.support import post, store


@pytest.mark.parametrize(
    ("event", "sentence", "expected"),
    [
        ("acquisition", "Acme to buy Initech for $2B", True),
        ("acquisition", "Initech accepts Acme's $2B offer", True),
        ("acquisition", "Acme makes $2B bid for Initech", False),
        ("acquisition", "Acme nears $2B deal to buy Initech", False),
        ("acquisition", "Acme sours on its $2B Initech deal", False),
        ("funding", "Acme raises $9M to target dentists", True),
        ("funding", "Acme targets $2B IPO", False),
        ("funding", "Acme will invest up to $2B in Initech", False),
        ("legal", "Acme to pay $5M over false credit reports", True),
        ("legal", "Acme sued for $5B over unpaid fines", False),
        ("legal", "Acme hit with $5B lawsuit", False),
        ("legal", "Court upholds Acme's $5B fine", False),
        ("fraud", "Acme fined $5M for misleading savers", True),
        ("fraud", "Acme accused of $5B fraud", False),
        ("loss", "Acme shares slide after $2B quarterly loss", True),
        ("loss", "Acme stock loses $90B in a day", False),
        ("loss", "Acme has lost $9B since 2019", False),
        ("layoffs", "Acme to cut up to 900 jobs", True),
        ("layoffs", "Acme cuts 900 jobs - report", False),
    ],
)
def test_only_a_settled_figure_is_summed(event, sentence, expected):
    assert is_summed(event, None, [(sentence, True)]) == expected


def test_a_bid_keeps_its_amount_and_is_summed_once_it_is_agreed(workspace, client):
    def after(title, day):
        store(workspace, post(title, day))
        for stage in ("enrich", "events"):
            run_stages(Run(workspace, full=False), stage)
        (row,) = client.get("/events?group=event").json["results"]
        (month,) = client.get("/events/sums").json["results"]
        return row["amount"]["value"], row["in_sums"], [each["value"] for each in month["amounts"]]

    assert after("Oracle offers to buy Wibblet for $3B", "2024-05-01") == (3e9, False, [])
    assert after("Oracle agrees to acquire Wibblet", "2024-06-10") == (3e9, True, [3e9])
