import subprocess
import sys
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.support import at, post, store

T = at("2024-03-15T12:00")
FROZEN = at("2023-06-01T12:00")
COLUMNS = dict.fromkeys(("id", "parent"), pa.uint32()) | {"type": pa.int8()}
COLUMNS |= dict.fromkeys(("deleted", "dead"), pa.uint8()) | {"time": pa.timestamp("s", "UTC")}
COLUMNS |= dict.fromkeys(("by", "text", "url", "title"), pa.string())
COLUMNS |= dict.fromkeys(("score", "descendants"), pa.int32())


def dump(*rows, **kinds):
    """As in the whole-site dump, what is absent is '' or 0."""

    def column(name, kind):
        absent = "" if kind in (pa.string(), pa.binary()) else 0
        return pa.array([row.get(name, absent) for row in rows], kind)

    return pa.table({name: column(name, kind) for name, kind in (COLUMNS | kinds).items()})


def story(number, **more):
    return {"id": number, "type": 1, "by": "ann", "time": T, "title": "Tides", "score": 1} | more


def comment(number, **more):
    return {"id": number, "type": 2, "by": "bob", "time": T, "parent": 1, "text": "Yes"} | more


def test_the_whole_site_dump(load, exported):
    report = load(
        dump(
            story(1, title="It&amp;#x27;s here"),
            story(2, type=5, score=0),
            comment(3, text="I&amp;#x27;d"),
            comment(4, parent=0, by=""),
            comment(5, dead=1),
            comment(6, deleted=1, text="", by="", time=0),
            story(7, type=4),
        )
    )
    assert "2 skipped (1 deleted, 1 poll option); comments: 2 new" in report
    assert [
        (row["title"], row["url"], row["votes"], row["comments"]) for row in exported().values()
    ] == [("It's here", None, 1, 0), ("Tides", None, None, None)]
    assert [
        (row["body"], row["parent"], row["author"]) for row in exported("--comments").values()
    ] == [
        ("I'd", "1", "bob"),
        ("Yes", None, None),
    ]


@pytest.mark.parametrize("form", ["parquet", "json"])
def test_frozen_counts_are_unknown_and_replace_nothing(load, exported, workspace, form):
    store(workspace, post("Tides", "2023-06-01T12:00", id="1", votes=300, comments=80))
    rows = [story(1, time=FROZEN), story(2, time=FROZEN), story(3, time=at("2025-12-02T00:00"))]
    rows.append(story(4, score=9, descendants=2))
    load(dump(*rows) if form == "parquet" else rows)
    counts = [(row["votes"], row["comments"]) for row in exported().values()]
    assert counts == [(300, 80), (None, None), (None, None), (9, 2)]


def test_in_clickhouse_the_newest_version_wins(load, exported):
    rows = [
        story(1, time=FROZEN, score=90, update_time=T),
        comment(2, text="Edited", update_time=T + 60),
        comment(3, update_time=T + 60),
        story(1, time=FROZEN, title="Old", update_time=FROZEN + 5),
        comment(2, update_time=T),
        comment(3, dead=1, update_time=T),
    ]
    load(dump(*rows, time=pa.uint32(), update_time=pa.uint32(), text=pa.binary()))
    assert (exported()["1"]["title"], exported()["1"]["votes"]) == ("Tides", 90)
    assert [row["body"] for row in exported("--comments").values()] == ["Edited", "Yes"]


def test_our_own_columns_as_a_data_frame_saves_them(load, exported):
    load(
        pa.table(
            {"Source": pa.array(["blog"] * 2).dictionary_encode(), "id": [1, 2]}
            | {"title": ["A", "B"], "time": [date(2024, 3, 15)] * 2, "votes": [3.0, float("nan")]}
        )
    )
    assert [(row["time"], row["votes"]) for row in exported().values()] == [
        ("2024-03-15T00:00:00Z", 3),
        ("2024-03-15T00:00:00Z", None),
    ]


def test_a_value_that_is_no_text_costs_one_row(load, exported):
    table = dump(comment(2), comment(3, text=b"\xff"), comment(4), text=pa.binary())
    assert "line 2: a value cannot be read" in load(table, status=1)
    assert list(exported("--comments")) == ["2", "4"]


def test_damage_costs_one_row_group_and_words_are_never_read(cli, exported, tmp_path):
    path = tmp_path / "items.parquet"
    table = dump(*map(comment, range(2, 8))).append_column("words", pa.array([["yes"]] * 6))
    pq.write_table(table, path, row_group_size=2, use_dictionary=False)
    content, layout = bytearray(path.read_bytes()), pq.read_metadata(path)
    for group, column in [(0, len(COLUMNS)), (1, 0)]:
        start = layout.row_group(group).column(column).data_page_offset
        content[start : start + 8] = b"\xff" * 8
    path.write_bytes(content)
    assert "line 3: the file is damaged from here to row 4" in cli("import", path, status=1).stderr
    assert list(exported("--comments")) == ["2", "3", "6", "7"]
    path.write_bytes(content[:-20])
    assert "damaged or cut short" in cli("import", path, status=1).stderr


def test_only_parquet_needs_pyarrow():
    code = "import sys, techtrends.cli.importing; sys.exit('pyarrow' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
