"""Two sources with gaps between them, and ways to read what is exported of them."""

import pyarrow.parquet as pq

from techtrends.model import Comment, Period
from techtrends.store import coverage
from tests.hiring.threads import job, say, thread
from tests.sagas.support import collapse, gibberish
from tests.support import at, post, publish

TABLES = ["comments", "events", "jobs", "mentions", "periods", "posts", "stories"]
SUBJECTS = ["Rust compiler", "Zig allocator", "Postgres index", "Apple keyboard"]
CRAWLED = [("2024-01-01", "2024-03-01"), ("2024-05-01", "2024-06-01")]


def fill(workspace):
    """Hacker News is crawled except in March and April, and Reddit comes from a file."""
    posts, said = [], []
    for source, months in (("hackernews", ["01", "02", "05"]), ("reddit", ["02", "03"])):
        for month in months:
            for day in range(1, 29):
                name, when = f"{source[0]}{month}{day}", f"2024-{month}-{day:02}T00:30"
                subject = SUBJECTS[day % (3 + int(month) % 2)]
                body = "It is written in Rust." if day % 7 == 0 else None
                title = f"{subject} {gibberish(name)}"
                posts.append(post(title, when, source, name, votes=day, body=body))
                text = f"I prefer the {SUBJECTS[day % 2]}."
                said.append(Comment(source, f"c{name}", at(when) + 60, name, text, "ann"))
    said += [
        Comment("hackernews", "dead", at("2024-01-02"), "h011", "Zebra", "bob", state="hidden"),
        Comment("hackernews", "under", at("2024-01-03"), "dead", "Still here", "cat"),
        job("Acme | Rust Engineer | Berlin | REMOTE | €80k-€100k\n\nWe use Rust.", "2024-02"),
        job("Quill | Designer | London | ONSITE", "2024-02"),
    ]
    posts += [
        thread("2024-02"),
        post("A stray post on the Rust compiler", "2024-04-10T12:00", id="stray"),
        post("Meta lays off 500 cloud engineers", "2024-02-05T10:00", url="https://a.org/1"),
        post("Meta lays off 500 engineers", "2024-02-06T10:00", "reddit", url="https://a.org/1"),
        post("Microsoft acquires GitHub for $7.5 billion", "2024-05-06T10:00", comments=3),
        *collapse(day=10),
    ]
    with workspace.db.write() as connection:
        for of in ("posts", "comments"):
            for start, end in CRAWLED:
                coverage.record(
                    connection, Period("hackernews", at(start), at(end), "complete"), of
                )
            file = Period("reddit", at("2024-02-01"), at("2024-03-29"), "import")
            coverage.record(connection, file, of)
    say(workspace, *said)
    publish(workspace, *posts)


def read(folder):
    return {name: pq.read_table(folder / f"{name}.parquet").to_pylist() for name in TABLES}


def periods(workspace):
    with workspace.db.read() as connection:
        return {of: coverage.periods(connection, of=of) for of in ("posts", "comments")}
