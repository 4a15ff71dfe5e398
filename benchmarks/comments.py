"""A whole site of posts and comments: loading it, asking it, and keeping it up to date.

python -m benchmarks.comments DATA_FOLDER NEW_FOLDER ITEMS [STEP ...]

The steps are `make`, `load`, `ask` and `keep`, and by default all are run. A "scan" is DuckDB's
monthly count of one regular expression over the same Parquet file, on every core. Embeddings are
off. 45 million items need about 35 GB.
"""

import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from http.client import HTTPConnection
from itertools import pairwise
from pathlib import Path
from statistics import quantiles
from urllib.parse import urlencode

import duckdb

from benchmarks.comments_corpus import write_site
from benchmarks.common import command, environment, median_ms, read_lines
from benchmarks.measuring import Cost, measure, private_kb
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.words import STOP_WORDS
from tests.programs import free_port, running

# Fifteen minutes of Hacker News.
ROUND = 140
ROUNDS = 4
REQUESTS = 200
SCAN = r"""
    SELECT date_trunc('month', time::TIMESTAMP), count(*) FROM read_parquet(?)
    WHERE regexp_matches(text, '(?i)\bpostgres\b') GROUP BY ALL
"""


class Site:
    def __init__(self, data: Path, folder: Path, items: int) -> None:
        self._data, self._items, self._home = data, items, folder / "data"
        self._history = folder / "history.parquet"
        self._rounds = [folder / f"round{number}.parquet" for number in range(ROUNDS)]
        self._settings = environment(self._home, embeddings__budget_seconds="0")

    def make(self) -> None:
        self._home.mkdir(parents=True)
        write_site(self._data, self._history, self._items, dict.fromkeys(self._rounds, ROUND))

    def load(self) -> None:
        scan = self._scan_seconds
        costs = [self._run("import", "import", self._history), self._run("first build", "build")]
        seconds, cpu = sum(c.seconds for c in costs), sum(c.cpu_seconds for c in costs)
        print(
            f"together: {seconds / scan:.0f} scans, {self._items / seconds:,.0f} items a second,"
            f" {cpu / self._items * 1e6:.0f} µs of CPU and"
            f" {self._disk_bytes() / self._items:.0f} bytes an item"
        )

    def ask(self) -> None:
        scan, port, words = self._scan_seconds, free_port(), self._words()
        common = ["the", "i", "to", "is", "it", "that", "you", "not"]
        phrases = [f'"{first} {second}"' for first, second in self._pairs()]
        serve = command("-q", "serve", "--port", port)
        with running(*serve, port=port, env=self._settings) as server:
            client = HTTPConnection("127.0.0.1", port)
            for name, path, queries, parameters in (
                ("first chart", "/trends", ["one", "two"], {"interval": "month"}),
                ("chart", "/trends", words, {"interval": "month"}),
                ("chart of a phrase", "/trends", phrases, {"interval": "month"}),
                ("chart of a stop word", "/trends", common, {"interval": "month"}),
                ("search", "/search", words, {}),
                ("search for a phrase", "/search", phrases, {}),
                ("search by date", "/search", words, {"sort": "date"}),
            ):
                asked = [{"query": query, "in": "comments"} | parameters for query in queries]
                times = [_milliseconds(client, f"{path}?{urlencode(each)}") for each in asked]
                cuts = quantiles(times, n=100, method="inclusive")
                print(
                    f"{name}: median {cuts[49]:.1f} ms, {scan * 1000 / cuts[49]:.0f} times as fast"
                    f" as a scan; 95th percentile {cuts[94]:.1f} ms"
                )
            for path in ("/topics?in=comments", "/topics?", "/stories?", "/search?query=rust"):
                print(f"{path}: {_milliseconds(client, path):.0f} ms")
            print(f"server: {private_kb(server.pid) // 1024:,} MB")

    def keep(self) -> None:
        *quiet, during_build = self._rounds
        for news in quiet:
            self._run("a round's import", "import", news)
            self._run("update", "update")
        with ThreadPoolExecutor(1) as background:
            nightly = background.submit(self._run, "nightly build", "build")
            self._run("a round's import", "import", during_build)
            time.sleep(self._scan_seconds)
            self._run("update during the build", "update")
            nightly.result()

    @cached_property
    def _scan_seconds(self) -> float:
        def scan() -> None:
            duckdb.execute(SCAN, [str(self._history)]).fetchall()

        cpu, runs = time.process_time(), 1 if self._items > 10_000_000 else 3
        seconds = median_ms(scan, runs) / 1000
        print(f"scan: {seconds:.2f} s ({(time.process_time() - cpu) / runs:.2f} CPU s)")
        return seconds

    def _run(self, name: str, *arguments: object) -> Cost:
        cost = measure(command(*arguments), self._settings)
        print(f"{name}: {cost}, {cost.written_mb:,.1f} MB written", cost.stages or "")
        return cost

    def _disk_bytes(self) -> int:
        """Hard links count once."""
        files = (path.stat() for path in self._home.rglob("*"))
        return sum({file.st_ino: file.st_size for file in files}.values())

    def _words(self) -> list[str]:
        return list(dict.fromkeys(first for first, _ in self._pairs()))

    def _pairs(self) -> list[tuple[str, str]]:
        """Neighbours in real titles, so common words are asked for more often than rare ones."""
        file = max((self._data / "posts").glob("hn_*"), key=lambda path: path.stat().st_size)
        pairs = [
            pair
            for post in read_lines(file)
            for pair in pairwise(tokens(post["title"]))
            if STOP_WORDS.isdisjoint(pair)
        ]
        return list(dict.fromkeys(random.Random(0).sample(pairs, REQUESTS)))


def _milliseconds(client: HTTPConnection, address: str) -> float:
    started = time.perf_counter()
    client.request("GET", f"{address}&uncached={started}")
    reply = client.getresponse()
    body = reply.read()
    assert reply.status == 200 and reply.headers["X-Cache"] == "miss", (address, body[:300])
    return (time.perf_counter() - started) * 1000


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    site = Site(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
    for step in sys.argv[4:] or ("make", "load", "ask", "keep"):
        getattr(site, step)()
