import json
import time
from dataclasses import replace
from itertools import count

import pytest

from techtrends.library import TechTrends
from techtrends.model import Comment, Observation
from techtrends.pipeline import runner
from techtrends.pipeline.run import Run
from techtrends.store import comments, posts
from techtrends.store.watches import saved
from techtrends.store.watches.records import Jump, News
from techtrends.watches.queueing import queue_news
from techtrends.watches.reading import desk_of
from techtrends.watches.telling import read_news, sought_by

# Nothing is sent to it: these tests take the messages out of the outbox themselves.
ADDRESS = "http://127.0.0.1:9/private-path"


class Operator:
    """Items are dated in seconds from a minute after the test began."""

    def __init__(self, workspace):
        self.workspace, self.tt = workspace, TechTrends(workspace)
        self.now, self._ids = int(time.time()) + 60, count(1000)

    def watch(self, query, name="mine", **options):
        return self.tt.watch.add(name, query, ADDRESS, **options)

    def post(self, title, at=0, **fields):
        name = str(fields.pop("id", None) or next(self._ids))
        fields.setdefault("url", f"https://site{name}.example/{name}")
        return Observation("hackernews", name, title, self.now + at, **fields)

    def comment(self, text, on="1", at=0):
        name, parent = str(next(self._ids)), getattr(on, "source_id", on)
        return Comment("hackernews", name, self.now + at, parent, text, f"u{name}", parent)

    def store(self, *items):
        with self.workspace.db.write() as connection:
            posts.save(connection, [each for each in items if isinstance(each, Observation)])
            comments.save(connection, [each for each in items if isinstance(each, Comment)])

    def queue(self, *items, full=False, later=0):
        self.store(*items)
        runner.run(Run(self.workspace, full), skip=("browsemaps", "sagas", "events"))
        queue_news(self.workspace, int(time.time()) + later)

    def update(self, *items, **options):
        """Each message's results, as titles of posts and texts of comments."""
        self.queue(*items, **options)
        return self.take()

    def take(self):
        desk, self.messages = desk_of(self.workspace), []
        with self.workspace.db.write() as connection:
            rules = {watch.id: watch.rule for watch in saved.every(connection)}
            waiting = connection.exec_driver_sql(
                "SELECT watch_id, news FROM outbox JOIN watch_addresses a ON a.id = address_id"
                " WHERE due IS NOT NULL ORDER BY outbox.id"
            ).all()
            connection.exec_driver_sql("UPDATE outbox SET state = 'sent', due = NULL, news = NULL")
        for watch_id, packed in waiting:
            news = News(**json.loads(packed))
            news = replace(news, jump=news.jump and Jump(**news.jump))
            self.messages.append((news, read_news(desk, sought_by(desk, rules[watch_id]), news)))
        return [
            [each.title if each.kind == "post" else each.snippet for each in telling.results]
            for _, telling in self.messages
        ]


@pytest.fixture
def me(workspace):
    return Operator(workspace)
