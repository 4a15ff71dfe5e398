"""An export's folder is whole or plainly not, and is shared with other files."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from filelock import FileLock

from techtrends.export.tables import ExportTables
from tests.export.support import TABLES, read

FILES = [f"{name}.parquet" for name in TABLES]


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_second_export_replaces_only_its_own_files(tt, export, out):
    export()
    (out / "notes.parquet").write_text("mine")
    (out / ".techtrends-export").mkdir()
    (out / ".techtrends-export/posts").write_text("left by a killed export")
    assert not any(export("--from", "2030-01-01").values())
    assert names(out) == sorted([*FILES, "notes.parquet"])


@pytest.mark.parametrize("is_parquet", [True, False])
def test_a_strangers_file_under_a_tables_name_is_kept(cli, out, is_parquet):
    out.mkdir()
    mine = out / "events.parquet"
    pq.write_table(pa.table({"a": [1]}), mine) if is_parquet else mine.write_text("mine")
    content = mine.read_bytes()
    assert "left alone" in cli("export", "--parquet", out, status=1).stderr
    assert names(out) == [mine.name] and mine.read_bytes() == content
    assert "is a file" in cli("export", "--parquet", mine, status=1).stderr


def test_an_interrupted_export_leaves_the_earlier_one_or_nothing(tt, export, out, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    before = export()
    monkeypatch.setattr(ExportTables, "events", interrupt)
    for folder in (out, out / "new"):
        with pytest.raises(KeyboardInterrupt):
            tt.export.parquet(folder, query="rust")
    assert names(out) == FILES and read(out) == before


def test_an_export_cut_off_among_its_last_steps_is_not_imported(tt, export, out, cli, monkeypatch):
    export()
    replace = Path.replace

    def failing(path, target):
        if path.name == "comments":
            raise KeyboardInterrupt
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(KeyboardInterrupt):
        tt.export.parquet(out)
    assert "posts.parquet" not in names(out)
    assert "no whole export" in cli("import", out, status=1).stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux")
def test_a_full_disk_is_named(tt, export, out, cli):
    before = export()
    (out / ".techtrends-export").mkdir()
    (out / ".techtrends-export/comments").symlink_to("/dev/full")
    said = cli("export", "--parquet", out, status=1).stderr
    assert said == f"Error: Nothing was exported to {out}: No space left on device.\n"
    assert names(out) == FILES and read(out) == before


def test_two_exports_do_not_share_a_folder(cli, out):
    (out / ".techtrends-export").mkdir(parents=True)
    with FileLock(out / ".techtrends-export/lock"):
        assert "Another export" in cli("export", "--parquet", out, status=1).stderr
