"""A watch, and what it has to tell."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from techtrends.store.watches.items import MatchedItem

# `titles` are posts too, matched by their titles alone.
Place = Literal["posts", "titles", "comments", "jobs"]
# One story or thread; more of them at once than are sent singly; those of a period or outage.
NewsKind = Literal["match", "flood", "digest", "backlog", "spike"]


@dataclass(frozen=True)
class Rule:
    # As typed, so that it is read anew with each list of topics.
    query: str
    places: tuple[Place, ...] = ("posts", "comments")
    min_votes: int | None = None
    # Seconds between digests.
    every: int | None = None
    on: Literal["match", "spike"] = "match"


class WatchCursor(NamedTuple):
    """How far a watch has read: the posts' change log, the comments' ids, and their change log."""

    posts: int
    comments: int
    edits: int
    # The same three, for jobs.
    jobs: tuple[int, int, int]


@dataclass(frozen=True)
class Watch:
    id: int
    name: str
    rule: Rule
    added: int
    cursor: WatchCursor
    digest_due: int | None = None
    # When it was last put back from a backup.
    restored: int | None = None
    # Why it could not be matched the last time.
    problem: str | None = None


@dataclass
class Jump:
    """A day on which a query's share of a place stood out."""

    place: Place
    # Since 1970.
    day: int
    count: int
    expected: float


@dataclass
class News:
    """Ids and figures only. Text is read when it is sent, so a removal has nothing to erase."""

    kind: NewsKind
    posts: list[int] = field(default_factory=list)
    comments: list[int] = field(default_factory=list)
    jobs: list[int] = field(default_factory=list)
    jump: Jump | None = None
    # What the watch remembers of its items.
    digests: list[int] = field(default_factory=list)

    def add(self, mentions: Iterable[MatchedItem]) -> None:
        for mention in mentions:
            getattr(self, mention.kind).append(mention.id)
            self.digests += mention.digests

    @property
    def size(self) -> int:
        return len(self.posts) + len(self.comments) + len(self.jobs)
