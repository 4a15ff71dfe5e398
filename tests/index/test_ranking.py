"""Search by meaning without a model: what comes first, and what counts as a match."""

import random

import numpy as np
import pytest

from techtrends.index.snapshots import Snapshots
from techtrends.web.app import create_app
from tests.support import post, publish

EVERYDAY = "team leave work good people build time release small city plan note".split()  # noqa: SIM905
LEAVING = "We're leaving Kubernetes"
RARE = "marzipan ocelot quasar tundra zither gondola"


def filler(words, seed):
    rng = random.Random(seed)
    return " ".join(f"w{rng.randrange(400)}" for _ in range(words))


def page(title, *parts, **more):
    """A long page in which the parts stand far apart."""
    text = " ".join(f"{filler(60, title + part)} {part}." for part in (*parts, ""))
    return post(title, url=f"https://pages.example/{title.replace(' ', '-')}", body=text, **more)


def essays_and_titles(workspace):
    rng = random.Random(0)
    publish(
        workspace,
        *(post(f"{' '.join(rng.sample(EVERYDAY, 2))} {filler(4, n)}") for n in range(400)),
        *(page(f"Essay {n}", *EVERYDAY) for n in range(100)),
        *(post(f"Kubernetes tip {n}", "2023-01-01") for n in range(12)),
        *(page(f"Diary {n}", "Some Kubernetes ran there") for n in range(55)),
        *(post(f"{word} news") for word in RARE.split() * 3),
        post(LEAVING, "2022-01-01", url="https://ops.example/leaving"),
        post("UK votes to leave EU", "2025-01-01", url="https://paper.example/eu"),
        page("Flies on oil rigs", "Why do they", "Two teams", "Nobody will leave", "Kubernetes"),
        page("Our year", "This is why teams leave Kubernetes"),
        page("Cluster notes", *["Kubernetes"] * 4),
        page("Winter reading", *RARE.split()),
        page("Field notes", "A pangolin crossed", source="lobsters"),
        page("Lab notes", "Some Kubernetes ran there", source="lobsters"),
        *map(post, ["PostgreSQL 17 released", "17 ways to cook rice", "Generics in Go 1.18"]),
        *map(post, ["How HTTPS works", "How a fridge works", "K8s at home"]),
    )


@pytest.fixture
def search(start_from, workspace):
    start_from(essays_and_titles)
    client = create_app(workspace).test_client()

    def ask(query, **more):
        reply = client.get("/search", query_string={"query": query, "limit": 200, **more}).json
        ask.reply = reply
        return [result["title"] for result in reply["results"]]

    return ask


def test_a_title_beats_a_passage_and_a_passage_beats_scattered_words(search):
    found = search("why do teams leave Kubernetes")
    assert found[:2] == [LEAVING, "Our year"]
    assert "Flies on oil rigs" not in found[:5]
    assert search("how does HTTPS work") == ["How HTTPS works"]


def test_the_matches_are_on_the_subject_in_any_order_and_under_any_filter(search):
    question = "why do teams leave Kubernetes"
    matches = search(question)
    naming = {*search("kubernetes OR k8s", match="exact")}
    assert {LEAVING, "Our year"} <= set(matches) <= naming and len(matches) < len(naming) / 2
    assert sorted(search(question, sort="date")) == sorted(matches)
    assert search(f"{question} site:paper.example") == []
    search(question, facets="true")
    for facet in search.reply["facets"]["site"]:
        assert len(search(f"{question} site:{facet['value']}")) == facet["count"]


def test_a_common_word_matches_the_posts_about_it_and_quotes_find_every_mention(search):
    about = search("kubernetes")
    assert {LEAVING, "Cluster notes", "K8s at home"} <= set(about)
    assert not [title for title in about if title.startswith("Diary")]
    assert "Diary 7" in search('"kubernetes"') and "Diary 7" in search("kubernetes", match="exact")
    assert search("kubernetes", source="lobsters") == ["Lab notes"]


def test_words_deep_in_a_page_find_it(search):
    assert search(RARE)[0] == "Winter reading"
    assert search("pangolins") == ["Field notes"]
    assert "Winter reading" in search("ocelot")
    assert search("pangolin", **{"in": "title"}) == []


def test_a_topic_is_found_under_its_other_names_but_not_counted_so(search):
    assert search("Postgres 17") == ["PostgreSQL 17 released"]
    assert search("golang generics") == ["Generics in Go 1.18"]
    assert search("Postgres 17", match="exact") == search('"Postgres" 17') == []


def test_a_topic_beside_words_must_be_dwelt_on_as_its_name_would(search):
    assert "Flies on oil rigs" in search("topic:kubernetes leave", match="exact")
    found = search("topic:kubernetes leave")
    assert found[0] == LEAVING and "Flies on oil rigs" not in found


def test_words_side_by_side_as_typed_lead(workspace, client):
    publish(workspace, post("iPhone 17 Pro review"), post("iOS 17 on iPhone"), post("Cats"))
    assert client.get("/search?query=iphone+17").json["results"][0]["title"].startswith("iPhone")


def test_nonsense_matches_nothing_and_a_long_query_gives_a_full_list(search):
    assert search("zzzzqq") == search("is anyone zzzzqq") == search("zzzzqq wwqqx city") == []
    assert len(search("a plan for good people to build a small city in time")) >= 30


def test_building_again_gives_the_same_order_and_similarities(workspace, client):
    def listed():
        reply = client.get("/search", query_string={"query": filler(8, "query")}).json
        return [(result["id"], result["similarity"]) for result in reply["results"]]

    publish(workspace, *(post(filler(8, n)) for n in range(400)))
    first = listed()
    publish(workspace)
    assert listed() == first != []


def test_words_are_placed_rightly_after_an_update(workspace):
    publish(workspace, *(post(f"Old title {n}", id=n) for n in range(1, 9)))
    publish(workspace, post("New GPT-4 title", id=2, body="The first title"), full=False)
    wording = Snapshots(workspace.snapshots).current().posts.wording
    found = wording.find([("titl",), ("gpt", "4"), ("old",)], np.array([2, 1]))
    places = sorted(zip(found.item, found.run, found.place > 0, strict=True))
    assert places == [(0, 0, False), (0, 0, True), (0, 1, False), (1, 0, False), (1, 2, False)]
    assert found.text_length.tolist() == [2, 0]
