"""Records from titles, through removal, corrections and rebuilds."""

import pytest

from techtrends.store import hiding, removals
from techtrends.store.hiding import Hidden
from tests.support import post, publish

THREAD = "https://news.ycombinator.com/item?id={}"


@pytest.fixture
def events(workspace, client):
    publish(
        workspace,
        post("Spotify to lay off staff in Zanzibar", "2023-12-04T08:00", id="1", comments=5),
        post("Spotify lays off 1,500 employees", "2023-12-05T08:00", id="2", comments=90),
        post("Google acquires Fitbit for $2B", "2023-12-06T08:00", id="3"),
    )
    return lambda query="": client.get(f"/events?{query}").json["results"]


def test_a_row_is_a_firm_or_with_group_an_event(events):
    assert [(row["company"], row["role"]) for row in events()] == [
        ("google", "buyer"),
        ("fitbit", "target"),
        ("spotify", "employer"),
    ]
    deal, cut = events("group=event")
    assert [row["id"] for row in events()] == [deal["id"], deal["id"], cut["id"]]
    assert deal["amount"] == {"value": 2e9, "currency": "USD"}
    assert (cut["headcount"], cut["posts"], cut["discussion"]) == (1500, 2, THREAD.format(2))
    assert [each["discussion"] for each in cut["threads"]] == [THREAD.format(2), THREAD.format(1)]
    assert events("group=event&query=zanzibar") == [cut]


def test_a_removed_post_leaves_its_record_at_once(events, workspace):
    (before,) = events("event=layoffs")
    with workspace.db.write() as connection:
        removals.remove_posts(connection, [("hackernews", "1")])
        assert "Zanzibar" not in "".join(
            repr(connection.exec_driver_sql(f"SELECT * FROM event_{table}").all())
            for table in ("records", "parties", "claims", "keys")
        )
    (after,) = events("event=layoffs")
    assert (after["id"], after["posts"], after["time"][:10]) == (before["id"], 1, "2023-12-05")


def test_ids_outlast_hiding_and_a_rebuild(events, workspace):
    before = events()
    with workspace.db.write() as connection:
        hiding.hide(connection, [Hidden("hackernews", "3", 1)])
    assert events() == before[2:]
    with workspace.db.write() as connection:
        hiding.bring_back(connection, [("hackernews", "3")])
        connection.exec_driver_sql("DELETE FROM state WHERE key = 'cursor.events'")
    publish(workspace)
    assert [row["id"] for row in events()] == [row["id"] for row in before]


def test_a_correction_applies_at_once_and_keeps_the_figures(events, cli):
    before = events()
    cli("label", "hackernews:2", "--event", "layoffs=Intel")
    assert [(r["company"], r["role"], r["headcount"]) for r in events("event=layoffs")] == [
        ("intel", "employer", 1500),
        ("spotify", "employer", None),
    ]
    cli("label", "hackernews:2", "--reset")
    assert events() == before
