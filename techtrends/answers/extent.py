"""How much is held for a question's dates and sources, which is what its counts are out of."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated, Any, Self

from techtrends.analysis.trends.buckets import Buckets, Interval
from techtrends.answers.collections import Where, noun_of, shelf_of
from techtrends.answers.outages import present_of
from techtrends.answers.parameters import Filters, within_dates
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, Request, about
from techtrends.index.frame import with_dates
from techtrends.times import date_of, day_of


@dataclass
class DataExtent(Reply):
    noun: str
    items: int = 0
    # Null where nothing is held, and the dates asked for are open.
    from_: date | None = None
    to: date | None = None
    # Of those days, how many were not collected. Parts of days add up.
    missing_days: int = 0

    def periods(self, interval: Interval) -> int:
        if not (self.from_ and self.to):
            return 0
        return Buckets.covering(interval, day_of(self.from_), day_of(self.to)).size


@dataclass(frozen=True, kw_only=True)
class ExtentRequest(Filters[DataExtent]):
    """Count all the posts, comments or jobs that pass the filters."""

    in_: Annotated[Where | None, about("What to count.")] = None
    query: Annotated[list[str], about("Only their after: and before: are heeded.")]

    @classmethod
    def of(cls, asked: Request[Any], **changed: Any) -> Self:
        """With those of another question's parameters that it shares."""
        names = [each.attribute for each in cls.parameters()]
        given: dict[str, Any] = {name: getattr(asked, name, None) for name in names}
        query = given["query"] or []
        given |= {"query": [query] if isinstance(query, str) else list(query), "format": None}
        return cls(**given | changed)

    def answer(self, desk: Desk) -> DataExtent:
        shelf, present = shelf_of(desk.snapshot, self.in_), present_of(desk.workspace)
        scope = within_dates(self.scope(desk.snapshot), self.query)
        reply = DataExtent(noun_of(self.in_))
        if not (dated := with_dates(shelf, scope, present)):
            return reply
        first, last = dated.first_day or 0, dated.last_day or 0
        # Days that have not come yet are not missing.
        past = range(first, min(last + 1, present.day))
        collected = shelf.census.coverage(scope.sources, present).collected[first : past.stop]
        return replace(
            reply,
            items=int(shelf.census.totals(scope).by_day[first : last + 1].sum()),
            from_=date_of(first),
            to=date_of(last),
            missing_days=round(len(past) - float(collected.sum())),
        )
