"""Charts and searches for common terms, and questions, beside SQLite FTS5 on the same titles.

python -m benchmarks.queries BUILT_FOLDER
"""

import sqlite3
import sys
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from statistics import median
from urllib.parse import quote

from benchmarks.common import command, environment, median_ms
from benchmarks.questions import questions
from techtrends.analysis.trends.coverage import Present
from techtrends.analysis.trends.statistics import wilson
from techtrends.index.charts import Chart
from techtrends.index.frame import with_dates
from techtrends.index.query import parse
from techtrends.index.scope import Scope
from techtrends.index.search import MatchMode, to_count
from techtrends.index.snapshots import Snapshots
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.words import BLACKLIST, STOP_WORDS
from techtrends.times import DAY
from tests.programs import free_port, running

LEAST_HITS = 5000
MONTHLY = """
    SELECT strftime('%Y-%m', time, 'unixepoch') AS month, count(*) {}
    FROM titles JOIN store.posts ON posts.id = titles.rowid WHERE titles MATCH ? GROUP BY month
"""
MONTHLY_TUNED = """
    SELECT month, count(*) FROM titles JOIN months ON months.id = titles.rowid
    WHERE titles MATCH ? GROUP BY month
"""
RANKED = "SELECT rowid, title FROM titles WHERE titles MATCH ? ORDER BY rank LIMIT 20"


def fts5(folder: Path) -> sqlite3.Connection:
    """The index is in memory, and so is a table of each post's month for the tuned query."""
    peer = sqlite3.connect(":memory:")
    peer.execute("ATTACH ? AS store", (str(folder / "techtrends.db"),))
    peer.executescript(
        """
        CREATE VIRTUAL TABLE titles USING fts5 (title);
        INSERT INTO titles (rowid, title) SELECT id, title FROM store.posts;
        INSERT INTO titles (titles) VALUES ('optimize');
        CREATE VIRTUAL TABLE terms USING fts5vocab (titles, row);
        CREATE TABLE months (id INTEGER PRIMARY KEY, month INTEGER);
        INSERT INTO months SELECT id, strftime('%Y%m', time, 'unixepoch') FROM store.posts;
        """
    )
    return peer


def main(folder: Path) -> None:
    peer, snapshot = fts5(folder), Snapshots(folder / "snapshots").current()
    common = peer.execute("SELECT term FROM terms WHERE doc > ?", (LEAST_HITS,))
    terms = [t for (t,) in common if t.isalpha() and len(t) > 1 and t not in STOP_WORDS | BLACKLIST]
    imported = Present(snapshot.manifest.as_of // DAY, frozenset())
    scope, requests = with_dates(snapshot.posts, Scope(), imported), count()
    assert scope is not None

    def series(term: str, popularity: bool = False) -> object:
        chart = Chart(snapshot.posts, "month", scope, imported)
        query = to_count(snapshot, parse(term), MatchMode("exact", titles_only=True), Scope()).query
        return wilson(chart.histogram(query, popularity).counts, chart.total)

    def over_http(term: str) -> None:
        server.request("GET", f"/search?query={quote(term)}&uncached={next(requests)}")
        reply = server.getresponse()
        assert reply.read() and reply.status == 200 and reply.headers["X-Cache"] == "miss"

    # By what we are asked, what FTS5 is asked.
    words = {term: term for term in terms}
    asked = {q.text: " OR ".join(f'"{w}"' for w in tokens(q.text)) for q in questions("test")}
    pairs = {
        "monthly counts, totals and intervals": (MONTHLY.format(""), words, series),
        "the same with summed popularity": (
            MONTHLY.format(", sum(votes)"),
            words,
            lambda term: series(term, popularity=True),
        ),
        "the first, against FTS5 tuned": (MONTHLY_TUNED, words, series),
        "top 20 by meaning over HTTP": (RANKED, words, over_http),
        "the same for a question, against any of its words": (RANKED, asked, over_http),
    }
    embedded = bool(snapshot.meaning.embeddings)
    print(f"{len(terms)} terms with over {LEAST_HITS:,} hits; embeddings: {embedded}")
    port = free_port()
    with running(*command("-q", "serve", "--port", port), port=port, env=environment(folder)):
        server = HTTPConnection("127.0.0.1", port)
        for name, (statement, queries, ours) in pairs.items():
            times = [
                (
                    median_ms(lambda s=statement, t=match: peer.execute(s, (t,)).fetchall(), 3),
                    median_ms(lambda f=ours, t=term: f(t), 3),
                )
                for term, match in queries.items()
            ]
            ratios = [theirs / own for theirs, own in times]
            theirs, own = map(median, zip(*times, strict=True))
            print(
                f"{name}: {own:.2f} ms, FTS5 {theirs:.2f} ms;"
                f" {median(ratios):.1f} times as fast at the median, {min(ratios):.1f} at worst"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
