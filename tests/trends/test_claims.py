"""What a chart claims and says of itself, through the API and the command."""

import csv
import io

import pytest

from tests.support import post, publish
from tests.trends.simulated import words
from tests.trends.test_charts import days, steady

INTERVALS = ("day", "week", "month", "quarter", "year")


def monthly(title, counts, **fields):
    """From January 2020."""
    return [
        post(title, f"{2020 + month // 12}-{month % 12 + 1:02}-{n % 28 + 1:02}", **fields)
        for month, count in enumerate(counts)
        for n in range(count)
    ]


def trends(client, query, **given):
    return client.get("/trends", query_string={"query": query, **given}).json


def test_a_claim_is_the_same_at_every_interval(workspace, client, cli):
    publish(
        workspace,
        *steady("2020-01-01", "2024-12-31", rust=0, other=2),
        *monthly("Flat", words(1, mean=6)[0]),
        *monthly("Rising", words(1, mean=3, factor=4, seed=1)[0]),
        *monthly("Newcomer", [0] * 36 + [8] * 24),
        *monthly("Scarce", [1] * 3),
    )
    replies = [trends(client, ["flat", "rising"], interval=each) for each in INTERVALS]
    [flat, rising], *others = ([each["growth"] for each in reply["series"]] for reply in replies)
    assert others == [[flat, rising]] * 4
    assert flat["low"] < 0 < flat["high"]
    assert 0 < rising["low"] < rising["change"] < rising["high"]
    assert (rising["before"]["start"], rising["after"]["end"]) == ("2020-01-01", "2024-12-31")
    assert rising["after"]["count"] == replies[-1]["series"][1]["points"][-1]["count"]

    printed = cli("trends", "flat", "rising", "newcomer", "scarce").stdout.splitlines()
    claims = [line.split(" (")[0].split(",")[0] for line in printed if line.startswith("Growth")]
    assert claims == [
        "Growth: no clear change",
        f"Growth: up {rising['change']:.0%}",
        "Growth: up from no posts to 96",
        "Growth: too few posts to tell.",
    ]


@pytest.mark.parametrize(
    ("title", "span", "cause"),
    [
        ("Acme (YC W21) Is Hiring", ("2023-07-01", "2024-06-30"), "job advertisements appeared"),
        ("Ask HN: Tips on hiring?", ("2022-07-01", "2023-06-30"), "Ask HN posts vanished"),
    ],
)
def test_a_kind_of_post_that_comes_or_goes_is_a_break_for_the_lines_that_it_moves(
    workspace, client, title, span, cause
):
    every_day = days("2022-07-01", "2024-06-30")
    publish(
        workspace,
        *steady(every_day[0], every_day[-1], rust=0, other=5, url="https://example.com/"),
        *(post("On hiring well", day) for day in every_day[::7]),
        *(post(title, day) for day in days(*span)[::3]),
        *(post("ChatGPT news", day, url="https://example.org/") for day in every_day[365::3]),
    )
    reply = trends(client, ["hiring", "chatgpt"])
    [change] = reply["break_causes"]
    assert (change["cause"], change["query"]) == (cause, "hiring")
    assert "2023-06-26" <= change["date"] <= "2023-07-01"
    hiring, chatgpt = (each["growth"] for each in reply["series"])
    assert hiring["low"] < 0 < hiring["high"] and hiring["before"]["start"] == "2023-07-01"
    assert chatgpt["low"] > 0
    assert trends(client, "chatgpt")["breaks"] == []


@pytest.mark.parametrize("split", [{}, {"split": "source"}])
@pytest.mark.parametrize("query", ["leaving the cloud", "cloud tomato"])
def test_a_doubted_chart_by_meaning_claims_nothing(workspace, client, query, split):
    publish(
        workspace,
        *monthly("Tomato garden soil", [28] * 24),
        *monthly("Cloud dishwasher", [*range(2, 14), 90, *range(15, 26)]),
        *monthly("Leaving the cloud", [1] * 5),
    )
    doubted = trends(client, query, match="meaning", min=0.02, **split)
    assert [(each["growth"], each["spikes"]) for each in doubted["series"]] == [(None, [])]
    [notice] = doubted["notices"]
    assert "can't be trusted" in notice and "No growth or spike is claimed" in notice

    trusted = trends(client, "dishwasher", match="meaning", **split)
    [series] = trusted["series"]
    assert series["growth"]["low"] > 0 and series["spikes"] and not trusted["notices"]


def test_a_chart_of_a_word_says_what_its_topic_would_count(workspace, client, cli):
    titles = ["Postgres tips", "PostgreSQL 17", "PostgreSQL 18", "Gardens"]
    publish(workspace, *map(post, titles), post("PostgreSQL 9", "2010-01-01"))
    reply = trends(client, "postgres", **{"from": "2024-01-01"})
    assert reply["series"][0]["as_topic"] == {"query": "topic:postgresql", "count": 3}
    [notice] = reply["notices"]
    assert notice in cli("trends", "postgres", "--from", "2024-01-01").stderr
    assert "`topic:postgresql` counts 3" in notice
    for query in ("gardens", "topic:postgresql", '"postgres"'):
        assert trends(client, query)["series"][0]["as_topic"] is None


def test_the_csv_says_which_days_and_sources_were_counted(workspace, client):
    both = (steady("2023-03-01", "2023-04-30", source=name) for name in ("hackernews", "lobsters"))
    publish(workspace, *(each for posts in both for each in posts))

    def rows(more):
        text = client.get(f"/trends?query=rust&from=2023-03-12&to=2023-04-10&format=csv{more}").text
        columns = ("source", "start", "from", "to", "sources", "count")
        return [[row[name] for name in columns] for row in csv.DictReader(io.StringIO(text))]

    assert rows("&source=lobsters") == [
        ["lobsters", "2023-03-01", "2023-03-12", "2023-03-31", "lobsters", "20"],
        ["lobsters", "2023-04-01", "2023-04-01", "2023-04-10", "lobsters", "10"],
    ]
    assert rows("")[0][::4] == ["", "hackernews; lobsters"]
    assert rows("&split=source")[0][::4] == ["hackernews", "hackernews"]


def test_text_posts_are_a_kind(workspace, client):
    links = steady("2024-01-01", "2024-12-31", rust=1, other=5, url="https://example.com/")
    publish(workspace, *links, *steady("2024-07-01", "2024-12-31", rust=1, other=0))
    reply = trends(client, "rust")
    assert [change["cause"] for change in reply["break_causes"]] == ["text posts appeared"]
    assert reply["series"][0]["growth"]["change"] == 0
