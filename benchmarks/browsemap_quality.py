"""Next item among ten on the labelled activity sets, beside three peers.

Usage: python -m benchmarks.browsemap_quality DATA_FOLDER

Wikispeedia is trained once; Deskdrop is retrained before each test day. Every step of a test
session to another item is a question. Our lists come through `import-activity`, the browsemaps
stage and the HTTP API. Our defaults were tuned on both sets, so our figures are too kind.
"""

import gzip
import json
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date, timedelta
from itertools import pairwise, permutations
from math import sqrt
from pathlib import Path

from techtrends.operate.browsemap.importing import import_file
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.web.app import create_app
from techtrends.workspace import Workspace

SETTINGS = """
[activity]
retention_days = 0
[browsemaps.pages]
entity = "page"
actions = { view = 1.0 }
steps = [{ module = "count_cooccurrence", min_visitors = 1 }]
"""

Rows = list[dict[str, str]]
Recommender = Callable[[str], list[str]]


def read(path: Path) -> Rows:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def sessions(rows: Rows) -> list[Rows]:
    by_visitor = defaultdict(list)
    for row in rows:
        by_visitor[row["visitor"]].append(row)
    return list(by_visitor.values())


def peers(rows: Rows) -> dict[str, Recommender]:
    together: dict[str, Counter[str]] = defaultdict(Counter)
    seen: Counter[str] = Counter()
    for session in sessions(rows):
        keys = list(dict.fromkeys(row["key"] for row in session))
        seen.update(keys)
        for source, target in permutations(keys, 2):
            together[source][target] += 1
    since = str(date.fromisoformat(max(row["time"] for row in rows)[:10]) - timedelta(days=6))
    week = [key for key, _ in Counter(r["key"] for r in rows if r["time"] >= since).most_common(21)]

    def plain(key: str) -> list[str]:
        return [target for target, _ in together[key].most_common(10)]

    return {
        "cosine kNN": lambda key: sorted(
            together[key], key=lambda target: -together[key][target] / sqrt(seen[target])
        ),
        "co-occurrence": plain,
        "co-occurrence, filled with the week's popular": lambda key: [
            target for target in dict.fromkeys(plain(key) + week) if target != key
        ],
    }


def ours(workspace: Workspace, new_rows: Rows) -> dict[str, Recommender]:
    path = workspace.settings.data / "rows.jsonl"
    path.write_text("\n".join(map(json.dumps, new_rows)))
    run = Run(workspace, full=False)
    import_file(workspace, path, run.now, print, lambda done: None)
    run_stages(run, "browsemaps")
    client = create_app(workspace).test_client()
    replies: dict[str, Rows] = {}

    def listed(key: str, *bases: str) -> list[str]:
        if key not in replies:
            reply = client.get("/browsemaps/pages", query_string={"key": key})
            replies[key] = reply.get_json()["results"]
        return [result["key"] for result in replies[key] if result["basis"] in bases]

    return {
        "TechTrends": lambda key: listed(key, "activity", "popular"),
        "TechTrends, basis activity only": lambda key: listed(key, "activity"),
    }


def score(folder: Path, name: str, daily: bool) -> None:
    train, test = (read(folder / f"{name}_{half}.jsonl.gz") for half in ("train", "test"))
    questions = defaultdict(list)
    for session in sessions(test):
        for here, there in pairwise(session):
            if here["key"] != there["key"]:
                questions[here["time"][:10] if daily else ""].append((here["key"], there["key"]))
    hits: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as data:
        Path(data, "techtrends.toml").write_text(SETTINGS)
        workspace = Workspace.open(Path(data))
        everything, imported = sorted(train + test, key=lambda row: row["time"]), 0
        for day, asked in sorted(questions.items()):
            known = [row for row in everything if row["time"] < day] if daily else train
            for method, recommend in (peers(known) | ours(workspace, known[imported:])).items():
                hits[method] += sum(there in recommend(here)[:10] for here, there in asked)
            imported = len(known)
    total = sum(map(len, questions.values()))
    for method, count in hits.items():
        print(f"{name} ({total:,} steps)  {count / total:.3f}  {method}")


if __name__ == "__main__":
    score(Path(sys.argv[1], "gold", "activity"), "wikispeedia", daily=False)
    score(Path(sys.argv[1], "gold", "activity"), "deskdrop", daily=True)
