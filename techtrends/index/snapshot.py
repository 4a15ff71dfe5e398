"""One published, read-only state of the index: its shelves, and what only posts have."""

from pathlib import Path
from typing import NamedTuple

from techtrends.errors import Unavailable
from techtrends.index.comments.catalogue import depot_in
from techtrends.index.comments.shelf import CommentShelf
from techtrends.index.comments.shelves import CommentShelves
from techtrends.index.jobs.shelf import JobShelf, job_depot_in
from techtrends.index.manifest import POSTS, Manifest
from techtrends.index.meaning import Meaning
from techtrends.index.shelf import Shelf
from techtrends.index.stories import StoryIndex

# The names of the stand-ins: before the first build, and when no published snapshot is sound.
EMPTY, LOST = "empty", "lost"


class ShelvesBeside(NamedTuple):
    """Those that are published apart from the snapshots."""

    comments: CommentShelves[CommentShelf]
    jobs: CommentShelves[JobShelf]

    @classmethod
    def of(cls, snapshots: Path) -> "ShelvesBeside":
        jobs = CommentShelves(job_depot_in(snapshots), JobShelf)
        return cls(CommentShelves(depot_in(snapshots)), jobs)


class Snapshot:
    """Every file is opened here, so a snapshot goes on working after it is pruned."""

    def __init__(
        self, folder: Path, manifest: Manifest, beside: ShelvesBeside | None = None
    ) -> None:
        self.name = folder.name
        self.manifest = manifest
        self._edition = f"{self.name}@{manifest.digest}"
        self.beside = beside or ShelvesBeside.of(folder.parent)
        self.posts = Shelf(folder, POSTS, manifest)
        self.stories = StoryIndex(self.posts.columns)
        self.meaning = Meaning(folder, manifest.embedding_model)

    @property
    def comments(self) -> CommentShelf:
        """The newest. They are published on their own, so a question should take them only once."""
        return self.beside.comments.current()

    @property
    def jobs(self) -> JobShelf:
        return self.beside.jobs.current()

    @property
    def edition(self) -> str:
        """For cache keys. An update with no new posts keeps the name, and renews the manifest."""
        return f"{self._edition}+{self.comments.edition}+{self.jobs.edition}"

    @property
    def is_published(self) -> bool:
        """False for a stand-in."""
        return self.manifest.published > 0

    @property
    def is_lost(self) -> bool:
        return self.name == LOST

    def for_questions(self) -> "Snapshot":
        """Itself, unless an empty answer from it would be a wrong one."""
        if self.is_lost:
            raise Unavailable(
                "The index is damaged, missing or from another release. The next update builds it"
                " again: run `techtrends update`, or wait for `techtrends up`."
            )
        return self
