"""What `status` and its checks read of an installation."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from techtrends.answers.watches import WatchHealth, healths
from techtrends.crawler.health import CrawlStatus, crawl_status
from techtrends.index.comments.shelf import CommentShelf
from techtrends.index.snapshot import Snapshot
from techtrends.pipeline import embeddings as embedding_stage
from techtrends.pipeline.browsemap.health import activity_status
from techtrends.settings.core import Embeddings
from techtrends.store import changes, comments, embeddings, posts
from techtrends.store.comments import Holding
from techtrends.workspace import Workspace


@dataclass
class EmbeddingStatus:
    enabled: bool
    posts: int
    backlog: int
    problem: str | None


@dataclass
class Facts:
    """What the checks and the report share. Each is read when first needed, and fails alone."""

    workspace: Workspace
    snapshot: Snapshot
    # Whether a newer snapshot than this one can't be used.
    damaged: bool
    now: int

    @cached_property
    def posts(self) -> int:
        with self.workspace.db.read() as connection:
            return posts.count(connection)

    @cached_property
    def is_behind(self) -> bool:
        with self.workspace.db.read() as connection:
            return changes.revision(connection) > self.snapshot.manifest.revision

    @cached_property
    def comments(self) -> dict[str, Holding]:
        with self.workspace.db.read() as connection:
            return comments.holdings(connection)

    @cached_property
    def comment_shelf(self) -> CommentShelf:
        return self.snapshot.comments

    @cached_property
    def comment_backlog(self) -> int:
        """Of those that arrived since the last publish, it also counts the ones that are gone."""
        shelf = self.comment_shelf
        with self.workspace.db.read() as connection:
            return shelf.waiting + max(comments.newest_id(connection) - shelf.newest_id, 0)

    @cached_property
    def watches(self) -> list[WatchHealth]:
        with self.workspace.db.read() as connection:
            return healths(connection)

    @cached_property
    def crawling(self) -> CrawlStatus:
        return crawl_status(self.workspace, self.now)

    @cached_property
    def activity(self) -> dict[str, Any]:
        return activity_status(self.workspace, self.now)

    @cached_property
    def embeddings(self) -> EmbeddingStatus:
        settings = self.workspace.settings.embeddings
        wanted = settings.budget_seconds > 0
        with self.workspace.db.read() as connection:
            done, problem = embeddings.count(connection), embedding_stage.problem(connection)
        unsupported = embedding_stage.unsupported() if wanted else None
        if unsupported or not wanted:
            return EmbeddingStatus(False, done, 0, unsupported)
        # A machine that has never reached the hub has lost nothing, and searches without it.
        if problem and self.posts and not done and settings.model == Embeddings().model:
            return EmbeddingStatus(False, done, 0, problem)
        return EmbeddingStatus(True, done, self.posts - done, problem)
