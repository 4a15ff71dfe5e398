"""What a job's text says. What it does not say is None, or empty."""

from typing import Literal, NamedTuple

Workplace = Literal["remote", "hybrid", "onsite"]


class Salary(NamedTuple):
    """For a year. One figure is both ends; "from" has no `max`, and "up to" no `min`."""

    min: int | None
    max: int | None
    # An ISO 4217 code. None where neither the text nor the job's places tell it.
    currency: str | None


class JobFacts(NamedTuple):
    company: str | None = None
    roles: tuple[str, ...] = ()
    # Each as the gazetteer writes it: "Berlin, Germany", "Austin, TX", "Canada", "Europe".
    locations: tuple[str, ...] = ()
    remote: Workplace | None = None
    salary: Salary | None = None
    # Whether the employer sponsors a visa.
    visa: bool | None = None
