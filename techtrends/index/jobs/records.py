"""A job as it is stored and shown."""

from collections.abc import Iterable
from dataclasses import dataclass

import orjson

from techtrends.analysis.hiring.records import JobFacts, Workplace


@dataclass
class YearlySalary:
    # "From" has no max, and "up to" no min.
    min: int | None
    max: int | None
    currency: str | None

    @property
    def middle(self) -> int:
        """What filters and quartiles go by."""
        return ((self.min or self.max or 0) + (self.max or self.min or 0)) // 2


@dataclass
class Job:
    """What the text does not say is null, or empty."""

    company: str | None
    roles: list[str]
    locations: list[str]
    remote: Workplace | None
    salary: YearlySalary | None
    # Whether the employer sponsors one.
    visa: bool | None
    topics: list[str]

    @classmethod
    def of(cls, facts: JobFacts, topics: Iterable[str]) -> "Job":
        pay = YearlySalary(*facts.salary) if facts.salary else None
        roles, places = list(facts.roles), list(facts.locations)
        return cls(facts.company, roles, places, facts.remote, pay, facts.visa, sorted(topics))

    @classmethod
    def unpacked(cls, record: bytes) -> "Job":
        fields = orjson.loads(record)
        return cls(**fields | {"salary": fields["salary"] and YearlySalary(**fields["salary"])})

    def packed(self) -> bytes:
        return orjson.dumps(self)
