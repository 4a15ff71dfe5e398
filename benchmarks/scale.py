"""A first build and charts on the real posts grown several times over. Embeddings are off.

python -m benchmarks.scale DATA_FOLDER NEW_FOLDER [COPIES]

Each copy has fresh ids and URLs. It is also moved in time, within the last twelve years of the
data, or every post would be one story with its copies. Compare with a run at COPIES = 1.
"""

import random
import sys
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import quantiles
from typing import Any

from benchmarks.common import command, environment, read_lines, write_lines
from benchmarks.measuring import measure
from techtrends.preprocess.tokens import tokens
from techtrends.web.app import create_app, warm_up
from techtrends.workspace import Workspace

START, SPAN = datetime(2014, 8, 1, tzinfo=UTC), timedelta(days=12 * 365)
CHARTS = 500


def grown(files: list[Path], copy: int, copies: int) -> Iterator[dict[str, Any]]:
    for post in (post for file in files for post in read_lines(file)):
        if copy:
            moved = datetime.fromisoformat(post["time"]) - START + SPAN * copy / copies
            post["time"] = (START + moved % SPAN).isoformat(timespec="seconds")
            post["id"] += f"x{copy}"
            if post["url"]:
                post["url"] = post["url"].replace("://", f"://copy{copy}.", 1)
        yield post


def chart_times(folder: Path, files: list[Path]) -> list[float]:
    """Words are drawn from titles, so common ones are asked for as often as they are written."""
    app, rng = create_app(Workspace.open(folder)), random.Random(0)
    warm_up(app)
    titles = [found for post in read_lines(files[0]) if (found := tokens(post["title"]))]
    client, times = app.test_client(), []
    for number in range(CHARTS):
        asked = {"query": rng.choice(rng.choice(titles)), "uncached": number}
        started = time.perf_counter()
        assert client.get("/trends", query_string=asked).status_code == 200
        times.append((time.perf_counter() - started) * 1000)
    return times


def main(data: Path, folder: Path, copies: int = 7) -> None:
    folder.mkdir(parents=True)
    files = sorted((data / "posts").glob("*.jsonl.gz"))
    settings = environment(folder, embeddings__budget_seconds="0")
    posts = folder / "posts.jsonl"
    write_lines(posts, (post for copy in range(copies) for post in grown(files, copy, copies)))
    print(f"import: {measure(command('import', posts), settings)}", flush=True)
    posts.unlink()
    cost = measure(command("build"), settings)
    print(f"first build: {cost}; {cost.stages}", flush=True)
    cuts = quantiles(chart_times(folder, files), n=100)
    print(f"uncached exact chart: median {cuts[49]:.1f} ms, 95th percentile {cuts[94]:.1f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), *map(int, sys.argv[3:]))
