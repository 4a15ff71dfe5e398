"""A wrong parameter is named, and no query fails."""

import random

import pytest

from tests.support import post, publish


@pytest.mark.parametrize(
    ("address", "named"),
    [
        ("/search", "query"),
        ("/search?query=%20", "query"),
        ("/search?query=a&id=1", "id"),
        ("/search?id=x", "id"),
        ("/search?query=a&limit=0", "limit"),
        ("/search?query=a&limit=201", "limit"),
        ("/search?query=a&from=01/02/2024", "from"),
        ("/search?query=a&from=2024-02-01&to=2024-01-01", "from"),
        ("/search?query=a&min=nan", "min"),
        ("/search?query=a&min=0.5&match=exact", "min"),
        ("/search?query=a&in=body", "in"),
        ("/search?query=a&cursor=x.1.9999999999999999999", "cursor"),
        ("/search?query=topic:nonesuch", "nonesuch"),
        ("/search?query=event:party", "party"),
        ("/search?query=a&min_vote=9", "min_vote"),
        ("/search?query=site:a.example/blog", "a.example/blog"),
        ("/trends", "query"),
        ("/trends?query=a&interval=hour", "interval"),
        ("/trends?query=a&interval=day&from=1970-01-01&to=2099-01-01", "interval"),
        ("/documents?min_votes=1e99", "min_votes"),
    ],
)
def test_a_bad_parameter_is_named(client, address, named):
    reply = client.get(address)
    assert reply.status_code == 400 and f"'{named}'" in reply.json["message"]


def test_no_query_fails(workspace, client):
    publish(workspace, post("Rust and C++", body="Some text"), post("Go"))
    rng = random.Random(3)
    pieces = [
        *"()\"-:*\\\0%'東é ",
        " OR ",
        "rust",
        "the",
        "site:",
        "source:x",
        "topic:go ",
        "company:apple ",
    ]
    queries = ["".join(rng.choices(pieces, k=rng.randint(1, 15))) + "." for _ in range(150)]
    queries += [
        " ".join(f"w{n}" for n in range(2000))[:4000],
        '"' + "a " * 1999 + '"',
        "x" * 4000,
        "東" * 4000,
    ]
    for query in queries:
        for path in ("/search", "/trends"):
            reply = client.get(
                path, query_string={"query": query, "match": rng.choice(["exact", "meaning"])}
            )
            assert reply.status_code == 200, (query, reply.json)
