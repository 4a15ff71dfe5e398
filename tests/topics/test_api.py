import json

import pytest

from techtrends.index.hints import corrected
from techtrends.index.snapshots import Snapshots
from techtrends.model import Period
from techtrends.store import coverage
from techtrends.times import date_of
from techtrends.workspace import Workspace
from tests.support import at, post, publish
from tests.topics.corpus import stream

# 1 February to 28 March 2024, then the week to 4 April.
BEFORE, WEEK = range(19754, 19811), range(19811, 19818)


def dated(posts, **fields):
    return [post(made.title, f"{date_of(made.day)}T12:00", **fields) for made in posts]


def get(client, path, **parameters):
    response = client.get(path, query_string=parameters)
    assert response.status_code == 200, response.json
    return response.json


def completions(client, query):
    return [result["query"] for result in get(client, "/suggest", query=query)["results"]]


def test_a_word_first_seen_in_an_update_rises_and_opens_to_its_posts(workspace, client, cli):
    publish(workspace, *dated(stream(BEFORE, 6) + stream(WEEK, 6)))
    assert get(client, "/topics")["results"] == []
    news = stream(WEEK, 1, "{} with Zorb.js") + stream(WEEK[-4:], 2, "{} with Quux-4")
    publish(workspace, *dated(news + stream(WEEK[-1:], 1, "{} with Quux4")), full=False)

    reply = get(client, "/topics", kind="rising")
    assert (reply["from"], reply["to"], reply["total"]) == ("2024-03-29", "2024-04-04", 58)
    assert reply["baseline"] == {"from": "2024-02-01", "to": "2024-03-28"}
    assert [(t["term"], t["count"]) for t in reply["results"]] == [("Quux-4", 9), ("Zorb.js", 7)]
    window = {"from": reply["from"], "to": reply["to"], "match": "exact", "in": "title"}
    for term in reply["results"] + get(client, "/topics", kind="popular")["results"]:
        assert get(client, "/search", query=term["query"], **window)["total"] == term["count"]
        assert len(term["sparkline"]) == len(reply["buckets"])
    assert json.loads(cli("topics", "--json").stdout) == reply
    assert "Quux-4  (also Quux4)" in cli("topics").stdout
    assert completions(client, "zor") == ["zorb.js"]


def test_complete_collection_is_not_compared_with_front_pages(workspace, client):
    with workspace.db.write() as connection:
        coverage.record(
            connection, Period("hackernews", at("2024-03-29"), at("2024-04-05"), "complete")
        )
    publish(workspace, *dated(stream(BEFORE, 6) + stream(WEEK, 6) + stream(WEEK, 6, "casino {}")))
    assert get(client, "/topics")["results"] == []


def test_windows_and_filters(workspace, client, cli):
    assert get(client, "/topics")["results"] == []
    assert "build" in cli("topics", status=1).output
    publish(
        workspace,
        *dated(stream(WEEK, 2, "{} on Linux")),
        *dated(stream(BEFORE[:3], 3, "{} on Haskell"), source="Lobsters"),
    )

    def top(**parameters):
        results = get(client, "/topics", kind="popular", **parameters)["results"]
        return [(term["term"], term["count"]) for term in results[:1]]

    assert top() == [("Linux", 14)]
    assert get(client, "/topics", min_votes=10**6)["to"] == "2024-04-04"
    assert top(source="lobsters") == [("Haskell", 9)]
    assert top(to="2024-02-02") == [("Haskell", 6)]
    assert top(**{"from": "1970-01-01", "to": "2099-12-31"}) == [("Linux", 14)]
    assert top(**{"from": "2030-01-01"}) == top(source="nowhere") == top(to="2024-03-20") == []
    for bad in ("kind=hot", "from=2024-02-02&to=2024-02-01", "limit=0"):
        assert client.get(f"/topics?{bad}").status_code == 400


def test_an_operators_list_is_used_after_the_next_update(data, workspace, cli):
    from techtrends.web.app import create_app

    publish(workspace, post("Keeping bees"), post("An apiary in winter"), post("Golang tips"))
    (data / "techtrends.toml").write_text('[topics]\nfile = "mine.toml"')
    (data / "mine.toml").write_text('[bees]\naliases = ["apiary"]')
    cli("update")
    client = create_app(Workspace.open(data)).test_client()
    assert get(client, "/search", query="topic:bees")["total"] == 2
    assert [topic["query"] for topic in get(client, "/topics/list")["results"]] == ["topic:bees"]
    assert cli("topics", "--list").stdout.split() == ["topic:bees", "bees,", "apiary"]


@pytest.fixture
def library(workspace):
    titles = ["Machine learning with Kubernetes", "Machine learning for Microsoft", "GPT-4 tricks"]
    titles += ["Kubernetes and Helm", "Helm charts for Kubernetes", "Kubernetes at home"]
    publish(workspace, *map(post, titles), *dated(stream(WEEK, 5)))


def test_suggest_completes_the_last_word(library, client):
    assert completions(client, "mach")[:2] == ["machine", "machine learning"]
    assert completions(client, "fast machine l")[0] == "fast machine learning"
    assert completions(client, 'rust "machine l') == ['rust "machine learning"']
    assert completions(client, "(a OR -KUB") == ["(a OR -kubernetes", "(a OR -topic:kubernetes"]
    assert completions(client, "gpt-") == ["gpt-4"]
    assert completions(client, "topic:gol") == ["topic:go", "topic:jetbrains"]  # GoLand
    assert completions(client, "company:micr") == ["company:microsoft"]
    assert "company:microsoft" in completions(client, "micr")
    assert completions(client, "") == completions(client, "site:ku") == []
    assert client.get("/suggest").status_code == 400


def test_suggest_points_to_topics_and_related_terms(library, client):
    pointer = get(client, "/suggest", query="go generics")["topic"]
    assert pointer == {"id": "go", "name": "Go", "word": "go", "query": "topic:go generics"}
    for query in ("golang", "topic:go", '"go home"', "a -go", "pokemon go"):
        assert get(client, "/suggest", query=query)["topic"] is None
    related = get(client, "/suggest", query="kubernetes")["related"]
    assert related == [{"query": "helm", "basis": "same_titles"}]


def test_a_retitled_post_leaves_no_word_behind(workspace, client):
    publish(workspace, post("Zebra crossing", id=1), *dated(stream(WEEK, 2)))
    publish(workspace, post("Zeppelin crossing", id=1), full=False)
    assert [each for each in completions(client, "ze") if ":" not in each] == ["zeppelin"]


def test_misspelt_words_are_mended_and_the_rest_is_kept(library, workspace):
    lexicon = Snapshots(workspace.snapshots).current().posts.titles.lexicon

    def mend(query):
        return corrected(query, lexicon, is_in_text=lambda word: word == "charms")

    assert mend('(Kuberentes OR "machnie learning") site:helmm -helmm') == (
        '(kubernetes OR "machine learning") site:helmm -helmm'
    )
    assert mend("kubrenetis") == "kubernetes"
    for query in ("kubernetes helm", "charms", "xylophone", "gpt5", "hlm", ""):
        assert mend(query) is None


def test_without_dates_the_window_widens_until_it_has_terms(workspace, client, monkeypatch):
    earlier = range(WEEK.start - 15, WEEK.start - 9)
    news = [post for n in range(8) for post in stream(earlier, 2, f"{{}} for phones by Zorb{n}x")]
    usual = stream(range(WEEK.start - 150, WEEK.stop), 4, "{} for phones")
    publish(workspace, *dated(usual + news))
    for asked in ({}, {"query": "phones", "limit": 2}):
        reply = get(client, "/topics", **asked)
        assert (reply["from"], reply["to"]) == ("2024-03-06", "2024-04-04")
        names = [term["term"] for term in reply["results"] if term["term"].startswith("Zorb")]
        assert len(names) == asked.get("limit", 8) and "30 days" in reply["note"]
    assert get(client, "/topics", **{"to": "2024-04-04"})["from"] == "2024-03-29"
    monkeypatch.setattr("techtrends.answers.topics._AMPLE_ITEMS", 20)
    assert get(client, "/topics", limit=3)["from"] == "2024-03-29"
