"""Made-up hiring threads."""

from datetime import date
from itertools import count

from techtrends.model import Comment
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.store import comments
from tests.support import at, post

_ids = count(5_000_000)


def thread(month, id=None, asks="Who is hiring?", author="whoishiring", **fields):
    """Its id is its month's digits, such as 202403."""
    title = f"Ask HN: {asks} ({date.fromisoformat(f'{month}-01'):%B %Y})"
    return post(
        title, f"{month}-01T16:00", id=id or month.replace("-", ""), author=author, **fields
    )


def job(text, month, when=None, parent=None, id=None, **fields):
    name, parent = str(id or next(_ids)), str(parent or month.replace("-", ""))
    time = at(when or f"{month}-02T09:00")
    return Comment("hackernews", name, time, parent, text, f"u{name}")._replace(**fields)


def say(workspace, *said):
    with workspace.db.write() as connection:
        comments.save(connection, said)


def update(workspace, now="2025-06-15", full=False):
    run_stages(Run(workspace, full, at(now)), "jobs")
