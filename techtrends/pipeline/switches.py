"""The stages that read titles and comments for switches."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cached_property
from itertools import islice
from pathlib import Path

from sqlalchemy import Connection

from techtrends.analysis.switches.reader import SwitchReader
from techtrends.analysis.topics.tagger import Topics
from techtrends.pipeline.pool import map_locally
from techtrends.pipeline.stage import Stage
from techtrends.store import comments, logs, switches
from techtrends.store.database import Database
from techtrends.store.switches import BACKLOG, Backlog, IdRange, SwitchRow
from techtrends.versions import VERSIONS

_LOCK = "switches"
RANGE_SIZE = 20_000
# An update reads about a million comments at most, and leaves the older ones to the next.
RANGES_IN_AN_UPDATE = 50
# Starting other processes costs more than reading so many.
_FEW_RANGES = 15


class TitleSwitchesStage(Stage):
    reads = logs.POST_CONTENTS
    label = "Finding switches in titles"
    batch = 10_000

    def version(self) -> str:
        return str(VERSIONS["switches"])

    def inputs(self, connection: Connection) -> str:
        return self.run.workspace.topics.digest

    def save(self, connection: Connection, result: list[int]) -> None:
        rows = [
            SwitchRow.of_title(post, switch)
            for post in switches.titles(connection, result)
            for switch in self._reader.read(post.title, is_title=True)
        ]
        switches.save_titles(connection, result, rows)

    @cached_property
    def _reader(self) -> SwitchReader:
        return SwitchReader(self.run.workspace.topics)


class CommentSwitchesStage(Stage):
    """It works from the newest back, so that news never waits behind history."""

    def finish(self) -> None:
        run = self.run
        with run.making_way(), run.turn_at(_LOCK) as has_turn:
            if has_turn:
                self._read(None if run.full else RANGES_IN_AN_UPDATE)

    def _read(self, most: int | None) -> None:
        run, topics = self.run, self.run.workspace.topics
        with run.db.read() as connection:
            backlog = _with_news(connection, f"{VERSIONS['switches']} {topics.digest}")
        due = list(islice(_newest_first(backlog), most))
        if not due:
            return
        processes = run.processes if len(due) > _FEW_RANGES else 1
        results = map_locally(_reading, (run.db.path, topics), due, processes)
        with run.progress("Finding switches in comments", sum(s.size for s in due)) as advance:
            for ids, (revision, rows) in zip(due, results, strict=True):
                backlog = _without(backlog, ids)
                with run.db.write() as connection:
                    switches.save_comments(connection, ids, revision, rows)
                    BACKLOG.put(connection, backlog)
                advance(ids.size)


def _with_news(connection: Connection, edition: str) -> Backlog:
    """What an earlier edition found goes on serving until its comments are read again."""
    newest_id, revision = comments.newest_id(connection), comments.revision(connection)
    known = BACKLOG.get(connection)
    if known.edition != edition:
        known = Backlog(edition, 0, revision)
    news = (
        IdRange("comments", known.newest_id, newest_id),
        IdRange("changes", known.revision, revision),
    )
    return Backlog(edition, newest_id, revision, [*known.unread, *(s for s in news if s.size > 0)])


def _newest_first(backlog: Backlog) -> Iterator[IdRange]:
    for of, after, last in reversed(backlog.unread):
        for end in range(last, after, -RANGE_SIZE):
            yield IdRange(of, max(after, end - RANGE_SIZE), end)


def _without(backlog: Backlog, newest: IdRange) -> Backlog:
    *unread, last = backlog.unread
    rest = last._replace(last=newest.after)
    return backlog._replace(unread=[*unread, rest] if rest.size else unread)


def _reading(shared: tuple[Path, Topics]) -> Callable[[IdRange], tuple[int, list[SwitchRow]]]:
    """For `map_locally`. Each process reads the store itself, so no comment passes between them."""
    database, topics = shared
    reader = SwitchReader(topics)

    def read(ids: IdRange) -> tuple[int, list[SwitchRow]]:
        with closing(Database(database)) as db, db.read() as connection:
            texts = switches.texts_in(connection, ids)
            found = {id_: stated for id_, text in texts if (stated := reader.read(text))}
            return comments.revision(connection), [
                SwitchRow.of_comment(comment, switch)
                for comment in comments.by_ids(connection, found).values()
                for switch in found[comment.id]
            ]

    return read
