import os
import shutil

import pytest

from techtrends.errors import Unavailable
from techtrends.index import inspection
from techtrends.index.snapshots import Snapshots
from tests.programs import wait_for
from tests.support import post, publish


def newest(snapshots):
    return snapshots.folder / snapshots.names()[0]


def flip_a_bit(path, place=-4):
    """The size and the time stay as they were."""
    before, content = path.stat(), bytearray(path.read_bytes())
    content[place] ^= 1
    with path.open("r+b") as file:
        file.write(content)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("harm", [flip_a_bit, os.remove])
def test_harm_to_any_file_is_seen(built, tmp_path, harm):
    for number, name in enumerate([*built.current().manifest.files, "manifest.json"]):
        copy = Snapshots(shutil.copytree(built.folder, tmp_path / str(number)))
        harm(newest(copy) / name)
        assert copy.current().is_lost, name


@pytest.mark.parametrize("victim", ["manifest.json", "lsi-projection.npy", "posts/inverted/*.idx"])
def test_damage_to_an_open_snapshot_stops_answers_until_an_update(built, workspace, cli, victim):
    assert built.current().is_published
    flip_a_bit(next(newest(built).glob(victim)))
    wait_for(lambda: built.current().is_lost, seconds=10)
    with pytest.raises(Unavailable):
        built.current().for_questions()
    assert "damaged" in cli("search", "old", status=1).output
    cli("status", status=1)
    cli("update")
    assert built.current().manifest.posts == 20 and len(built.names()) == 2
    cli("status")


def test_a_deleted_folder_is_not_taken_for_a_new_site(built, workspace, cli, tmp_path):
    assert not Snapshots(tmp_path / "snapshots").current().is_lost
    shutil.rmtree(built.folder)
    assert Snapshots(workspace.snapshots).current().is_lost
    cli("status", status=1)
    cli("update")
    assert built.current().manifest.posts == 20


def test_what_is_too_large_for_a_glance_is_read_on_suspicion(built, monkeypatch):
    monkeypatch.setattr(inspection, "_GLANCE_BYTES", 0)
    flip_a_bit(newest(built) / "lsi-projection.npy")
    assert built.current().is_published
    built.suspect(built.current())
    assert built.current().is_lost and Snapshots(built.folder).current().is_lost


def test_an_update_copies_no_damage_that_its_patrol_missed(built, workspace, monkeypatch):
    monkeypatch.setattr(inspection, "_GLANCE_BYTES", 0)
    monkeypatch.setattr(inspection.Inspector, "patrol", lambda *_: None)
    times = built.current().posts.columns.time.tolist()
    flip_a_bit(newest(built) / "posts/column.time.npy", -20)
    # More than the columns have room for, so that they are copied.
    publish(workspace, post("New"), post("Newer"), full=False)
    assert built.current().posts.columns.time.tolist()[:-2] == times
