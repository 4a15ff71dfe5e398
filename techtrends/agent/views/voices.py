"""What people say: switches and opinions."""

from techtrends.agent import links
from techtrends.agent.briefs import Brief, Echo, Figure, IsoDay, ToolReply, notices, uncollected
from techtrends.agent.quoting import Quoted
from techtrends.answers.extent import ExtentRequest
from techtrends.answers.opinions import OpinionGroup, OpinionsRequest
from techtrends.answers.switches import Flow, SwitchesRequest
from techtrends.library import TechTrends

# So many groups of each side are quoted, times `limit`. The rest are only counted.
_GROUPS_QUOTED = 5
_FIRST_FLOW_ONLY = "The linked page has only the first flow's topics."


class SentenceBrief(Brief):
    sentence: Quoted
    time: IsoDay
    link: str | None = None


class FlowBrief(Brief):
    """`count` people or stories went from `old` to `new`, and `reverse` the other way."""

    old: str
    new: str
    count: int
    reverse: int
    direction: str
    examples: tuple[SentenceBrief, ...] = ()


class SubjectBrief(Brief):
    id: str
    arrived: int
    left: int
    direction: str
    p_value: Figure


class SwitchesBrief(ToolReply):
    subjects: tuple[SubjectBrief, ...] = ()
    total: int
    comments_held: int
    results: list[FlowBrief]
    next: str | None = None


def switches(tt: TechTrends, asked: SwitchesRequest) -> SwitchesBrief:
    reply, extent = tt.ask(asked), tt.ask(ExtentRequest.of(asked, in_="comments"))
    ends = (end for flow in reply.results[:1] for end in (flow.old, flow.new))
    topics = [f"topic:{topic}" for topic in [each.id for each in reply.subjects] or ends]
    return SwitchesBrief.of(
        reply,
        link=links.explorer(tt, topics, "/rivals", from_=asked.from_, to=asked.to),
        caveats=[
            reply.note,
            *notices(reply),
            "Claim no direction where it is unclear. Forward means that clearly more go to `new`,"
            " or arrive at a subject.",
            uncollected(extent),
            _FIRST_FLOW_ONLY if topics and not asked.query else None,
            links.not_on_page(asked, "source", "in"),
        ],
        comments_held=extent.items,
        results=[_flow(tt, flow) for flow in reply.results],
    )


def _flow(tt: TechTrends, flow: Flow) -> FlowBrief:
    examples = [SentenceBrief.of(each, link=links.origin(tt, each)) for each in flow.examples]
    return FlowBrief.of(flow, examples=examples)


class AspectBrief(Brief):
    aspect: str
    people: int
    quotations: tuple[SentenceBrief, ...] = ()


class OpinionsBrief(ToolReply):
    """`people` are counted among the comments that were `read`, of the `total` that match."""

    query: Echo
    total: int
    read: int
    praise: list[AspectBrief]
    complaints: list[AspectBrief]


def opinions(tt: TechTrends, asked: OpinionsRequest) -> OpinionsBrief:
    reply, extent = tt.ask(asked), tt.ask(ExtentRequest.of(asked, in_="comments"))
    quoted = _GROUPS_QUOTED * asked.limit
    is_cut = max(len(reply.praise), len(reply.complaints)) > quoted
    return OpinionsBrief.of(
        reply,
        link=links.explorer(tt, [reply.query], "/rivals", from_=asked.from_, to=asked.to),
        caveats=[
            *notices(reply),
            "Rules pick out sentences that judge plainly, and misread some. This is no poll.",
            f"A sample: {reply.read:,} of {reply.total:,} comments, the likeliest to judge first."
            if reply.read < reply.total
            else None,
            "Only the largest groups are quoted; a higher `limit` quotes more." if is_cut else None,
            uncollected(extent),
            links.not_on_page(asked, "source"),
        ],
        praise=_aspects(tt, reply.praise, quoted),
        complaints=_aspects(tt, reply.complaints, quoted),
    )


def _aspects(tt: TechTrends, groups: list[OpinionGroup], quoted: int) -> list[AspectBrief]:
    return [
        AspectBrief.of(
            group,
            quotations=[
                SentenceBrief.of(
                    each.comment, sentence=each.text, link=links.origin(tt, each.comment)
                )
                for each in (group.quotations if place < quoted else [])
            ],
        )
        for place, group in enumerate(groups)
    ]
