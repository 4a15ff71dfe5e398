"""What a stage is, and the list of them."""

from collections.abc import Callable, Sequence
from math import inf
from pkgutil import resolve_name
from typing import Any

from sqlalchemy import Connection

from techtrends.pipeline.run import Run
from techtrends.store.logs import ChangeLog

# In the order that they run. Each is imported only then, which keeps `status` and the server light.
STAGES = {
    "links": "techtrends.pipeline.links:LinksStage",
    "extraction": "techtrends.pipeline.extraction:ExtractionStage",
    "enrich": "techtrends.pipeline.enrich:EnrichStage",
    "stale embeddings": "techtrends.pipeline.embeddings:StaleEmbeddingsStage",
    "embeddings": "techtrends.pipeline.embeddings:EmbeddingsStage",
    "stories": "techtrends.pipeline.stories:StoriesStage",
    "events": "techtrends.pipeline.events:EventsStage",
    "sagas": "techtrends.pipeline.sagas:SagasStage",
    "index": "techtrends.pipeline.index:IndexStage",
    "jobs": "techtrends.pipeline.jobs:JobsStage",
    # After jobs, since it leaves the months of bare hiring threads out of what was collected.
    "comments": "techtrends.pipeline.comments.stage:CommentsStage",
    "title switches": "techtrends.pipeline.switches:TitleSwitchesStage",
    "comment switches": "techtrends.pipeline.switches:CommentSwitchesStage",
    "browsemaps": "techtrends.pipeline.browsemap.stage:BrowsemapsStage",
}


class Stage:
    """A step of `build` and `update`, which overrides what it needs.

    The runner calls `start`. It passes what is new in the log `reads` through `read`, `prepare`
    and `save`, a chunk at a time, and keeps the cursor. Then it calls `finish`.
    """

    reads: ChangeLog | None = None
    # What the progress bar says; without it there is none.
    label = ""
    # Ids in one `read`. A killed run does at most so many again.
    batch = 2000
    # A chunk ends where the `cost` of its items reaches this, or with its batch.
    chunk_cost = inf
    # A static method for work on other cores or machines: given `shared`, it returns the function
    # from a chunk to its result. All three hold only None, numbers, text, bytes, lists and dicts.
    prepare: Callable[..., Callable[[Any], Any]] | None = None

    def __init__(self, name: str, run: Run) -> None:
        self.name, self.run = name, run

    def start(self) -> None:
        pass

    def version(self) -> str:
        """Of its code and shipped models. The first build with a new one reads the whole log again.

        Updates go on meanwhile, so that an upgrade does not keep new posts waiting.
        """
        return ""

    def inputs(self, connection: Connection) -> str | None:
        """What else its results depend on. After a change, the next run reads the whole log again.

        None leaves the log unread for now.
        """
        return ""

    def shared(self, connection: Connection) -> Any:
        return None

    def read(self, connection: Connection, ids: list[int]) -> Sequence[Any]:
        """The items to work on. An id may be that of an item that was removed."""
        return ids

    def cost(self, item: Any) -> int:
        return 0

    def save(self, connection: Connection, result: Any) -> None:
        """Store a chunk's result, or without `prepare` the chunk. The cursor commits with it."""
        raise NotImplementedError

    def finish(self) -> None:
        pass


def stage_named(name: str) -> type[Stage]:
    return resolve_name(STAGES[name])
