"""Time and memory of a Parquet export as the comments grow.

    python -m benchmarks.export_scale DATA [COMMENTS ...]

DATA is a data folder with real comments. They are repeated under new ids in a scratch folder, which
has no index, so mentions are not measured. The yardstick is one pass over the same comments.
"""

import resource
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import techtrends
from techtrends.pipeline.pool import collect_garbage_rarely
from techtrends.store import comments
from techtrends.store.files import connect
from techtrends.workspace import Workspace

_SHIFT = 10**9


def fill(folder: Path, data: Path, size: int) -> None:
    Workspace.open(folder).db.close()
    with closing(connect(folder / "techtrends.db")) as db:
        db.execute("ATTACH ? AS real", (str(data / "techtrends.db"),))
        db.execute("INSERT INTO comment_sources SELECT * FROM real.comment_sources")
        held, copy = 0, 0
        while held < size:
            held += db.execute(
                "INSERT INTO comments SELECT NULL, source, source_id + ?1, time, parent + ?1,"
                " thread + ?1, is_rooted, state, seen, author, text FROM real.comments"
                " WHERE typeof(source_id) = 'integer' LIMIT ?2",
                (copy * _SHIFT, size - held),
            ).rowcount
            copy += 1
            if not held:
                sys.exit(f"{data} has no comments of Hacker News.")


def measure(folder: Path) -> None:
    collect_garbage_rarely()
    with techtrends.open(folder) as tt:
        started = time.process_time()
        with tt.workspace.db.read() as connection:
            count = sum(1 for _ in comments.after(connection, 0))
        reading = time.process_time() - started
        tt.export.parquet(folder / "tables")
        seconds = time.process_time() - started - reading
    size = (folder / "tables/comments.parquet").stat().st_size
    print(
        f"{count:,} comments: {seconds:.1f} s of CPU, {seconds / reading:.1f} times the yardstick;"
        f" {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB at most;"
        f" {size / count:.0f} bytes each"
    )


def main(data: str, *sizes: str) -> None:
    for size in map(int, sizes or (200_000, 1_000_000)):
        with tempfile.TemporaryDirectory() as scratch:
            fill(Path(scratch), Path(data), size)
            # A process of its own has a peak of its own.
            subprocess.run([sys.executable, "-m", __spec__.name, "--measure", scratch], check=True)


if __name__ == "__main__":
    measure(Path(sys.argv[2])) if sys.argv[1] == "--measure" else main(*sys.argv[1:])
