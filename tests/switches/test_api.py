import csv
import io

import pytest

from techtrends.errors import BadParameter
from techtrends.library import TechTrends
from tests.store.support import save
from tests.support import post, publish
from tests.switches.support import TO_MONGO, TO_POSTGRES, counts, said

TITLE = "Why we left MongoDB for PostgreSQL"


def some_switches(workspace):
    save(
        workspace.db,
        *(said(TO_POSTGRES, f"user{n}", f"2024-03-{10 + n}") for n in range(7)),
        said(f"As I said. {TO_POSTGRES}", "USER0", "2025-01-01"),
        said("> Why?\n\nNaïve 🙂 me. I switched to Go from Python 3.", "bob", id=77),
        said("I switched from Go to Rust.", "bob", source="reddit"),
        said("I switched from Rust to Go.", "cy"),
    )
    publish(
        workspace,
        post("A thread", id=1),
        post(TITLE, "2023-01-05", url="https://a.example/why"),
        post(
            "We moved from Mongo to Postgres", "2023-09-05", "lobsters", url="https://a.example/why"
        ),
    )


@pytest.fixture
def tt(start_from, workspace):
    start_from(some_switches)
    return TechTrends(workspace)


def test_a_person_or_a_story_counts_once_within_the_dates(tt):
    (flow,) = tt.switches("postgres").results
    assert (flow.old, flow.new, flow.new_name) == ("mongodb", "postgresql", "PostgreSQL")
    assert (flow.count, flow.people, flow.stories) == (8, 7, 1)
    assert counts(tt.switches("postgres", from_="2025-01-01")) == {"mongodb>postgresql": 1}
    assert counts(tt.switches("postgres", to="2024-03-10")) == {"mongodb>postgresql": 2}
    assert counts(tt.switches("postgres after:2024-12-01")) == {"mongodb>postgresql": 1}


@pytest.mark.parametrize(
    "query", ["go", "Golang", "topic:go", ["go", "vs", "python"], "go vs python"]
)
def test_a_query_gives_the_flows_into_and_out_of_its_topics(tt, query):
    reply = tt.switches(query)
    assert (counts(reply), reply.notices) == ({"python>go": 1, "go>rust": 1, "rust>go": 1}, [])


def test_filters(tt):
    assert len(tt.switches().results) == 4
    assert counts(tt.switches(source="reddit")) == {"go>rust": 1}
    assert counts(tt.switches(in_="title")) == {"mongodb>postgresql": 1}
    assert counts(tt.switches("mongo", in_="comments")) == {"mongodb>postgresql": 7}
    assert "no source 'x'" in tt.switches(source="x").notices[0]


def test_a_source_is_found_whatever_its_capitals(workspace):
    save(workspace.db, said(TO_POSTGRES, source="Café"), said(TO_MONGO))
    publish(workspace, post(TITLE, source="MyForum"))
    for source in ("Café", "CAFÉ", "MyForum", "myforum"):
        reply = TechTrends(workspace).switches(source=source)
        assert (counts(reply), reply.notices) == ({"mongodb>postgresql": 1}, [])


def test_twins_make_one_flow(workspace):
    save(
        workspace.db,
        said("I switched from Android to iOS.", "ann"),
        said("I switched from Android to an iPhone.", "ann"),
        said("I switched from Android to an iPhone.", "bob"),
        said("I switched from iOS to an iPhone.", "cy"),
    )
    publish(workspace, post("A thread", id=1))
    tt = TechTrends(workspace)
    assert counts(tt.switches()) == counts(tt.switches("android")) == {"android>ios": 2}
    for name in ("ios", "iphone"):
        reply = tt.switches(name)
        assert counts(reply) == {"android>ios": 2}
        assert [(each.id, each.arrived) for each in reply.subjects] == [("ios", 2)]
        assert reply.notices == ["In switches, iPhone counts as iOS."]
        listed = tt.switch_sentences(old="android", new=name)
        assert [listed.new, *(each.new for each in listed.results)] == ["ios"] * 3


def test_what_is_no_topic_is_named(tt, client):
    reply = tt.switches("knitting")
    assert reply.results == [] and "'knitting'" in reply.notices[0]
    assert [each.id for each in tt.switches(["mac", "company:github"]).subjects] == [
        "macos",
        "github",
    ]
    assert tt.switches("-go").results == []
    with pytest.raises(BadParameter, match="no topic"):
        tt.switches("topic:knitting")
    assert client.get("/switches/sentences?old=go&new=knitting").status_code == 400


def test_a_direction_is_claimed_only_where_the_counts_support_it(tt, workspace):
    (flow,) = tt.switches("postgres").results
    assert (flow.reverse, flow.direction, flow.p_value) == (0, "forward", pytest.approx(2 / 2**8))
    assert tt.switches("postgres", from_="2024-03-13").results[0].direction == "unclear"
    assert {flow.direction for flow in tt.switches("go").results} == {"unclear"}
    save(workspace.db, said(TO_MONGO, "dee"))
    publish(workspace, full=False)
    reply = tt.switches("mongodb")
    assert [(flow.reverse, flow.direction) for flow in reply.results] == [
        (1, "forward"),
        (8, "reverse"),
    ]
    (subject,) = reply.subjects
    assert (subject.arrived, subject.left, subject.direction) == (1, 8, "reverse")


def test_an_example_is_the_sentence_with_its_ends_and_its_thread(tt):
    (example,) = tt.switches("python").results[0].examples
    assert example.sentence == "I switched to Go from Python 3."
    assert [example.sentence[start:end] for start, end in example.highlights] == ["Go", "Python"]
    assert example.sentence[slice(*example.old_highlight)] == "Python"
    assert (example.kind, example.author, example.title) == ("comment", "bob", "A thread")
    assert example.discussion == "https://news.ycombinator.com/item?id=77"
    (title,) = tt.switches(in_="title").results[0].examples
    assert (title.kind, title.sentence, tt.document(title.post).title) == ("post", TITLE, TITLE)


def test_a_flow_opens_to_as_many_sentences_as_it_counts(tt, client, workspace):
    path, times = "/switches/sentences?old=mongo&new=topic:postgresql&limit=3", []
    while path:
        page = client.get(path).json
        times += [result["time"] for result in page["results"]]
        path = page["next"]
        save(workspace.db, said(TO_POSTGRES, f"late{len(times)}", "2025-02-01"))
        publish(workspace, full=False)
    assert len(set(times)) == page["total"] == 8 and times == sorted(times, reverse=True)


def test_flows_are_paged(tt):
    first = tt.switches(limit=3)
    rest = tt.switches(limit=3, cursor=first.next)
    assert first.results + rest.results == tt.switches().results and rest.next is None


def test_the_commands(tt, cli):
    shown = cli("switches", "postgres").stdout
    assert "8  MongoDB → PostgreSQL" in shown and TO_POSTGRES in shown
    band = "switch-sentences", "--old", "mongodb", "--new", "postgres"
    assert f"{TITLE}\n  A post's title · 2023-01-05" in cli(*band).stdout
    rows = list(csv.DictReader(io.StringIO(cli(*band, "--csv").stdout)))
    assert len(rows) == 8 and rows[-1]["sentence"] == TITLE
