"""Charts, search totals and a brute-force count agree on any exact query."""

import random
from collections import Counter
from datetime import UTC, date, datetime, timedelta

import pytest

from techtrends.store import removals
from tests.support import post, publish

WORDS = ["rust", "trust", "go", "c", "c++", "c#", ".net", "net", "café", "the", "running", "run"]
SITES = ["a.example", "blog.a.example", "b.example"]


def random_post(rng, number):
    words = rng.choices(WORDS, k=rng.randint(1, 5))
    title = " ".join(rng.choice([w, w.upper(), f"{w},", f"({w})", f"{w}'s"]) for w in words)
    when = datetime(2023, 11, 1, tzinfo=UTC) + timedelta(days=rng.randrange(500))
    when -= timedelta(seconds=rng.choice([0, 1, 40_000]))
    site = rng.choice(SITES)
    source, votes = rng.choice(["one", "two"]), rng.choice([None, 0, 5, 50])
    observation = post(
        title, when.isoformat(), source, number, url=f"https://{site}/{number}", votes=votes
    )
    return observation, {
        "words": words,
        "site": site,
        "source": source,
        "votes": votes,
        "day": when.date(),
    }


def random_query(rng, depth=0):
    """A query, and the test that a post must pass."""
    kind = rng.choice(["word", "word", "phrase", "site"] + ["and", "or", "not"] * (depth < 3))
    if kind == "word":
        word = rng.choice(WORDS)
        return word, lambda p: word in p["words"]
    if kind == "phrase":
        pair = rng.choices(WORDS, k=2)
        return f'"{" ".join(pair)}"', lambda p: f" {' '.join(pair)} " in f" {' '.join(p['words'])} "
    if kind == "site":
        site = rng.choice(SITES)
        return f"site:{site}", lambda p: f".{p['site']}".endswith(f".{site}")
    (left, is_left), (right, is_right) = random_query(rng, depth + 1), random_query(rng, depth + 1)
    if kind == "not":
        return f"-({left})", lambda p: not is_left(p)
    if kind == "or":
        return f"(({left}) OR ({right}))", lambda p: is_left(p) or is_right(p)
    return f"({left} {right})", lambda p: is_left(p) and is_right(p)


def bucket_of(day, interval):
    return {
        "day": day,
        "week": day - timedelta(days=day.weekday()),
        "month": day.replace(day=1),
        "quarter": date(day.year, (day.month - 1) // 3 * 3 + 1, 1),
        "year": date(day.year, 1, 1),
    }[interval].isoformat()


def random_filters(rng):
    first = date(2023, 10, 1) + timedelta(days=rng.randrange(300))
    last = first + timedelta(days=rng.randrange(400))
    options = {
        ("from", first): lambda p: p["day"] >= first,
        ("to", last): lambda p: p["day"] <= last,
        ("source", "two"): lambda p: p["source"] == "two",
        ("min_votes", 5): lambda p: p["votes"] is not None and p["votes"] >= 5,
    }
    chosen = {key: test for key, test in options.items() if rng.random() < 0.4}
    return dict(chosen.keys()), lambda p: all(test(p) for test in chosen.values())


@pytest.mark.parametrize("seed", [1, 2])
def test_chart_search_and_brute_force_agree(workspace, client, seed):
    rng = random.Random(seed)
    made = {number: random_post(rng, number) for number in range(1, 401)}
    publish(workspace, *(observation for observation, _ in made.values()))
    added = {number: random_post(rng, number) for number in range(401, 451)}
    with workspace.db.write() as connection:
        gone = [made.pop(number)[0] for number in rng.sample(range(1, 401), 20)]
        removals.remove_posts(connection, [(p.source, p.source_id) for p in gone])
    for observation, facts in rng.sample(list(made.values()), 30):
        observation.votes = facts["votes"] = 77
    made |= added
    publish(workspace, *(observation for observation, _ in made.values()), full=False)

    for _ in range(100):
        (query, matches), (filters, in_scope) = random_query(rng), random_filters(rng)
        interval = rng.choice(["day", "week", "month", "quarter", "year"])
        scoped = [facts for _, facts in made.values() if in_scope(facts)]
        asked = filters | {"query": query, "match": "exact", "in": "title"}
        points = client.get("/trends", query_string=asked | {"interval": interval}).json["series"][
            0
        ]["points"]
        expected = Counter(bucket_of(p["day"], interval) for p in scoped if matches(p))
        assert {p["start"]: p["count"] for p in points if p["count"]} == expected, asked
        assert {p["start"]: p["total"] for p in points if p["total"]} == Counter(
            bucket_of(p["day"], interval) for p in scoped
        )
        assert client.get("/search", query_string=asked).json["total"] == expected.total(), asked
