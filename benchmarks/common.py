"""What the benchmarks share."""

import gzip
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import median
from typing import Any


def read_lines(path: Path) -> Iterator[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def write_lines(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)


def command(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "techtrends", *map(str, arguments)]


def environment(data: Path, **settings: str) -> dict[str, str]:
    named = {f"TECHTRENDS_{key.upper()}": value for key, value in settings.items()}
    return os.environ | {"TECHTRENDS_DATA": str(data)} | named


def techtrends(data: Path, *arguments: object, **settings: str) -> None:
    subprocess.run(command("--quiet", *arguments), env=environment(data, **settings), check=True)


def median_ms(work: Callable[[], object], times: int = 21) -> float:
    samples = []
    for _ in range(times):
        started = time.perf_counter()
        work()
        samples.append(time.perf_counter() - started)
    return median(samples) * 1000
