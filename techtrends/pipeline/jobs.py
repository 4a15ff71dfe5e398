"""The stage that finds each month's hiring thread, reads its jobs, and publishes them.

A year is one part. It is written again whenever its jobs change, from what was read of them before.
"""

import logging
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from sqlalchemy import Connection

from techtrends.analysis.comments.reader import CommentReader, reader_edition
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.hiring.threads import hiring_month, monthly_threads, part_held
from techtrends.analysis.topics.tagger import Topics
from techtrends.index.comments.catalogue import Catalogue, PartRecord
from techtrends.index.comments.contents import Contents, DamagedPart
from techtrends.index.comments.writer import PartWriter
from techtrends.index.jobs.entries import JobEntries, employer_ids
from techtrends.index.jobs.records import Job
from techtrends.index.jobs.shelf import job_depot_in
from techtrends.model import Period, StoredComment
from techtrends.pipeline.comments.scribe import recipe_name
from techtrends.pipeline.company_base import install_base
from techtrends.pipeline.pool import map_locally
from techtrends.pipeline.stage import Stage
from techtrends.store import comments, companies, jobs, logs
from techtrends.store.database import Database
from techtrends.times import DAY, date_of, day_of, month_span
from techtrends.versions import VERSIONS

log = logging.getLogger(__name__)

# Starting other processes costs more than indexing so many years.
_FEW_YEARS = 2


class _Task(NamedTuple):
    """What the writing of every year needs, in a form that other processes can be given."""

    database: Path
    parts: Path
    topics: Topics
    employers: dict[str, str]
    # Of what reads a job, and of all that makes a part.
    edition: str
    recipe: str


class JobsStage(Stage):
    reads = logs.POST_CONTENTS
    batch = 50_000

    def version(self) -> str:
        return str(VERSIONS["jobs"])

    def save(self, connection: Connection, result: list[int]) -> None:
        titled = jobs.titled_hiring(connection, result)
        jobs.add_candidates(
            connection, [id_ for id_, title, time in titled if hiring_month(title, time)]
        )

    def finish(self) -> None:
        run = self.run
        self._depot = depot = job_depot_in(run.workspace.snapshots)
        stamps, short_months = self._follow_threads()
        if not (stamps or depot.receipt.exists()):
            return
        install_base(run.db)
        edition = f"{crc32(f'{self.version()} {reader_edition(run.workspace.topics)}'.encode()):x}"
        with run.db.read() as connection:
            recipe = f"{edition} {recipe_name(connection, run.workspace.topics)}"
        old = depot.newest() or Catalogue()
        parts = {
            year: part
            for year, part in zip(map(_year_of, old.parts), old.parts, strict=True)
            if (part.revision, part.recipe) == (stamps.get(year), recipe) and self._is_sound(part)
        }
        if due := sorted(stamps.keys() - parts.keys(), reverse=True):
            parts |= self._written(due, edition, recipe)
        new = Catalogue(
            old.published, [parts[year] for year in sorted(parts)], short_months, recipe
        )
        # An earlier catalogue would keep the words of removed jobs on the disk.
        depot.renew(old, new, run.now, alone=new.parts != old.parts)
        log.info("Published %s jobs.", f"{sum(part.size for part in new.parts):,}")

    def _follow_threads(self) -> tuple[dict[int, int], list[Period]]:
        """Each year's stamp, and the months of which only a part is stored."""
        is_demo = self.run.workspace.is_demo
        with self.run.db.write() as connection:
            stored = jobs.candidates(connection)
            chosen = monthly_threads(
                post for post in stored if stored[post].key[0] == "hackernews" or is_demo
            )
            jobs.follow(connection, {month: stored[post].key for month, post in chosen.items()})
            stamps = jobs.stamps(connection)
        short_months = [
            _part_of_month(stored[post].key[0], month, part)
            for month, post in chosen.items()
            if (part := part_held(post, stored[post].comments)) < 1
        ]
        return stamps, short_months

    def _is_sound(self, part: PartRecord) -> bool:
        folder = self._depot.parts / part.name
        try:
            (contents := Contents.load(folder, part)).glance(folder)
            contents.check(folder, contents.files if self.run.full else ())
        except DamagedPart as error:
            log.warning("A part of the jobs' index is damaged (%s); it is written again.", error)
            return False
        return True

    def _written(self, years: list[int], edition: str, recipe: str) -> dict[int, PartRecord]:
        run, written = self.run, {}
        with run.db.read() as connection:
            employers = employer_ids(companies.base(connection))
        topics = run.workspace.topics
        task = _Task(run.db.path, self._depot.parts, topics, employers, edition, recipe)
        processes = run.processes if len(years) > _FEW_YEARS else 1
        with run.progress("Reading years of jobs", len(years)) as advance:
            for part, records in map_locally(_writing, task, years, processes):
                with run.db.write() as connection:
                    jobs.save(connection, edition, records)
                written[_year_of(part)] = part
                advance(1)
        return written


def _writing(task: _Task) -> Callable[[int], tuple[PartRecord, dict[int, bytes]]]:
    """For `map_locally`: a year's part, and the records of the jobs that had to be read for it."""
    # Only the employer counts as a job's company, so no others are looked for.
    reader = CommentReader(task.topics, Linker([]))

    def write(year: int) -> tuple[PartRecord, dict[int, bytes]]:
        with closing(Database(task.database)) as db, db.read() as connection:
            stamp, rows = jobs.stamps(connection)[year], jobs.of_year(connection, year)
            stored = comments.by_ids(connection, rows)
        known = {
            id_: Job.unpacked(row.record)
            for id_, row in rows.items()
            if row.record and row.edition == task.edition
        }
        first, end = day_of(date(year, 1, 1)), day_of(date(year + 1, 1, 1))
        blank = PartRecord((0, 0), (first * DAY, end * DAY), (first, first), 0, revision=stamp)
        entries = JobEntries(reader, task.employers, known)
        writer = PartWriter(task.parts, blank, entries, task.recipe)
        writer.add(_filed(comment, rows[id_].month) for id_, comment in stored.items())
        records = {id_: job.packed() for id_, job in entries.newly_read.items()}
        return writer.finish(), records

    return write


def _filed(comment: StoredComment, month: date) -> StoredComment:
    """A job counts in its thread's month, also if it was posted before or after that."""
    start, end = month_span(month)
    return comment._replace(time=min(max(comment.time, start), end - 1))


def _part_of_month(source: str, month: date, part: float) -> Period:
    start, end = month_span(month)
    return Period(source, start, start + round(part * (end - start)), "import")


def _year_of(part: PartRecord) -> int:
    return date_of(part.times[0] // DAY).year
