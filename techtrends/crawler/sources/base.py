"""What a source is, what it is given and what it hands back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar

from techtrends.crawler.api import Api
from techtrends.crawler.fetcher import Fetcher
from techtrends.errors import InvalidInput
from techtrends.model import Observation, Period
from techtrends.settings.crawl import SourceSettings
from techtrends.store import crawl_sources, posts
from techtrends.store.database import Database


@dataclass
class Batch:
    """Stored in one transaction, so a cursor never runs ahead of its posts."""

    posts: list[Observation] = field(default_factory=list)
    # The ids of posts that the source has deleted. They are erased for good.
    removed: list[str] = field(default_factory=list)
    # A stretch of time whose collection this batch completes.
    period: Period | None = None
    # JSON values for `Context.recall` in later rounds.
    remember: dict[str, Any] = field(default_factory=dict)
    # A fault worth showing in `status` that does not fail the round.
    warning: str | None = None


@dataclass
class Context:
    """A source's view of the installation during one round."""

    name: str
    now: int
    api: Api
    fetcher: Fetcher
    db: Database

    def recall(self, key: str, default: Any = None) -> Any:
        with self.db.read() as connection:
            return crawl_sources.recall(connection, self.name, key, default)

    def known(self, source_ids: Iterable[str]) -> dict[str, Observation]:
        """Those of this source's posts that are stored."""
        with self.db.read() as connection:
            found = posts.find(connection, [(self.name, source_id) for source_id in source_ids])
        return {source_id: stored.post for (_, source_id), stored in found.items()}

    def ids_after(self, source_id: str, limit: int) -> list[str]:
        with self.db.read() as connection:
            return crawl_sources.ids_after(connection, self.name, source_id, limit)


class Source(ABC):
    """Made anew for each round. Raising fails the round and keeps the batches already given."""

    Settings: ClassVar[type[SourceSettings]] = SourceSettings

    def __init__(self, settings: Any, context: Context) -> None:
        self.settings = settings
        self.context = context

    @abstractmethod
    def collect(self) -> Iterator[Batch]:
        """What is new or has changed since the last round."""

    def backfill(self, start: int, end: int) -> Iterator[Batch]:
        """Past posts with `start <= time < end`, newest first, without redoing finished periods."""
        raise InvalidInput(f"{self.context.name} has no history to backfill from.")
