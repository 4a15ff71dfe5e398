"""The library's exports."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import orjson

from techtrends.answers.request import Desk
from techtrends.export.choice import Choice
from techtrends.export.json_lines import comment_rows, post_rows
from techtrends.export.request import ExportMatches, ExportRequest
from techtrends.index.snapshots import Snapshots
from techtrends.model import unknown_sources
from techtrends.progress import Progress, no_progress
from techtrends.store import comments, posts, sources
from techtrends.workspace import Workspace

_NOT_INDEXED = (
    "Some stored posts or comments are not indexed, so {}. Run `techtrends update` first."
)


@dataclass
class ExportSummary:
    # How many were written, by table.
    rows: dict[str, int]
    notices: list[str]


class Exporter:
    """`filters` are those of a search: `query`, `from_`, `to`, `source`, `in_` and so on."""

    def __init__(
        self, workspace: Workspace, snapshots: Snapshots, progress: Progress = no_progress
    ) -> None:
        self._workspace, self._snapshots, self._progress = workspace, snapshots, progress

    def posts(self, target: IO[bytes], enriched: bool = False, **filters: Any) -> ExportSummary:
        """Write posts as JSON Lines."""
        with self._choosing(ExportRequest(**filters), self._desk()) as (choice, notices):
            return ExportSummary({"posts": _write(post_rows(choice, enriched), target)}, notices)

    def comments(self, target: IO[bytes], **filters: Any) -> ExportSummary:
        """Write comments as JSON Lines. Unless `in_` says otherwise, the query is asked of them."""
        if filters.get("query") and not filters.get("in_"):
            filters["in_"] = "comments"
        with self._choosing(ExportRequest(**filters), self._desk()) as (choice, notices):
            return ExportSummary({"comments": _write(comment_rows(choice), target)}, notices)

    def parquet(self, folder: str | os.PathLike[str], **filters: Any) -> ExportSummary:
        """Write every table into a folder, in the place of an earlier export."""
        from techtrends.export.folder import replacing, write_table
        from techtrends.export.schemas import SCHEMAS
        from techtrends.export.tables import ExportTables

        # The indexes are taken first, so that the store knows of all that they hold.
        request, desk = ExportRequest(**filters), self._desk()
        shelves = {"comment": desk.current.comments, "job": desk.current.jobs}
        topics = {topic.id: topic.name for topic in self._workspace.topics.listed()}
        with (
            replacing(Path(folder).expanduser()) as drafts,
            self._choosing(request, desk, shows_index=True) as (choice, notices),
        ):
            tables = ExportTables(choice, desk.current, shelves, topics)
            periods = {"posts": choice.periods("posts"), "comments": choice.periods("comments")}
            rows = {
                name: write_table(drafts, name, getattr(tables, name)(), periods.get(name, ()))
                for name in SCHEMAS
            }
        return ExportSummary(rows, notices)

    def _desk(self) -> Desk:
        return Desk(self._workspace, self._snapshots, self._snapshots.current())

    @contextmanager
    def _choosing(
        self, request: ExportRequest, desk: Desk, shows_index: bool = False
    ) -> Iterator[tuple[Choice, list[str]]]:
        matches = request.answer(desk)
        with self._workspace.db.read() as connection:
            choice = Choice(connection, matches, self._progress)
            notices = matches.notices + _source_notices(choice, matches)
            if (matches.is_sample or shows_index) and _is_behind(choice, desk):
                lack = "can't match" if matches.is_sample else "have no story and no mentions"
                notices.append(_NOT_INDEXED.format(f"they {lack}"))
            yield choice, notices


def _write(rows: Iterator[dict[str, Any]], target: IO[bytes]) -> int:
    count = 0
    for row in rows:
        target.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
        count += 1
    return count


def _source_notices(choice: Choice, matches: ExportMatches) -> list[str]:
    """The index has told of them where it was asked."""
    known = sources.in_lower_case(choice.connection)
    return [] if matches.is_sample else unknown_sources(known, matches.scope.sources)


def _is_behind(choice: Choice, desk: Desk) -> bool:
    shelf = desk.current.comments
    return (
        posts.newest_id(choice.connection) >= len(desk.current.posts.columns)
        or comments.newest_id(choice.connection) > shelf.newest_id
        or shelf.waiting > 0
    )
