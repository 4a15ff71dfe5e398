"""What events add up to, month by month."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar

from techtrends.answers.event_filters import EventFilters
from techtrends.answers.event_rows import Money, summed_ids
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk
from techtrends.formats.tables import Table
from techtrends.store import event_records


@dataclass
class AmountSum(Money):
    # How many events it is the sum of.
    events: int


@dataclass
class EventMonth:
    month: str
    event: str
    events: int
    # Blocked or abandoned, and so in neither sum.
    called_off: int
    headcount: int | None
    with_headcount: int
    amounts: list[AmountSum]


@dataclass
class EventSums(Reply):
    file_name: ClassVar[str] = "events-by-month"

    results: list[EventMonth]
    notices: list[str]

    def table(self) -> Table:
        """Each currency has two columns of its own, so that no sum of a column mixes them."""
        table = Table.of(EventMonth, self.results)
        months = [{each.currency: each for each in month.amounts} for month in self.results]
        for code in sorted(set[str]().union(*months)):
            columns = {f"amount_{code}": int | None, f"with_amount_{code}": int}
            sums = (month.get(code) for month in months)
            cells = [(each.value, each.events) if each else (None, 0) for each in sums]
            table = table.beside(Table(columns, cells))
        return table


@dataclass(frozen=True, kw_only=True)
class EventSumsRequest(EventFilters[EventSums]):
    """Events by month and kind, with the sums of their settled amounts and headcounts."""

    path = "/events/sums"

    def answer(self, desk: Desk) -> EventSums:
        wanted, notices, _ = self.selected(desk)
        with desk.workspace.db.read() as connection:
            summed = summed_ids(connection, event_records.with_figures(connection, wanted))
            rows = event_records.sums(connection, wanted, summed)
        months = groupby(rows, lambda row: (row.month, row.event))
        return EventSums([_month(list(by_currency)) for _, by_currency in months], notices)


def _month(rows: list[Any]) -> EventMonth:
    return EventMonth(
        month=rows[0].month,
        event=rows[0].event,
        events=sum(row.events for row in rows),
        called_off=sum(row.called_off for row in rows),
        headcount=int(sum(row.headcount for row in rows)) or None,
        with_headcount=sum(row.with_headcount for row in rows),
        amounts=[
            AmountSum(int(row.amount), row.currency, row.with_amount)
            for row in rows
            if row.with_amount
        ],
    )
