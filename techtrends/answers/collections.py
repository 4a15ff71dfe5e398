"""What `in` can name besides posts: the collections whose items come in threads."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from techtrends.answers.comment_query import for_comments
from techtrends.answers.parameters import Matching
from techtrends.answers.request import Desk, R, about
from techtrends.errors import BadParameter
from techtrends.index.comments.shelf import CommentShelf
from techtrends.index.frame import AnyShelf
from techtrends.index.query import Node
from techtrends.index.scope import Scope
from techtrends.index.snapshot import Snapshot

Where = Literal["title", "all", "comments"]
# With fewer posts than this, a reply tells how many comments match.
_FEW_POSTS = 50


@dataclass(frozen=True)
class Collection:
    # What messages call its items.
    noun: str
    # It is published apart from the snapshot, so a request takes it once.
    shelf: Callable[[Snapshot], CommentShelf]
    # An earlier shelf by its name, if it is still kept.
    shelf_named: Callable[[Snapshot, str], CommentShelf | None]

    def notices(self, shelf: CommentShelf, scope: Scope) -> list[str]:
        notices = [
            f"There are no {self.noun} of '{name}'; there are some of: {', '.join(shelf.sources)}."
            for name in scope.sources
            if shelf.size and name not in shelf.sources
        ]
        if shelf.waiting:
            notices.append(f"{shelf.waiting:,} stored {self.noun} are not indexed yet.")
        elif not shelf.size:
            notices.append(f"There are no {self.noun} yet: crawl or import some, and run `update`.")
        return notices


COLLECTIONS = {
    "comments": Collection("comments", lambda snapshot: snapshot.comments, Snapshot.comments_at)
}


def shelf_of(snapshot: Snapshot, where: Where | None) -> AnyShelf:
    collection = COLLECTIONS.get(where or "")
    return collection.shelf(snapshot) if collection else snapshot.posts


def noun_of(where: Where | None) -> str:
    collection = COLLECTIONS.get(where or "")
    return collection.noun if collection else "posts"


def comments_instead(desk: Desk, posts: int, node: Node, scope: Scope) -> int | None:
    """How many comments match exactly, where few posts do and more comments."""
    if posts >= _FEW_POSTS or scope.min_votes is not None:
        return None
    if (shelf := desk.snapshot.comments).size:
        # Comments have no title, and no events.
        with suppress(BadParameter):
            found = shelf.matching(for_comments(desk, node), replace(scope, with_text=False)).total
            return found if found > posts else None
    return None


@dataclass(frozen=True, kw_only=True)
class InAnyCollection(Matching[R]):
    in_: Annotated[
        Where | None, about("Where to look: in posts' titles, in all their text, or in comments.")
    ] = None  # type: ignore[assignment]

    def __post_init__(self) -> None:
        super().__post_init__()
        self.only_for_posts(min=self.min is not None, min_votes=self.min_votes is not None)
        self.only_for_posts(has_text=self.has_text)

    @property
    def collection(self) -> Collection | None:
        """None stands for posts."""
        return COLLECTIONS.get(self.in_ or "")

    def only_for_posts(self, **is_given: bool) -> None:
        for name in is_given:
            if self.collection and is_given[name]:
                raise BadParameter(name, f"it is for posts, and can't go with in={self.in_}.")

    def only_counts_exactly(self) -> None:
        if self.collection and self.match == "meaning":
            raise BadParameter(
                "match",
                f"{self.collection.noun} are counted exactly; OR and topic: take in more names.",
            )
