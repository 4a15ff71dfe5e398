"""Jobs as lists show them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from sqlalchemy import Connection

from techtrends.answers.comment_results import CommentList, CommentResult, comment_results
from techtrends.answers.listing import FacetValue, labelled
from techtrends.answers.marking import Marker
from techtrends.answers.request import Desk
from techtrends.formats.tables import Table
from techtrends.index.comments.matches import CommentMatches
from techtrends.index.jobs.records import Job, YearlySalary
from techtrends.store import jobs

_COLUMNS = ("source", "source_id", "author", "time", "month", "snippet", "discussion", "post")
_PAY_COLUMNS = {"salary_min": int | None, "salary_max": int | None, "currency": str | None}
_NO_SALARY = YearlySalary(None, None, None)


@dataclass(kw_only=True)
class JobResult(CommentResult):
    # Its thread's, such as 2024-03.
    month: str
    job: Job

    @property
    def heading(self) -> str:
        job = self.job
        said = job.company, ", ".join(job.roles), "; ".join(job.locations), job.remote
        return " | ".join(filter(None, said)) or super().heading


@dataclass
class JobList(CommentList):
    file_name: ClassVar[str] = "jobs"

    results: list[JobResult]  # type: ignore[assignment]

    def table(self) -> Table:
        listed = [result.job for result in self.results]
        pay = [list(vars(job.salary or _NO_SALARY).values()) for job in listed]
        said = Table.of(Job, listed).beside(Table(_PAY_COLUMNS, pay))
        return said.beside(Table.of(JobResult, self.results).only(_COLUMNS))


def jobs_by_id(connection: Connection, ids: Iterable[int]) -> dict[int, Job]:
    """Those that have changed since they were indexed are left out."""
    rows = jobs.by_ids(connection, ids)
    return {id_: Job.unpacked(row.record) for id_, row in rows.items() if row.record}


def job_results(connection: Connection, ids: Sequence[int], marker: Marker) -> dict[int, JobResult]:
    found = comment_results(connection, ids, marker)
    return {
        id_: JobResult(**vars(found[id_]), month=f"{row.month:%Y-%m}", job=Job.unpacked(row.record))
        for id_, row in jobs.by_ids(connection, found).items()
        if row.record
    }


def job_facets(
    desk: Desk, matches: CommentMatches, names: Sequence[str]
) -> dict[str, list[FacetValue]]:
    """An employer outside the base is called as its newest job calls it."""
    facets = labelled(desk, matches.facets(names))
    unnamed = {
        hit.id: facet
        for facet in facets["company"]
        if facet.label == facet.value
        for hit in matches.tagged(f"company:{facet.value}").after(None, 1)
    }
    with desk.workspace.db.read() as connection:
        for id_, job in jobs_by_id(connection, unnamed).items():
            unnamed[id_].label = job.company or unnamed[id_].label
    return facets
