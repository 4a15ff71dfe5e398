"""Import, build, update and look-up times for generated activity, in CPU seconds.

Usage: python -m benchmarks.browsemap_scale [ROWS]

Visitors make about ten views each over 60 days, of 200,000 pages with a long-tailed popularity,
and mostly move to a page near the last one. Each phase runs in a process of its own.
"""

import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from techtrends.analysis.browsemap import lookup
from techtrends.operate.browsemap.importing import import_file
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store.browsemap import maps
from techtrends.times import DAY, iso_time
from techtrends.web.app import create_app
from techtrends.workspace import Workspace

PAGES = 200_000
LOOK_UPS = 2000
SETTINGS = """
[browsemaps.pages]
entity = "page"
actions = { view = 1.0 }
steps = [{ module = "drop_bots" }, { module = "count_cooccurrence", min_visitors = 3 }]
"""


def generate(rows: int, prefix: str, data: Path) -> None:
    random = np.random.default_rng(rows)
    begins = random.random(rows) < 0.1
    begins[0] = True
    visitor = np.cumsum(begins) - 1
    first = np.flatnonzero(begins)[visitor]
    entry = (PAGES * random.random(rows) ** 4).astype(int)[first]
    walked = np.cumsum(random.integers(-4, 6, rows))
    page = (entry + walked - walked[first]) % PAGES
    when = int(time.time()) - 60 * DAY + first * (60 * DAY) // rows + (np.arange(rows) - first) * 30
    with (data / "rows.jsonl").open("w") as file:
        for who, key, second in zip(visitor.tolist(), page.tolist(), when.tolist(), strict=True):
            file.write(
                f'{{"visitor": "{prefix}{who}", "entity": "page", "key": "p{key}",'
                f' "action": "view", "time": "{iso_time(second)}"}}\n'
            )


def load(data: Path) -> None:
    import_file(Workspace.open(data), data / "rows.jsonl", int(time.time()), print, lambda _: None)


def stage(full: bool, data: Path) -> None:
    run_stages(Run(Workspace.open(data), full), "browsemaps")


def measured(phase: Callable[[Path], None], data: Path) -> tuple[float, float]:
    started = time.process_time()
    phase(data)
    return time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def look_ups(data: Path) -> None:
    workspace = Workspace.open(data)
    client = create_app(workspace).test_client()

    def in_process(key: str) -> object:
        with workspace.activity_db.read() as connection:
            fetch = partial(maps.lists_of, connection, "pages")
            return next(lookup.tiers(fetch, key, (), lambda _: ()))

    ways: dict[str, Callable[[str], object]] = {
        "in process": in_process,
        "through Flask": lambda key: client.get(f"/browsemaps/pages?key={key}"),
        "/healthz through Flask": lambda key: client.get("/healthz"),
    }
    for name, ask in ways.items():
        started = time.process_time()
        for page in range(0, PAGES, PAGES // LOOK_UPS):
            ask(f"p{page}")
        print(f"look-up {name}: {(time.process_time() - started) / LOOK_UPS * 1000:.2f} ms")


def run(rows: int, data: Path) -> None:
    (data / "techtrends.toml").write_text(SETTINGS)
    phases = {
        "generate": partial(generate, rows, "v"),
        "import": load,
        "build": partial(stage, True),
        "update with nothing due": partial(stage, False),
        "generate 2,000 more": partial(generate, 2000, "w"),
        "import them": load,
        "update": partial(stage, False),
    }
    for name, phase in phases.items():
        with ProcessPoolExecutor(1) as pool:
            seconds, megabytes = pool.submit(measured, phase, data).result()
        print(f"{name}: {seconds:.2f} s, {megabytes:.0f} MB", flush=True)
    look_ups(data)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        run(int(sys.argv[1]) if sys.argv[1:] else 5_000_000, Path(folder))
