"""The stories of an export's posts, as the list of stories sums them up."""

from collections.abc import Iterator

import numpy as np
from numpy.ma import masked_where

from techtrends.analysis.stories.ranking import combined_popularity
from techtrends.answers.stories import summed_up
from techtrends.export.choice import Choice, ids_in, those_in
from techtrends.index.snapshot import Snapshot
from techtrends.store import documents, exporting
from techtrends.store.exporting import Batch, as_batch

# Their posts are read with their texts.
_STORIES_AT_ONCE = 100


def story_batches(choice: Choice, snapshot: Snapshot) -> Iterator[Batch]:
    columns = snapshot.posts.columns
    is_in_story = (columns.source >= 0) & (columns.story > 0)
    sizes = np.bincount(columns.story[is_in_story])
    shared = np.zeros(len(sizes), bool)
    for chosen in choice.counting("stories", choice.posts):
        ids = those_in(is_in_story, np.array(chosen))
        is_alone = sizes[columns.story[ids]] == 1
        shared[columns.story[ids[~is_alone]]] = True
        if is_alone.any():
            yield _of_lone_posts(choice, snapshot, ids[is_alone])
    for stories in ids_in(shared, _STORIES_AT_ONCE):
        yield _summed_up(choice, snapshot, stories)


def _of_lone_posts(choice: Choice, snapshot: Snapshot, ids: np.ndarray) -> Batch:
    """Nearly all stories have one post, and summing those up one by one would take the longest."""
    posts = exporting.headline_batch(choice.connection, ids.tolist())
    known = snapshot.posts.columns[np.array(posts["id"])]
    popularity = combined_popularity(np.arange(len(known)), known.popularity).round(4)
    return posts | {
        "id": known.story.tolist(),
        "saga": [saga or None for saga in known.saga.tolist()],
        "post": posts["id"],
        "size": [1] * len(known),
        "comments_partial": [False] * len(known),
        "sources": [[source] for source in posts["source"]],
        "first_time": posts["time"],
        "last_time": posts["time"],
        "popularity": masked_where(np.isnan(known.popularity), popularity).tolist(),
    }


def _summed_up(choice: Choice, snapshot: Snapshot, stories: list[int]) -> Batch:
    """As in a narrowed list, the headline is that of a chosen post."""
    members = {story: snapshot.stories.posts(story).tolist() for story in stories}
    every = [post for ids in members.values() for post in ids]
    listed = {post.id: post for post in documents.listings(choice.connection, every)}
    rows = []
    for story, ids in members.items():
        posts = [listed[post] for post in ids if post in listed]
        chosen = [post for post in posts if choice.posts[post.id]]
        rows.append(vars(summed_up(snapshot, story, posts, chosen)))
    return as_batch(rows)
