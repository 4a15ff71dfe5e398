"""Which claims make one record, with the findings given and not detected."""

import random
from itertools import count

import feedparser
import pytest

from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store import enrichment, event_records, redirects, references
from tests.support import post, store

_numbers = count()


def claim(day, event, title, *parties, status=None, usd=None, headcount=None):
    """A party is NAME or NAME:ROLE. One in lower case is in the base."""
    return day, event, title, parties, (status, usd, usd and "USD", headcount)


def deal(day, title, buyer, target, status="announced", usd=None):
    sides = [f"{buyer}:buyer"] * bool(buyer) + [f"{target}:target"]
    return claim(day, "acquisition", title, *sides, status=status, usd=usd)


def cut(day, title, headcount=None):
    return claim(day, "layoffs", title, "spotify:employer", headcount=headcount)


def staff(day, title, headcount=None, status=None):
    return claim(day, "layoffs", title, "intel:employer", status=status, headcount=headcount)


def case(day, title, usd=None):
    return claim(day, "legal", title, "oracle:defendant", usd=usd)


def outage(day, title):
    return claim(day, "damage", title, "github:affected")


def launch(day, title):
    return claim(day, "launch", title, "Wibblet:maker")


# Each list is one event.
EVENTS = [
    [cut("2023-01-23", "Spotify to trim 6% of workforce")],
    [
        cut("2023-12-04T08:00", "Spotify will reduce total headcount by 17%"),
        cut("2023-12-04T09:00", "Spotify cuts nearly 1,600 jobs as costs climb", 1600),
        cut("2023-12-04T10:00", "Spotify to axe 1,500 workers", 1500),
        cut("2023-12-05", "Spotify lays off 1,500 people", 1500),
        cut("2024-02-12", "Spotify's layoffs ended a musical encyclopedia"),
        cut("2024-04-23", "Spotify CEO surprised by the effect of 1,500 layoffs", 1500),
    ],
    [cut("2023-11-24", "Spotify lays off 200 in podcasts", 200)],
    [
        deal("2022-09-15", "Adobe to acquire Figma for $20B", "adobe", "figma", usd=20e9),
        deal("2023-12-18", "Adobe abandons Figma deal", "adobe", "figma", "abandoned"),
        deal("2023-12-20", "Adobe was to buy Figma", "adobe", "figma"),
    ],
    [
        deal("2025-12-05", "Netflix to buy Warner Bros", "netflix", "Warner Bros"),
        deal("2025-12-06", "Warner Bros. Discovery is sold", None, "Warner Bros. Discovery"),
    ],
    [deal("2025-12-08", "Paramount bids for Warner Bros", "Paramount", "Warner Bros")],
    [
        deal("2025-12-03", "OpenAI to acquire Neptune", "openai", "Neptune"),
        deal("2025-12-04", "Neptune.ai is joining OpenAI", "openai", "Neptune.ai"),
    ],
    [deal("2025-12-04T12:00", "OpenAI to acquire Quillfeather", "openai", "Quillfeather")],
    [
        outage("2025-11-13T10:00", "GitHub Actions is down"),
        outage("2025-11-13T11:00", "GitHub outage"),
    ],
    [
        outage("2025-11-18", "GitHub Actions is down"),
        outage("2025-11-25", "Postmortem of GitHub's outage"),
    ],
    [
        claim("2023-09-28", "shutdown", "Google kills Jamboard", "google"),
        claim("2024-03-21", "shutdown", "Google's Jamboard is winding down", "google"),
    ],
    [claim("2023-09-28T12:00", "shutdown", "Google is closing its podcasts app", "google")],
    [
        claim("2023-10-20", "damage", "Okta reports a security incident", "okta"),
        claim("2023-11-29", "damage", "Okta hackers stole data on all users", "okta"),
    ],
    [claim("2019-03-01", "legal", "Apple, Meta sued on pay", "apple:defendant", "meta:defendant")],
    [claim("2020-06-01", "legal", "Apple, Meta fined by EU", "apple:defendant", "meta:defendant")],
    [claim("2025-05-01", "funding", "Zorblat raises a Series A", "Zorblat")],
    [claim("2025-05-20", "funding", "Zorblat raises a Series B", "Zorblat")],
    [cut("2023-02-20", "Spotify to trim another 6% of workforce")],
    [staff("2021-02-22", "Intel to cut 40,000 jobs, sources say", 40_000)],
    [staff("2021-03-12", "Intel lays off hundreds in its modem group")],
    [
        staff("2021-03-18", "Intel lays off its compiler team"),
        staff("2021-05-02", "Morale sinks after Intel's layoffs"),
    ],
    [staff("2021-05-06", "Intel sheds warehouse staff")],
    [
        case("2022-02-01", "FTC sues Oracle over deceptive renewal emails"),
        case("2022-04-01", "US judge lets Oracle's deceptive renewal case proceed"),
    ],
    [case("2022-05-01", "Italy probes Oracle over deceptive renewal terms")],
    [case("2018-01-10", "Oracle fined $4M over Zorblat tracking", 4e6)],
    [case("2018-06-10", "Oracle fined $90M over Zorblat audits", 90e6)],
    [case("2018-06-10T09:00", "Oracle must pay $3M in damages", 3e6)],
    [
        staff("2012-01-20", "Intel to cut 5,200 jobs", 5200, "announced"),
        staff("2014-05-12", "Intel built a stadium and laid off 5,200", 5200, "completed"),
    ],
    [staff("2014-05-13", "Intel to axe 5,200 jobs in factories", 5200)],
    [
        staff("2016-04-21", "Intel to cut at least 1,300 jobs in sales", 1300),
        staff("2016-04-28", "Intel sheds 1,150 workers", 1150),
    ],
    [
        claim("2017-02-01", "layoffs", "Sony cuts 340 jobs at Zorblat", "sony", headcount=340),
        claim("2017-02-02", "layoffs", "Zorblat lays off 340", "Zorblat", headcount=340),
    ],
    [
        deal("2015-03-01", "SAP to buy Quorble for $2B", "sap", "Quorble", usd=2e9),
        deal("2015-04-01", "Quorble drops its sale to SAP", "sap", "Quorble", "abandoned"),
    ],
    [
        deal("2016-01-10", "SAP agrees to buy Quorble for $3B", "sap", "Quorble", usd=3e9),
        deal("2016-09-10", "SAP closes its purchase of Quorble", "sap", "Quorble", "completed"),
    ],
    [
        launch("2020-03-02", "Wibblet unveils the Zorbook Air"),
        launch("2020-03-04", "Wibblet's Zorbook Air weighs as much as a sandwich"),
    ],
    [launch("2020-03-02T01:00", "Wibblet unveils the Zorbook Pro")],
    [launch("2020-03-02T02:00", "Wibblet introduces Lantern Pro")],
    [launch("2020-03-09", "Wibblet brings a dark theme to its billing dashboard")],
    [launch("2020-03-13", "Wibblet adds passkeys, quotas and audit trails to the dashboard")],
]
CLAIMS = [each for event in EVENTS for each in event]


def add(workspace, *claims):
    for day, event, title, parties, facts in claims:
        name = f"c{next(_numbers)}"
        store(workspace, post(title, day, id=name))
        with workspace.db.write() as connection:
            post_id, rows = references.post_id(connection, f"hackernews:{name}"), []
            for firm, _, role in (party.partition(":") for party in parties):
                company = firm if firm.islower() else None
                rows.append([post_id, event, company, firm, title, True, 0.9, role or None, *facts])
            enrichment.save(connection, [post_id], [], rows)
    run_stages(Run(workspace, full=False), "events")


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
