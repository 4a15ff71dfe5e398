import csv
import io
import random
from xml.etree import ElementTree

import pytest

from techtrends.index.publisher import Publisher
from techtrends.index.snapshots import Snapshots
from techtrends.store import removals
from tests.support import post, publish

ATOM = {"": "http://www.w3.org/2005/Atom"}


def search(client, query, **more):
    reply = client.get("/search", query_string={"query": query, **more})
    assert reply.status_code == 200, reply.json
    return reply.json


def titles(client, query, **more):
    return [result["title"] for result in search(client, query, **more)["results"]]


@pytest.mark.parametrize("match", ["exact", "meaning"])
def test_symbols_and_short_words_find_only_their_own(workspace, client, match):
    own = {
        ".NET": ".NET 9 released",
        "net": "Net income falls",
        "C": "C tips",
        "C++": "C++ tricks",
        "C#": "C# records",
        "M1": "Apple M1 benchmarks",
        "Go": "Go 1.24",
        "rust": "Rust's Rust-based future",
        "GPT-4": "GPT-4 is here",
        "東京": "東京の天気",
    }
    publish(
        workspace, *map(post, [*own.values(), "Google news", "In trust", "GPT-5 for 4", "京都の東"])
    )
    assert {query: titles(client, query, match=match) for query in own} == {
        query: [title] for query, title in own.items()
    }


@pytest.mark.parametrize("count", [0, 1])
def test_a_build_of_hardly_any_posts_serves(workspace, client, count):
    publish(workspace, *[post("Alone")] * count)
    assert search(client, "alone")["total"] == client.get("/documents").json["total"] == count
    assert client.get("/trends?query=alone&match=meaning").status_code == 200
    publish(workspace, post("Another"), full=False)
    assert titles(client, "another") == ["Another"]


def test_before_the_first_build_the_reply_says_so(client, cli):
    assert "techtrends build" in search(client, "rust")["notices"][0]
    assert client.get("/trends?query=rust").json["series"][0]["points"] == []
    assert "techtrends build" in cli("search", "rust", status=1).stderr


def test_meaning_takes_base_forms(workspace, client):
    whole = "A long essay on many things, running and databases among them"
    publish(workspace, *map(post, ["Database runs", "Databases", whole, "Gardening"]))
    assert titles(client, "running databases") == ["Database runs", whole]
    assert titles(client, "running databases", match="exact") == [whole]
    assert titles(client, "databases", preprocess="false", sort="date") == [whole, "Databases"]


def test_phrases_exclusions_and_fields_bind_by_meaning_too(workspace, client):
    publish(
        workspace,
        post("Borrow checker explained", url="https://blog.a.example/1"),
        post("Checker of the borrow kind", url="https://a.example/2", source="lobsters"),
        post("Borrow checker game", url="https://nota.example/3"),
    )
    assert titles(client, '"borrow checker" -game kind') == ["Borrow checker explained"]
    assert len(titles(client, "borrowing site:www.a.example")) == 2
    assert titles(client, "borrow source:Lobsters") == ["Checker of the borrow kind"]


def test_text_is_searched_and_excerpted_with_offsets(workspace, client):
    filler = "Nothing much happens in this sentence of the page. " * 30
    publish(
        workspace,
        post("Notes", url="https://a.example/", text=f"{filler}😀 We tuned two Zebras. {filler}"),
        post("Ask HN: pets?", body="Is a zebra any good?"),
    )
    results = search(client, "zebra", sort="date")["results"]
    assert [[r["snippet"][a:b] for a, b in r["highlights"]] for r in results] == [
        ["zebra"],
        ["Zebras"],
    ]
    assert len(results[1]["snippet"]) < 260
    assert results[0]["discussion"].startswith("https://news.ycombinator.com/item?id=")
    assert titles(client, "zebra", **{"in": "title"}) == []


@pytest.fixture
def varied(workspace):
    rng = random.Random(0)
    subjects = [["kernel", "driver", "linux", "patch"], ["bread", "flour", "oven", "yeast"]]
    publish(
        workspace,
        *(
            post(
                " ".join([*rng.sample(subjects[n % 2], 2), f"w{n % 150}", "common"]),
                f"2024-03-{n % 28 + 1:02}",
                votes=rng.choice([None, 1, 2, 30]),
            )
            for n in range(450)
        ),
    )


def follow(client, reply):
    ids = [result["id"] for result in reply["results"]]
    return ids + follow(client, client.get(reply["next"]).json) if reply["next"] else ids


def test_min_gives_exactly_the_posts_that_reach_it(varied, client):
    similarity = {}
    reply = search(client, "kernel", min=-1, limit=200)
    while True:
        similarity |= {result["id"]: result["similarity"] for result in reply["results"]}
        if not reply["next"]:
            break
        reply = client.get(reply["next"]).json
    assert len(similarity) == 450
    reaching = {post_id for post_id, value in similarity.items() if value >= 0.2}
    assert set(follow(client, search(client, "kernel", min=0.2, limit=200))) == reaching != set()
    chart = client.get("/trends?query=kernel&min=0.2").json
    assert (chart["match"], chart["series"][0]["points"][0]["count"]) == ("meaning", len(reaching))
    assert client.get("/trends?query=kernel&match=meaning").json["min"] > 0
    assert "prefer exact" in client.get("/trends?query=kernel&min=0.99").json["notices"][0]


def test_posts_like_a_post(varied, client):
    results = client.get("/search?id=1").json["results"]
    assert results and all(result["id"] != 1 and result["id"] % 2 for result in results[:10])
    assert client.get("/search?id=9999").status_code == 404


def test_paging_reaches_every_match_once_across_publishes(varied, workspace, client):
    orders = [{"sort": "relevance"}, {"sort": "date"}, {"sort": "popularity"}, {"group": "story"}]
    begun = [search(client, "common OR kernel", limit=70, **order) for order in orders]
    before = [follow(client, reply) for reply in begun]
    assert [len(set(ids)) for ids in before] == [reply["total"] for reply in begun]
    assert sorted(before[0]) == list(range(1, 451))
    publish(workspace, *(post(f"common kernel {n}", "2024-04-01", votes=n) for n in range(40)))
    assert [follow(client, reply) for reply in begun] == before

    Publisher(workspace.snapshots).prune(keep=1)
    restarted = type(client)(client.application)
    restarted.application.extensions["library"].snapshots = Snapshots(workspace.snapshots)
    begun[1]["next"] += "&uncached"
    assert follow(restarted, begun[1]) == before[1]


def test_an_older_snapshot_does_not_bring_a_removed_post_back(workspace, client):
    publish(workspace, post("Same old", "2024-01-01", id=1), post("Same new", "2024-01-02", id=2))
    first = search(client, "same", sort="date", limit=1)
    with workspace.db.write() as connection:
        removals.remove_posts(connection, [("hackernews", "1")])
    assert client.get(first["next"]).json["results"] == []
    assert client.get("/documents/1").status_code == 404


def test_a_story_is_one_result_and_one_entry(workspace, client):
    url = "https://a.example/launch"
    publish(
        workspace,
        post("Zebra 2.0 released", url=url, votes=90),
        post("Zebra 2.0 is out", url=f"{url}?utm_source=x", source="lobsters"),
        post("Zebra crossings in history", "2020-01-01", url="https://b.example/"),
    )
    reply = search(client, "zebra", group="story", sort="date", facets="true")
    assert (reply["total"], [result["story_size"] for result in reply["results"]]) == (2, [2, 1])
    assert reply["facets"]["site"][0] == {"value": "a.example", "label": "a.example", "count": 2}
    feed = ElementTree.fromstring(client.get("/search?query=zebra&group=story&format=atom").data)
    assert len(feed.findall("entry", ATOM)) == 2
    assert (
        client.get("/documents", query_string={"url": "http://www.a.example/launch/"}).json["total"]
        == 2
    )
    assert [other["id"] for other in client.get("/documents/1").json["same_link"]] == [2]


def test_hostile_text_stays_text_in_a_spreadsheet_a_feed_and_a_terminal(workspace, client, cli):
    title = '=cmd|"x",<b>\x1b[2J rust'
    publish(workspace, post(title, url="javascript:alert(1)", votes=-2), post("Rusting"))
    [row] = csv.DictReader(io.StringIO(client.get("/search?query=cmd&format=csv").text))
    assert (row["title"], row["votes"]) == (f"'{title}", "-2")
    [row] = csv.DictReader(io.StringIO(client.get("/trends?query=%3Drust&format=csv").text))
    assert (row["query"], row["count"], row["total"], row["partial"]) == (
        "'=rust",
        "1",
        "2",
        "true",
    )

    feed = client.get("/search?query=rust&format=atom").data
    [entry] = ElementTree.fromstring(feed).findall("entry", ATOM)
    assert entry.findtext("title", namespaces=ATOM) == title.replace("\x1b", " ")
    assert b"javascript:" not in feed
    publish(workspace)
    assert (
        entry.findtext("id", namespaces=ATOM).encode()
        in client.get("/search?query=rust&format=atom").data
    )
    assert "\x1b" not in cli("search", "cmd").stdout


def test_a_correction_is_offered_but_never_counted(workspace, client):
    publish(workspace, *(post(f"Kubernetes tip {n}") for n in range(30)))
    reply = search(client, "kuberntes", match="exact")
    assert (reply["total"], reply["correction"]) == (0, "kubernetes")


def test_an_ambiguous_word_points_to_its_topic(workspace, client, cli):
    publish(
        workspace, post("Go to market"), post("Golang generics"), post("Writing a parser in Go")
    )
    pointer = search(client, "go", match="exact")["topic"]
    assert set(titles(client, pointer["query"])) == {"Golang generics", "Writing a parser in Go"}
    assert "topic:go" in cli("trends", "go").stderr
