"""Sending what is due, with its text as it is now."""

from functools import partial

import orjson

from techtrends.answers.request import Desk
from techtrends.operate.delivery import sender
from techtrends.operate.delivery.message import SpikeFigures, WatchMessage
from techtrends.store.watches import saved
from techtrends.store.watches.records import News
from techtrends.times import DAY
from techtrends.watches.reading import desk_of
from techtrends.watches.telling import read_news
from techtrends.workspace import Workspace


def send_due(workspace: Workspace, seconds: float | None = None) -> None:
    sender.deliver(workspace, partial(message_of, desk_of(workspace)), seconds)


def message_of(desk: Desk, name: str, news: News, created: int) -> WatchMessage | None:
    """None if all its items have been removed."""
    with desk.workspace.db.read() as connection:
        rule = saved.named(connection, name).rule
    # Others may have published since the sending began.
    told = read_news(desk._replace(current=desk.snapshots.current()), rule, news)
    if not told.total:
        return None
    results = orjson.loads(orjson.dumps(told.results, option=orjson.OPT_SERIALIZE_NUMPY))
    more, spike = told.total - len(results), None
    if jump := news.jump:
        spike = SpikeFigures(jump.count, jump.expected, jump.day * DAY, (jump.day + 1) * DAY)
    return WatchMessage(name, rule.query, news.kind, results, more, spike, created)
