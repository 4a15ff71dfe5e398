"""Stories of labelled affairs and pairs, cross-validated by month.

python -m benchmarks.bursts DATA_FOLDER
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.metrics import precision_recall
from benchmarks.news_days import story_scores
from techtrends.analysis.stories import bursts
from techtrends.analysis.stories.comparison import compare_pairs
from techtrends.analysis.stories.features import Post
from techtrends.analysis.stories.joining import Member, join
from training.bursts import Key, Verdicts, examples, fit, months, pairs_of, read_verdicts
from training.news_days import Eventful

FOLDS = 5


def stories(keys: Sequence[Key], posts: Sequence[Post], weights: bursts.Weights) -> dict[Key, Key]:
    """For each post, a post that stands for its story."""
    found = compare_pairs(posts, pairs_of(posts), weights)
    members = [
        Member(row, post.time, post.site, post.link, post.link) for row, post in enumerate(posts)
    ]
    groups = join(members, found.ties(np.arange(len(posts))))
    return {keys[row]: keys[group.posts[0]] for group in groups for row in group.posts}


def report(story: dict[Key, Key], labels: Sequence[Eventful], ordinary: Verdicts) -> None:
    line = "  {:<10}precision {:.3f}, recall {:.3f}"
    for part in sorted({label.part for label in labels}):
        listed = [label for label in labels if label.part == part]
        found = [(label.affair, story[label.source, label.source_id]) for label in listed]
        print(line.format(part, *story_scores(listed, found)))
    joined = {pair for pair in ordinary if story[pair[0]] == story[pair[1]]}
    print(line.format("pairs", *precision_recall(joined, set(filter(ordinary.get, ordinary)))))


def main(folder: Path) -> None:
    ordinary = read_verdicts()
    every_month = list(months(folder, ordinary))
    sets = [examples(month, ordinary) for month in every_month]
    found: dict[str, dict[Key, Key]] = {"With": {}, "Without": {}}
    for fold in range(FOLDS):
        weights = fit([each for place, each in enumerate(sets) if place % FOLDS != fold])
        for month in every_month[fold::FOLDS]:
            found["With"] |= stories(month.keys, month.posts, weights)
            bare = [post._replace(vector=b"") for post in month.posts]
            found["Without"] |= stories(month.keys, bare, weights)
    for name, story in found.items():
        print(name, "embeddings")
        report(story, [label for month in every_month for label in month.labels], ordinary)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
