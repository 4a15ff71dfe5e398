"""Speed of the enrichment stage, storing included: `python -m benchmarks.companies_speed DATA`.

Each base gets a full pass over the same titles and then an update of a few new ones. Times are
CPU seconds of all processes together, so that a busy machine does not distort them.
"""

import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from benchmarks.companies import invented_entries
from techtrends.model import Observation
from techtrends.pipeline.company_base import import_companies
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store import posts
from techtrends.workspace import Workspace
from training.data import Title, titles

TITLES = 150_000
NEW_TITLES = 200
IMPORTED = 100_000
_ids = count()


@contextmanager
def measured(label: str, amount: int) -> Iterator[None]:
    cpu, wall = sum(os.times()[:4]), time.perf_counter()
    yield
    cpu, wall = sum(os.times()[:4]) - cpu, time.perf_counter() - wall
    print(f"{label}: {cpu:.2f} CPU s, {wall:.2f} s in all, {amount / cpu:,.0f} per CPU second")


def save(workspace: Workspace, batch: Sequence[Title]) -> None:
    observations = [
        Observation("sample", str(next(_ids)), t.text, 0, t.site and f"https://{t.site}/")
        for t in batch
    ]
    with workspace.db.write() as connection:
        posts.save(connection, observations)


def main(data: Path) -> None:
    sample = random.Random(0).sample(list(titles(data).values()), TITLES + NEW_TITLES)
    for imported in (0, IMPORTED):
        with tempfile.TemporaryDirectory() as folder:
            workspace = Workspace.open(Path(folder))
            save(workspace, sample[:TITLES])
            if entries := invented_entries(imported):
                with measured(f"importing {imported:,} companies", imported):
                    import_companies(workspace.db, entries)
            with measured(f"{TITLES:,} titles, {imported:,} imported", TITLES):
                run_stages(Run(workspace, full=True), "enrich")
            save(workspace, sample[TITLES:])
            with measured(f"{NEW_TITLES} more", NEW_TITLES):
                run_stages(Run(workspace, full=False), "enrich")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
