import pytest

from techtrends.pipeline import sagas as stage
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store import changes, logs, redirects, removals, saga_queue, sagas
from tests.sagas.support import collapse, dated, everyday, gather, gibberish, sagas_of
from tests.store.support import comment, save
from tests.support import store


@pytest.fixture
def feed(workspace):
    gather(workspace, *everyday())


def test_a_saga_forms_in_updates_and_keeps_its_id_through_a_build(workspace, feed):
    posts, seen = collapse(), set()
    for count, post in enumerate(posts, 1):
        gather(workspace, post, full=False)
        seen.update(sagas_of(workspace, posts[:count]))
    gather(workspace)
    assert seen == {None, 1}
    assert set(sagas_of(workspace, posts)) == {1}
    with workspace.db.read() as connection:
        assert saga_queue.waiting(connection, placed_too=True) == []


def test_sagas_that_turn_out_to_be_one_merge_and_redirect(workspace, feed):
    bank = collapse()
    flight = (
        "Banker Okonkwo flees on a yacht",
        "Navy traces a yacht to Okonkwo",
        "Okonkwo is arrested in Tahiti",
        "Judge in Tahiti denies Okonkwo bail",
        "Lawyers of Okonkwo appeal over bail",
        "Okonkwo, a portrait",
        "What drove Okonkwo?",
    )
    chief = [dated(title, 41, 7 * n) for n, title in enumerate(flight)]
    gather(workspace, *bank, *chief)
    [kept], [merged] = set(sagas_of(workspace, bank)), set(sagas_of(workspace, chief))
    assert {kept, merged} == {1, 2}

    both = (
        "Auditors say that Okonkwo hid the losses of Quillbank for six years",
        "Pension fund sues Quillbank and Okonkwo over misleading statements",
        "Quillbank lent millions to a vineyard owned by relatives of Okonkwo",
        "Whistleblower warned the Quillbank board about Okonkwo last spring",
        "Hollywood plans a film on Okonkwo and the last days of Quillbank",
    )
    gather(workspace, *(dated(title, 43, 16 * n) for n, title in enumerate(both)))
    assert set(sagas_of(workspace, bank + chief)) == {kept}
    with workspace.db.read() as connection:
        assert redirects.current_id(connection, "saga", merged) == kept


def test_a_saga_that_falls_apart_leaves_its_id_with_its_largest_story(workspace, feed):
    posts = collapse()
    posts[3].url = posts[2].url
    gather(workspace, *posts)
    earlier = [
        dated(f"{gibberish(f'a{day} {n}', 2)} at Quillbank", day, 7 * n)
        for day in range(40)
        for n in range(3)
    ]
    gather(workspace, *earlier)
    gather(workspace, dated("Glacier sounds", 41), full=False)
    assert sagas_of(workspace, posts) == [None, None, 1, 1, *[None] * 6]


def test_a_saga_ends_when_its_posts_are_removed_and_its_id_is_not_used_again(workspace, feed):
    posts = collapse()
    gather(workspace, *posts)
    with workspace.db.write() as connection:
        removals.remove_posts(connection, [("hackernews", post.source_id) for post in posts])
    gather(workspace, full=False)
    with workspace.db.read() as connection:
        assert sagas.memberships(connection, range(10**5), ()) == {}
    gather(workspace, *(later := collapse(20, "Marrowbank")))
    assert set(sagas_of(workspace, later)) == {2}


def test_an_update_reads_and_writes_only_around_what_changed(workspace, feed, monkeypatch):
    gather(workspace, *collapse(), *everyday(range(300, 303)))
    read, find = [], stage.find_sagas
    monkeypatch.setattr(stage, "find_sagas", lambda *given: read.append(given[0]) or find(*given))
    gather(workspace, full=False)
    gather(workspace, dated("Octopus dreams", 302), full=False)
    assert [len(headlines) for headlines in read] == [37]

    with workspace.db.read() as connection:
        before = changes.revision(connection)
    gather(workspace, dated("Glacier sounds", 44), full=False)
    with workspace.db.read() as connection:
        assert len(changes.changed_since(connection, before)) == 1


@pytest.mark.parametrize("are_events_done", [True, False])
def test_a_new_saga_neither_adds_to_the_work_on_events_nor_hides_any(
    workspace, feed, are_events_done
):
    store(workspace, *(posts := collapse()))
    run_stages(Run(workspace, True), "stories", *["events"] * are_events_done, "sagas")
    assert set(sagas_of(workspace, posts)) == {1}
    with workspace.db.read() as connection:
        position = logs.CURSOR.of("events").get(connection).position
        assert (logs.POST_CHANGES.count(connection, position) == 0) == are_events_done


def test_a_saga_across_two_stretches_is_one(workspace, monkeypatch):
    monkeypatch.setattr(stage, "_STRETCH_POSTS", 70)
    monkeypatch.setattr(Run, "processes", 1)
    gather(workspace, *everyday(), *(posts := collapse()))
    assert set(sagas_of(workspace, posts)) == {1}


def test_a_story_that_two_of_its_threads_link_to_joins(workspace, feed):
    posts = collapse()
    statement, aside = dated("Joint statement", 42, id=77), dated("Octopus dreams", 42)
    old, thread = dated("Lessons of earlier panics", 3), "https://news.ycombinator.com/item?id=77"
    save(
        workspace.db,
        comment(901, posts[0].source_id, f"Related: {thread} and {old.url}"),
        comment(902, posts[8].source_id, f"Source: {thread}, after {old.url}"),
        comment(903, posts[8].source_id, f"Off topic: {aside.url}"),
    )
    gather(workspace, *posts, statement, aside, old)
    assert sagas_of(workspace, [posts[0], statement, aside, old]) == [1, 1, None, None]
