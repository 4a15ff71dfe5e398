"""Sending what is due, with its text as it is now."""

from functools import cache, partial

import orjson

from techtrends.answers.request import Desk
from techtrends.operate.delivery import sender
from techtrends.operate.delivery.message import SpikeFigures, WatchMessage
from techtrends.store.watches import saved
from techtrends.store.watches.records import News
from techtrends.times import DAY
from techtrends.watches.reading import desk_of
from techtrends.watches.telling import read_news, sought_by
from techtrends.workspace import Workspace


def send_due(workspace: Workspace, seconds: float | None = None) -> None:
    sender.deliver(workspace, _Composer(desk_of(workspace)).message, seconds)


class _Composer:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._sought = desk, cache(partial(sought_by, desk))

    def message(self, name: str, news: News, created: int) -> WatchMessage | None:
        """None if all its items have been removed."""
        with self._desk.workspace.db.read() as connection:
            rule = saved.named(connection, name).rule
        desk = self._desk
        if news.posts:
            # Their votes are the snapshot's, and others may have published since the sending began.
            desk = desk_of(desk.workspace, desk.snapshots)
        told = read_news(desk, self._sought(rule), news)
        if not told.total:
            return None
        results = orjson.loads(orjson.dumps(told.results, option=orjson.OPT_SERIALIZE_NUMPY))
        more, spike = told.total - len(results), None
        if jump := news.jump:
            spike = SpikeFigures(jump.count, jump.expected, jump.day * DAY, (jump.day + 1) * DAY)
        return WatchMessage(name, rule.query, news.kind, results, more, spike, created)
