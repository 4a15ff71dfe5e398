"""Updates, builds and the ids that outlast them."""

from dataclasses import replace

import pytest

from techtrends.pipeline import stories, story_stretches
from techtrends.store import changes, redirects, removals
from techtrends.versions import VERSIONS
from tests.stories.support import (
    FILLER,
    cluster,
    groups,
    story_by_source_id,
    story_of,
    unrelated,
)
from tests.support import post


def deal(when="2024-03-15T12:00", **fields):
    return post("Lumenware buys Quillbase for $2B", when, **fields)


def outage(when="2024-03-15T12:00"):
    return post("Zorblax datacenter fire takes Helsinki region offline", when)


@pytest.fixture
def compared(monkeypatch):
    """The titles that the stage reads for comparison."""
    seen, compare = [], stories.compare

    def recording(posts, wanted):
        seen.extend(post.title for post in posts)
        return compare(posts, wanted)

    monkeypatch.setattr(stories, "compare", recording)
    return seen


@pytest.fixture
def short_stretches(monkeypatch, workspace):
    monkeypatch.setattr(story_stretches, "STRETCH_POSTS", 25)
    monkeypatch.setattr(story_stretches, "_MARGINS_IN_STRETCH", 0)
    monkeypatch.setattr(story_stretches, "_LEAST_CONTEXT", 25)
    monkeypatch.setattr(story_stretches, "THIN_REACH_POSTS", 10)
    monkeypatch.setattr(stories.Run, "processes", 1)


def test_an_update_places_new_posts_and_moves_no_other(workspace):
    first = deal()
    cluster(workspace, first, *FILLER)
    before = story_by_source_id(workspace)
    second, fires = deal("2024-03-16T09:00"), [outage(), outage()]
    cluster(workspace, second, *fires, full=False)
    assert story_by_source_id(workspace).items() >= before.items()
    assert story_of(workspace, second) == before[first.source_id]
    assert len(groups(workspace, *fires)) == 1
    assert story_of(workspace, fires[0]) not in before.values()


def test_ids_survive_builds_and_a_new_version(workspace, monkeypatch, short_stretches):
    cluster(workspace, deal("2024-03-15T01:00"), deal("2024-03-15T23:00"), *FILLER)
    cluster(workspace, deal("2024-03-14T12:00"), outage(), full=False)
    before = story_by_source_id(workspace)
    cluster(workspace)
    assert story_by_source_id(workspace) == before
    monkeypatch.setitem(VERSIONS, "stories", VERSIONS["stories"] + 1)
    cluster(workspace)
    assert story_by_source_id(workspace) == before


def test_a_build_merges_stories_and_the_lost_id_leads_to_the_kept_one(workspace):
    early = [deal("2024-03-01T12:00", url="https://a.example/1") for _ in range(2)]
    late = deal("2024-03-20T12:00", url="https://a.example/1")
    cluster(workspace, *early, late)
    kept, lost = story_of(workspace, early[0]), story_of(workspace, late)
    cluster(workspace, deal("2024-03-10T12:00", url="https://a.example/1"), full=False)
    assert story_of(workspace, late) == lost != kept
    cluster(workspace)
    assert story_of(workspace, late) == kept
    with workspace.db.read() as connection:
        assert redirects.current_id(connection, "story", lost) == kept


@pytest.mark.parametrize("full", [True, False])
def test_in_a_split_the_larger_part_keeps_the_id(workspace, full):
    founder, *others = deal("2024-03-15T01:00"), deal(), deal()
    cluster(workspace, founder, *others)
    story = story_of(workspace, founder)
    cluster(workspace, replace(founder, title="Notes on sourdough"), full=full)
    assert [story_of(workspace, other) for other in others] == [story, story]
    assert story_of(workspace, founder) != story


def test_a_story_falls_apart_when_the_post_that_held_it_is_removed(workspace):
    first, bridge, last = (
        post(title, f"2024-03-{day}", url="https://a.example/1")
        for title, day in (("Octopus dreams", "01"), ("Bronze age", "12"), ("Glaciers", "24"))
    )
    cluster(workspace, first, bridge, last)
    assert len(groups(workspace, first, last)) == 1
    with workspace.db.write() as connection:
        removals.remove_posts(connection, [(bridge.source, bridge.source_id)])
    cluster(workspace)
    assert len(groups(workspace, first, last)) == 2


def test_stories_cross_the_borders_of_stretches(workspace, short_stretches):
    deals = [deal(f"2024-03-15T{hour:02}:30") for hour in range(0, 24, 3)]
    filler = unrelated(100)
    cluster(workspace, *deals, *filler)
    assert len(groups(workspace, *deals)) == 1
    assert len(groups(workspace, *filler)) == 100


def test_settled_history_is_not_read_again(workspace, short_stretches, compared):
    old = outage("2020-01-01T00:00")
    cluster(workspace, old, *unrelated(60, "2020-01-01", 1), *unrelated(60, "2022-01-01", 2))
    compared.clear()
    cluster(workspace, replace(old, votes=99))
    assert compared == []
    cluster(workspace, deal())
    assert deal().title in compared
    assert old.title not in compared


def test_history_that_arrives_later_is_clustered(workspace, short_stretches):
    old = outage("2020-01-02T00:00")
    cluster(workspace, old, *unrelated(60, "2022-01-01"))
    story, older = story_of(workspace, old), outage("2020-01-01T00:00")
    cluster(workspace, older)
    assert story_of(workspace, older) == story_of(workspace, old) == story


def test_past_its_budget_an_update_joins_links_and_the_next_does_the_rest(workspace, monkeypatch):
    first = deal(url="https://a.example/1")
    cluster(workspace, first, *FILLER)
    monkeypatch.setattr(stories, "_UPDATE_BUDGET", 0)
    linked, retold = deal(url="https://a.example/1"), deal(url="https://b.example/1")
    cluster(workspace, linked, retold, full=False)
    assert story_of(workspace, first) == story_of(workspace, linked) != story_of(workspace, retold)
    monkeypatch.setattr(stories, "_UPDATE_BUDGET", 15_000)
    cluster(workspace, full=False)
    assert len(groups(workspace, first, linked, retold)) == 1
    cluster(workspace)
    assert len(groups(workspace, first, linked, retold)) == 1


def test_past_the_budget_a_changed_post_keeps_its_story(workspace, monkeypatch):
    first, retold = deal(url="https://a.example/1"), deal(url="https://b.example/1")
    cluster(workspace, first, retold, *FILLER)
    monkeypatch.setattr(stories, "_UPDATE_BUDGET", 0)
    cluster(workspace, replace(retold, title=f"{retold.title} (updated)"), full=False)
    assert len(groups(workspace, first, retold)) == 1


def test_an_interrupted_build_goes_on(workspace, short_stretches, monkeypatch):
    deals = [deal("2024-03-15T01:00"), deal("2024-03-15T23:00")]
    decide = stories._decide

    def decide_once(*arguments, **options):
        decide(*arguments, **options)
        raise KeyboardInterrupt

    monkeypatch.setattr(stories, "_decide", decide_once)
    with pytest.raises(KeyboardInterrupt):
        cluster(workspace, *deals, *FILLER)
    story = story_of(workspace, deals[0])
    assert story_of(workspace, deals[1]) is None
    monkeypatch.setattr(stories, "_decide", decide)
    cluster(workspace)
    assert story_of(workspace, deals[1]) == story


def test_only_posts_that_moved_are_indexed_again(workspace):
    cluster(workspace, deal(), *FILLER)
    with workspace.db.read() as connection:
        cursor = changes.revision(connection)
    cluster(workspace, deal())
    with workspace.db.read() as connection:
        assert len(changes.changed_since(connection, cursor)) == 1


def test_the_pool_gives_the_same_stories(workspace, short_stretches, monkeypatch):
    monkeypatch.setattr(stories.Run, "processes", 2)
    deals = [deal("2024-03-15T01:00"), deal("2024-03-15T23:00")]
    cluster(workspace, *deals, *FILLER)
    assert len(groups(workspace, *deals, *FILLER)) == len(FILLER) + 1


def test_a_busy_feed_is_not_read_many_times_over(workspace, short_stretches, compared, monkeypatch):
    monkeypatch.setattr(story_stretches, "_MARGINS_IN_STRETCH", 7)
    weeks = [
        unrelated(30, f"2024-{month:02}-{day:02}", month * 31 + day)
        for month in (1, 2, 3)
        for day in (1, 8, 15, 22)
    ]
    cluster(workspace, *(post for week in weeks for post in week))
    assert 360 <= len(compared) < 1.4 * 360
