"""How the text of a search box is read, and the chart that suits it."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import date
from typing import Annotated, Literal

import numpy as np
from dateutil.relativedelta import relativedelta

from techtrends.analysis.trends.buckets import Buckets, Interval
from techtrends.answers.collections import Where, shelf_of
from techtrends.answers.outages import present_of
from techtrends.answers.parameters import (
    ONE_OR_MORE,
    Dated,
    Name,
    Queries,
    source_names,
    within_dates,
)
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.formats.tables import Table
from techtrends.index.addresses import link_in
from techtrends.index.frame import AnyShelf
from techtrends.index.interpreter import InterpretedQuery, interpret, is_sentence
from techtrends.index.query import Field, parse, terms
from techtrends.times import date_of, day_of

EVERY_SOURCE = "all"
Range = Literal["1m", "1y", "5y", "all"]
_MONTHS = {"1m": 1, "1y": 12, "5y": 60}
# The finest interval that suits a range of at most so many days.
_INTERVALS: dict[Interval, int] = {"day": 100, "week": 550, "month": 4400}
# A source that ended this many days before the newest is over.
_STILL_GOING = 90


@dataclass
class Interpretation(Reply):
    queries: list[InterpretedQuery]
    # Set where the text is a pasted link.
    link: str | None
    # The chart's parameters: those that were given, and defaults for the rest.
    source: list[str]
    from_: date
    to: date
    interval: Interval
    # What `from` was worked out from, unless it was given.
    range: Range | None

    def table(self) -> Table:
        rows = [(each.typed, each.query, each.literal) for each in self.queries]
        return Table({"typed": str, "query": str, "literal": str}, rows)


@dataclass(frozen=True)
class InterpretRequest(Dated[Interpretation]):
    """Read text as the search box does: its queries, their topics, and a chart's defaults."""

    path = "/interpret"
    # Ranges end today.
    is_live = True

    query: Annotated[Queries, about("As typed, such as 'go vs rust'."), ONE_OR_MORE]
    _: KW_ONLY
    match: Annotated[
        Literal["exact", "meaning"], about("By meaning, only ambiguous words become topics.")
    ] = "exact"
    in_: Annotated[Where | None, about("What is to be charted, whose dates and sources count.")] = (
        None
    )
    source: Annotated[
        Sequence[Name],
        about(f"In place of the main source; '{EVERY_SOURCE}' for every one.", max_length=50),
        ONE_OR_MORE,
    ] = ()
    range: Annotated[
        Range | None,
        about("How far back to go without 'from': 5y, or all for jobs, a question or with 'to'."),
    ] = None
    interval: Annotated[Interval | None, about("In place of the one that suits the range.")] = None

    def answer(self, desk: Desk) -> Interpretation:
        topics = desk.topics
        queries = interpret(self.query, topics, by_meaning=self.match == "meaning")
        link = next(filter(None, map(link_in, self.query)), None)
        shelf = shelf_of(desk.snapshot, self.in_)
        today, spans = _collected(desk, shelf)
        # The answer to a question, or the posts of a link, may be anywhere, and of any age.
        asks = bool(link) or all(is_sentence(each.typed, parse(each.typed)) for each in queries)
        sources = [] if asks and not self.source else self._sources(desk, shelf, queries, spans)
        chosen = [span for name, span in spans.items() if not sources or name in sources]
        firsts, lasts = zip(*chosen or [(today, today)], strict=True)
        oldest, newest = min(firsts), max(lasts)

        given = within_dates(self.scope(desk.snapshot), [each.query for each in queries])
        first, last, of_jobs = given.first_day, given.last_day, self.in_ == "jobs"
        back = self.range or ("all" if asks or of_jobs or last is not None else "5y")
        last = max(newest, first or 0) if last is None else last
        if first is None:
            months = _MONTHS.get(back)
            first = day_of(date_of(last) - relativedelta(months=months)) if months else oldest
            # No further back than the sources go, unless the range ends before they begin.
            first = max(first, oldest) if oldest <= last else min(first, last)
        suited = (name for name, days in _INTERVALS.items() if last - first <= days)
        interval = self.interval or ("month" if of_jobs else next(suited, "quarter"))
        if given.first_day is None:
            first = max(0, int(Buckets.covering(interval, first, first).edges[0]))
        dates = date_of(first), date_of(last)
        applied = back if given.first_day is None else None
        return Interpretation(queries, link, sources, *dates, interval, applied)

    def _sources(
        self,
        desk: Desk,
        shelf: AnyShelf,
        queries: list[InterpretedQuery],
        spans: dict[str, tuple[int, int]],
    ) -> list[str]:
        """A chart of several moves whenever one begins or ends, so the default is one."""
        if self.source:
            named = source_names(desk.snapshot, self.source)
            return [name for name in named if name != EVERY_SOURCE]
        asked = (term for each in queries for term in terms(parse(each.query)))
        if any(isinstance(term, Field) and term.name in ("source", "channel") for term in asked):
            return []
        sizes = shelf.census.source_sizes
        newest = max((last for _, last in spans.values()), default=0)

        def weight(name: str) -> float:
            return sizes[name] * (1 if newest - spans[name][1] <= _STILL_GOING else 0.01)

        return sorted(spans, key=weight, reverse=True)[:1]


def _collected(desk: Desk, shelf: AnyShelf) -> tuple[int, dict[str, tuple[int, int]]]:
    """Today, and each source's first and last day. One that is being collected ends today."""
    present, census, spans = present_of(desk.workspace), shelf.census, {}
    for name in census.source_names:
        days = np.flatnonzero(census.source(name).collected).tolist() or [present.day]
        spans[name] = (days[0], present.day if name in present.sources else days[-1])
    return present.day, spans
