"""Posts as lists show them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from sqlalchemy import Connection

from techtrends.index.columns import UNKNOWN
from techtrends.index.reposts import Reposts
from techtrends.index.search import SIMILARITY_PLACES
from techtrends.index.snapshot import Snapshot
from techtrends.index.snippets import Highlighter, Highlights
from techtrends.model import Labels, thread_address
from techtrends.store import documents
from techtrends.store.documents import ListedPost
from techtrends.store.enrichment import labels_of
from techtrends.times import IsoTime, iso_time

_MOST_OTHERS = 8


@dataclass
class NamedCompany:
    id: str
    name: str
    mention: str


@dataclass
class Discussion:
    id: int
    source: str
    channel: str | None
    title: str
    url: str | None
    discussion: str | None
    time: IsoTime
    votes: int | None
    comments: int | None


@dataclass
class Result(Discussion):
    kind: Literal["post"]
    source_id: str
    site: str | None
    author: str | None
    image: str | None
    popularity: float | None
    similarity: float | None
    # An excerpt of the text's prose, or the title where there is none.
    snippet: str
    # Start and end of each match, in Unicode code points.
    highlights: Highlights
    title_highlights: Highlights
    story: int | None
    saga: int | None
    companies: list[NamedCompany]
    events: list[str]
    # With group=story: how many posts the story has.
    story_size: int | None = None
    # The most popular other posts of its story or link, where the list is grouped so.
    others: list[Discussion] = field(default_factory=list)


def discussion_url(post: ListedPost) -> str | None:
    return post.discussion or thread_address(post.source, post.source_id)


def as_discussion(post: ListedPost) -> Discussion:
    return Discussion(
        id=post.id,
        source=post.source,
        channel=post.channel,
        title=post.title,
        url=post.url,
        discussion=discussion_url(post),
        time=iso_time(post.time),
        votes=post.votes,
        comments=post.comments,
    )


def results_of(
    connection: Connection,
    snapshot: Snapshot,
    post_ids: Sequence[int],
    highlighter: Highlighter | None = None,
    lsi_query: np.ndarray | None = None,
) -> list[Result]:
    """In the order given. Posts that were removed since the snapshot are left out."""
    highlighter = highlighter or Highlighter([], exact=True)
    similarities = {}
    if lsi_query is not None and post_ids:
        cosines = (snapshot.meaning.lsi.vectors(np.array(post_ids)) @ lsi_query).astype(np.float64)
        rounded = cosines.clip(-1, 1).round(SIMILARITY_PLACES).tolist()
        similarities = dict(zip(post_ids, rounded, strict=True))
    labels, columns = labels_of(connection, post_ids), snapshot.posts.columns
    results = []
    for post in documents.listings(connection, post_ids):
        text = "\n".join(filter(None, (post.body, post.text)))
        in_title = highlighter.highlights(post.title)
        snippet, highlights = (
            highlighter.snippet(post.title, text) if text else (post.title, in_title)
        )
        found = labels.get(post.id) or Labels()
        result = Result(
            **vars(as_discussion(post)),
            kind="post",
            source_id=post.source_id,
            site=post.site,
            author=post.author,
            image=post.image,
            popularity=None,
            similarity=similarities.get(post.id),
            snippet=snippet,
            highlights=highlights,
            title_highlights=in_title,
            story=None,
            saga=None,
            companies=[NamedCompany(*company[:3]) for company in found.companies],
            events=list(dict.fromkeys(event.name for event in found.events)),
        )
        # The snapshot's numbers, since those are what filters and sorts went by.
        if columns.holds(post.id):
            popularity, votes = float(columns.popularity[post.id]), int(columns.votes[post.id])
            result.popularity = None if math.isnan(popularity) else round(popularity, 4)
            result.votes = None if votes == UNKNOWN else votes
            result.story = int(columns.story[post.id]) or None
            result.saga = int(columns.saga[post.id]) or None
        results.append(result)
    return results


def add_stories(connection: Connection, snapshot: Snapshot, results: list[Result]) -> None:
    others = {}
    for result in results:
        members = snapshot.stories.posts(result.story).tolist() if result.story else [result.id]
        result.story_size = len(members)
        others[result.id] = members
    add_others(connection, results, others)


def add_reposts(connection: Connection, reposts: Reposts, results: list[Result]) -> None:
    add_others(connection, results, {result.id: reposts.posts(result.id) for result in results})


def add_others(connection: Connection, results: list[Result], groups: dict[int, list[int]]) -> None:
    others = {
        own: [post for post in members if post != own][:_MOST_OTHERS]
        for own, members in groups.items()
    }
    wanted = [post for members in others.values() for post in members]
    posts = {post.id: as_discussion(post) for post in documents.listings(connection, wanted)}
    for result in results:
        result.others = [posts[post] for post in others[result.id] if post in posts]
