"""Story clustering: accuracy on the labelled sets, and sizes and samples on a real feed.

    python -m benchmarks.stories gold DATA_FOLDER
    python -m benchmarks.stories feed BUILT_FOLDER

`gold` goes through `import`, `build` and `export --enriched` with the environment's settings, and
fails below a target. `benchmarks.build` makes the folder for `feed`, and times the stage.

The clustering was tuned on all three labelled sets, so the figures of `gold` are too kind.
"""

import json
import random
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.common import command, environment, read_lines, techtrends, write_lines
from benchmarks.metrics import b_cubed
from techtrends.analysis.stories import candidates, reading
from techtrends.analysis.stories.comparison import compare_pairs
from techtrends.analysis.stories.features import Post, extract
from techtrends.analysis.stories.pairs import Pairs
from techtrends.model import Document
from techtrends.store import documents
from techtrends.store.stories import story_ids
from techtrends.workspace import Workspace

TARGETS = {"fulltext": 0.94, "allsides": 0.91, "uci": 0.0}
SIZES = ((1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 10), (11, 100), (101, 10**9))
SAMPLE_POSTS = 2000


def cheap_pass(posts: list[Document], clusters: Sequence[str] | None = None) -> str:
    """The share of pairs within reach that it drops, and the share of true pairs among those.

    Without labels, the true pairs are those that the full comparison accepts when given all.
    """
    inputs = [
        Post(
            post.time,
            post.title,
            reading.read_report(post.title, post.model_text),
            post.site,
            post.link,
        )
        for post in posts
    ]
    features = extract(inputs)
    passed = candidates.find(features, np.ones(len(posts), bool))
    starts, _ = candidates.reach(features.times)
    within = [(row, later) for later, start in enumerate(starts) for row in range(start, later)]
    if clusters:
        true = {
            (earlier, later) for earlier, later in within if clusters[earlier] == clusters[later]
        }
    else:
        found = compare_pairs(inputs, Pairs(features, *np.array(within).T))
        true = {tie[:2] for tie in found.ties(np.arange(len(posts))) if tie[2] >= 1}
    lost = true.difference(zip(*passed, strict=True))
    dropped = 1 - len(passed[0]) / len(within)
    return f"cheap pass drops {dropped:.1%}, losing {len(lost)} of {len(true)} true pairs"


def in_order_of_time(workspace: Workspace) -> list[Document]:
    with workspace.db.read() as connection:
        posts = documents.by_ids(connection, documents.all_ids(connection))
    return sorted(posts, key=lambda post: post.time)


def gold(data: Path, scratch: Path) -> bool:
    reached = True
    for name, target in TARGETS.items():
        rows = list(read_lines(data / "gold" / "stories" / f"{name}.jsonl.gz"))
        clusters = {row["id"]: row.pop("cluster") for row in rows}
        file, folder = scratch / f"{name}.jsonl", scratch / name
        write_lines(file, (row | {"source": name} for row in rows))
        techtrends(folder, "import", file)
        techtrends(folder, "build")
        export = subprocess.check_output(command("export", "--enriched"), env=environment(folder))
        posts = list(map(json.loads, export.splitlines()))
        f1, precision, recall = b_cubed(
            [post["story"] for post in posts], [clusters[post["id"]] for post in posts]
        )
        workspace = Workspace.open(folder)
        stored = in_order_of_time(workspace)
        with workspace.db.read() as connection:
            listed = documents.listings(connection, [post.id for post in stored])
        filtering = cheap_pass(stored, [clusters[post.source_id] for post in listed])
        scores = f"F1 {f1:.3f}, precision {precision:.3f}, recall {recall:.3f}"
        print(f"{name} (tuned on): {scores}; {filtering}")
        reached &= f1 >= target
    return reached


def describe(workspace: Workspace) -> None:
    posts = in_order_of_time(workspace)
    with workspace.db.read() as connection:
        story_of = story_ids(connection, (post.id for post in posts))
    members = defaultdict(list)
    for post in posts:
        members[story_of[post.id]].append(post)
    middle = len(posts) // 2
    print(
        f"{SAMPLE_POSTS} posts from the middle:", cheap_pass(posts[middle : middle + SAMPLE_POSTS])
    )

    print("\nsize      share of posts  share of stories")
    for least, most in SIZES:
        sizes = [len(story) for story in members.values() if least <= len(story) <= most]
        label = str(least) if least == most else f"{least}-{most}" if most < 10**9 else f"{least}+"
        print(f"{label:<10}{sum(sizes) / len(posts):<16.4f}{len(sizes) / len(members):.5f}")

    print("\nThe twenty largest")
    for story in sorted(members.values(), key=len, reverse=True)[:20]:
        print(len(story), " | ".join(post.title[:60] for post in story[:: len(story) // 5 or 1]))

    pairs = [pair for story in members.values() for pair in combinations(story, 2)]
    unlinked = [(one, other) for one, other in pairs if one.link != other.link or not one.link]
    for label, pool in (("joined pairs", pairs), ("joined pairs of different links", unlinked)):
        print(f"\nA sample of the {len(pool)} {label}")
        for one, other in random.Random(1).sample(pool, min(len(pool), 100)):
            mark = "=" if one.link and one.link == other.link else "|"
            print(f"{(other.time - one.time) / 86400:4.1f} d  {one.title}  {mark}  {other.title}")


if __name__ == "__main__":
    if sys.argv[1] == "gold":
        with TemporaryDirectory() as temporary:
            sys.exit(not gold(Path(sys.argv[2]), Path(temporary)))
    describe(Workspace.open(Path(sys.argv[2])))
