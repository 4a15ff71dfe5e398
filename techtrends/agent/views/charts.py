"""Trends, and rising terms."""

from collections.abc import Iterator

from techtrends.agent import links
from techtrends.agent.briefs import (
    Brief,
    Echo,
    Figure,
    IsoDay,
    ToolReply,
    nothing_held,
    notices,
    some,
    uncollected,
)
from techtrends.agent.periods import MOST_PERIODS, flaws, name_of
from techtrends.agent.quoting import Label, Quoted, label, quoted, unmarked
from techtrends.answers.collections import noun_of
from techtrends.answers.extent import ExtentRequest
from techtrends.answers.job_selection import NOT_THE_MARKET
from techtrends.answers.series import Series, Spike
from techtrends.answers.topic_list import TopicListRequest
from techtrends.answers.topics import TopicsRequest
from techtrends.answers.trends import TrendsReply, TrendsRequest
from techtrends.answers.wording import cause_of, growth_in_words
from techtrends.library import TechTrends

# A reply is sent twice, as text and as structure, so two lines come to under 8 kB in all.
_BYTES_OF_A_LINE = 1600
_COUNTED = {"title": "posts, by title", "all": "posts that have text, by title and text"}


class SpikeBrief(Brief):
    period: str
    count: int
    expected: Figure
    about: str
    post: int | None = None


class LineBrief(Brief):
    """Each list has a number for each period. per_1000 is counts over totals."""

    query: Echo
    source: Label | None = None
    count: int
    total: int
    counts: list[int]
    totals: list[int]
    per_1000: list[Figure | None]
    trend: str
    spikes: tuple[SpikeBrief, ...] = ()


class ChartBrief(ToolReply):
    counted: str
    sources: list[Label]
    from_: IsoDay | None = None
    to: IsoDay | None = None
    interval: str
    periods: list[str]
    series: list[LineBrief]


def trends(tt: TechTrends, asked: TrendsRequest) -> ChartBrief:
    reply = tt.ask(asked)
    points = reply.series[0].points if reply.series else []
    link = links.explorer(
        tt,
        list(dict.fromkeys(series.query for series in reply.series)) or asked.query,
        from_=reply.from_,
        to=reply.to,
        interval=reply.interval,
        source=reply.sources if asked.source or asked.interpret else (),
        split=asked.split and "yes",
        in_=reply.in_,
        match=reply.match == "meaning" and reply.match,
        min=reply.min is not None and str(reply.min),
        min_votes=asked.min_votes is not None and str(asked.min_votes),
    )
    of_the_call = [*_comparisons(tt, asked), links.not_on_page(asked, "has_text", "preprocess")]
    for most in (3, 2, 1):
        chart = ChartBrief.of(
            reply,
            link=link,
            caveats=[*of_the_call, *_caveats(reply, most)],
            counted=_COUNTED.get(reply.in_, reply.in_),
            periods=[name_of(point.start, reply.interval) for point in points],
            series=[_line(series, reply, most) for series in reply.series],
        )
        if len(points) > MOST_PERIODS or chart.bytes_taken <= _BYTES_OF_A_LINE * max(
            len(chart.series), 2
        ):
            break
    return chart


def _comparisons(tt: TechTrends, asked: TrendsRequest) -> Iterator[str]:
    """The search box would draw two lines for 'rust vs zig'."""
    for query in () if asked.interpret else asked.query:
        if len(tt.interpret(query).queries) > 1:
            yield (
                f"'{unmarked(query)}' is counted as one query, all of whose words must match."
                " To compare, give each as an item of `queries`."
            )


def _line(series: Series, reply: TrendsReply, most: int) -> LineBrief:
    counts, totals = [p.count for p in series.points], [p.total for p in series.points]
    largest = sorted(series.spikes, key=lambda spike: spike.expected - spike.count)[:most]
    return LineBrief.of(
        series,
        count=sum(counts),
        total=sum(totals),
        counts=counts,
        totals=totals,
        per_1000=[point.share and 1000 * point.share for point in series.points],
        trend=_trend(series, noun_of(reply.in_)),
        spikes=[_spike(spike, reply) for spike in series.spikes if spike in largest],
    )


def _trend(series: Series, noun: str) -> str:
    if not (growth := series.growth):
        return "No trend can be told: too few whole periods."
    before, after = growth.before, growth.after
    return (
        f"Fitted share: {growth_in_words(growth, noun)} Then {before.count} of {before.total},"
        f" now {after.count} of {after.total}."
    )


def _spike(spike: Spike, reply: TrendsReply) -> SpikeBrief:
    period, about = name_of(spike.start, reply.interval), quoted(cause_of(spike, threads=1), 90)
    return SpikeBrief.of(spike, period=period, about=about, post=spike.post and spike.post.id)


def _caveats(reply: TrendsReply, most: int) -> Iterator[str]:
    yield from notices(reply)
    if not any(point.total for series in reply.series for point in series.points):
        yield nothing_held(noun_of(reply.in_))
    if reply.in_ == "jobs":
        yield NOT_THE_MARKET
    if reply.min is not None:
        yield f"Counted by meaning: posts with a similarity of at least {reply.min}."
    breaks = [
        f"{each.date}, {label(each.source)} {each.cause}"
        + (f" (for {unmarked(each.query)})" if each.query else "")
        for each in reply.break_causes
    ]
    if breaks:
        yield f"Breaks, across which shares don't compare: {some(breaks, most)}."
    if gaps := [f"{label(gap.source)} {gap.start} to {gap.end}" for gap in reply.gaps]:
        yield f"Outages: {some(gaps, most)}."
    for series in reply.series:
        whose = f"{label(series.source)}: " if series.source else ""
        yield from (whose + flaw for flaw in flaws(series.points, reply.interval, most))
        name = f"{whose}'{unmarked(series.query)}'"
        if peaks := [name_of(peak.start, reply.interval) for peak in series.long_threads]:
            yield f"{name} peaks in {some(peaks, most)}, in too few threads for a spike."
        if len(series.spikes) > most:
            yield f"{name} has {len(series.spikes)} spikes; the largest are listed."
        if series.in_comments:
            yield f"{name} is also in {series.in_comments:,} comments: try in=comments."


class TermBrief(Brief):
    """`count` is out of the reply's `total`, and `expected` is what the baseline predicts."""

    term: Quoted
    query: Quoted
    count: int
    expected: Figure | None = None
    pattern: str | None = None
    link: str


class TermsBrief(ToolReply):
    kind: str
    counted: str
    from_: IsoDay
    to: IsoDay
    total: int
    baseline: str | None = None
    results: list[TermBrief]


def terms(tt: TechTrends, asked: TopicsRequest) -> TermsBrief:
    reply = tt.ask(asked)
    window = {"from_": reply.from_, "to": reply.to}
    state = {"source": asked.source, "in_": reply.in_, **window}
    baseline, rate = reply.baseline, tt.workspace.settings.topics.false_discovery_rate
    is_tested = reply.kind == "rising" and reply.results
    return TermsBrief.of(
        reply,
        link=links.page(
            tt, "/topics", kind=reply.kind, **state | {"source": ",".join(asked.source)}
        ),
        caveats=[
            unmarked(reply.note or ""),
            NOT_THE_MARKET if reply.in_ == "jobs" else None,
            f"About {rate:.0%} of rising terms may be chance." if is_tested else None,
            uncollected(tt.ask(ExtentRequest.of(asked, **window))),
            links.not_on_page(asked, "query", "min_votes", "has_text"),
        ],
        counted=noun_of(reply.in_),
        baseline=baseline and f"{baseline['from']} to {baseline['to']}",
        results=[
            TermBrief.of(term, link=links.explorer(tt, [term.query], **state))
            for term in reply.results
        ],
    )


class TopicIds(ToolReply):
    ids: str


def topic_list(tt: TechTrends, asked: TopicListRequest) -> TopicIds:
    ids = " ".join(topic.id for topic in tt.ask(asked).results)
    return TopicIds.of(link=links.page(tt, ""), ids=ids)
