"""Comments as lists show them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from sqlalchemy import Connection

from techtrends.answers.listing import FacetValue
from techtrends.answers.marking import Marker
from techtrends.answers.reply import Reply
from techtrends.formats.tables import Table
from techtrends.index.interpreter import InterpretedQuery, TopicPointer
from techtrends.index.snippets import Highlights
from techtrends.model import comment_address
from techtrends.preprocess.excerpts import excerpt
from techtrends.store import comments
from techtrends.times import IsoTime, iso_time

_COLUMNS = (
    *("kind", "source", "source_id", "author", "time", "snippet", "discussion"),
    *("post", "title", "thread", "thread_matches"),
)


@dataclass
class CommentResult:
    kind: Literal["comment"]
    # Ours. Posts are numbered apart.
    id: int
    source: str
    source_id: str
    author: str | None
    time: IsoTime
    snippet: str
    # Start and end of each match, in Unicode code points.
    highlights: Highlights
    # Its own address.
    discussion: str | None
    # Our id of its post, and that post's title. Both are null while it is unknown.
    post: int | None
    title: str | None
    # The same for all comments of a thread, whether or not its post is known.
    thread: str
    # The link that its post is about.
    post_url: str | None = None
    # With group=thread: how many of the thread's comments match, and the next of those.
    thread_matches: int | None = None
    others: list["CommentResult"] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return f"{self.author or 'A comment'} on: {self.title or 'an unknown post'}"


@dataclass
class CommentList(Reply):
    file_name: ClassVar[str] = "comments"

    # Comments, also where they are grouped.
    total: int
    results: list[CommentResult]
    next: str | None
    facets: dict[str, list[FacetValue]] | None = None
    # A better spelling, and whether the list is of that, since nothing matches as typed.
    correction: str | None = None
    corrected: bool = False
    topic: TopicPointer | None = None
    notices: list[str] = field(default_factory=list)
    interpreted: list[InterpretedQuery] | None = None

    def table(self) -> Table:
        return Table.of(CommentResult, self.results).only(_COLUMNS)


def comment_results(
    connection: Connection, ids: Sequence[int], marker: Marker
) -> dict[int, CommentResult]:
    """Comments that were deleted or hidden since they were indexed are left out."""
    stored = comments.by_ids(connection, ids)
    posts = comments.posts_of(connection, ((each.source, each.thread) for each in stored.values()))
    results = {}
    for comment in stored.values():
        post = posts.get((comment.source, comment.thread))
        snippet = excerpt(comment.text, marker.marks).text
        results[comment.id] = CommentResult(
            kind="comment",
            id=comment.id,
            source=comment.source,
            source_id=comment.source_id,
            author=comment.author,
            time=iso_time(comment.time),
            snippet=snippet,
            highlights=marker.highlights(snippet),
            discussion=comment_address(comment),
            post=post.id if post else None,
            title=post.title if post else None,
            thread=f"{comment.source}:{comment.thread}",
            post_url=post.url if post else None,
        )
    return results
