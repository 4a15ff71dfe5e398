"""Queries as people type them: other engines' operators, links and slips."""

from xml.etree import ElementTree

import pytest

import techtrends
from tests.support import post, publish

PAGE = "https://blog.example.com/a,b_(draft)"
POSTS = [
    post("ClickHouse beside Postgres", "2024-12-31T23:59", author="ann"),
    post("ClickHouse at scale", "2025-01-01T00:00", url="https://gridder.io/", author="bob"),
    post("Replication in Postgres", "2025-02-10", id=4711, url=PAGE, body="Unlike ClickHouse."),
    post("A draft", "2025-03-01", "reddit", id="abc12", url=f"{PAGE}?utm_source=x", channel="db"),
    post("Deploying to Fly.io", "2025-03-02", "lobsters", id="xy9z", body="A postgress slip."),
    post("A public cloud", "2025-03-03", url="https://fly.io/"),
    post("Why you should not use Node.js/Express", "2025-03-04"),
]
BESIDE, SCALE, REPLICATION, DRAFT, FLY, CLOUD, NODE = (each.title for each in POSTS)
FOUND = {
    "clickhouse NOT postgres": [SCALE],
    "clickhouse AND NOT (postgres OR scale)": [],
    "you should NOT use": [NODE],
    "clickhouse after:2025-01-01": [SCALE, REPLICATION],
    "clickhouse before:2025": [BESIDE],
    "clickhouse Since:2024/12 until:2025-01": [BESIDE, SCALE],
    "title:clickhouse": [BESIDE, SCALE],
    'clickhouse -intitle:"at scale"': [BESIDE, REPLICATION],
    "by:ann OR subreddit:db": [BESIDE, DRAFT],
    "domain:fly.io": [CLOUD],
    PAGE: [REPLICATION, DRAFT],
    PAGE.removeprefix("https://"): [REPLICATION, DRAFT],
    f"<{PAGE}> source:reddit": [DRAFT],
    f"({PAGE} OR url:fly.io) -draft": [REPLICATION, CLOUD],
    "www.gridder.io.": [SCALE],
    "gridder.io": [SCALE],
    "news.ycombinator.com/item?id=4711#99": [REPLICATION],
    "https://old.reddit.com/r/db/comments/abc12/a_draft/k3j/?context=3": [DRAFT],
    "redd.it/abc12": [DRAFT],
    "lobste.rs/s/xy9z/deploying": [FLY],
    "fly.io": [FLY],
    "node.js/express": [NODE],
    "https://example.com/unknown": [],
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    from techtrends.workspace import Workspace

    folder = tmp_path_factory.mktemp("typed")
    usual = [post(f"Postgres tip {n}", "2023-05-01") for n in range(3)]
    publish(Workspace.open(folder), *POSTS, *usual)
    with techtrends.open(folder) as opened:
        yield opened


def titles(reply):
    return sorted(result.title for result in reply.results)


@pytest.mark.parametrize("query", FOUND)
def test_a_list_and_a_chart_find_the_same_posts(library, query):
    assert titles(library.search(query, match="exact")) == sorted(FOUND[query])
    [series] = library.trends([query], in_="title").series
    in_titles = library.search(query, match="exact", in_="title").total
    assert sum(point.count for point in series.points) == in_titles


def test_conditions_bind_by_meaning_and_in_the_search_box(library):
    for query in ("clickhouse NOT postgres", "title:clickhouse after:2025", "gridder.io"):
        assert titles(library.search(query)) == [SCALE]
        assert titles(library.search(query, interpret=True)) == [SCALE]
    assert library.documents(url="news.ycombinator.com/item?id=4711").total == 1


def test_a_querys_dates_are_the_windows(library):
    [series] = library.trends(["clickhouse after:2025-02"]).series
    assert str(series.points[0].start) == "2025-02-01"
    assert str(library.interpret(["postgres before:2024"]).to) == "2023-12-31"
    assert str(library.stories("postgres before:2023-05-03").to) == "2023-05-02"
    with pytest.raises(techtrends.InvalidInput, match="no day"):
        library.trends(["postgres after:2025 before:2024"])


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("postgres after:yesterday", "after:2025-01-31"),
        ("postgres before:2025-02-30", "real date"),
        ("postgres points:>100", "min_votes"),
        ("postgres || clickhouse", "write OR"),
        ("postgre*", "no wildcards"),
        ("author: ann", "no space"),
        ("title:(a OR b)", "title:a OR title:b"),
        ("tag:rust", "topic:NAME"),
        ("inurl:blog", "site:"),
        ("example.com/unknown", "site:example.com"),
    ],
)
def test_a_notice_gives_the_right_form(library, query, advice):
    for reply in (library.search(query), library.trends([query])):
        assert advice in " ".join(reply.notices)


@pytest.mark.parametrize(
    "query", ["Ask HN: std::vector or C*?", '"points:>100"', "after:2025 title:x", "A* in 10:30"]
)
def test_other_punctuation_gets_no_notice(library, query):
    assert library.search(query).notices == []


@pytest.mark.parametrize("query", ["postgress replication", "postgress", "how is replicaton done"])
def test_without_a_good_match_the_correction_is_listed(library, query):
    reply = library.search(query)
    assert reply.corrected and reply.correction in reply.notices[0]
    assert titles(reply) == titles(library.search(reply.correction)) != []


def test_counts_and_quoted_words_stay_as_typed(library):
    reply = library.search("postgress replication", match="exact")
    assert (reply.total, reply.corrected, reply.correction) == (0, False, "postgres replication")
    assert not library.search("postgress replication", min=0.5).corrected
    assert titles(library.search('"postgress"')) == [FLY]
    assert not any(point.count for point in library.trends(["postgress"]).series[0].points)


def test_the_command_and_the_feed_read_queries_alike(workspace, client, cli):
    publish(workspace, *POSTS)
    feed = client.get("/search", query_string={"query": "redd.it/abc12", "format": "atom"})
    entries = ElementTree.fromstring(feed.data).findall("{*}entry/{*}title")
    assert [entry.text for entry in entries] == [DRAFT]
    assert DRAFT in cli("search", "redd.it/abc12").stdout
    mended = cli("search", "postgress replication")
    assert REPLICATION in mended.stdout
    assert "results for 'postgres replication'" in mended.stderr and "mean" not in mended.stderr


def test_a_name_that_matched_by_meaning_is_highlighted(workspace, client):
    publish(workspace, post("PostgreSQL replication"), post("Postgres, or PostgreSQL"))

    def marked(query, **more):
        reply = client.get("/search", query_string={"query": query, **more}).json
        first = reply["results"][0]
        return [first["title"][start:end] for start, end in first["title_highlights"]]

    assert marked("postgres replication") == ["PostgreSQL", "replication"]
    assert marked("postgres", match="exact") == marked('"postgres"') == ["Postgres"]


def test_a_host_whose_home_page_was_never_posted_points_to_its_site(workspace, client):
    publish(workspace, post("On essays", url="https://essays.example.com/one"))

    def notices(query):
        return client.get("/search", query_string={"query": query}).json["notices"]

    assert "site:essays.example.com" in notices("essays.example.com")[0]
    assert notices("other.example.com") == []
