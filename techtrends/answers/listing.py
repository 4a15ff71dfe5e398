"""What the questions that list posts have in common."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from techtrends.answers.parameters import MOST_RESULTS, Filters, Paged
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, R, about
from techtrends.answers.resolving import scope_notices
from techtrends.answers.results import Result, add_reposts, add_stories, results_of
from techtrends.effort import checkpoint
from techtrends.formats.tables import Table
from techtrends.index import paging
from techtrends.index.interpreter import InterpretedQuery, TopicPointer
from techtrends.index.inverted import FACETS
from techtrends.index.matches import Matches, Sort
from techtrends.index.snippets import Highlighter
from techtrends.store import companies

# Counting by site takes as long as the rest of a search.
_USUAL_FACETS = tuple(name for name in FACETS if name != "site")
_FACETS = {None: _USUAL_FACETS, True: tuple(FACETS), False: ()}
_COLUMNS = (
    *("id", "source", "source_id", "title", "url", "discussion", "time", "votes", "comments"),
    *("popularity", "similarity", "snippet", "story", "story_size", "companies", "events"),
    *("site", "channel", "author", "saga"),
)
# Posts are read with their pages' whole text, so only this many are held at once.
_READ_AT_ONCE = 100


@dataclass
class FacetValue:
    value: str
    label: str
    count: int


@dataclass
class PostList(Reply):
    file_name: ClassVar[str] = "posts"

    total: int
    results: list[Result]
    next: str | None
    # How many posts match, which is what facets count. With groups, `total` counts those.
    posts: int = 0
    facets: dict[str, list[FacetValue]] | None = None
    # A better spelling. Exact matches and those with `min` are never its.
    correction: str | None = None
    # Whether the list is the correction's, since the query as typed has no good match.
    corrected: bool = False
    topic: TopicPointer | None = None
    notices: list[str] = field(default_factory=list)
    interpreted: list[InterpretedQuery] | None = None
    # Where few posts match a query: how many comments do exactly, if they are more.
    in_comments: int | None = None

    def table(self) -> Table:
        return table_of(self.results)


def table_of(posts: list[Result]) -> Table:
    names = [["; ".join(company.name for company in post.companies)] for post in posts]
    return Table.of(Result, posts).beside(Table({"companies": str}, names)).only(_COLUMNS)


@dataclass(frozen=True, kw_only=True)
class Listing(Filters[R], Paged[R]):
    sort: Annotated[Sort | None, about("The order of the results.")] = None
    group: Annotated[
        paging.Group | None,
        about("One result per story or link. A search by meaning and popularity groups by link."),
    ] = None
    facets: Annotated[
        bool | None,
        about(
            f"Matches are counted by {', '.join(_USUAL_FACETS)}; true adds site, false drops all."
        ),
    ] = None
    format: Annotated[
        Literal["json", "csv", "atom"], about("Atom defaults to exact matches, by date.")
    ] = "json"  # type: ignore[assignment]

    @property
    def subject(self) -> str:
        """What a feed of this list is called."""
        return "all posts"

    @property
    def order(self) -> Sort:
        return self.sort or ("date" if self.format == "atom" else "relevance")

    def list_of(
        self,
        desk: Desk,
        matches: Matches,
        highlighter: Highlighter | None = None,
        usual_group: paging.Group = "none",
    ) -> PostList:
        snapshot, group, size = desk.snapshot, self.group or usual_group, self.page_size()
        checkpoint(costly=size > MOST_RESULTS)
        page = paging.page(matches, self.order, group, size, self.place)
        reply = PostList(page.total, [], self.next(page.next), matches.total)
        reply.notices = scope_notices(snapshot, self.scope(snapshot))
        for start in range(0, len(page.ids), _READ_AT_ONCE):
            checkpoint()
            ids = page.ids[start : start + _READ_AT_ONCE]
            with desk.workspace.db.read() as connection:
                results = results_of(connection, snapshot, ids, highlighter, matches.probe.lsi)
                if group == "story":
                    add_stories(connection, snapshot, results)
                elif page.reposts:
                    add_reposts(connection, page.reposts, results)
            reply.results += results
        if self.format == "json" and (names := _FACETS[self.facets]):
            reply.facets = labelled(desk, matches.facets(names))
        return reply


def labelled(desk: Desk, counts: dict[str, list[tuple[str, int]]]) -> dict[str, list[FacetValue]]:
    facets = {
        name: [FacetValue(value, value, count) for value, count in values]
        for name, values in counts.items()
    }
    with desk.workspace.db.read() as connection:
        named = companies.by_ids(connection, [facet.value for facet in facets["company"]])
    for facet in facets["company"]:
        facet.label = named[facet.value].name if facet.value in named else facet.value
    for facet in facets.get("topic", ()):
        if topic := desk.topics.by_id.get(facet.value):
            facet.label = topic.name
    return facets
