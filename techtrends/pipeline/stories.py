"""The stories stage: an update places new posts, and a build reclusters around them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from sqlalchemy import Connection

from techtrends.analysis.stories import identity, reading
from techtrends.analysis.stories.comparison import REPOST_AFTER, Tie, compare
from techtrends.analysis.stories.features import Post
from techtrends.analysis.stories.joining import Member, join
from techtrends.batches import batched
from techtrends.pipeline.pool import map_locally
from techtrends.pipeline.run import Run
from techtrends.pipeline.stage import Stage
from techtrends.pipeline.story_stretches import StoryStretch, stretches
from techtrends.store import documents, embeddings, logs, stories, story_queue
from techtrends.store.database import Database
from techtrends.store.posts import count as count_posts
from techtrends.versions import VERSIONS

# An update reads at most this many posts, and so many more for each that it places.
_UPDATE_BUDGET = 15_000
_UPDATE_BUDGET_PER_POST = 4
_KEPT_READINGS = 10_000


class StoriesStage(Stage):
    """Changed posts only join a queue, since they are clustered in order of time."""

    reads = logs.POST_CONTENTS
    batch = 50_000

    def version(self) -> str:
        return f"{VERSIONS['stories']} {VERSIONS['words']}"

    def save(self, connection: Connection, result: list[int]) -> None:
        story_queue.add(connection, result)

    def finish(self) -> None:
        with self.run.db.read() as connection:
            waiting = story_queue.waiting(connection, placed_too=self.run.full)
        if len(waiting):
            (_recluster if self.run.full else _place)(self.run, waiting)


def _recluster(run: Run, waiting: np.ndarray) -> None:
    """Reopen the posts within reach of those waiting, so that stories can merge and split."""
    db = run.db
    with db.read() as connection:
        has_settled = count_posts(connection) > len(waiting)
    if has_settled:
        for stretch in stretches(db, waiting):
            with db.write() as connection:
                story_queue.reopen(connection, set(stretch.reach).difference(stretch.due))
        with db.read() as connection:
            waiting = story_queue.waiting(connection, placed_too=True)
    sent: deque[StoryStretch] = deque()

    def chunks() -> Iterator[dict[str, Any]]:
        for stretch in stretches(db, waiting):
            sent.append(stretch)
            yield _chunk(db, stretch.context, wanted=stretch.reach)

    with run.progress("Clustering stories", len(waiting)) as advance:
        for ties in map_locally(comparer, None, chunks(), run.processes):
            stretch = sent.popleft()
            _decide(db, stretch.due, stretch.reach, ties, settle=True)
            advance(len(stretch.due))


def _place(run: Run, waiting: np.ndarray) -> None:
    """Put each new post into a story, and move no other."""
    db = run.db
    budget = _UPDATE_BUDGET + _UPDATE_BUDGET_PER_POST * len(waiting)
    with run.progress("Placing posts in stories", len(waiting)) as advance:
        for stretch in reversed(list(stretches(db, waiting))):
            if len(stretch.context) <= budget:
                budget -= len(stretch.context)
                chunk = _chunk(db, stretch.context, wanted=stretch.due)
                ties = _compare_chunk(_with_readings(db, chunk))
                _decide(db, stretch.due, stretch.reach, ties, settle=False)
                with db.write() as connection:
                    story_queue.mark_placed(connection, stretch.due)
            else:
                # Posts scattered over history would have an update read all of it. They wait for
                # the next, and meanwhile keep their stories or join those of their links.
                with db.read() as connection:
                    new = set(stretch.due).difference(stories.story_ids(connection, stretch.due))
                _decide(db, sorted(new), [], [], settle=False)
            advance(len(stretch.due))


def _chunk(db: Database, context: Sequence[int], wanted: Iterable[int]) -> dict[str, Any]:
    posts: list[list[Any]] = []
    for batch in batched(context, 2000):
        with db.read() as connection:
            found = documents.by_ids(connection, batch)
            vectors = embeddings.vectors_of(connection, batch)
        posts += (
            [
                post.id,
                post.model_text[: reading.TEXT_CHARACTERS] if post.body or post.text else "",
                post.time,
                post.title,
                post.site,
                post.link,
                post.duplicate_of,
                post.image,
                vectors[post.id].tobytes() if post.id in vectors else b"",
            ]
            for post in found
        )
    return {"posts": posts, "wanted": list(wanted)}


def _with_readings(db: Database, chunk: dict[str, Any]) -> dict[str, Any]:
    """Put readings in place of texts. They are kept, as the next update needs the same days."""
    with_text = [row for row in chunk["posts"] if row[1]]
    with db.read() as connection:
        known = story_queue.readings_of(connection, (row[0] for row in with_text))
    new = {}
    for row in with_text:
        post_id, text, _, title, *_ = row
        if post_id not in known:
            known[post_id] = new[post_id] = reading.read_report(title, text)
        row[1] = known[post_id]
    if new:
        with db.write() as connection:
            story_queue.keep_readings(connection, new, _KEPT_READINGS)
    return chunk


def comparer(_shared: None) -> Callable[[dict[str, Any]], list[Tie]]:
    return _compare_chunk


def _compare_chunk(chunk: dict[str, Any]) -> list[Tie]:
    """The ties among a chunk's posts, as two post ids and what joins them."""
    rows = sorted(chunk["posts"], key=lambda row: (row[2], row[0]))
    if len(rows) < 2:
        return []
    posts = [
        Post(
            time,
            title,
            text if isinstance(text, bytes) else reading.read_report(title, text),
            *rest,
        )
        for _, text, time, title, *rest in rows
    ]
    ids = np.array([row[0] for row in rows])
    return compare(posts, np.isin(ids, chunk["wanted"])).ties(ids)


def _decide(
    db: Database, due: Sequence[int], nearby: Sequence[int], ties: list[Tie], settle: bool
) -> None:
    """Join the movable posts to each other and to the fixed ones, and store those that are due."""
    due_ids = set(due)
    with db.read() as connection:
        posts = stories.standings(connection, due_ids.union(nearby))
        times = [post.time for post in posts if post.id in due_ids]
        if not times:
            return
        start, end = min(times) - REPOST_AFTER, max(times) + REPOST_AFTER + 1
        mates = set(stories.posts_of_same_pages(connection, due, start, end))
        posts += stories.standings(connection, mates.difference(due, nearby))
        held = {post.story for post in posts if post.story}
        began = stories.beginnings(connection, held, placed_too=not settle)

    members, former = [], {}
    for post in posts:
        if post.story and (post.is_placed is None or (post.is_placed and not settle)):
            members.append(Member(*post[:6], began[post.story]))
        else:
            members.append(Member(*post[:5]))
            if post.story:
                former[post.id] = post.story
    groups = join(members, ties)
    inherited = identity.inherited_ids(groups, former, began.keys())
    decided = [
        (due_here, story)
        for group, story in zip(groups, inherited, strict=True)
        if (due_here := due_ids.intersection(group.posts))
    ]

    with db.write() as connection:
        fresh = iter(stories.new_ids(connection, sum(story is None for _, story in decided)))
        moved: dict[int, int] = {}
        for post_ids, inherited_id in decided:
            story = inherited_id or next(fresh)
            moved.update((post, story) for post in post_ids if former.get(post) != story)
        stories.move(connection, moved, identity.successors(former, moved))
        if settle:
            story_queue.settle(connection, due)
