"""The stories of a window."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Annotated, Literal

import numpy as np
from sqlalchemy import Connection

from techtrends.analysis.sagas.heading import heading
from techtrends.analysis.stories.headlines import best_report
from techtrends.analysis.stories.ranking import combined_popularity
from techtrends.analysis.terms.titles import distinct
from techtrends.answers.narrowing import Narrowing
from techtrends.answers.outages import outage_notices
from techtrends.answers.parameters import LARGEST_ID, MOST_RESULTS, Paged
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.effort import checkpoint
from techtrends.index import paging
from techtrends.index.snapshot import Snapshot
from techtrends.store import documents
from techtrends.store.documents import ListedPost
from techtrends.times import IsoTime, date_of, iso_time

# A story's most popular posts speak for it.
MOST_SUMMARISED = 30
WithFeed = Annotated[Literal["json", "csv", "atom"], about("The stories as a table or a feed.")]


@dataclass
class Story:
    id: int
    # The best headline, with the link and the id of the post that has it.
    title: str
    url: str | None
    post: int
    size: int
    sources: list[str]
    first_time: IsoTime
    last_time: IsoTime
    popularity: float | None
    comments: int | None
    # Some of the posts' counts are unknown, so there are at least that many.
    comments_partial: bool
    saga: int | None
    # With group=saga, a saga's row sums up so many stories, and has the id of the one that leads.
    story_count: int = field(default=1, kw_only=True)


@dataclass
class StoryList(Reply):
    from_: date | None
    to: date | None
    total: int
    results: list[Story]
    next: str | None
    notices: list[str]


@dataclass(frozen=True, kw_only=True)
class StoriesRequest(Narrowing[StoryList], Paged[StoryList]):
    """The stories of a window by combined popularity; by default, of the newest week of data."""

    path = "/stories"

    min_size: Annotated[
        int, about("Only stories with at least this many posts.", ge=1, le=LARGEST_ID)
    ] = 1
    group: Annotated[
        Literal["story", "saga"],
        about("A saga can stand once, in the place of its stories."),
    ] = "story"
    format: WithFeed = "json"  # type: ignore[assignment]

    def answer(self, desk: Desk) -> StoryList:
        snapshot, size = desk.snapshot, self.page_size()
        checkpoint(costly=size > MOST_RESULTS)
        asked = self.scope(snapshot)
        window = snapshot.posts.newest_week(asked)
        narrowed = self.narrowed(desk, window, "all")
        order = snapshot.stories.ranked(narrowed.post_ids, self.min_size, self.group == "saga")
        start = self.place or paging.Cursor(snapshot.name, snapshot.stories.newest)
        stories, cursor = paging.cut(lambda count: order[:count], snapshot.name, size, start)
        in_window = np.zeros(len(snapshot.posts.columns), bool)
        in_window[narrowed.post_ids] = True
        results = []
        for story in stories:
            checkpoint()
            with desk.workspace.db.read() as connection:
                if self.group == "saga" and (saga := snapshot.stories.saga_of(story)):
                    members = snapshot.stories.of_saga(saga)
                    row = saga_summed_up(connection, snapshot, members[in_window[members]])
                else:
                    row = _story_row(connection, snapshot, story, in_window)
            # All of its posts may have been removed since the snapshot.
            if row:
                results.append(row)
        first, last = (
            None if day is None else date_of(day) for day in (window.first_day, window.last_day)
        )
        # The window is written out, so that it stays put when newer posts are published.
        following = self.next(cursor, from_=first, to=last)
        notices = narrowed.notices + outage_notices(desk.workspace, snapshot, asked)
        return StoryList(first, last, len(order), results, following, notices)


def _story_row(
    connection: Connection, snapshot: Snapshot, story: int, in_window: np.ndarray
) -> Story | None:
    if posts := documents.listings(connection, snapshot.stories.posts(story).tolist()):
        return summed_up(snapshot, story, posts, [post for post in posts if in_window[post.id]])
    return None


def saga_summed_up(
    connection: Connection, snapshot: Snapshot, post_ids: np.ndarray
) -> Story | None:
    """The stories of these posts as one, under the headline of the one that leads among them."""
    columns, asked = snapshot.posts.columns, set(post_ids.tolist())
    members = [snapshot.stories.posts(story) for story in distinct(columns.story[post_ids])]
    posts = documents.listings(connection, np.concatenate(members).tolist())
    if not (left := [post for post in posts if post.id in asked]):
        return None
    ids = [post.id for post in left]
    best = left[heading(left, columns.story[ids], columns.popularity[ids])]
    return replace(
        summed_up(snapshot, int(columns.story[best.id]), posts, [best]),
        popularity=_popularity(snapshot, left),
        story_count=len({columns.story[post.id] for post in posts}),
    )


def summed_up(
    snapshot: Snapshot,
    story: int,
    posts: Sequence[ListedPost],
    asked_for: Sequence[ListedPost] = (),
) -> Story:
    """Posts come most popular first. The headline is from those `asked_for`, if there are any."""
    leading = (asked_for or posts)[:MOST_SUMMARISED]
    best = leading[
        best_report(leading, snapshot.posts.columns.popularity[[post.id for post in leading]])
    ]
    comments = [post.comments for post in posts if post.comments is not None]
    return Story(
        id=story,
        title=best.title,
        url=best.url,
        post=best.id,
        size=len(posts),
        sources=sorted({post.source for post in posts}),
        first_time=iso_time(min(post.time for post in posts)),
        last_time=iso_time(max(post.time for post in posts)),
        popularity=_popularity(snapshot, posts),
        comments=sum(comments) if comments else None,
        comments_partial=0 < len(comments) < len(posts),
        saga=int(snapshot.posts.columns.saga[best.id]) or None,
    )


def _popularity(snapshot: Snapshot, posts: Sequence[ListedPost]) -> float | None:
    each = snapshot.posts.columns.popularity[[post.id for post in posts]]
    if np.isnan(each).all():
        return None
    return round(float(combined_popularity(np.zeros(len(posts), int), each)[0]), 4)
