"""What a source is, what it is given and what it hands back."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from techtrends.crawler.api import Api
from techtrends.crawler.fetcher import Fetcher
from techtrends.errors import InvalidInput
from techtrends.model import Absence, Comment, Observation, Period
from techtrends.settings.crawl import SourceSettings
from techtrends.store import crawl_sources, hiding, posts
from techtrends.store.database import Database
from techtrends.times import iso_time
from techtrends.timespans import Span, joined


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
    # The ids of posts that the source hides for now. Each returns when a round gives it again.
    hidden: list[str] = field(default_factory=list)
    # Deleted and hidden posts, for a source that says when it saw them so.
    absences: list[Absence] = field(default_factory=list)
    # The ids of posts that are being looked at again. A hidden one then waits for its next turn.
    rechecked: list[str] = field(default_factory=list)
    # A fault that marks the source as failing, until a round has none.
    problem: str | None = None
    # In any order. One that is deleted or hidden says so in its `state`.
    comments: list[Comment] = field(default_factory=list)
    # As `period`, for comments.
    comment_period: Period | None = None

    @classmethod
    def of(cls, records: Iterable[Observation | Comment | Absence | None]) -> Self:
        batch = cls()
        for record in records:
            if isinstance(record, Observation):
                batch.posts.append(record)
            elif isinstance(record, Comment):
                batch.comments.append(record)
            elif record:
                batch.absences.append(record)
        return batch


def stall(what: str, times: Collection[int], now: int, longest_silence: int) -> str | None:
    """What is wrong with a list of new posts that have these times, if anything."""
    if not times:
        return f"{what} is empty, or holds nothing that can be read"
    if max(times) < now - longest_silence:
        return f"{what} has stalled: it holds nothing since {iso_time(max(times))}"
    return None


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

    def recall_time(self, key: str) -> int | None:
        """A remembered time, unless a clock that was ahead left it in the future."""
        time = self.recall(key)
        return time if time is not None and time <= self.now else None

    def with_spans(self, key: str, *spans: Span) -> list[Span]:
        """The remembered stretches of time, joined with these."""
        return joined([*self.recall(key, []), *spans])

    def hidden(self, source_ids: Iterable[str]) -> set[str]:
        with self.db.read() as connection:
            found = hiding.since(connection, [(self.name, source_id) for source_id in source_ids])
        return {source_id for (_, source_id), since in found.items() if since is not None}

    def known(self, source_ids: Iterable[str]) -> dict[str, Observation]:
        """Those of this source's posts that are stored."""
        with self.db.read() as connection:
            found = posts.find(connection, [(self.name, source_id) for source_id in source_ids])
        return {source_id: stored.post for (_, source_id), stored in found.items()}


def covered(context: Context, what: str, times: Collection[int], longest_silence: int) -> Batch:
    """A list of new posts is complete from its oldest until now, or until it stalled."""
    batch = Batch(problem=stall(what, times, context.now, longest_silence))
    if times:
        end = min(context.now, max(times) + longest_silence) + 1
        batch.period = Period(context.name, min(times), end, "complete")
        batch.remember["newest"] = max(*times, context.recall_time("newest") or 0)
    return batch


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

    def backfill_comments(self, start: int, end: int) -> Iterator[Batch]:
        """The same for comments. It is called once the posts are collected."""
        yield from ()
