"""Which claims make one record, with the findings given and not detected."""

import random

import feedparser
import pytest

from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store import event_records, redirects
from tests.events.claims import CLAIMS, EVENTS, add, claim, cut, deal, outage, staff
from tests.support import post, store


def records(workspace):
    with workspace.db.read() as connection:
        reports = event_records.reports(connection, range(1000))
    ids = {report.record_id for report in reports}
    return {key: [each.title for each in reports if each.record_id == key] for key in ids}


@pytest.fixture(autouse=True)
def base(workspace):
    run_stages(Run(workspace, full=False), "enrich")


@pytest.mark.parametrize("seed", range(4))
def test_the_records_are_the_same_in_any_order_and_their_ids_last(workspace, seed):
    draw, seen = random.Random(seed), []
    waiting = draw.sample(CLAIMS, len(CLAIMS))
    while waiting:
        size = draw.randint(1, 1 + 3 * seed)
        add(workspace, *waiting[:size])
        waiting = waiting[size:]
        seen += records(workspace)
    found = records(workspace)
    assert sorted(found.values()) == sorted([each[2] for each in event] for event in EVENTS)
    with workspace.db.read() as connection:
        assert {redirects.current_id(connection, "event", key) for key in seen} == found.keys()


def test_reports_that_disagree_are_reconciled(workspace, client):
    add(workspace, *CLAIMS)

    def events(query):
        return client.get(f"/events?group=event&{query}").json["results"]

    assert [row["headcount"] for row in events("company=spotify")] == [1500, 200, None, None]
    (figma,) = events("company=figma")
    assert (figma["status"], figma["updated"][:10]) == ("abandoned", "2023-12-18")
    assert figma["amount"] == {"value": 20e9, "currency": "USD"}
    assert figma["sentence"] == "Adobe abandons Figma deal"
    assert figma["figure_sentence"] == "Adobe to acquire Figma for $20B"
    assert client.get(f"/documents/{figma['figure_post']}").json["title"].endswith("$20B")
    assert events("status=abandoned&from=2020-01-01") == [figma]
    assert events("dated=updated&from=2023-12-16&to=2023-12-31") == [figma]
    assert [row["status"] for row in events("company=Quorble")] == ["completed", "abandoned"]
    (neptune,) = events("company=Neptune")
    assert [tuple(party.values()) for party in neptune["parties"]] == [
        ("openai", "OpenAI", "buyer"),
        (None, "Neptune.ai", "target"),
    ]


@pytest.mark.parametrize(
    ("reports", "headcount", "shown"),
    [
        ([(1, "Intel to cut 700 jobs", 700), (2, "Intel lays off staff", None)], 700, 0),
        ([(1, "Intel will cut 700 jobs, report says", 700)], None, 0),
        ([(1, "Intel reportedly cuts 700 jobs", 700)], 700, 0),
        ([(1, "Intel to cut 700 open source jobs in May and June", 700)], 700, 0),
        ([(1, "Intel reportedly cuts 700 jobs", 700), (9, "Intel lays off staff", None)], None, 1),
        ([(1, "Intel cuts 700 jobs", 700), (2, "Intel cuts could hit 900 jobs", 900)], 700, 0),
    ],
)
def test_the_figure_is_no_rumour_and_the_sentence_states_it(
    workspace, client, reports, headcount, shown
):
    for day, title, jobs in reports:
        add(workspace, staff(f"2024-05-0{day}", title, jobs, None if jobs else "completed"))
    (row,) = client.get("/events").json["results"]
    assert (row["headcount"], row["sentence"]) == (headcount, reports[shown][1])
    assert row["figure_post"] == (headcount and row["post"])


def test_a_cut_that_is_told_again_is_summed_once_and_in_its_own_month(workspace, client):
    add(
        workspace,
        staff("2012-01-20", "Intel to cut 5,200 jobs", 5200, "announced"),
        staff("2014-05-12", "Intel built a stadium and laid off 5,200", 5200, "completed"),
        cut("2015-06-01", "Spotify laid off 300 editors in 2013", 300),
        cut("2017-01-04", "Spotify laid off 80 editors in 2016's last week", 80),
    )
    months = client.get("/events/sums").json["results"]
    sums = {month["month"]: month["headcount"] for month in months}
    assert sums == {"2012-01": 5200, "2015-06": None, "2017-01": 80}
    (row,) = client.get("/events?company=intel").json["results"]
    assert (row["sentence"], row["updated"]) == ("Intel to cut 5,200 jobs", row["time"])


@pytest.mark.parametrize("mark", ["", "(2019)", "[2019]", "(2019) [pdf]"])
def test_a_repost_is_no_event_even_by_its_page(workspace, client, mark):
    page = "Intel is laying off 5,200 workers at its plants, the company said on Monday."
    store(workspace, post(f"Intel lays off 5,200 workers {mark}".strip(), "2024-05-01", body=page))
    for stage in ("enrich", "events"):
        run_stages(Run(workspace, full=False), stage)
    assert client.get("/events").json["total"] == (0 if mark else 1)


def test_a_firm_that_one_report_of_many_names_is_no_party(workspace, client):
    aside = ("Wibblet raises prices as Sony buys Zorblat", "Wibblet:buyer", "sony:buyer")
    add(workspace, *(deal(f"2025-01-0{n}", "Sony buys Zorblat", "sony", "Zorblat") for n in "12"))
    add(workspace, claim("2025-01-09", "acquisition", *aside, "Zorblat:target"))
    (row,) = client.get("/events?group=event").json["results"]
    assert [party["company_name"] for party in row["parties"]] == ["Sony", "Zorblat"]
    assert row["sentence"] == "Sony buys Zorblat"


def test_a_list_of_firms_is_an_event_of_each_and_shares_out_no_figure(workspace, client):
    title = "Meta and Google cut 9,000 jobs"
    add(workspace, claim("2024-01-10", "layoffs", title, "meta", "google", headcount=9000))
    rows = client.get("/events?group=event").json["results"]
    assert {(row["company"], row["headcount"]) for row in rows} == {
        ("meta", None),
        ("google", None),
    }


def test_an_id_leads_to_the_record_that_took_it_in(workspace, client):
    first, last = (outage(f"2024-01-0{day}", "GitHub is down") for day in (1, 3))
    add(workspace, first)
    add(workspace, claim("2024-01-02T20:00", "damage", "GitHub outage", "github:affected"))
    assert len(records(workspace)) == 2
    add(workspace, outage("2024-01-02", "GitHub is having issues"), last)
    assert client.get("/events/2").location == "/events/1"
    assert len(client.get("/events/1").json["threads"]) == 4
    assert client.get("/events/9").status_code == 404


def test_sums_keep_currencies_and_what_was_called_off_apart(workspace, client):
    euros = ("2022-09-20", "acquisition", "SAP buys Quill", ["sap"], (None, 5e6, "EUR", None))
    others = [deal("2022-09-02", f"Intel buys {name}", "intel", name, usd=1e6) for name in "XY"]
    add(workspace, *EVENTS[1], *EVENTS[3], euros, *others)
    assert client.get("/events/sums?event=layoffs,acquisition&format=csv").text.splitlines() == [
        "month,event,events,called_off,headcount,with_headcount,"
        "amount_EUR,with_amount_EUR,amount_USD,with_amount_USD",
        "2023-12,layoffs,1,0,1500,1,,0,,0",
        "2022-09,acquisition,4,1,,0,5000000,1,2000000,2",
    ]


def test_a_feed_has_each_event_once_and_may_follow_its_status(workspace, client):
    def entries(query=""):
        return feedparser.parse(client.get(f"/events?format=atom&{query}").data).entries

    add(workspace, EVENTS[3][0])
    (announced,), (followed,) = entries(), entries("dated=updated")
    add(workspace, EVENTS[3][1])
    (abandoned,) = entries()
    assert announced.id == abandoned.id and followed.id != entries("dated=updated")[0].id
    assert abandoned.summary == (
        "Acquisition: Adobe (buyer), Figma (target) · abandoned · USD 20,000,000,000"
        " · Adobe to acquire Figma for $20B"
    )


def test_part_of_a_name_finds_the_firms_that_begin_so(workspace, client):
    add(workspace, deal("2025-01-05", "Sony buys Zorblat Pictures", "sony", "Zorblat Pictures"))
    word, letters = (client.get(f"/events?company={name}").json for name in ("zorblat", "Zorb"))
    assert (word["total"], letters["total"]) == (1, 0)
    assert word["suggestions"] == letters["suggestions"] == ["Zorblat Pictures"]


def test_paging_ignores_new_events_and_refuses_a_changed_order(workspace, client):
    add(workspace, *EVENTS[0], *EVENTS[2], *EVENTS[6])
    following = client.get("/events?limit=3").json["next"]
    add(workspace, *EVENTS[8])
    assert [row["time"][:10] for row in client.get(following).json["results"]] == ["2023-01-23"]
    with workspace.db.write() as connection:
        connection.exec_driver_sql("UPDATE event_records SET time = 0 WHERE headcount = 200")
    assert client.get(following).status_code == 410
