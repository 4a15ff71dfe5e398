"""The stories of a window, and one story in full."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from sqlalchemy import Connection

from techtrends.analysis.stories.ranking import combined_popularity
from techtrends.analysis.stories.summary import SharedPhrase, best_headline, shared_phrases
from techtrends.answers.results import Result, results_of
from techtrends.index import paging
from techtrends.index.scope import Scope
from techtrends.index.snapshot import Snapshot
from techtrends.model import Document
from techtrends.store import documents, stories
from techtrends.store.documents import Listing
from techtrends.times import DAY, iso_time

_WEEK_DAYS = 7
# A story's most popular posts speak for it.
_MOST_SUMMARISED = 30
_MOST_EARLIER = 100


@dataclass
class Story:
    id: int
    # The best headline, with the link and the id of the post that has it.
    title: str
    url: str | None
    post: int
    size: int
    sources: list[str]
    first_time: str
    last_time: str
    popularity: float | None
    comments: int | None


@dataclass
class StoryDetails(Story):
    # In order of time.
    posts: list[Result]
    phrases: list[SharedPhrase]
    # Any of link, near_copy, image and words.
    joined_by: list[str]
    # Posts of the same pages in earlier stories, newest first.
    earlier: list[Result]


def with_window(snapshot: Snapshot, scope: Scope) -> Scope:
    """A window without an end runs to the newest post, and one without a start is a week long."""
    times = snapshot.columns.time[snapshot.mask(scope.undated())]
    first, last = scope.first_day, scope.last_day
    if last is None and len(times):
        last = max(int(times.max()) // DAY, first or 0)
    if first is None and last is not None:
        first = max(last - _WEEK_DAYS + 1, 0)
    return replace(scope, first_day=first, last_day=last)


def ranked(
    snapshot: Snapshot, scope: Scope, least_size: int, cursor: paging.Cursor | None, limit: int
) -> paging.Page:
    """The stories that have a post in `scope`, ranked by all their posts, then newest first."""
    columns = snapshot.columns
    is_chosen = np.zeros(columns.story.max(initial=0) + 1, bool)
    is_chosen[columns.story[snapshot.mask(scope)]] = True
    is_chosen[0] = False
    members = np.flatnonzero(is_chosen[columns.story] & (columns.source >= 0))
    story_of = columns.story[members]
    ids = np.flatnonzero(np.bincount(story_of) >= least_size)
    scores = (combined_popularity(story_of, columns.popularity[members])[ids] * 1e9).astype(int)
    order = ids[np.lexsort((ids, scores))[::-1]]
    start = cursor or paging.Cursor(snapshot.name, len(is_chosen) - 1)
    found, following = paging.cut(lambda count: order[:count], snapshot.name, limit, start)
    return paging.Page(found, len(order), following)


def story_of(connection: Connection, snapshot: Snapshot, story: int) -> Story | None:
    """None if the snapshot has no such story, or all its posts were removed since."""
    posts = documents.listings(connection, snapshot.story_posts(story).tolist())
    return _summed_up(snapshot, story, posts) if posts else None


def details_of(connection: Connection, snapshot: Snapshot, story: int) -> StoryDetails | None:
    posts = documents.listings(connection, snapshot.story_posts(story).tolist())
    if not posts:
        return None
    in_order = [post.id for post in sorted(posts, key=lambda post: (post.time, post.id))]
    leading = documents.by_ids(connection, [post.id for post in posts[:_MOST_SUMMARISED]])
    end = max(post.time for post in posts)
    own = set(in_order)
    earlier = [
        post for post in stories.posts_of_same_pages(connection, own, 0, end) if post not in own
    ]
    return StoryDetails(
        **vars(_summed_up(snapshot, story, posts)),
        posts=results_of(connection, snapshot, in_order),
        phrases=shared_phrases(leading),
        joined_by=_bonds(leading),
        earlier=results_of(connection, snapshot, earlier[:_MOST_EARLIER]),
    )


def _summed_up(snapshot: Snapshot, story: int, posts: Sequence[Listing]) -> Story:
    """`posts` come most popular first."""
    best = posts[best_headline([post.title for post in posts[:_MOST_SUMMARISED]])]
    popularities = snapshot.columns.popularity[[post.id for post in posts]]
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
    )


def _bonds(posts: Sequence[Document]) -> list[str]:
    links = {post.link or -post.id for post in posts}
    pages = {post.duplicate_of or post.link or -post.id for post in posts}
    images = {(post.image, post.site) for post in posts if post.image}
    found = {
        "link": len(links) < len(posts),
        "near_copy": len(pages) < len(links),
        "image": len({image for image, _ in images}) < len(images),
        "words": len(pages) > 1,
    }
    return [bond for bond, holds in found.items() if holds]
