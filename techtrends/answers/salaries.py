"""The quartiles of the salaries that jobs state."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from typing import Annotated

import numpy as np
from pydantic import AfterValidator

from techtrends.answers.job_selection import NOT_THE_MARKET, AboutJobs, Days, JobSelection, Months
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk, about
from techtrends.formats.tables import Table
from techtrends.index.fields.of_jobs import ANY_SALARY, SalaryField
from techtrends.index.query import Field

# With fewer, each quartile is little more than one firm's offer.
_LEAST = 10
_NOTE = f"{NOT_THE_MARKET} Each salary is the middle of its range, not adjusted for inflation."


def _currency(typed: str) -> str:
    if not (len(typed) == 3 and typed.isascii() and typed.isalpha()):
        raise ValueError("it is no currency's code, such as USD or EUR")
    return typed.upper()


@dataclass
class SalaryRow:
    start: date
    end: date
    # The jobs that match, and those of them that state a salary in the currency.
    jobs: int
    count: int
    # Null where too few do.
    q1: int | None
    median: int | None
    q3: int | None
    partial: bool


@dataclass
class CurrencyCount:
    currency: str
    count: int


@dataclass
class Salaries(Reply):
    currency: str | None
    interval: Months
    # A search for the jobs that were counted, given a row's dates.
    query: str | None = None
    overall: SalaryRow | None = None
    results: list[SalaryRow] = field(default_factory=list)
    currencies: list[CurrencyCount] = field(default_factory=list)
    # Quartiles need so many jobs.
    least: int = _LEAST
    note: str = _NOTE
    notices: list[str] = field(default_factory=list)

    def table(self) -> Table:
        currency = Table({"currency": str}, [[self.currency]] * len(self.results))
        return Table.of(SalaryRow, self.results).beside(currency)


@dataclass(frozen=True, kw_only=True)
class SalariesRequest(AboutJobs[Salaries]):
    """The quartiles of the yearly salaries that jobs on Hacker News state, in one currency."""

    path = "/salaries"

    interval: Annotated[Months, about("Calendar periods, in UTC.")] = "year"
    currency: Annotated[
        Annotated[str, AfterValidator(_currency)] | None,
        about("A code such as EUR; by default, the commonest among the jobs. None is converted."),
    ] = None

    def answer(self, desk: Desk) -> Salaries:
        selection = JobSelection(desk, self)
        reply = Salaries(self.currency, self.interval, notices=selection.notices)
        if not (chart := selection.chart):
            return reply
        stated = [
            (job.salary.currency, hit.day, job.salary.middle)
            for hit, job in selection.jobs(Field(SalaryField.name, ANY_SALARY))
            if job.salary and job.salary.currency
        ]
        sizes = Counter(sorted(currency for currency, *_ in stated)).most_common()
        reply.currencies = [CurrencyCount(*size) for size in sizes]
        reply.currency = self.currency or (sizes[0][0] if sizes else None)
        if reply.currency:
            reply.query = selection.query(f"{SalaryField.name}:{reply.currency}")
        else:
            reply.notices.append("None of these jobs states a yearly salary.")
        chosen = [pair for currency, *pair in stated if currency == reply.currency]
        days, pay = np.array(chosen, int).reshape(-1, 2).T

        def row(period: Days, jobs: int, partial: bool) -> SalaryRow:
            own = pay[(period.first <= days) & (days <= period.last)]
            q1, median, q3 = _quartiles(own)
            return SalaryRow(*period.dates, jobs, len(own), q1, median, q3, partial)

        counts = selection.counts().tolist()
        reply.results = [*map(row, selection.periods(), counts, chart.partial.tolist())]
        reply.overall = row(Days(*chart.range), sum(counts), partial=False)
        return reply


def _quartiles(pay: np.ndarray) -> list[int | None]:
    if len(pay) < _LEAST:
        return [None] * 3
    return np.quantile(pay, (0.25, 0.5, 0.75)).round().astype(int).tolist()
