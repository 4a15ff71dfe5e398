"""Filling a data folder with the demo."""

from pathlib import Path

from techtrends.demo import readers, threads, words
from techtrends.demo.corpus import MadeUpPosts, periods
from techtrends.demo.hiring import MadeUpHiring
from techtrends.pipeline import runner
from techtrends.pipeline.company_base import import_companies
from techtrends.pipeline.run import Run
from techtrends.progress import Progress, no_progress
from techtrends.settings.core import Embeddings, Workers
from techtrends.settings.crawl import FeedsSettings, HackerNewsSettings, SourcesSettings
from techtrends.settings.root import Settings
from techtrends.store import comments, coverage, posts
from techtrends.store.browsemap import activity
from techtrends.workspace import DEMO_MARKER, Workspace

_POSTS_READ = 240


def demo_workspace(folder: Path) -> Workspace:
    """Its settings are fixed: the operator's own could name a model to download or a real cache."""
    sources = SourcesSettings(
        hackernews=HackerNewsSettings(enabled=False), feeds=FeedsSettings(enabled=False)
    )
    return Workspace(
        Settings.model_construct(
            data=folder,
            sources=sources,
            embeddings=Embeddings(budget_seconds=0),
            workers=Workers(processes=1),
        )
    )


def install(folder: Path, now: int, progress: Progress = no_progress) -> Workspace:
    """`folder` must be empty, so that the posts' ids run from 1."""
    (folder / DEMO_MARKER).write_text("Everything in this folder is made up.\n")
    workspace = demo_workspace(folder)
    import_companies(workspace.db, words.FIRMS)
    corpus = MadeUpPosts(now)
    made_up = list(corpus.posts())
    replies = list(threads.MadeUpThreads(now, corpus.slots).comments(made_up))
    with workspace.db.write() as connection:
        posts.save(connection, made_up)
        for period in periods(now):
            coverage.record(connection, period)
        comments.save(connection, replies)
        for thread, jobs in MadeUpHiring(now).threads():
            posts.save(connection, [thread])
            comments.save(connection, jobs)
        coverage.record(connection, threads.period(now), of="comments")
    newest = range(len(made_up), len(made_up) - _POSTS_READ, -1)
    with workspace.activity_db.write() as connection:
        activity.add_imported(connection, list(readers.visits(newest, now)))
    runner.run(Run(workspace, full=True, now=now, progress=progress))
    return workspace
