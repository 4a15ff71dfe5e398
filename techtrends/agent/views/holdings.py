"""What data is held. The operator's part of the status is left out."""

from techtrends.agent import links
from techtrends.agent.briefs import Brief, IsoDay, ToolReply, some
from techtrends.agent.quoting import Label, unmarked
from techtrends.answers.job_selection import NOT_THE_MARKET
from techtrends.answers.status import CommentHoldings, JobHoldings, SourceHoldings, StatusRequest
from techtrends.library import TechTrends

_MOST_SOURCES, _MOST_DATES = 8, 6


class HoldingBrief(Brief):
    """Outside the `collected` stretches, counts are unknown. At `breaks`, the selection changed."""

    kind: str
    source: Label
    count: int
    from_: IsoDay | None = None
    to: IsoDay | None = None
    collected: str
    breaks: str = ""


class HoldingsBrief(ToolReply):
    published: str | None = None
    posts: int = 0
    comments: int = 0
    jobs: int = 0
    holdings: list[HoldingBrief]


def status(tt: TechTrends, asked: StatusRequest) -> HoldingsBrief:
    reply = tt.ask(asked)
    kinds: dict[str, list[SourceHoldings] | list[CommentHoldings] | list[JobHoldings]] = {
        "posts": reply.holdings,
        "comments": reply.comment_holdings,
        "jobs": reply.job_holdings,
    }
    waiting = reply.comment_backlog
    return HoldingsBrief.of(
        *filter(None, [reply.snapshot]),
        link=links.page(tt, "/status"),
        caveats=[
            unmarked(reply.notice or ""),
            *reply.warnings,
            f"{waiting:,} stored comments are not indexed yet." if waiting else None,
            f"Jobs: {NOT_THE_MARKET}" if reply.jobs else None,
            *(
                f"Only the largest {_MOST_SOURCES} of {len(held)} sources of {kind} are listed."
                for kind, held in kinds.items()
                if len(held) > _MOST_SOURCES
            ),
        ],
        holdings=[
            _holding(kind, each) for kind, held in kinds.items() for each in held[:_MOST_SOURCES]
        ],
    )


def _holding(kind: str, held: SourceHoldings | CommentHoldings | JobHoldings) -> HoldingBrief:
    stretches = held.collected
    return HoldingBrief(
        kind=kind,
        source=held.source,
        count=getattr(held, kind),
        from_=str(stretches[0].start) if stretches else None,
        to=str(stretches[-1].end) if stretches else None,
        collected=some([f"{each.start} to {each.end}" for each in stretches], _MOST_DATES),
        breaks=some(list(map(str, held.breaks)), _MOST_DATES),
    )
