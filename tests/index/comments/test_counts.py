"""Whatever happened to the comments, and in whatever order, counts are those of a plain scan."""

import json
import random
from collections import Counter

import numpy as np
import pytest

from techtrends.analysis.trends.buckets import Buckets
from techtrends.answers.comment_query import for_comments
from techtrends.answers.request import Desk
from techtrends.answers.resolving import resolve
from techtrends.errors import BadParameter
from techtrends.index.comments.schema import GROUPS, date_key, thread_key
from techtrends.index.scope import Scope
from techtrends.index.search import MatchMode
from techtrends.index.snapshots import Snapshots
from techtrends.store import comments
from techtrends.times import DAY
from tests.index.comments.site import FIRST_DAY, comment

WORDS = ["red", "green", "blue", "PostgreSQL", "https://docs.example.org/a"]
QUERIES = {
    "red": lambda c: "red" in c.text,
    "-red": lambda c: "red" not in c.text,
    '"red green"': lambda c: "red green" in c.text,
    "red OR blue -green": lambda c: ("red" in c.text or "blue" in c.text) and "green" not in c.text,
    "topic:postgresql": lambda c: "PostgreSQL" in c.text,
    "site:example.org author:bo": lambda c: "example.org" in c.text and c.author == "Bo",
    "source:reddit": lambda c: c.source == "reddit",
    "blue after:2024-02-10": lambda c: "blue" in c.text and c.time >= (FIRST_DAY + 40) * DAY,
    "blue OR before:2024-02": lambda c: "blue" in c.text or c.time < (FIRST_DAY + 31) * DAY,
}


def news(rng, seen):
    """New comments and old ones alike: edited, hidden, revived, redated or before their parents."""
    for number in rng.sample(range(1, 70), rng.choice([1, 3, 5, 25])):
        yield comment(
            number,
            " ".join(rng.choices(WORDS, k=3)),
            day=rng.randrange(120) if rng.random() < 0.2 else None,
            source="reddit" if number % 5 == 0 else "hackernews",
            parent=str(number + 5 if number % 3 else 9000 + number % 4),
            thread=None,
            author=rng.choice(["ann", "Bo"]),
            state=rng.choices(["live", "hidden", "deleted"], [10, 2, 1])[0],
            seen=seen,
        )


def table(found, buckets):
    counts = np.zeros((buckets.size, GROUPS), int)
    for each in found:
        bucket = np.searchsorted(buckets.edges, each.time // DAY, side="right") - 1
        counts[bucket, thread_key(each.source, each.thread) % GROUPS] += 1
    return counts.tolist()


def compare(site, rng):
    with site.workspace.db.read() as connection:
        live = list(comments.after(connection, 0))
    first, last = sorted(FIRST_DAY + rng.randrange(-5, 125) for _ in range(2))
    sources = rng.choice([(), ("hackernews",)])
    live = [c for c in live if first <= c.time // DAY <= last and c.source in (sources or c.source)]
    totals = site.shelf.census.totals(Scope(sources=sources)).by_day_and_group[first : last + 1]
    assert totals.tolist() == table(live, Buckets.covering("day", first, last))
    for query, holds in QUERIES.items():
        wanted = sorted(filter(holds, live), key=lambda c: -date_key(c.time, c.id))
        matches = site.matching(query, first_day=first, last_day=last, sources=sources)
        assert matches.total == len(wanted), query
        buckets = Buckets.covering(rng.choice(["day", "week", "month", "quarter"]), first, last)
        assert matches.by_group(buckets).tolist() == table(wanted, buckets), query
        listed = []
        while page := matches.after(listed[-1].key if listed else None, 4):
            listed += page
        assert [hit.id for hit in listed] == [c.id for c in wanted], query
        best = matches.best(100)
        assert {hit.id for hit in best} == {c.id for c in wanted} and matches.best(3) == best[:3]
        assert matches.total == len(wanted), query
        threads = Counter(thread_key(c.source, c.thread) for c in wanted)
        assert {top.key: top.matches for top in matches.top_threads(100)} == threads
        assert matches.thread_sizes(2) == sorted(threads.values(), reverse=True)[:2]
        assert matches.total == sum(threads.values())
        assert dict(matches.facets(["source"])["source"]) == Counter(c.source for c in wanted)


@pytest.mark.parametrize("seed", range(4))
def test_counts_equal_a_scan_after_any_history(site, seed):
    rng = random.Random(seed)
    for seen in range(2_000_000_000, 2_000_000_008):
        site.save(news(rng, seen))
        if rng.random() < 0.3:
            continue
        rng.choice([site.update, site.update, site.build])()
        while not site.is_up_to_date():
            site.update()
        compare(site, rng)


def test_a_score_does_not_depend_on_the_part(site):
    site.save(
        comment(n, "rare word" if n in (1, 2, 3, 4, 20) else "some word") for n in range(1, 21)
    )
    site.build()
    assert len(site.shelf.parts) == 2
    scores = [hit.key for hit in site.matching("rare").best(10)]
    assert scores == pytest.approx([scores[0]] * 5)


def test_a_facet_counts_what_a_part_ranks_low(site, monkeypatch):
    monkeypatch.setattr("techtrends.index.comments.matches._PART_VALUES", 50)
    crowd = " ".join(f"https://site{n}.example/" for n in range(60))
    site.save(comment(n, crowd if n < 10 else "https://top.example/") for n in range(1, 21))
    site.build()
    assert site.matching("example").facets(["site"])["site"][0] == ("top.example", 11)


def test_a_channel_or_a_link_means_the_threads_of_its_posts(site, cli, tmp_path):
    site.save([comment(1, source="reddit", parent="a", thread="a"), comment(2)])
    site.update()
    post = {"source": "reddit", "id": "a", "time": "2024-01-01", "title": "Late"}
    file = tmp_path / "posts.jsonl"
    file.write_text(json.dumps(post | {"channel": "golang", "url": "https://example.org/a"}))
    cli("import", file)
    cli("update")
    snapshots = Snapshots(site.workspace.snapshots)
    desk = Desk(site.workspace, snapshots, snapshots.current())
    for query, names in {
        "channel:golang": [1],
        "-channel:golang": [2],
        "channel:c": [],
        "url:example.org/a": [1],
    }.items():
        node = for_comments(desk, resolve(desk, query, MatchMode()).node)
        assert site.names(desk.snapshot.comments.matching(node, Scope()).best(5)) == names


@pytest.mark.parametrize(
    ("query", "scope"),
    [
        ("title:red", {}),
        ("red -event:layoffs", {}),
        ("red", {"min_votes": 1}),
        ("red", {"with_text": True}),
    ],
)
def test_what_comments_lack_is_refused(site, query, scope):
    with pytest.raises(BadParameter, match="comments"):
        site.matching(query, **scope)
