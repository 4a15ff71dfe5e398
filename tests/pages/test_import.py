import bz2
import gzip
import json
import lzma

import pytest
import zstandard

from techtrends.model import Period
from techtrends.store import coverage
from tests.support import at


def row(number, **fields):
    when = f"2024-03-{1 + number % 28:02}T10:00:00Z"
    return {"source": "blog", "id": str(number), "title": f"Post {number}", "time": when} | fields


def lines(*rows):
    return "".join(f"{item if isinstance(item, str) else json.dumps(item)}\n" for item in rows)


@pytest.fixture
def load(cli, tmp_path):
    def run(content, *options, status=0):
        path = tmp_path / "posts"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return cli("import", *options, path, status=status).stderr

    return run


@pytest.fixture
def stored(cli):
    def read():
        posts = map(json.loads, cli("export").stdout_bytes.splitlines())
        return [{key: value for key, value in post.items() if value is not None} for post in posts]

    return read


@pytest.mark.parametrize(
    "pack", [bytes, gzip.compress, zstandard.compress, bz2.compress, lzma.compress]
)
def test_a_round_trip_loses_nothing(load, stored, pack):
    full = row(
        1,
        source="My Blog",
        title=" A &amp; <b>\0 ",
        url="https://a.example/post/?ref=news.example#part",
        votes=-2,
        comments=0,
        channel="c",
        body="",
        author="null",
        discussion="https://b.example/1",
        first_seen="2024-03-03T00:00:00Z",
        last_seen="2024-03-04T00:00:00Z",
        best_rank=3,
        front_page_seconds=900,
        text="Text\r\n\0",
        html="<p>café<script>x</script>",
    )
    load(pack(lines(full, row(2)).encode()))
    assert stored() == [full, row(2)]


def test_bad_rows_are_named_and_good_ones_stored(load, stored):
    bad = [
        ("{broken", "not valid JSON"),
        ("[1]", "not a JSON object"),
        (row(3, title=" "), "title is missing"),
        (row(4, time="soon"), "time: 'soon' is not a date"),
        (row(5, time="2999-01-01"), "time: '2999-01-01' is in the future"),
        (row(6, votes=10**30), "votes: 1e+30 is not between"),
        (row(7, votes=True), "votes: True is not a whole number"),
        (row(8, title="\ud800"), "not valid JSON"),
        (row(9, id="a\0"), "id holds a NUL"),
        (row(10, url=["x"]), "url: a list is not text"),
        ('{"a":' * 5000, "not valid JSON"),
    ]
    report = load(lines(row(1), *(item for item, _ in bad), row(2)), status=1)
    for line, (_, cause) in enumerate(bad, 2):
        assert f"line {line}: {cause}" in report
    assert stored() == [row(1), row(2)]


@pytest.mark.parametrize("pack", [gzip.compress, zstandard.compress])
def test_a_cut_archive_keeps_the_rows_before_the_cut(load, stored, pack):
    rows = [row(number, body=str(7**number % 10**400) * 2) for number in range(1000)]
    packed = pack(lines(*rows).encode())
    assert "cut short" in load(packed[: len(packed) * 2 // 3], status=1)
    kept = stored()
    assert len(kept) > 200
    assert kept == rows[: len(kept)]


def test_repeating_a_file_does_not_undo_a_later_one(load, stored):
    first = lines(row(1, votes=1, comments=4))
    load(first)
    load(lines(row(1, votes=50)))
    assert "0 new, 0 updated, 1 unchanged" in load(first)
    assert stored() == [row(1, votes=50, comments=4)]


def test_each_source_of_a_file_gets_a_period(load, db):
    load(lines(row(4), row(1), row(2, source="Hacker News")))
    with db.read() as connection:
        assert coverage.periods(connection) == [
            Period("blog", at("2024-03-02T10:00"), at("2024-03-05T10:00:01"), "import"),
            Period("hackernews", at("2024-03-03T10:00"), at("2024-03-03T10:00:01"), "import"),
        ]


def test_standard_input(cli, stored):
    cli("import", "-", input=lines(row(1)))
    assert stored() == [row(1)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("just some notes\n", "not JSON"),
        ("id,title,time\n1,A,2024-01-01\n", "no column 'source'"),
        ("source,id,title,time,Title\n", "'title' twice"),
        (b"PK\x03\x04rest", "save it as CSV"),
    ],
)
def test_a_file_of_no_known_format_says_why(load, content, cause):
    assert cause in load(content, status=1)


def test_a_legacy_encoding_is_asked_for_and_not_guessed(load, stored):
    content = "source;id;title;time\nblog;1;Café;02.03.2024 10:00\n".encode("cp1252")
    assert "--encoding" in load(content, status=1)
    load(content, "--encoding", "cp1252")
    assert stored() == [row(1, title="Café")]


def test_an_id_that_a_spreadsheet_rounded_is_refused(load, stored):
    table = (
        "source,id,title,time\nhackernews,4.47771E+07,A,2024-01-01\nhackernews,12.0,B,2024-01-01"
    )
    assert "lost digits" in load(table, status=1)
    assert [post["id"] for post in stored()] == ["12"]


def test_reddit_dump(load, stored):
    link = {"id": "a1", "created_utc": "1700000000", "title": "Q&amp;A", "subreddit": "rust"}
    link |= {"url": "https://a.example/?a=1&amp;copy=2", "score": None, "author": "[deleted]"}
    link |= {"removed_by_category": "moderator"}
    own = {"id": "a2", "created_utc": 1700000000.0, "title": "Help", "is_self": True, "score": 3}
    own |= {"url": "https://www.reddit.com/r/rust/comments/a2/", "selftext": "Why?"}
    own |= {"permalink": "/r/rust/comments/a2/", "retrieved_utc": 1700000060}
    comment = {"id": "c1", "created_utc": 1700000000, "body": "Because.", "link_id": "t3_a2"}
    gone = [
        own | {"id": "a3", "selftext": "[deleted]"},
        link | {"id": "a4", "removed_by_category": "copyright_takedown"},
    ]
    window = zstandard.ZstdCompressionParameters.from_level(1, window_log=31)
    packer = zstandard.ZstdCompressor(compression_params=window).compressobj()
    packed = packer.compress(lines(link, own).encode()) + packer.flush()
    report = load(packed + zstandard.compress(lines(comment, *gone).encode()))
    assert "2 skipped (2 deleted); comments: 1 new" in report
    common = {"source": "reddit", "time": "2023-11-14T22:13:20Z"}
    assert stored() == [
        common
        | {"id": "a1", "title": "Q&A", "url": "https://a.example/?a=1&copy=2", "channel": "rust"}
        | {"discussion": "https://www.reddit.com/comments/a1/"},
        common
        | {"id": "a2", "title": "Help", "votes": 3, "body": "Why?", "discussion": own["url"]}
        | {"last_seen": "2023-11-14T22:14:20Z"},
    ]


def test_no_item_is_skipped_or_kept_on_a_guess(load, stored):
    table = """id,title,time,type,score,dead
    1,Tides,2024-01-01,article,5,
    2,Spam,2024-01-01,story,5,WAHR
    3,[dead],2024-01-01,story,1,
    4,Locks,Mon Jan 01 2024 10:00:00 GMT+0200 (Eastern European Time),story,1,FALSE
    """
    report = load(table, status=1)
    assert "line 2: type: 'article' is no kind of Hacker News item" in report
    assert "line 3: dead: 'WAHR' is neither true nor false" in report
    assert "1 skipped (1 dead)" in report
    assert [(post["id"], post["time"]) for post in stored()] == [("4", "2024-01-01T08:00:00Z")]


BIGQUERY_CSV = """title,url,text,dead,by,score,time,timestamp,type,id,parent,descendants,deleted
Ask HN: Tides?,,It&#x27;s late<p>again,,ann,5,,2023-11-14 22:13:20 UTC,story,7,,2,
,,A reply,,bob,,1700000001,,comment,8,7,,
Spam,https://s.example,,true,eve,1,1700000002,,story,9,,-1,
,,,,,,1700000003,,story,10,,,
"""
BIGQUERY_JSON = lines(
    {"title": "Ask HN: Tides?", "text": "It&#x27;s late<p>again", "by": "ann", "score": "5"}
    | {"time": "1700000000", "type": "story", "id": "7", "descendants": "2"},
    {"text": "A reply", "time": "1700000001", "type": "comment", "id": "8"},
    {"title": "Spam", "dead": True, "time": "1700000002", "type": "story", "id": "9"},
    {"time": "1700000003", "type": "story", "id": "10"},
)


@pytest.mark.parametrize("content", [BIGQUERY_CSV, BIGQUERY_JSON], ids=["csv", "json"])
def test_bigquery_dump(load, stored, content):
    assert "2 skipped (1 dead, 1 deleted); comments: 1 new" in load(content)
    assert stored() == [
        {"source": "hackernews", "id": "7", "title": "Ask HN: Tides?", "body": "It's late\nagain"}
        | {"time": "2023-11-14T22:13:20Z", "votes": 5, "comments": 2, "author": "ann"}
        | {"discussion": "https://news.ycombinator.com/item?id=7"}
    ]


def test_a_row_of_totals_is_no_deleted_item(load):
    assert "line 6: id is missing" in load(BIGQUERY_CSV + ",,,,,6,,,,,,1,\n", status=1)


def test_kaggle_dump_has_the_month_first(load, stored):
    load("id,title,url,num_points,num_comments,author,created_at\n7,Tides,,5,2,ann,1/2/2016 9:05\n")
    (post,) = stored()
    assert (post["time"], post["votes"], post["comments"]) == ("2016-01-02T09:05:00Z", 5, 2)
