import json

import pytest

from tests.support import post, publish

LINK = "https://github.com/golang/go"


@pytest.fixture
def get(workspace, client):
    titles = ["Golang generics", "Go to market", "Postgres tips", "PostgreSQL 17", "Rust in Linux"]
    publish(
        workspace,
        post("An early post", "2016-05-10T12:00"),
        *(post(title, "2024-03-15T12:00") for title in titles),
        post("Golang's source", "2024-03-15T12:00", "lobsters", url=LINK),
        *(post("Long over", "2018-01-10T12:00", "digg") for _ in range(20)),
    )

    def got(path, **parameters):
        response = client.get(path, query_string=parameters)
        assert response.status_code == 200, response.json
        return response.json

    return got


def counts(reply):
    return {each["query"]: sum(p["count"] for p in each["points"]) for each in reply["series"]}


def test_the_defaults_are_five_years_of_the_largest_source_that_still_runs(get):
    def chart(query="go", **given):
        reply = get("/interpret", query=query, **given)
        return [reply[name] for name in ("source", "from", "to", "interval")]

    assert chart() == [["hackernews"], "2019-03-01", "2024-03-15", "month"]
    assert chart(range="1m") == [["hackernews"], "2024-02-15", "2024-03-15", "day"]
    assert chart(range="1y")[1:] == ["2023-03-13", "2024-03-15", "week"]
    assert chart(range="all", interval="year")[1] == "2016-01-01"
    assert chart(source="digg") == [["digg"], "2018-01-10", "2018-01-10", "day"]
    assert chart(**{"from": "2030-01-05"})[1:3] == ["2030-01-05", "2030-01-05"]
    assert chart(to="1970-01-02", interval="week")[1:3] == ["1970-01-01", "1970-01-02"]
    assert chart(source="all")[0] == chart("go source:lobsters")[0] == []


def test_a_chart_is_interpreted_only_on_request(get, cli):
    assert counts(get("/trends", query="postgres")) == {"postgres": 1}
    reply = get("/trends", query="Go VS postgres", interpret="true")
    assert counts(reply) == {"topic:go": 1, "topic:postgresql": 2}
    assert [each["literal"] for each in reply["interpreted"]] == ['"Go"', '"postgres"']
    assert "hackernews" in reply["notices"][0]
    assert counts(get("/trends", query="go", interpret="true", source="all")) == {"topic:go": 2}

    assert json.loads(cli("trends", "Go VS postgres", "--interpret", "--json").stdout) == reply
    assert '"postgres"' in cli("trends", "postgres", "--interpret").stderr


def test_a_search_finds_any_query_of_a_list_or_the_posts_of_a_link(get):
    def titles(query, **given):
        reply = get("/search", query=query, interpret="true", **given)
        return sorted(found["title"] for found in reply["results"])

    assert titles("postgres vs rust", match="exact") == (
        ["PostgreSQL 17", "Postgres tips", "Rust in Linux"]
    )
    assert titles("go") == titles("go", match="exact") == ["Golang generics", "Golang's source"]
    assert titles("github.com/golang/go?utm_source=x") == ["Golang's source"]
    assert titles(LINK, source="hackernews") == []


def test_a_link_is_recognised_and_charted(get, client):
    assert get("/interpret", query="github.com/golang/go")["link"] == LINK
    assert [*counts(get("/trends", query=LINK, interpret="true", source="all")).values()] == [1]
    assert client.get("/search?id=1&interpret=true").status_code == 400
