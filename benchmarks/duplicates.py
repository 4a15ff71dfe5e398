"""Near-duplicate tagging on real articles, with planted copies.

    python -m benchmarks.duplicates DATA

One article in twenty gets a copy on another site, with 5% of its words replaced at random. Tags
among the real articles are listed with `--list`: they hold true copies, which must be told from
wrong tags by reading.
"""

import argparse
import random
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from techtrends.formats.reading import read_items
from techtrends.model import Observation
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store import documents, posts
from techtrends.workspace import Workspace


def copy_of(post: Observation, draw: random.Random) -> Observation:
    words = (post.text or "").split()
    for place in draw.sample(range(len(words)), round(0.05 * len(words))):
        words[place] = draw.choice(words)
    url = f"https://copies.example/{post.source_id}"
    return replace(post, source="copy", url=url, time=post.time + 60, text=" ".join(words))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure near-duplicate tagging.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--list", action="store_true")
    arguments = parser.parse_args()
    rows = (row for path in sorted(arguments.data.glob("articles/*")) for row in read_items(path))
    articles = [row for row in rows if isinstance(row, Observation) and row.url]
    draw = random.Random(0)
    copies = [copy_of(post, draw) for post in articles[::20]]

    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace.open(Path(folder))
        with workspace.db.write() as connection:
            posts.save(connection, articles + copies)
        started = time.monotonic()
        run_stages(Run(workspace, full=True), "extraction")
        seconds = time.monotonic() - started
        with workspace.db.read() as connection:
            stored = documents.by_ids(connection, documents.all_ids(connection))

    planted = [post for post in stored if post.source == "copy" and post.text]
    real = {post.link: post for post in stored if post.source != "copy" and post.text}
    tagged = [post for post in real.values() if post.duplicate_of in real]
    found = sum(post.duplicate_of is not None for post in planted)
    print(f"{len(stored):,} pages read and compared in {seconds:.0f} s")
    print(f"planted copies found: {found} of {len(planted)} ({found / len(planted):.1%})")
    print(f"real links tagged: {len(tagged)} of {len(real):,} ({len(tagged) / len(real):.2%})")
    for post in tagged if arguments.list else ():
        print(f"  {post.url}\n    copies {real[post.duplicate_of].url}")


if __name__ == "__main__":
    main()
