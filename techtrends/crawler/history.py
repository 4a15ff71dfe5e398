"""How far back Hacker News is collected, how much of that is done, and what disk the rest takes."""

import shutil
from dataclasses import dataclass

from sqlalchemy import Connection

from techtrends.crawler import disk
from techtrends.settings.crawl import HackerNewsSettings
from techtrends.store import coverage
from techtrends.times import DAY, YEAR, iso_time
from techtrends.timespans import Span, missing
from techtrends.workspace import Workspace

HACKER_NEWS_BEGAN = 1159660800  # October 2006
_BYTES_A_DAY = {"posts": 1000 * disk.POST_BYTES, "comments": 10_000 * disk.COMMENT_BYTES}
_WORTH_TELLING_BYTES = 50_000_000


@dataclass
class History:
    """Hacker News's backfill: the date it works back to, and the part that is collected."""

    target: str
    done: float
    # An estimate of the disk that the rest will take.
    needs_bytes: int


def _years_before(now: int, years: float) -> int:
    return max(int(now - years * YEAR), HACKER_NEWS_BEGAN)


def post_spans(settings: HackerNewsSettings, now: int) -> list[Span]:
    """The last week, which is published first, and then the rest of `history_years`."""
    week_ago, start = now - 7 * DAY, _years_before(now, settings.history_years)
    return [(week_ago, now), (start, week_ago)] if start < week_ago else [(week_ago, now)]


def comment_spans(settings: HackerNewsSettings, now: int) -> list[Span]:
    start = _years_before(now, settings.comment_years)
    return [(start, now)] if start < now else []


def history(
    connection: Connection, settings: HackerNewsSettings, now: int, of: coverage.Items
) -> History | None:
    """None where these are not collected."""
    spans = post_spans(settings, now) if of == "posts" else comment_spans(settings, now)
    if not (settings.enabled and spans):
        return None
    start, done = spans[-1][0], coverage.complete_spans(connection, "hackernews", of)
    lacking = sum(last - first for first, last in missing(done, start, now))
    part = round(1 - lacking / (now - start), 2)
    return History(iso_time(start)[:10], part, lacking // DAY * _BYTES_A_DAY[of])


def forecast(workspace: Workspace, now: int) -> str | None:
    """What to tell the operator before the history is collected, if much of it is left."""
    settings = workspace.settings
    with workspace.db.read() as connection:
        posts = history(connection, settings.sources.hackernews, now, "posts")
        comments = history(connection, settings.sources.hackernews, now, "comments")
    left = {name: part for name, part in (("posts", posts), ("comments", comments)) if part}
    needed = sum(part.needs_bytes for part in left.values())
    if needed < _WORTH_TELLING_BYTES:
        return None
    free = shutil.disk_usage(settings.data).free
    parts = " and then ".join(
        f"{name} back to {part.target} ({disk.in_words(part.needs_bytes)})"
        for name, part in left.items()
        if part.needs_bytes
    )
    message = (
        f"Hacker News's history will take about {disk.in_words(needed)} of disk, and"
        f" {disk.in_words(free)} is free: {parts}."
    )
    if needed + disk.reserve(settings) > free:
        message += " It will stop short of that, before the disk fills."
    return (
        f"{message} For less, lower history_years or comment_years under [sources.hackernews];"
        " comment_years = 0 turns comments off."
    )
