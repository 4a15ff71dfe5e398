"""Lists of posts, comments and jobs."""

from techtrends.agent import links
from techtrends.agent.briefs import Brief, Echo, IsoDay, ToolReply, notices, uncollected
from techtrends.agent.quoting import Label, Quoted, quoted
from techtrends.answers.comment_results import CommentResult
from techtrends.answers.extent import DataExtent, ExtentRequest
from techtrends.answers.job_results import JobResult
from techtrends.answers.job_selection import NOT_THE_MARKET
from techtrends.answers.listing import PostList
from techtrends.answers.results import Result
from techtrends.answers.search import Found, SearchRequest
from techtrends.library import TechTrends

_FACET_VALUES = 8
_NO_COUNT = "By meaning, `total` takes in near matches. To count, use match=exact or `trends`."
_OTHER_LIST = "The linked page has these dates and this query, but its total may differ."


class HitBrief(Brief):
    """A post has an `id`. A comment or job has its `post`'s id and title."""

    id: int | None = None
    post: int | None = None
    title: Quoted | None = None
    time: IsoDay
    source: Label | None = None
    site: Quoted | None = None
    votes: int | None = None
    comments: int | None = None
    story_size: int | None = None
    thread_matches: int | None = None
    author: Quoted | None = None
    company: Quoted | None = None
    roles: Quoted | None = None
    locations: Quoted | None = None
    remote: str | None = None
    salary: str | None = None
    visa: bool | None = None
    snippet: str | None = None
    link: str | None = None


class HitsBrief(ToolReply):
    """`total` match, `out_of` all that are held for these dates and sources."""

    query: Echo | None = None
    counted: str
    total: int
    out_of: int
    from_: IsoDay | None = None
    to: IsoDay | None = None
    results: list[HitBrief]
    facets: dict[str, dict[Quoted, int]] | None = None
    next: str | None = None


def search(tt: TechTrends, asked: SearchRequest) -> HitsBrief:
    reply, extent = tt.ask(asked), tt.ask(ExtentRequest.of(asked))
    queries = links.as_read([asked.query] if asked.query else [], reply)
    queries = [reply.correction] if reply.correction and reply.corrected else queries
    query = " OR ".join(f"({each})" for each in queries) if queries[1:] else "".join(queries)
    link, differs = _page(tt, asked, query, extent)
    return HitsBrief.of(
        extent,
        link=link,
        caveats=[*_caveats(asked, reply), uncollected(extent), differs],
        query=query or None,
        counted=extent.noun,
        total=reply.posts if isinstance(reply, PostList) else reply.total,
        out_of=extent.items,
        results=[_hit(tt, each) for each in reply.results],
        facets=reply.facets
        and {
            name: {each.label: each.count for each in values[:_FACET_VALUES]}
            for name, values in reply.facets.items()
        },
        next=reply.next,
    )


def _caveats(asked: SearchRequest, reply: Found) -> list[str]:
    said = notices(reply)
    if asked.in_ == "jobs":
        said.append(NOT_THE_MARKET)
    if asked.match != "exact" and asked.min is None and (asked.query or asked.id):
        said.append(_NO_COUNT)
    if asked.post is not None:
        said.append("Only one thread was searched, while `out_of` counts all comments.")
    if reply.correction and not reply.corrected:
        said.append(f"The query may be misspelt: try {quoted(reply.correction)}.")
    if reply.topic and not reply.interpreted:
        said.append(
            f"For {reply.topic.name} alone, and no other sense, write topic:{reply.topic.id}."
        )
    if isinstance(reply, PostList) and reply.total != reply.posts:
        said.append(f"The posts are listed in {reply.total:,} groups.")
    if isinstance(reply, PostList) and reply.in_comments:
        said.append(f"{reply.in_comments:,} comments match exactly: try in=comments.")
    return said


def _hit(tt: TechTrends, found: Result | CommentResult) -> HitBrief:
    if isinstance(found, CommentResult):
        return _comment(tt, found)
    snippet = quoted(found.snippet, 160) if found.snippet != found.title else None
    return HitBrief.of(found, author=None, snippet=snippet, link=links.post_page(tt, found.id))


def _comment(tt: TechTrends, comment: CommentResult) -> HitBrief:
    link = links.origin(tt, comment)
    if not isinstance(comment, JobResult):
        return HitBrief.of(
            comment, id=None, source=None, snippet=quoted(comment.snippet, 260), link=link
        )
    job, pay = comment.job, comment.job.salary
    return HitBrief.of(
        job,
        time=comment.time,
        roles="; ".join(job.roles) or None,
        locations="; ".join(job.locations) or None,
        salary=pay and f"{pay.currency or '?'} {pay.min or '?'} to {pay.max or '?'} a year",
        snippet=quoted(comment.snippet, 160),
        link=link,
    )


def _page(
    tt: TechTrends, asked: SearchRequest, query: str, held: DataExtent
) -> tuple[str, str | None]:
    """The link, and a caveat where no page has just this list."""
    if asked.id is not None:
        return links.post_page(tt, asked.id), None
    mode = asked.mode("meaning", "all")
    is_count = mode.match == "exact" or asked.min is not None
    if asked.in_ == "jobs" and (is_count or not query):
        days = held.from_ and f"{held.from_}_{held.to}"
        return links.page(tt, "/hiring", counted=query, bucket=days), None
    # The page lists either the best matches, or what its chart counts: titles, or posts with text.
    is_charted = asked.in_ not in (None, "all") or asked.has_text
    meant = tt.interpret(query).queries
    is_ranked = not is_count and any(each.has_words or each.topics for each in meant)
    link = links.explorer(
        tt,
        [query],
        from_=held.from_,
        to=held.to,
        source=asked.source,
        in_=asked.in_ or "all" if is_charted else None,
        list=is_charted and not is_ranked and "counted",
        min=asked.min is not None and str(asked.min),
        min_votes=asked.min_votes is not None and str(asked.min_votes),
        post=asked.post,
        sort=asked.sort or "relevance",
        group="no" if asked.group in (None, "none") else "yes",
    )
    is_same = is_ranked != is_charted or (is_ranked and asked.collection)
    return link, None if is_same and asked.preprocess else _OTHER_LIST
