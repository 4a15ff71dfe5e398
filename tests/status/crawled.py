"""Installations that a crawler has filled, up to some days ago."""

import time

from techtrends.model import Observation, Period
from techtrends.store import coverage, crawl_sources
from techtrends.times import DAY, date_of
from techtrends.workspace import Workspace
from tests.support import store


def days_ago(days):
    return str(date_of(int(time.time()) // DAY - days))


def with_sources(data, *names, more=""):
    """Nothing here runs a crawler, so a source that is on is never asked."""
    tables = (
        f"[sources.{name}]\nenabled = {str(name in names).lower()}\n"
        for name in ("hackernews", "feeds", "lobsters")
    )
    (data / "techtrends.toml").write_text("".join(tables) + more)
    return Workspace.open(data)


def note_round(workspace, source, when, first):
    with workspace.db.write() as connection:
        crawl_sources.note_health(connection, source, collecting=False, first_round=first)
        crawl_sources.note_success(connection, source, when)


def crawl(workspace, source, since, until=0, hours_apart=3):
    """Posts and rounds between two numbers of days ago, every other one of them about Rust."""
    now = int(time.time())
    start, end = now - since * DAY, now - until * DAY
    times = range(end - 1, start, -hours_apart * 3600)
    titles = ("Rust news", "Garden news")
    store(
        workspace,
        *(Observation(source, str(at), f"{titles[n % 2]} {n}", at) for n, at in enumerate(times)),
    )
    with workspace.db.write() as connection:
        coverage.record(connection, Period(source, start, end, "complete"))
    note_round(workspace, source, end, first=start)
