"""What rising and popular terms cost as the window grows, beside the cost of a month.

Usage: python -m benchmarks.topic_cost BUILT_FOLDER
"""

import sys
import time
import tracemalloc
from pathlib import Path
from typing import get_args

from techtrends.answers.terms import Kind, list_terms
from techtrends.index.scope import Scope
from techtrends.index.snapshots import Snapshots
from techtrends.times import DAY
from techtrends.workspace import Workspace

WINDOWS = {"a month": 30, "a year": 365, "3 years": 1095, "10 years": 3652, "all dates": 20_000}


def main(data: Path) -> None:
    workspace = Workspace.open(data)
    snapshot = Snapshots(workspace.snapshots).current()
    last = int(snapshot.columns.time.max()) // DAY
    print("target: under 100 MB for any window")
    for kind in get_args(Kind):
        list_terms(workspace, snapshot, kind, Scope(), 20)
        for limit in (20, 200):
            seconds = []
            for name, days in WINDOWS.items():
                request = workspace, snapshot, kind, Scope(max(0, last - days + 1), last), limit
                started = time.process_time()
                total = list_terms(*request)["total"]
                seconds.append(time.process_time() - started)
                tracemalloc.start()
                list_terms(*request)
                peak = tracemalloc.get_traced_memory()[1]
                tracemalloc.stop()
                print(
                    f"{limit:3} {kind:7} of {name:9} {total:9,} posts  {seconds[-1]:.2f} CPU s"
                    f"  {seconds[-1] / seconds[0]:4.1f} times a month's  {peak / 1e6:4.0f} MB"
                )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
