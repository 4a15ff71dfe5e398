"""The tables say what the API says, whole or narrowed."""

import json
import re
from datetime import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from techtrends.export.exporter import Exporter
from techtrends.progress import no_progress
from techtrends.store import removals
from tests.export.support import TABLES, read
from tests.programs import ROOT
from tests.support import post, publish, store

YEAR = {"from_": "2024-01-01", "to": "2024-12-31", "format": "csv"}


def as_api(row):
    return {
        name: f"{value:%Y-%m-%dT%H:%M:%SZ}" if isinstance(value, datetime) else value
        for name, value in row.items()
    }


def assert_same(rows, results, key, *differing):
    rows, results = ({key(row): as_api(row) for row in some} for some in (rows, results))
    assert rows.keys() == results.keys() and rows
    for name, row in rows.items():
        shared = row.keys() & results[name].keys() - {*differing}
        assert {each: row[each] for each in shared} == {
            each: results[name][each] for each in shared
        }


def ids(rows, column="id"):
    return {row[column] for row in rows} - {None}


def assert_joins(tables):
    for name in ("stories", "events", "mentions"):
        assert ids(tables[name], "post") <= ids(tables["posts"])
    assert ids(tables["events"], "figure_post") <= ids(tables["posts"])
    assert ids(tables["posts"], "story") == ids(tables["stories"]) >= ids(tables["events"], "story")
    assert ids(tables["mentions"], "comment") | ids(tables["jobs"]) <= ids(tables["comments"])
    assert ids(tables["mentions"], "job") <= ids(tables["jobs"])


def test_rows_are_those_of_the_api(tt, export):
    tables = export()
    assert_joins(tables)
    by_id = lambda row: row["id"]  # noqa: E731
    assert_same(tables["posts"], tt.documents(**YEAR).to_dict()["results"], by_id, "discussion")
    assert_same(tables["stories"], tt.stories(**YEAR).to_dict()["results"], by_id)
    assert {1, 2} <= ids(tables["stories"], "size")
    events = tt.events(**YEAR).to_dict()["results"]
    assert_same(tables["events"], events, lambda row: (row["id"], row["company_name"]), "amount")
    assert 7_500_000_000 in ids(tables["events"], "amount")
    assert events[0].keys() - tables["events"][0].keys() == {"threads"}
    assert ids(tables["events"], "figure_sentence")
    found = tt.search("author:ann", in_="comments", **YEAR).to_dict()["results"]
    assert_same(
        [row for row in tables["comments"] if row["author"] == "ann"], found, by_id, "thread"
    )
    jobs = [job | job["job"] for job in tt.search(in_="jobs", **YEAR).to_dict()["results"]]
    assert_same(tables["jobs"], jobs, by_id, "month")
    assert ids(tables["jobs"], "salary_max") == {100_000}


@pytest.mark.parametrize("field,value", [("topic", "rust"), ("company", "apple")])
def test_mentions_are_what_a_query_finds(tt, export, field, value):
    mentions = [row for row in export()["mentions"] if row[field] == value]
    in_title = [row for row in mentions if row["in_title"]]
    for where, rows, column in [
        ("title", in_title, "post"),
        ("all", mentions, "post"),
        ("comments", mentions, "comment"),
        ("jobs", mentions, "job"),
    ]:
        found = tt.search(f"{field}:{value}", match="exact", in_=where, **YEAR).results
        assert sorted(filter(None, (row[column] for row in rows))) == sorted(r.id for r in found)
    assert in_title and ids(mentions, "name") == {value.title()}


def test_an_empty_table_has_the_same_documented_columns(tt, export, out):
    assert all(export().values())
    full = {name: pq.read_schema(out / f"{name}.parquet") for name in TABLES}
    assert not any(export("--query", "nothingmatches").values())
    assert {name: pq.read_schema(out / f"{name}.parquet") for name in TABLES} == full
    assert full["posts"].field("time").type == pa.timestamp("ms", "UTC")
    assert full["posts"].field("votes").type == pa.int64()
    manual = "".join((ROOT / f"docs/{page}porting.md").read_text() for page in ("im", "ex"))
    assert {name for each in full.values() for name in each.names} <= {
        *re.findall(r"`(\w+)`", manual)
    }


def test_an_empty_folder_exports_empty_tables(export):
    assert export() == {name: [] for name in TABLES}


def test_what_is_gone_is_left_out_before_any_update(tt, export):
    tables = export()
    assert "Zebra" not in str(tables)
    gone = next(row for row in tables["posts"] if "GitHub" in row["title"])
    with tt.workspace.db.write() as connection:
        removals.remove_posts(connection, [(gone["source"], gone["source_id"])])
    tables = export()
    assert "github" not in str(tables).lower()
    assert_joins(tables)


def test_changes_during_an_export_are_not_in_it(tt, export, out, cli):
    before = export()
    left = [row["source_id"] for row in before["posts"] if row["source"] == "hackernews"]

    def meddling(label, total):
        store(tt.workspace, post(f"Apple sues Intel while {label}"))
        with tt.workspace.db.write() as connection:
            removals.remove_posts(connection, [("hackernews", left.pop())])
        cli("update")
        return no_progress(label, total)

    Exporter(tt.workspace, tt.snapshots, meddling).parquet(out)
    assert read(out) == before != export()


def test_what_is_not_indexed_is_exported_and_marked(tt, cli, out):
    store(tt.workspace, post("Rust is new"))
    assert "techtrends update" in cli("export", "--parquet", out).stderr
    new = [row for row in read(out)["posts"] if not row["indexed"]]
    assert [(row["title"], row["story"]) for row in new] == [("Rust is new", None)]


@pytest.mark.parametrize(
    "filters",
    [
        {"query": "rust -compiler"},
        {"query": "topic:rust OR meta", "in": "title", "source": "reddit"},
        {"query": "meta after:2024-02-06"},
        {"min-votes": 20, "to": "2024-02-21"},
        {"has-text": "true"},
    ],
)
def test_a_query_chooses_posts_with_their_threads_and_claims_no_period(tt, export, cli, filters):
    options = [word for name, value in filters.items() for word in (f"--{name}", value)]
    whole, tables = export(), export(*options)
    question = ["search", "--match", "exact"] if "query" in filters else ["documents"]
    found = json.loads(cli(*question, *options, "--limit", 200, "--json").stdout)["results"]
    assert ids(tables["posts"]) == ids(found) != set()
    assert tables["comments"] == [row for row in whole["comments"] if row["post"] in ids(found)]
    assert tables["periods"] == []
    assert_joins(tables)
    for form in ([], ["--enriched"]):
        lines = map(json.loads, cli("export", *form, *options).stdout.splitlines())
        assert ids(lines) == ids(found, "source_id")


@pytest.mark.parametrize("where,query", [("comments", "zig"), ("jobs", "remote:remote")])
def test_a_query_of_comments_brings_their_posts(tt, export, where, query):
    tables = export("--query", query, "--in", where)
    found = tt.search(query, match="exact", in_=where, **YEAR).to_dict()["results"]
    assert ids(tables["comments"]) == ids(found) != set()
    assert ids(tables["posts"]) == ids(found, "post")
    assert tables["periods"] == []
    assert_joins(tables)


def test_a_query_is_asked_of_comments_where_they_are_written(tt, exported_lines):
    assert ids(exported_lines("--comments", "--query", '"still here"')) == {"under"}
    assert ids(exported_lines("--comments", "--query", "lays", "--in", "title")) == set()


@pytest.fixture
def exported_lines(cli):
    return lambda *options: [*map(json.loads, cli("export", *options).stdout.splitlines())]


def test_dates_and_sources_cut_the_periods(tt, export):
    whole = export()
    tables = export("--from", "2024-02-10", "--to", "2024-05-02", "--source", "hn")
    for name in ("posts", "comments"):
        assert tables[name] == [
            row
            for row in whole[name]
            if row["source"] == "hackernews" and "02-10" <= f"{row['time']:%m-%d}" <= "05-02"
        ]
    spans = [(p["kind"], f"{p['start']:%m-%d} {p['end']:%m-%d}") for p in tables["periods"]]
    assert spans == [(k, s) for k in ("post", "comment") for s in ("02-10 03-01", "05-01 05-03")]
    assert_joins(tables)


def test_dates_need_no_index_and_a_query_does(workspace, cli, exported_lines, out):
    store(workspace, post("Old", "2020-01-01T23:59:59"), post("New", "2020-01-02T00:00"))
    assert ids(exported_lines("--to", "2020-01-01"), "title") == {"Old"}
    assert "no source 'redit'" in cli("export", "--source", "redit").stderr
    assert "techtrends build" in cli("export", "--parquet", out, "--query", "a", status=1).stderr
    assert not out.exists()


@pytest.mark.parametrize(
    "options,cause",
    [
        (["--from", "May"], "not a date"),
        (["--from", "2024-02-01", "--to", "2024-01-01"], "later than"),
        (["--gzip"], "takes none"),
        (["--in", "comments", "--min-votes", "3"], "is for posts"),
    ],
)
def test_wrong_options_name_their_cause(cli, out, options, cause):
    assert cause in cli("export", "--parquet", out, *options, status=2).stderr


def test_a_borrowed_page_is_exported_only_without_its_owner(workspace, export):
    link, text = "https://a.org/kelp", "Kelp grows fast in cold water. " * 20
    publish(
        workspace,
        post("Kelp", "2024-03-01", url=link, text=text),
        post("Kelp again", "2024-03-03", url=link),
    )
    assert [row["text"] for row in export()["posts"]] == [text, None]
    assert [row["text"] for row in export("--from", "2024-03-02")["posts"]] == [text]


def test_every_mention_has_a_name_even_of_an_unknown_employer(tt, export):
    mentions = export()["mentions"]
    assert all(row["name"] for row in mentions)
    assert {row["name"] for row in mentions if row["job"] and row["company"]} == {"Acme", "Quill"}
