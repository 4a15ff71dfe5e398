"""Reading a part's comments from the store, and writing them into it."""

import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from sqlalchemy import Connection

from techtrends.analysis.comments.reader import CommentReader, reader_edition
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.topics.tagger import Topics
from techtrends.index.comments.catalogue import PartRecord
from techtrends.index.comments.entries import CommentEntries
from techtrends.index.comments.writer import PartWriter
from techtrends.index.fields import COMMENT_FIELDS
from techtrends.pipeline.company_base import BASE_REVISION
from techtrends.pipeline.run import Run
from techtrends.store import comments, companies
from techtrends.store.comments import indexing
from techtrends.store.database import Database
from techtrends.versions import VERSIONS


class Recipe(NamedTuple):
    """All that decides how a comment is read, in a form that other processes can be given."""

    name: str
    topics: Topics
    base: Any

    @classmethod
    def of(cls, run: Run, connection: Connection) -> "Recipe":
        topics = run.workspace.topics
        return cls(recipe_name(connection, topics), topics, companies.packed_base(connection))


def recipe_name(connection: Connection, topics: Topics) -> str:
    models = VERSIONS["words"], reader_edition(topics), BASE_REVISION.get(connection)
    editions = [field.edition(topics) for field in COMMENT_FIELDS.values()]
    return " ".join([f"{crc32(str(models).encode()):08x}", *editions])


class Scribe:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        # Threads that patch share the reader and the connection; they overlap only to finish.
        self._turn = threading.Lock()

    def write(self, connection: Connection, parent: Path, part: PartRecord) -> PartRecord:
        """From nothing, so that no word of a comment that has gone is left in it."""
        blank = PartRecord(part.ids, part.times, part.days, part.size)
        writer = PartWriter(parent, blank, CommentEntries(self._reader), self.recipe.name)
        writer.add(indexing.within(connection, part.ids, part.times))
        return replace(writer.finish(), reached=part.ids[1], revision=comments.revision(connection))

    def patch(
        self, connection: Connection, parent: Path, part: PartRecord, changed: list[int], now: int
    ) -> PartRecord:
        """With the changed comments as they are now, and with those that it has come to own."""
        with self._turn:
            writer = PartWriter(parent, part, CommentEntries(self._reader), self.recipe.name)
            writer.remove(changed)
            live = comments.by_ids(connection, changed).values()
            writer.add(each for each in live if part.times[0] <= each.time < part.times[1])
            writer.add(comments.after(connection, part.reached, part.ids[1]))
        # An edit leaves old words in the files, just as a deletion does.
        erased = part.erased or (now if changed else None)
        return replace(writer.finish(), reached=part.ids[1], erased=erased)

    @cached_property
    def _reader(self) -> CommentReader:
        return CommentReader(self.recipe.topics, Linker(companies.unpacked(self.recipe.base)))


def drafting(shared: tuple[Recipe, Path, Path]) -> Callable[[PartRecord], PartRecord]:
    """For `map_locally`. Each process reads the store itself, so no comment passes between them."""
    recipe, database, drafts = shared
    scribe = Scribe(recipe)

    def draft(part: PartRecord) -> PartRecord:
        with closing(Database(database)) as db, db.read() as connection:
            return scribe.write(connection, drafts, part)

    return draft
