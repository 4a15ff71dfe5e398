"""Turning a job into what a part holds of it."""

from collections.abc import Iterable, Mapping

import orjson

from techtrends.analysis.comments.reader import CommentReader, Reading, plain_reading
from techtrends.analysis.companies.legal_names import identity
from techtrends.analysis.hiring.employer import bare_name
from techtrends.analysis.hiring.libraries import with_bare_names
from techtrends.analysis.hiring.reader import read_job
from techtrends.analysis.hiring.technologies import worked_with
from techtrends.index.comments.entries import CommentEntries
from techtrends.index.comments.schema import TAGS, thread_key
from techtrends.index.fields import JOB_FIELDS
from techtrends.index.fields.of_jobs import pay_key
from techtrends.index.jobs.records import Job
from techtrends.index.jobs.schema import JOB_FACETS, JOB_SCHEMA, PAY
from techtrends.model import Company, StoredComment


def employer_ids(base: Iterable[Company]) -> dict[str, str]:
    """By the `identity` of each name. A company's own name outranks another's alias."""
    base = list(base)
    aliases = {identity(name): company.id for company in base for name in company.names}
    return aliases | {identity(company.name): company.id for company in base}


class JobEntries(CommentEntries):
    """A firm posts much the same job month after month, so employers take the place of threads.

    Whatever allows for the likeness of a thread's comments thus allows for that of a firm's jobs.
    """

    schema = JOB_SCHEMA

    def __init__(
        self, reader: CommentReader, employers: Mapping[str, str], known: Mapping[int, Job]
    ) -> None:
        super().__init__(reader)
        self._topics, self._employers, self._known = reader.topics, employers, known
        # The jobs that were not known, by their comments' ids.
        self.newly_read: dict[int, Job] = {}

    def entry(self, comment: StoredComment) -> str:
        job, reading = self._job_of(comment)
        reading = reading._replace(words=with_bare_names(reading.words))
        if employer := identity(name := job.company or ""):
            bare = identity(bare_name(name))
            employer = self._employers.get(employer) or self._employers.get(bare, bare)
            reading.companies.add(employer)
        poster = employer or f"@{comment.author or comment.id}"
        entry = self.fields_of(comment, reading, thread_key(comment.source, poster))
        for name, field in JOB_FIELDS.items():
            values = field.of_job(job)
            entry[TAGS] += [f"{name}:{value}" for value in values]
            if values and field.is_facet:
                entry[JOB_FACETS[name]] = list(values)
        if job.salary:
            entry[PAY] = pay_key(job.salary.currency, job.salary.middle)
        return orjson.dumps(entry).decode()

    def _job_of(self, comment: StoredComment) -> tuple[Job, Reading]:
        if job := self._known.get(comment.id):
            return job, plain_reading(comment.text)._replace(topics=set(job.topics))
        reading, facts = self._read(comment.text), read_job(comment.text)
        topics = worked_with(reading.topics, comment.text, facts, self._topics)
        job = self.newly_read[comment.id] = Job.of(facts, topics)
        return job, reading._replace(topics=topics, companies=set())
