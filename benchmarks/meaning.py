"""Precision and recall of a chart by meaning at each `min`, on a built folder of real posts.

python -m benchmarks.meaning BUILT_FOLDER

A post counts as right if the topic list finds the technology in its title, under any alias. That
is a lower bound on precision: a post on Helm charts is about Kubernetes without naming it.
The default `min` was chosen from this table, so its precision there is a tuned figure.
"""

import sys
from pathlib import Path
from statistics import mean, median

import numpy as np

from techtrends.index.compile import tagged
from techtrends.index.matches import Matches
from techtrends.index.scope import Scope
from techtrends.index.snapshots import Snapshots
from techtrends.preprocess.words import model_words
from techtrends.workspace import Workspace

THRESHOLDS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.9)
LEAST_POSTS = 500


def main(data: Path) -> None:
    workspace = Workspace.open(data)
    snapshot = Snapshots(workspace.snapshots).current()
    scores: dict[float, list[tuple[float, float]]] = {least: [] for least in THRESHOLDS}
    for topic in workspace.topics.by_id.values():
        right = Matches(snapshot.posts, tagged(f"topic:{topic.id}")).ids
        vector = snapshot.meaning.lsi.model.vector(model_words(topic.name))
        if len(right) < LEAST_POSTS or vector is None:
            continue
        cosines = snapshot.meaning.lsi.similarities(vector, snapshot.posts.mask(Scope()))
        for least, rows in scores.items():
            found = np.count_nonzero(cosines[right] >= least)
            rows.append((found / max(np.count_nonzero(cosines >= least), 1), found / len(right)))
    print(f"{len(scores[THRESHOLDS[0]])} topics with at least {LEAST_POSTS} posts")
    for least, rows in scores.items():
        precision, recall = zip(*rows, strict=True)
        f_half = mean(1.25 * p * r / (0.25 * p + r) if p else 0 for p, r in rows)
        print(
            f"min {least}: precision {mean(precision):.2f} (median {median(precision):.2f}),"
            f" recall {mean(recall):.2f}, F0.5 {f_half:.2f}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
