import csv
import io
from collections import Counter

import pytest

import techtrends
from techtrends.answers import opinions
from techtrends.errors import BadParameter
from techtrends.index.comments import sampling
from techtrends.index.comments.sampling import fair_sample
from techtrends.pipeline.comments import planning
from techtrends.store import comments
from tests.index.comments.site import Site, comment
from tests.support import post, publish


def said(number, text, **fields):
    return comment(number, text, **{"author": f"user{number}"} | fields)


@pytest.fixture
def site(workspace):
    return Site(workspace)


@pytest.fixture
def ask(site, data):
    """Publishes some comments, and gives the library's call."""
    with techtrends.open(data) as tt:

        def published(*given):
            site.save(given)
            publish(site.workspace, post("Databases compared", id=9000), full=False)
            return tt.opinions

        yield published


def texts(groups):
    return [quotation.text for group in groups for quotation in group.quotations]


def test_sentences_are_grouped_and_open_to_their_comments(ask, client, cli):
    ask(
        said(1, "We tried both. 🙂 Postgres is really fast. That was all."),
        said(2, "PostgreSQL is fast but MySQL is slow."),
        said(3, "The Postgres docs are excellent."),
        said(4, "Postgres is hard to configure."),
        said(5, "We keep it in Postgres."),
        said(6, "PostGIS is slow."),
    )
    reply = client.get("/opinions?query=postgres").json
    assert (reply["subject"], reply["query"]) == ("PostgreSQL", "topic:postgresql")
    assert (reply["total"], reply["read"]) == (6, 6)
    assert [(g["aspect"], g["people"]) for g in reply["praise"]] == [
        ("speed", 2),
        ("documentation", 1),
    ]
    assert [(g["name"], g["people"]) for g in reply["complaints"]] == [("Ease of use", 1)]
    [first] = [q for q in reply["praise"][0]["quotations"] if q["comment"]["source_id"] == "1"]
    assert first["text"] == "🙂 Postgres is really fast."
    assert [first["text"][start:end] for start, end in first["highlights"]] == ["Postgres", "fast"]
    origin = first["comment"]
    assert (origin["author"], origin["title"]) == ("user1", "Databases compared")
    assert origin["discussion"] == "https://news.ycombinator.com/item?id=1"

    rows = list(csv.DictReader(io.StringIO(client.get("/opinions?query=mysql&format=csv").text)))
    assert [(r["side"], r["aspect"], r["author"]) for r in rows] == [
        ("complaint", "speed", "user2")
    ]
    printed = cli("opinions", "postgres").stdout
    assert "Speed: 2 people" in printed
    assert "Postgres is hard to configure." in printed


def test_a_person_counts_once_and_a_sentence_is_shown_once(ask):
    many = [said(n, f"Acme is fast at job {n}.", author="ann") for n in range(1, 6)]
    copies = [said(n, "Acme is very fast.") for n in (6, 7)]
    nameless = [said(8, "Acme is quick.", author=None), said(9, "Acme is snappy.", author=None)]
    [group] = ask(*many, *copies, *nameless)("acme").praise
    assert (group.people, len(group.quotations)) == (5, 4)


def test_one_thread_does_not_fill_a_group(ask):
    crowd = [said(n, f"Acme is slow on day {n}.") for n in range(1, 9)]
    apart = [
        said(n, f"Acme is slow on day {n}.", parent=str(n * 100), thread=None) for n in (20, 21)
    ]
    [group] = ask(*crowd, *apart)("acme", limit=3).complaints
    assert group.people == 10
    assert len({quotation.comment.thread for quotation in group.quotations}) == 3


def test_the_query_names_the_subject_and_the_rest_narrows(ask):
    opinions_of = ask(
        said(1, "The borrow checker is annoying. Rust is great."),
        said(2, "Rust is slow for async work."),
        said(3, "I think Apple is greedy."),
        said(4, "AWS is too expensive."),
        said(5, "Golang is simple."),
        said(6, "The best way to go is slow."),
    )
    assert texts(opinions_of("borrow checker").complaints) == ["The borrow checker is annoying."]
    narrowed = opinions_of("async topic:rust")
    assert (narrowed.subject, narrowed.praise, len(narrowed.complaints)) == ("Rust", [], 1)
    assert texts(opinions_of("rust -async").praise) == ["Rust is great."]
    assert texts(opinions_of("company:apple").complaints) == ["I think Apple is greedy."]
    assert texts(opinions_of("company:amazon").complaints) == ["AWS is too expensive."]
    assert (texts((go := opinions_of("go")).praise), go.complaints) == (["Golang is simple."], [])
    assert opinions_of("go", interpret=False).praise == []
    assert len(texts(opinions_of("go OR rust").praise)) == 2


def test_dates_and_sources_apply(ask):
    opinions_of = ask(said(1, "Acme is slow."), said(40, "Acme is buggy.", source="reddit"))
    assert texts(opinions_of("acme", to="2024-01-31").complaints) == ["Acme is slow."]
    assert texts(opinions_of("acme", from_="2024-02-01").complaints) == ["Acme is buggy."]
    assert texts(opinions_of("acme", source="reddit").complaints) == ["Acme is buggy."]


@pytest.mark.parametrize("query", ["go vs rust", "author:ann", "-rust", "!!!", "title:rust"])
def test_a_query_without_one_subject_is_refused(ask, query):
    with pytest.raises(BadParameter, match="query"):
        ask(said(1, "Rust is great."))(query)


def test_without_comments_a_notice_says_so(ask):
    reply = ask()("rust")
    assert (reply.total, reply.praise, reply.complaints) == (0, [], [])
    assert "no comments yet" in reply.notices[0]


def test_removed_and_dead_comments_go_at_once(ask, site, client, cli):
    dead = said(2, "Acme is sluggish.")
    opinions_of = ask(said(1, "Acme is slow."), dead, said(3, "Acme is laggy."))
    assert client.get("/opinions?query=acme").json["complaints"][0]["people"] == 3
    assert client.get("/opinions?query=acme").headers["X-Cache"] == "hit"
    site.save([dead._replace(state="hidden", seen=dead.time + 60)])
    cli("remove", "hackernews:1")
    assert texts(opinions_of("acme").complaints) == ["Acme is laggy."]
    assert client.get("/opinions?query=acme").json["complaints"][0]["people"] == 1


def test_of_too_many_comments_the_likely_ones_are_read(ask, monkeypatch):
    monkeypatch.setattr(opinions, "MOST_READ", 10)
    plain = [said(n, "We keep it in Acme.") for n in range(1, 50)]
    reply = ask(*plain, *(said(n, f"Acme is slow at {n}.") for n in range(50, 54)))("acme")
    assert (reply.total, reply.read, reply.complaints[0].people) == (53, 10, 4)


@pytest.mark.parametrize("checks", [0, 10_000])
def test_a_sample_is_spread_over_time_and_threads(site, monkeypatch, checks):
    monkeypatch.setattr(planning, "PART_SIZE", 100)
    monkeypatch.setattr(planning, "MOST_NEWS", 50)
    monkeypatch.setattr(sampling, "_PHRASE_CHECKS", checks)
    # Half of all comments are in one thread.
    threads = {n: str(9000 + n * (n % 2)) for n in range(1, 401)}
    site.save(said(n, "acme is", parent=thread, thread=thread) for n, thread in threads.items())
    site.build()

    def sample():
        return fair_sample(site.matching("acme"), 40, [[("acme", "is")]])

    assert sample() == sample()
    with site.workspace.db.read() as connection:
        chosen = comments.by_ids(connection, sample()).values()
    assert len({each.thread for each in chosen}) == 40
    quarters = Counter((int(each.source_id) - 1) // 100 for each in chosen)
    assert min(quarters[quarter] for quarter in range(4)) >= 4
