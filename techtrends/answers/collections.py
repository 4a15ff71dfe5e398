"""What `in` can name besides posts: the collections whose items come in threads."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from sqlalchemy import Connection

from techtrends.analysis.terms.job_talk import JobTalk
from techtrends.analysis.terms.talk import Talk
from techtrends.answers.comment_query import for_comments
from techtrends.answers.comment_results import CommentList, CommentResult, comment_results
from techtrends.answers.job_results import JobList, job_facets, job_results
from techtrends.answers.listing import FacetValue, labelled
from techtrends.answers.marking import Marker
from techtrends.answers.parameters import Matching
from techtrends.answers.request import Desk, R, about
from techtrends.answers.term_windows import week_and_wider, year_of_months
from techtrends.answers.thread_series import JobSubject, ThreadSubject
from techtrends.errors import BadParameter
from techtrends.index.comments.matches import CommentMatches
from techtrends.index.comments.shelf import CommentShelf
from techtrends.index.comments.shelves import CommentShelves
from techtrends.index.frame import AnyShelf
from techtrends.index.jobs.charts import JobChart
from techtrends.index.query import Node
from techtrends.index.scope import Scope
from techtrends.index.snapshot import Snapshot
from techtrends.index.thread_charts import ThreadChart

Where = Literal["title", "all", "comments", "jobs"]
# With fewer posts than this, a reply tells how many comments match.
_FEW_POSTS = 50


@dataclass(frozen=True)
class Collection:
    # What messages call its items.
    noun: str
    shelves: Callable[[Snapshot], CommentShelves[Any]]
    # What its charts are drawn with.
    chart: type[ThreadChart]
    subject: type[ThreadSubject]
    # What its terms are chosen from, and in which days.
    talk: type[Talk]
    term_windows: Callable[[AnyShelf, Scope], list[tuple[int, int]]]
    # What its lists are made of.
    reply: type[CommentList]
    results: Callable[[Connection, Sequence[int], Marker], Mapping[int, CommentResult]]
    usual_facets: tuple[str, ...]
    facets: Callable[[Desk, CommentMatches, Sequence[str]], dict[str, list[FacetValue]]]
    # What brings its first items.
    first_step: str

    def shelf(self, snapshot: Snapshot) -> CommentShelf:
        """It is published apart from the snapshot, so a request takes it once."""
        return self.shelves(snapshot).current()

    def notices(self, shelf: CommentShelf, scope: Scope) -> list[str]:
        notices = [
            f"There are no {self.noun} of '{name}'; there are some of: {', '.join(shelf.sources)}."
            for name in scope.sources
            if shelf.size and name not in shelf.sources
        ]
        if shelf.waiting:
            notices.append(f"{shelf.waiting:,} stored {self.noun} are not indexed yet.")
        elif not shelf.size:
            notices.append(f"There are no {self.noun} yet: {self.first_step}, and run `update`.")
        return notices


COLLECTIONS = {
    "comments": Collection(
        noun="comments",
        shelves=lambda snapshot: snapshot.beside.comments,
        chart=ThreadChart,
        subject=ThreadSubject,
        talk=Talk,
        term_windows=week_and_wider,
        reply=CommentList,
        results=comment_results,
        usual_facets=("source", "topic", "company"),
        facets=lambda desk, matches, names: labelled(desk, matches.facets(names)),
        first_step="crawl or import some",
    ),
    "jobs": Collection(
        noun="jobs",
        shelves=lambda snapshot: snapshot.beside.jobs,
        chart=JobChart,
        subject=JobSubject,
        talk=JobTalk,
        term_windows=year_of_months,
        reply=JobList,
        results=job_results,
        usual_facets=("topic", "company", "remote", "location"),
        facets=job_facets,
        first_step='crawl or import the "Who is hiring?" threads with their comments',
    ),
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
        Where | None,
        about("Where to look: posts' titles, all their text, comments or jobs."),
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
