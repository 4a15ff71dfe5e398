"""Lists by popularity: who reaches the top, and how often."""

from collections import Counter

import numpy as np
import pytest

from techtrends.analysis.trends.popularity import Norms, Received
from techtrends.settings.core import Popularity
from tests.support import post, publish


def received(votes, source=0, channel=0, comments=np.nan):
    parts = np.column_stack(np.broadcast_arrays(np.nan, votes, comments))
    return Received(*(np.full(len(parts), n) for n in (source, channel, 1_700_000_000)), parts)


def test_every_source_and_channel_has_its_share_of_the_top():
    random, size = np.random.default_rng(0), 4000
    mostly_ignored = random.pareto(0.7, size).round()
    front_page = random.uniform(100, 900, size).round()
    crowds = [
        received(mostly_ignored, comments=random.poisson(1 + mostly_ignored.clip(max=1e6) / 3)),
        received(front_page, source=1),
        received(random.lognormal(2, 1, size).round(), source=2, channel=1),
        received(random.lognormal(6, 1, size).round(), source=2, channel=2),
    ]
    norms = Norms.empty()
    for crowd in crowds:
        norms = norms.including(crowd)
    scores = np.concatenate([norms.popularity(crowd, Popularity()) for crowd in crowds])
    top = Counter((np.argsort(-scores)[:400] // size).tolist())
    assert len(top) == 4 and all(50 < count < 150 for count in top.values())
    assert norms.settled_sources() == {0, 1, 2}


def test_more_votes_than_were_ever_seen_still_count_and_equal_ones_are_typical():
    norms = Norms.empty().including(received(np.full(60, 5)))
    few, usual, many, more = norms.popularity(received([0, 5, 500, 5000]), Popularity())
    assert 0 < few < 0.49 < usual < 0.51 < many < more < 1


def test_a_page_is_listed_once_and_the_reply_adds_up(workspace, client):
    moved = "Why our zebra herd is moving north"
    publish(
        workspace,
        post(moved, id="best", url="https://a.example/1", votes=900),
        post("Zebra news", "2022-01-01", url="https://a.example/1?utm_source=x", votes=800),
        post(moved, "2023-01-01", id="mirror", url="https://b.example/1", votes=700),
        *(post("Why zebra?", url=f"https://c.example/{n}", votes=n) for n in range(2)),
        *(post("Who keeps a zebra this month?", votes=n) for n in range(2)),
    )
    pages = [client.get("/search?query=zebra&sort=popularity&limit=2").json]
    while pages[-1]["next"]:
        pages.append(client.get(pages[-1]["next"]).json)
    results = [result for page in pages for result in page["results"]]
    assert (results[0]["source_id"], len(results), pages[0]["total"]) == ("best", 5, 5)
    assert [other["votes"] for other in results[0]["others"]] == [800, 700]
    assert sum(1 + len(result["others"]) for result in results) == pages[0]["posts"] == 7

    # What a chart counts is listed post by post, in any order.
    for asked in ("query=zebra&match=exact", "query=zebra&group=none"):
        reply = client.get(f"/search?{asked}&sort=popularity").json
        assert len(reply["results"]) == reply["total"] == 7
    assert (
        client.get("/search?query=okapi&match=exact&sort=popularity&group=link").json["total"] == 0
    )
    assert client.get("/search?query=https://a.example/1&sort=popularity").json["total"] == 2


def test_popularity_compares_sources_and_leaves_out_the_unknown(workspace, client):
    publish(
        workspace,
        *(post(f"Small {n}", source="small", votes=n, comments=n) for n in range(1, 61)),
        *(
            post(f"Large {n}", source="large", votes=n * 100, comments=n * 100)
            for n in range(1, 61)
        ),
        post("Silent", source="small", votes=60),
        post("Unknown", source="small"),
    )
    results = client.get("/documents?sort=popularity&limit=200").json["results"]
    value = {result["title"]: result["popularity"] for result in results}
    assert value["Small 50"] == pytest.approx(value["Large 50"], abs=0.05)
    assert value["Silent"] == pytest.approx(value["Small 60"], abs=0.02)
    assert results[-1]["title"] == "Unknown" and value.pop("Unknown") is None
    assert list(value.values()) == sorted(value.values(), reverse=True)
    assert 0 < min(value.values()) < 0.1 < 0.7 < max(value.values()) < 1
    [point] = client.get("/trends?query=large").json["series"][0]["points"]
    assert point["popularity"] == pytest.approx(
        sum(v for t, v in value.items() if "Large" in t), abs=0.01
    )


def test_posts_first_seen_without_votes_do_not_inflate_popularity(workspace, client):
    def month(when, votes):
        return [post("Post", when, id=f"{when}{n}", votes=votes(n)) for n in range(1, 101)]

    publish(workspace, *month("2024-03-15", lambda n: n))
    publish(workspace, *month("2024-04-01", lambda n: 1), full=False)
    publish(workspace, *month("2024-04-01", lambda n: n), full=False)
    march, april = client.get("/trends?query=post").json["series"][0]["points"]
    assert april["popularity"] == pytest.approx(march["popularity"])
