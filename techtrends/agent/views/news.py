"""Stories and business events."""

from collections.abc import Iterator

from techtrends.agent import links
from techtrends.agent.briefs import Brief, IsoDay, ToolReply, notices, uncollected
from techtrends.agent.quoting import Label, Quoted, quoted, unmarked
from techtrends.answers.event_rows import EventRow
from techtrends.answers.events import EventsRequest
from techtrends.answers.extent import ExtentRequest
from techtrends.answers.stories import StoriesRequest, Story, StoryList
from techtrends.library import TechTrends

_MOST_PARTIES = 4
_FOUND_BY_A_MODEL = (
    "A model finds events in the posts held here, and misses or misreads some: check `sentence`."
)


class StoryBrief(Brief):
    """`size` counts its posts, and `post` is the one with the headline."""

    title: Quoted
    first_time: IsoDay
    post: int
    size: int
    comments: int | None = None
    story_count: int = 1
    sources: list[Label]
    link: str


class StoriesBrief(ToolReply):
    from_: IsoDay | None = None
    to: IsoDay | None = None
    total: int
    posts_held: int
    results: list[StoryBrief]
    next: str | None = None


def stories(tt: TechTrends, asked: StoriesRequest) -> StoriesBrief:
    reply = tt.ask(asked)
    window = {"from_": reply.from_, "to": reply.to}
    extent = tt.ask(ExtentRequest.of(asked, **window))
    if asked.query:
        link = links.explorer(tt, [asked.query], source=asked.source, sort="popularity", **window)
        differs = "The linked page searches for the query, so its list may differ."
    else:
        link = links.page(tt, "/stories", source=",".join(asked.source), **window)
        differs = links.not_on_page(asked, "min_size", "min_votes", "has_text") or ""
    return StoriesBrief.of(
        reply,
        link=link,
        caveats=[*_story_caveats(asked, reply), uncollected(extent), differs],
        posts_held=extent.items,
        results=[StoryBrief.of(story, link=_story_page(tt, story)) for story in reply.results],
    )


def _story_caveats(asked: StoriesRequest, reply: StoryList) -> Iterator[str]:
    yield from notices(reply)
    if reply.from_ and not (asked.from_ or asked.to):
        yield f"Only {reply.from_} to {reply.to}; `from` and `to` widen it."
    if any(story.comments_partial for story in reply.results):
        yield "Some counts of comments lack those of some posts."
    if asked.group == "story" and not asked.query and any(story.saga for story in reply.results):
        yield "Some are parts of sagas, which group=saga and the linked page show once."


def _story_page(tt: TechTrends, story: Story) -> str:
    return links.page(tt, f"/saga/{story.saga}" if story.story_count > 1 else f"/story/{story.id}")


class EventBrief(Brief):
    """`posts` report it, and `sentence` is the evidence, from `post`."""

    time: IsoDay
    event: str
    company_name: Quoted
    role: str | None = None
    other_parties: tuple[Quoted, ...] = ()
    status: str | None = None
    amount: str | None = None
    headcount: int | None = None
    sentence: Quoted
    figure_sentence: Quoted | None = None
    figure_post: int | None = None
    confidence: float
    posts: int
    post: int
    link: str


class EventsBrief(ToolReply):
    total: int
    posts_held: int
    results: list[EventBrief]
    next: str | None = None


def events(tt: TechTrends, asked: EventsRequest) -> EventsBrief:
    reply, extent = tt.ask(asked), tt.ask(ExtentRequest.of(asked))
    said = notices(reply)
    if reply.suggestions:
        names = " or ".join(map(quoted, reply.suggestions))
        said = [notice for notice in said if unmarked(reply.suggestions[0]) not in notice]
        said.append(f"No firm has just that name; try {names}.")
    return EventsBrief.of(
        reply,
        link=links.page(
            tt,
            "/events",
            event=asked.event,
            company=asked.company,
            status=",".join(asked.status),
            from_=asked.from_,
            to=asked.to,
        ),
        caveats=[
            *said,
            _FOUND_BY_A_MODEL,
            uncollected(extent),
            links.not_on_page(asked, "query", "source", "min_votes", "has_text", "dated"),
        ],
        posts_held=extent.items,
        results=[_event(tt, row) for row in reply.results],
    )


def _event(tt: TechTrends, row: EventRow) -> EventBrief:
    others = [str(party) for party in row.parties if party.company_name != row.company_name]
    return EventBrief.of(
        row,
        other_parties=others[:_MOST_PARTIES],
        amount=row.amount and str(row.amount),
        figure_sentence=row.further_evidence,
        figure_post=row.figure_post if row.further_evidence else None,
        link=links.page(tt, f"/event/{row.id}"),
    )
