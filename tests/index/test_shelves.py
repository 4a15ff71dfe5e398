import random

import numpy as np
import orjson
import pytest

from techtrends.errors import Unavailable
from techtrends.index import shelf
from techtrends.index.scope import Scope
from techtrends.index.snapshots import Snapshots
from techtrends.store import embeddings
from techtrends.times import DAY, iso_time
from tests.support import at, post, publish

START = at("2024-01-01") // DAY


def current(workspace):
    return Snapshots(workspace.snapshots).current()


def written(workspace):
    """The files of the newest snapshot that it shares with no other."""
    folder = workspace.snapshots / current(workspace).name
    return {
        name for name in current(workspace).manifest.files if (folder / name).stat().st_nlink == 1
    }


@pytest.fixture
def built(workspace):
    publish(workspace, *(post(f"Old post word{n}") for n in range(100)))
    return workspace


def test_a_small_update_shares_the_columns_and_the_known_words(built):
    before = current(built).posts
    publish(built, post("Zorblat", "2024-05-01"), full=False)
    after = current(built).posts
    assert not [name for name in written(built) if "column." in name or "title_words.0" in name]
    assert after.titles.vocabulary.words == [*before.titles.vocabulary.words, "zorblat"]
    assert after.columns.time.tolist() == [*before.columns.time.tolist(), at("2024-05-01")]
    assert (before.size, after.size) == (100, 101)


def test_columns_are_right_through_patches_and_rewriting(built, cli):
    times = dict(enumerate(current(built).posts.columns.time.tolist()[1:], 1))
    for step in range(8):
        gone, time = step + 1, (START + step) * DAY
        cli("remove", gone)
        del times[gone]
        publish(built, post(f"New {step}", iso_time(time)), full=False)
        times[101 + step] = time
        posts = current(built).posts
        ids = posts.ids(Scope())
        assert dict(zip(ids.tolist(), posts.columns.time[ids].tolist(), strict=True)) == times


def test_an_update_of_embeddings_alone_only_links_the_shelf(built, cli):
    with built.db.write() as connection:
        embeddings.save(connection, [(9, 0, bytes([0, 5])), (3, 0, bytes([5, 0]))])
    publish(built, full=False)
    assert written(built) and not [name for name in written(built) if name.startswith("posts/")]
    assert current(built).meaning.embeddings.vectors(np.array([3, 9]))[1].tolist() == [
        [1, 0],
        [0, 1],
    ]
    publish(built, post("Zorblat"), full=False)
    assert current(built).posts.size == 101 and "Zorblat" in cli("search", "zorblat").stdout


def test_a_scope_lists_its_ids_whatever_order_they_came_in(workspace, monkeypatch):
    monkeypatch.setattr(shelf, "_BLOCK", 4)
    rng = random.Random(1)
    days = [*range(30), *range(40, 10, -1), *rng.choices(range(40), k=30)]
    publish(workspace, *(post(f"Day {day}", iso_time((START + day) * DAY)) for day in days))
    posts = current(workspace).posts
    for _ in range(100):
        first, last = sorted(rng.choices(range(-3, 45), k=2))
        wanted = [number for number, day in enumerate(days, 1) if first <= day <= last]
        assert posts.ids(Scope(START + first, START + last)).tolist() == wanted
    assert posts.newest_week(Scope()) == Scope(START + 34, START + 40)


def test_another_release_s_snapshot_gives_no_answer_until_an_update(built, cli):
    file = built.snapshots / current(built).name / "manifest.json"
    file.write_bytes(orjson.dumps(orjson.loads(file.read_bytes()) | {"format": 1}))
    with pytest.raises(Unavailable, match="another release"):
        current(built).for_questions()
    cli("update")
    assert current(built).for_questions().posts.size == 100
