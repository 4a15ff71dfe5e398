"""The stories of a window."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated

import numpy as np

from techtrends.analysis.stories.headlines import best_report
from techtrends.analysis.stories.ranking import combined_popularity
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

    def answer(self, desk: Desk) -> StoryList:
        snapshot, size = desk.snapshot, self.page_size()
        checkpoint(costly=size > MOST_RESULTS)
        asked = self.scope(snapshot)
        window = snapshot.posts.newest_week(asked)
        narrowed = self.narrowed(desk, window, "all")
        order = snapshot.stories.ranked(narrowed.post_ids, self.min_size)
        start = self.place or paging.Cursor(snapshot.name, snapshot.stories.newest)
        stories, cursor = paging.cut(lambda count: order[:count], snapshot.name, size, start)
        in_window = np.zeros(len(snapshot.posts.columns), bool)
        in_window[narrowed.post_ids] = True
        results = []
        for story in stories:
            checkpoint()
            with desk.workspace.db.read() as connection:
                # All of a story's posts may have been removed since the snapshot.
                if posts := documents.listings(connection, snapshot.stories.posts(story).tolist()):
                    asked_for = [post for post in posts if in_window[post.id]]
                    results.append(summed_up(snapshot, story, posts, asked_for))
        first, last = (
            None if day is None else date_of(day) for day in (window.first_day, window.last_day)
        )
        # The window is written out, so that it stays put when newer posts are published.
        following = self.next(cursor, from_=first, to=last)
        notices = narrowed.notices + outage_notices(desk.workspace, snapshot, asked)
        return StoryList(first, last, len(order), results, following, notices)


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
    popularities = snapshot.posts.columns.popularity[[post.id for post in posts]]
    popularity = float(combined_popularity(np.zeros(len(posts), int), popularities)[0])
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
        popularity=None if all(map(math.isnan, popularities)) else round(popularity, 4),
        comments=sum(comments) if comments else None,
        comments_partial=0 < len(comments) < len(posts),
    )
