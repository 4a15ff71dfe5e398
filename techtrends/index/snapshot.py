"""One published, read-only state of the index: its shelves, and what only posts have."""

from pathlib import Path

from techtrends.errors import Unavailable
from techtrends.index.manifest import POSTS, Manifest
from techtrends.index.meaning import Meaning
from techtrends.index.shelf import Shelf
from techtrends.index.stories import StoryIndex

# The names of the stand-ins: before the first build, and when no published snapshot is sound.
EMPTY, LOST = "empty", "lost"


class Snapshot:
    """Every file is opened here, so a snapshot goes on working after it is pruned."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.name = folder.name
        self.manifest = manifest
        # For cache keys. An update with no new posts keeps the name, and renews the manifest.
        self.edition = f"{self.name}@{manifest.digest}"
        self.posts = Shelf(folder, POSTS, manifest)
        self.stories = StoryIndex(self.posts.columns)
        self.meaning = Meaning(folder, manifest.embedding_model)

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
