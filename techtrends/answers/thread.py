"""The comments under one post."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from techtrends.answers.document import PostReference
from techtrends.answers.parameters import Paged
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.errors import Expired
from techtrends.index.paging import Cursor
from techtrends.model import StoredComment, comment_address
from techtrends.store import comments, documents, references
from techtrends.store.comments.tree import Place, outline
from techtrends.times import IsoTime, iso_time

_USUAL_PAGE, _LONGEST_PAGE = 200, 2000


@dataclass
class ThreadComment:
    kind: Literal["comment"]
    source: str
    source_id: str
    author: str | None
    time: IsoTime
    discussion: str | None
    # The source's id of what it answers.
    parent: str | None
    # 0 under the post, and where its parent is missing.
    depth: int
    # Null for one that is gone, and only holds the place of its replies.
    text: str | None


@dataclass
class ThreadPage(Reply):
    total: int
    results: list[ThreadComment]
    next: str | None


@dataclass(frozen=True)
class ThreadRequest(Paged[ThreadPage]):
    """A post's comments, each before its replies and otherwise oldest first."""

    path = "/documents/{id}/comments"

    id: PostReference
    limit: Annotated[
        Annotated[int, Field(ge=1, le=_LONGEST_PAGE)] | None,
        about("How many comments to return."),
    ] = field(default=None, kw_only=True)

    def answer(self, desk: Desk) -> ThreadPage:
        with desk.workspace.db.read() as connection:
            (post,) = documents.listings(connection, [references.post_id(connection, str(self.id))])
            places = outline(connection, post.source, post.source_id)
            rest = [place for place in self._after_cursor(places) if place.is_shown]
            page = rest[: self.page_size(_USUAL_PAGE)]
            found = comments.find(connection, post.source, (place.source_id for place in page))
        following = Cursor("thread", 0, key=page[-1].id) if len(rest) > len(page) else None
        return ThreadPage(
            total=sum(place.is_shown for place in places),
            results=[_result(found[place.source_id], place.depth) for place in page],
            next=self.next(following),
        )

    def _after_cursor(self, places: list[Place]) -> list[Place]:
        """A cursor names the last comment listed, which keeps its place even when it is deleted."""
        if (cursor := self.place) is None:
            return places
        for index, place in enumerate(places):
            if place.id == cursor.key:
                return places[index + 1 :]
        raise Expired("This thread has changed since its first page was read. Start again.")


def _result(comment: StoredComment, depth: int) -> ThreadComment:
    return ThreadComment(
        "comment",
        comment.source,
        comment.source_id,
        comment.author,
        iso_time(comment.time),
        comment_address(comment),
        comment.parent,
        depth,
        comment.text if comment.state == "live" else None,
    )
