"""Shorthands for filling and publishing a workspace."""

from datetime import UTC, datetime
from itertools import count

from techtrends.model import Observation
from techtrends.pipeline.run import Run
from techtrends.store import posts

_ids = count(1)


def at(when):
    return int(datetime.fromisoformat(when).replace(tzinfo=UTC).timestamp())


def post(title, when="2024-03-15T12:00", source="hackernews", id=None, **fields):
    return Observation(source, str(id or f"p{next(_ids)}"), title, at(when), **fields)


def store(workspace, *observations):
    with workspace.db.write() as connection:
        return posts.save(connection, observations)


def publish(workspace, *observations, full=True):
    """Store posts, then run `build` (or `update`)."""
    from techtrends.pipeline import runner

    store(workspace, *observations)
    runner.run(Run(workspace, full))
