"""The built-in server under eight of each costliest legal request at once. Needs Linux.

python -m benchmarks.flood BUILT_FOLDER [NAME ...]
"""

import re
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, product
from pathlib import Path
from urllib.parse import urlencode

import requests

from benchmarks.common import command, environment
from tests.programs import free_port, running

AT_ONCE = 8
COMMON = ["the", "of", "to", "a", "and", "in", "is", "for", "that", "it", "on", "with", "you", "as"]
YEARS = {"from": "2006-01-01", "to": "2026-12-31"}
PHRASES = [" OR ".join(f'"{a} {b} {c}"' for a, b in product(COMMON, COMMON)) for c in COMMON]
LONG = [*PHRASES, *(f'"{f"{word} " * 900}"' for word in COMMON[:2])]
WORDS = [f"{word} software" for word in [*COMMON, "new", "open"]]
DAILY = {"interval": "day", "split": "source", "from": "2016-01-01", "to": "2026-12-31"}
EVERY_ID = {"query": "software", "min": -1, "group": "story"}
COSTLIEST = {
    "phrases": ("/trends", DAILY | {"query": LONG, "in": "all"}),
    "points": ("/trends", DAILY | {"query": WORDS, "min": -1}),
    "points-csv": ("/trends", DAILY | {"query": COMMON, "format": "csv"}),
    "threshold": ("/trends", DAILY | {"query": WORDS, "min": 0.02}),
    "long-search": ("/search", {"query": PHRASES[0], "group": "story", "facets": "true"}),
    "csv": ("/search", EVERY_ID | {"format": "csv", "has_text": "true"}),
    "deep": ("/search", EVERY_ID | {"cursor": "gone.999999999.999999999.0.0"}),
    "documents": ("/documents", {"format": "csv", "group": "story", "sort": "popularity"}),
    "like": ("/search", {"id": 1000, "min": 0, "limit": 200, "group": "story"}),
    "rising": ("/topics", {"from": "2016-08-01", "to": "2026-08-22", "limit": 200}),
    "popular": ("/topics", YEARS | {"kind": "popular", "limit": 200}),
    "stories": ("/stories", YEARS | {"limit": 200}),
    "events": ("/events", {"format": "csv"}),
    "companies": ("/companies", {"limit": 200}),
    "company": ("/companies/google", YEARS | {"interval": "day"}),
    "suggest": ("/suggest", {"query": " ".join(WORDS * 18) + " s", "limit": 200}),
    "browsemap": ("/browsemaps/posts", {"key": 1000, "history": range(1, 51), "limit": 200}),
}
_serial = count()


def private_mb(pid: int) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(r"RssAnon:\s+(\d+)", status)[0]) // 1024


def timed(url: str, path: str, parameters: dict[str, object]) -> tuple[int, float]:
    started = time.perf_counter()
    uncached = urlencode(parameters | {"uncached": next(_serial)}, doseq=True)
    status = requests.get(f"{url}{path}?{uncached}").status_code
    return status, time.perf_counter() - started


def flood(url: str, pid: int, asked: list[tuple[str, dict[str, object]]]) -> str:
    peak, health, search = 0, [], []
    with ThreadPoolExecutor(len(asked) + 2) as pool:
        replies = [pool.submit(timed, url, *request) for request in asked]

        def probe(samples: list[tuple[int, float]], path: str) -> None:
            while not samples or not all(reply.done() for reply in replies):
                samples.append(timed(url, path, {"query": "rust"}))
                time.sleep(0.2)

        pool.submit(probe, health, "/healthz")
        pool.submit(probe, search, "/search")
        while not all(reply.done() for reply in replies):
            peak = max(peak, private_mb(pid))
            time.sleep(0.02)
    assert {status for status, _ in health + search} == {200}
    statuses, seconds = zip(*(reply.result() for reply in replies), strict=True)
    time.sleep(3)
    return (
        f"{dict(Counter(statuses))} in {max(seconds):.1f} s; peak {peak} MB, then"
        f" {private_mb(pid)} MB; slowest /healthz {max(s for _, s in health):.2f} s,"
        f" search {max(s for _, s in search):.2f} s"
    )


def main(built: Path, names: list[str]) -> None:
    port = free_port()
    serve = command("--quiet", "serve", "--port", port)
    with running(*serve, port=port, env=environment(built)) as server:
        print(f"at rest: {private_mb(server.pid)} MB")
        floods = {name: [request] * AT_ONCE for name, request in COSTLIEST.items()}
        floods["mixed"] = list(COSTLIEST.values())
        for name in names or floods:
            print(f"{name}: {flood(f'http://127.0.0.1:{port}', server.pid, floods[name])}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
