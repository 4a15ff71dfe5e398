"""What rising and popular terms cost as the window grows, beside the cost of a month.

Usage: python -m benchmarks.topic_cost BUILT_FOLDER
"""

import sys
import time
import tracemalloc
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import get_args

import techtrends
from techtrends.answers.topics import Kind

WINDOWS = {"a month": 30, "a year": 365, "3 years": 1095, "10 years": 3652, "all dates": 20_000}


def main(data: Path) -> None:
    tt = techtrends.open(data)
    last = tt.topics().to
    print("target: under 100 MB for any window")
    for kind in get_args(Kind):
        tt.topics(kind=kind)
        for limit in (20, 200):
            seconds = []
            for name, days in WINDOWS.items():
                first = max(last - timedelta(days - 1), date(1970, 1, 1))
                ask = partial(tt.topics, kind=kind, from_=first, to=last, limit=limit)
                started = time.process_time()
                total = ask().total
                seconds.append(time.process_time() - started)
                tracemalloc.start()
                ask()
                peak = tracemalloc.get_traced_memory()[1]
                tracemalloc.stop()
                print(
                    f"{limit:3} {kind:7} of {name:9} {total:9,} posts  {seconds[-1]:.2f} CPU s"
                    f"  {seconds[-1] / seconds[0]:4.1f} times a month's  {peak / 1e6:4.0f} MB"
                )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
