"""The rows of each Parquet table, from one read of the store and one state of each index."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.ma import masked_equal, masked_where

from techtrends.analysis.companies.legal_names import identity
from techtrends.analysis.hiring.employer import bare_name
from techtrends.answers.event_rows import EventRow, rows_of
from techtrends.batches import batched
from techtrends.export.choice import IDS_AT_ONCE, Choice, ids_in, mask_of, those_in
from techtrends.export.schemas import SCHEMAS
from techtrends.export.stories import story_batches
from techtrends.index import inverted
from techtrends.index.comments import schema as comment_schema
from techtrends.index.comments.shelf import CommentShelf
from techtrends.index.frame import AnyShelf
from techtrends.index.jobs.records import Job, YearlySalary
from techtrends.index.snapshot import Snapshot
from techtrends.index.tags import ids_by_value
from techtrends.store import comments, event_records, exporting, jobs
from techtrends.store.exporting import Batch, as_batch
from techtrends.times import DAY


class ExportTables:
    """A method for each table. `mentions` must come after `comments` and `jobs`.

    The indexes may still hold what has left the store, so only what was written is mentioned.
    """

    def __init__(
        self,
        choice: Choice,
        snapshot: Snapshot,
        shelves: Mapping[str, CommentShelf],
        topic_names: Mapping[str, str],
    ) -> None:
        self._choice, self._connection, self._snapshot = choice, choice.connection, snapshot
        self._shelves, self._topic_names = shelves, topic_names
        self._columns = snapshot.posts.columns
        self._written = {kind: np.zeros(len(choice.comments), bool) for kind in shelves}
        # Most employers are no known company, so only their jobs have their names.
        self._employers: dict[str, str] = {}

    def posts(self) -> Iterator[Batch]:
        for batch in self._choice.post_batches(enriched=True):
            ids = np.array(batch["id"])
            # No post has the id 0, so its entries are blank.
            known = self._columns[np.where(ids < len(self._columns), ids, 0)]
            is_indexed = known.source >= 0
            popularity = known.popularity.astype(float).round(4)
            texts = zip(batch["body"], batch["extracted"], strict=True)
            yield batch | {
                "story": masked_equal(known.story * is_indexed, 0).tolist(),
                "saga": masked_equal(known.saga * is_indexed, 0).tolist(),
                "popularity": masked_where(~is_indexed | np.isnan(popularity), popularity).tolist(),
                "has_text": [*map(any, texts)],
                **_standing(self._snapshot.posts, batch, is_indexed),
            }

    def comments(self) -> Iterator[Batch]:
        shelf = self._shelves["comment"]
        for batch in self._choice.comment_batches():
            ids, days = np.array(batch["id"], int), np.array(batch["time"], int) // DAY
            self._written["comment"][ids] = True
            is_indexed = ids <= shelf.newest_id
            for first, last in shelf.gaps:
                is_indexed &= (days < first) | (last < days)
            yield batch | {
                "kind": ["comment"] * len(ids),
                "post": self._posts_over(batch),
                **_standing(shelf, batch, is_indexed),
            }

    def jobs(self) -> Iterator[Batch]:
        chosen = self._choice.comments
        read = mask_of(len(chosen), exporting.job_ids(self._connection))
        for ids in ids_in(read & chosen):
            batch = exporting.comment_batch(self._connection, ids)
            rows = jobs.by_ids(self._connection, batch["id"])
            self._written["job"][[*rows]] = True
            said = as_batch([_job(rows[id_]) for id_ in batch["id"]])
            names = filter(None, said.get("company", ()))
            self._employers |= {identity(bare_name(name)): name for name in names}
            yield batch | said | {"post": self._posts_over(batch)}

    def mentions(self) -> Iterator[Batch]:
        companies = self._employers | exporting.company_names(self._connection)
        names = {"topic": self._topic_names, "company": companies}
        for kind, in_title, searcher, schema, tags in self._tag_lists():
            held = self._choice.posts if kind == "post" else self._written[kind]
            for field in names:
                found = ids_by_value(searcher, schema, tags, field)
                rows = (
                    (id_, value, names[field].get(value))
                    for value, ids in found
                    for id_ in those_in(held, ids).tolist()
                )
                for some in batched(rows, IDS_AT_ONCE):
                    batch: Batch = dict.fromkeys(SCHEMAS["mentions"].names, (None,) * len(some))
                    batch.update(zip((kind, field, "name"), zip(*some, strict=True), strict=True))
                    yield batch | {"in_title": [in_title] * len(some)}

    def stories(self) -> Iterator[Batch]:
        return story_batches(self._choice, self._snapshot)

    def events(self) -> Iterator[Batch]:
        connection = self._connection
        reporting = np.array(event_records.reporting_posts(connection), np.int64)
        posts = those_in(self._choice.posts, reporting).tolist()
        wanted = event_records.Selection(0, 2**62, posts=posts, by_party=True)
        parties = event_records.page(connection, wanted, event_records.count(connection, wanted), 0)
        for some in batched(parties, IDS_AT_ONCE):
            yield as_batch([*map(self._event, rows_of(connection, some, all_threads=True))])

    def periods(self) -> Iterator[Batch]:
        kinds = {"post": self._choice.periods("posts"), "comment": self._choice.periods("comments")}
        yield as_batch([each._asdict() | {"kind": kind} for kind in kinds for each in kinds[kind]])

    def _tag_lists(self) -> Iterator[tuple[str, bool, Any, Any, str]]:
        searcher = self._snapshot.posts.searcher
        yield "post", True, searcher, inverted.SCHEMA, inverted.TITLE_TAGS
        yield "post", False, searcher, inverted.SCHEMA, inverted.TEXT_TAGS
        for kind, shelf in self._shelves.items():
            for part in shelf.parts if self._written[kind].any() else ():
                yield kind, False, part.searcher, comment_schema.SCHEMA, comment_schema.TAGS

    def _posts_over(self, batch: Batch) -> list[int | None]:
        threads = [*zip(batch["source"], batch["thread"], strict=True)]
        found = comments.posts_of(self._connection, threads)
        return [*map({thread: post.id for thread, post in found.items()}.get, threads)]

    def _event(self, row: EventRow) -> dict[str, Any]:
        """If the clearest report was not chosen, the first that was stands for it."""
        reports = {each.id: each for each in row.threads if self._choice.posts[each.id]}
        event = vars(row).copy()
        if row.post not in reports:
            first = next(iter(reports.values()))
            shown = ("sentence", "title", "url", "discussion")
            event |= {"post": first.id} | {name: getattr(first, name) for name in shown}
        if row.figure_post not in reports:
            event |= {"figure_post": None, "figure_sentence": None}
        story = self._columns.holds(event["post"]) and self._columns.story[event["post"]]
        return event | {
            "story": int(story) or None,
            "amount": row.amount and row.amount.value,
            "currency": row.amount and row.amount.currency,
            "parties": [*map(vars, row.parties)],
            "reports": [*reports],
        }


def _job(row: jobs.JobRow) -> dict[str, Any]:
    job = Job.unpacked(row.record or b"")
    pay = job.salary or YearlySalary(None, None, None)
    salary = {"salary_min": pay.min, "salary_max": pay.max, "currency": pay.currency}
    return vars(job) | salary | {"month": row.month}


def _standing(shelf: AnyShelf, batch: Batch, is_indexed: np.ndarray) -> dict[str, Any]:
    """A stray item is one of a day that was not collected. Such items alone make no share."""
    sources, days = np.array(batch["source"], object), np.array(batch["time"], int) // DAY
    is_stray = np.zeros(len(days), bool)
    for source in set(batch["source"]):
        if source.lower() in shelf.census.source_names:
            counts, own = shelf.census.source(source.lower()).counts, sources == source
            is_stray[own] = counts.take(days[own], mode="clip") == 0
    return {"indexed": is_indexed, "stray": is_stray & is_indexed}
