"""An export gives the same charts: in DuckDB, in pandas, and imported into a new folder."""

import json
import shlex
from random import Random

import pandas as pd
import pyarrow.parquet as pq
import pytest

import techtrends
from techtrends.model import Comment, Observation, Period
from techtrends.store import coverage
from techtrends.workspace import Workspace
from tests.export.support import TABLES, periods
from tests.hiring.threads import say
from tests.support import store
from tests.test_docs import blocks

AWKWARD = [
    *("", " ", "\r\n", "\t", "\u2028", "\ufeff", "\u202e", "null", "NaN", "-", "007", "1e5"),
    *("=1+1", '"', "\\", "&amp;", "<b>", "e\u0301", "東京", "🦀", "[flagged]", "x" * 3000),
]


@pytest.fixture
def move(monkeypatch, tmp_path):
    """Commands go on in a new data folder."""

    def to_new_folder():
        monkeypatch.setenv("TECHTRENDS_DATA", str(tmp_path / "new"))
        return Workspace.open(tmp_path / "new")

    return to_new_folder


def test_the_manuals_examples_reproduce_the_chart(tt, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    export, trends, in_duckdb, in_pandas = (block.text for block in blocks("exporting")[:4])
    cli(*shlex.split(export)[1:])
    (series,) = json.loads(cli(*shlex.split(trends)[1:]).stdout)["series"]
    wanted = pd.DataFrame(series["points"])[["start", "count", "total", "share"]]
    made = {}
    exec(in_duckdb + in_pandas, made)
    for found in (made["chart"], made["months"].to_timestamp().reset_index(names="start")):
        found = found.assign(start=found.start.astype(str))
        pd.testing.assert_frame_equal(found, wanted, check_dtype=False, check_exact=True)
    drawn = pd.Series(made["plot"].lines[0].get_ydata(), name="share")
    pd.testing.assert_series_equal(drawn, wanted.share, check_exact=True)
    # April has a post, but was not collected.
    assert list(wanted.start[wanted.total > 0]) == [f"2024-0{month}-01" for month in (1, 2, 3, 5)]


def test_a_new_folder_gives_the_same_charts(tt, export, out, cli, move):
    def charts(library):
        return [
            library.trends("topic:rust", in_=where, interval="week", split=split).to_dict()
            | {"as_of": None}
            for where in ("title", "all", "comments", "jobs")
            for split in (None, "source")
        ]

    export()
    new = move()
    cli("import", out)
    cli("build")
    with techtrends.open(new.settings.data) as copy:
        assert charts(copy) == charts(tt) and charts(copy)[0]["gaps"]


@pytest.mark.parametrize("order", [TABLES, ["periods", "posts", "comments"], ["comments", "posts"]])
def test_files_may_come_one_by_one(tt, export, out, cli, move, order):
    export()
    new = move()
    for name in order:
        cli("import", out / f"{name}.parquet")
    assert periods(new) == periods(tt.workspace)


@pytest.mark.parametrize("cut", ["by a query", "in pyarrow", "by damage"])
def test_some_of_the_items_are_never_taken_for_all(tt, export, out, cli, move, cut):
    export(*["--query", "rust"] * (cut == "by a query"))
    file = out / "posts.parquet"
    if cut == "in pyarrow":
        metadata = pq.read_metadata(file).metadata
        pq.write_table(pq.read_table(file)[:50].replace_schema_metadata(metadata), file)
    elif cut == "by damage":
        file.write_bytes(b"PAR1" + bytes(200) + file.read_bytes()[204:])
    new = move()
    cli("import", file, out / "periods.parquet", status=int(cut == "by damage"))
    assert {period.method for period in periods(new)["posts"]} <= {"import"}
    assert periods(new)["comments"] == []


@pytest.mark.parametrize("seed", range(5))
def test_every_stored_field_comes_back(workspace, cli, out, move, seed):
    random = Random(seed)

    def text(*more):
        return "".join(random.choices([*AWKWARD, *more], k=random.randint(1, 3)))

    def maybe(value):
        return random.choice([value, value, None])

    def time():
        return random.randint(86400, random.choice([10**8, 17 * 10**8]))

    sources = ["hackernews", "reddit", "My Blog"]
    posts = [
        Observation(
            *(random.choice(sources), random.choice(["", "0", "é"]) + str(n), text("\0") + "t"),
            *(time(), maybe(f"https://a.org/{n % 20}?{random.choice(AWKWARD)}")),
            *(maybe(random.randint(-5, 2**31 - 1)), maybe(n), maybe(text()), maybe(text("\0"))),
            *(maybe(text()), maybe(f"https://b.org/{n}"), maybe(time()), maybe(time())),
            *(maybe(n), maybe(0), maybe(text("\0")), maybe(text("\0"))),
        )
        for n in range(250)
    ]
    said, above = [], [(post.source, post.source_id, post.source_id) for post in posts[:9]]
    for n in range(1000, 1300):
        source, parent, thread = random.choice(above)
        name, state = random.choice(["", "0"]) + str(n), random.choice(["hidden", "deleted"])
        named = thread if source == "reddit" else None
        comment = Comment(source, name, time(), parent, text("\0"), maybe(text()), named)
        said.append(comment._replace(state=state if n % 5 == 0 else "live", seen=maybe(time())))
        above.append((source, name, thread))
    store(workspace, *posts)
    say(workspace, *random.sample(said, 280))
    with workspace.db.write() as connection:
        for of in ("posts", "comments") * 4:
            method = random.choice(["complete", "listing", "import"])
            period = Period(random.choice(sources), *sorted([time(), time()]), method)
            coverage.record(connection, period, of)

    def stored():
        return [cli("export", *form).stdout_bytes for form in ([], ["--comments"])]

    before = stored()
    assert b"gone_parents" in before[1] and b'"body":""' in before[0]
    cli("export", "--parquet", out)
    new = move()
    cli("import", out)
    assert stored() == before and periods(new) == periods(workspace)
