"""Stories on big news days, with each affair's weights fitted on the others.

python -m benchmarks.bursts DATA_FOLDER
"""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from benchmarks.news_days import story_scores
from techtrends.analysis.stories import bursts
from techtrends.analysis.stories.comparison import compare_pairs
from techtrends.analysis.stories.features import Post
from techtrends.analysis.stories.joining import Member, join
from training.bursts import Key, Month, examples, fit, months, pairs_of, read_verdicts


def stories(month: Month, posts: Sequence[Post], weights: bursts.Weights) -> Iterable[Key]:
    """For each labelled post, a post that stands for its story."""
    found = compare_pairs(posts, pairs_of(posts), weights)
    members = [
        Member(row, post.time, post.site, post.link, post.link) for row, post in enumerate(posts)
    ]
    groups = join(members, found.ties(np.arange(len(posts))))
    story = {month.keys[row]: month.keys[group.posts[0]] for group in groups for row in group.posts}
    return (story[label.source, label.source_id] for label in month.labels)


def main(folder: Path) -> None:
    ordinary = read_verdicts()
    every_month = list(months(folder, ordinary))
    sets = [examples(month, ordinary) for month in every_month]
    labels = [label for month in every_month for label in month.labels]
    found: dict[str, list[Key]] = {"with": [], "without": []}
    for place, month in enumerate(every_month):
        weights = fit(sets[:place] + sets[place + 1 :])
        found["with"] += stories(month, month.posts, weights)
        bare = [post._replace(vector=b"") for post in month.posts]
        found["without"] += stories(month, bare, weights)
    for name, story_of in found.items():
        precision, recall = story_scores(labels, story_of)
        print(f"Held out, {name} embeddings: precision {precision:.3f}, recall {recall:.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
