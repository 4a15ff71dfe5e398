"""What a release stored opens whole in this one. `make.py` wrote the files with that release."""

import json
import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.pipeline.stage import stage_named
from techtrends.web.app import create_app
from techtrends.workspace import Workspace

RELEASE = Path(__file__).parent / "f8a07e6"
STORED = {
    "techtrends.db": "posts links pages tombstones removed_sites coverage embeddings corrections"
    " trained_weights imported_companies story_posts story_redirects",
    "activity.db": "visitors items feeds activity volumes erasures lists",
}


def unpack(name, folder):
    with tarfile.open(RELEASE / name) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / member.name).open("wb") as file:
                shutil.copyfileobj(archive.extractfile(member), file)
    return folder


def rows(path, table):
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        return list(map(dict, connection.execute(f"SELECT * FROM {table}")))


def assert_all_within(earlier, later):
    """Later releases may add fields."""
    assert earlier and len(later) == len(earlier)
    assert all(any(old.items() <= new.items() for new in later) for old in earlier)


@pytest.fixture(params=["folder", "backup"])
def upgraded(request, data, cli):
    if request.param == "folder":
        unpack("folder.tar.gz", data)
    else:
        cli("restore", RELEASE / "backup.tar.gz")
    return Workspace.open()


def test_every_stored_row_is_kept(upgraded, data, tmp_path, cli):
    released = unpack("folder.tar.gz", tmp_path / "released")
    exported = cli("export").stdout
    cli("browsemaps")
    for file, tables in STORED.items():
        for table in tables.split():
            assert_all_within(rows(released / file, table), rows(data / file, table))
    assert_all_within(
        list(map(json.loads, (RELEASE / "export.jsonl").read_text().splitlines())),
        list(map(json.loads, exported.splitlines())),
    )
    for name in ("techtrends.toml", "topics.toml"):
        assert (data / name).read_text() == (released / name).read_text()


@pytest.mark.parametrize("command", ["update", "build"])
def test_all_of_it_is_still_in_use(upgraded, cli, command, tmp_path):
    again = [
        {"source": "hackernews", "id": 11, "title": "Regretted"},
        {"source": "hackernews", "id": 13, "title": "Watches", "url": "https://spam.example/more"},
    ]
    file = tmp_path / "again.jsonl"
    file.write_text("".join(json.dumps(row | {"time": "2024-03-15"}) + "\n" for row in again))
    cli("import", file)
    cli(command)
    get = create_app(upgraded).test_client().get

    def titles(path):
        return [result["title"] for result in get(path).json["results"]]

    assert get("/documents").json["total"] == 10
    assert titles("/search?query=firing&match=exact") == ["Notes on kilns"]
    assert titles("/search?query=topic:zorblat") == ["Ask: is zorblat ready?"]
    assert titles("/browsemaps/posts?key=5")[0] == "Glazes, naïvely 🏺"
    assert "Quuxcorp lays off" in get("/companies/quuxcorp").text
    # The fourth was never corrected: only the trained weights keep it from being a shutdown.
    assert not any("shutdown" in cli("label", post_id).stdout for post_id in (1, 4))
    assert "https://kiln.example/feed" in cli("feeds", "export").stdout
    (merged,) = rows(upgraded.db.path, "story_redirects")
    assert "Tide tables" in get(f"/stories/{merged['story_id']}", follow_redirects=True).text
    file.write_text("visitor,entity,key,action,time\nreader-3,post,5,view,2024-03-16T10:00:00Z")
    assert "0 new" in cli("import-activity", file.rename(tmp_path / "log.csv")).stderr


def test_the_first_update_extracts_no_page_again_and_keeps_every_story(data, monkeypatch):
    """Links and stories have newer versions than the release's, so those are read again."""
    unpack("folder.tar.gz", data)
    stories, read = rows(data / "techtrends.db", "story_posts"), []
    extraction = stage_named("extraction")
    monkeypatch.setattr(extraction, "read", lambda *given: read.extend(given[-1]) or [])
    run_stages(Run(Workspace.open(), full=False), "links", "extraction", "stories")
    assert read == []
    assert_all_within(stories, rows(data / "techtrends.db", "story_posts"))
