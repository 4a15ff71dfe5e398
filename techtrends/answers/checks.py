"""Everything that `status` can find wrong, one small check each.

A check yields whole sentences for the operator. They are public, so they name no path.
"""

import shutil
from collections.abc import Callable, Iterator
from typing import NamedTuple

from techtrends.answers.facts import Facts
from techtrends.crawler import disk
from techtrends.crawler.feeds import health as feed_health
from techtrends.errors import Unavailable
from techtrends.pipeline import backlogs, runner
from techtrends.store import attempts, documents, retention
from techtrends.times import DAY, iso_time

_CLOCK_SLACK_SECONDS = 3600
_SILENT_COMMENTS_SECONDS = 12 * 3600
_NO_BUILD_DAYS = 3
_WATCHES_NAMED = 10
_ROOM_TO_WRITE = 10_000_000


def _database(facts: Facts) -> Iterator[str]:
    try:
        facts.workspace.check_holdings()
        facts.workspace.check()
    except Unavailable as error:
        yield str(error)


def _snapshot(facts: Facts) -> Iterator[str]:
    if facts.snapshot.is_lost:
        yield (
            "Every snapshot is damaged or from another release, so no question can be answered"
            " until the next update."
        )
    elif facts.damaged:
        yield "The newest snapshot can't be used; the next update replaces it."


def _failing_sources(facts: Facts) -> Iterator[str]:
    for source in facts.crawling.sources:
        if source.state == "failing":
            yield f"{source.name} is failing: {source.last_error}"


def _feeds(facts: Facts) -> Iterator[str]:
    settings = facts.workspace.settings.sources.feeds
    if settings.enabled:
        with facts.workspace.db.read() as connection:
            yield from feed_health.problems(connection, settings, facts.now)


def _stopped_sources(facts: Facts) -> Iterator[str]:
    for source in facts.crawling.sources:
        if source.state == "stopped":
            last = source.last_round
            since = f"has not been crawled since {last[:10]}" if last else "has never been crawled"
            yield f"{source.name} {since}. Start `techtrends up`, or turn the source off."


def _silent_sources(facts: Facts) -> Iterator[str]:
    census, now = facts.snapshot.posts.census, facts.now
    for source in facts.crawling.sources:
        # One that was only backfilled is "ok" too, but has had no round to bring anything.
        first_round = facts.crawling.first_rounds.get(source.name)
        if source.state != "ok" or not first_round or source.name not in census.source_sizes:
            continue
        newest, patience = census.pace(source.name, now // DAY)
        if now - max(newest, first_round) <= patience:
            continue
        with facts.workspace.db.read() as connection:
            is_unpublished = documents.has_post_between(connection, source.name, newest, now)
        if not is_unpublished:
            yield (
                f"{source.name} has brought no new post since {iso_time(newest)[:10]}, which is"
                " far longer than usual."
            )


def _silent_comments(facts: Facts) -> Iterator[str]:
    """Only Hacker News's are crawled, and it has some in every minute."""
    name, settings = "hackernews", facts.workspace.settings.sources.hackernews
    last_round, held = facts.crawling.last_rounds.get(name), facts.comments.get(name)
    if not (settings.comment_years and last_round and held):
        return
    if last_round - max(held.newest, facts.crawling.first_rounds[name]) > _SILENT_COMMENTS_SECONDS:
        yield f"{name} has brought no new comment since {iso_time(held.newest)[:10]}. Read the log."


def _comment_index(facts: Facts) -> Iterator[str]:
    shelf = facts.comment_shelf
    if facts.snapshot.jobs.is_lost:
        yield "The index of jobs is damaged or from another release; an update writes it again."
    if shelf.is_lost:
        yield "The index of comments is damaged or from another release; updates write it again."
    elif facts.comment_backlog and shelf.as_of and facts.now - shelf.as_of > DAY:
        waiting = f"{facts.comment_backlog:,} comments"
        yield f"{waiting} are waiting, and none have been published for over a day."


def _clock(facts: Facts) -> Iterator[str]:
    times = {"The last publish": facts.snapshot.manifest.as_of}
    times |= {f"The last round of {name}": at for name, at in facts.crawling.last_rounds.items()}
    for name, time in times.items():
        if time > facts.now + _CLOCK_SLACK_SECONDS:
            yield f"{name} is dated {iso_time(time)}, in the future. Check the machine's clock."


def _publishing(facts: Facts) -> Iterator[str]:
    crawled_since = min(facts.crawling.first_rounds.values(), default=facts.now)
    if facts.is_behind and facts.now - (facts.snapshot.manifest.as_of or crawled_since) > DAY:
        yield "Changes are waiting, and nothing has been published for over a day."


def _last_run(facts: Facts) -> Iterator[str]:
    with facts.workspace.db.read() as connection:
        failure = runner.last_failure(connection)
    if failure:
        yield failure


def _nightly_build(facts: Facts) -> Iterator[str]:
    """Only crawling, or an attempt by `up`, shows that an installation has a schedule."""
    built = runner.last_build(facts.workspace) or facts.snapshot.manifest.built
    with facts.workspace.db.read() as connection:
        tried = attempts.unanswered_since(connection, facts.now, built)
    scheduled_since = min([tried, *facts.crawling.first_rounds.values()])
    if built and facts.now - max(built, scheduled_since) > _NO_BUILD_DAYS * DAY:
        yield f"The nightly `techtrends build` has not finished since {iso_time(built)[:10]}."


def _embedding_model(facts: Facts) -> Iterator[str]:
    if facts.embeddings.enabled and facts.embeddings.problem:
        yield facts.embeddings.problem


def _backlogs(facts: Facts) -> Iterator[str]:
    fetches = facts.workspace.settings.fetch.round_seconds > 0 and facts.crawling.last_rounds
    waiting = {
        "pages": (facts.crawling.backlog if fetches else 0, "fetch.round_seconds"),
        "embeddings": (facts.embeddings.backlog, "embeddings.budget_seconds"),
    }
    for name, (size, setting) in waiting.items():
        with facts.workspace.db.read() as connection:
            is_stuck = backlogs.is_stuck(connection, name, size, facts.now)
        if is_stuck:
            yield (
                f"The backlog of {size:,} {name} has not shrunk for {backlogs.STUCK_DAYS} days."
                f" Read the log, or raise `{setting}`."
            )


def _disk(facts: Facts) -> Iterator[str]:
    if not disk.has_room(facts.workspace.settings):
        yield "The disk is nearly full, so no pages are being fetched."


def _writing(facts: Facts) -> Iterator[str]:
    if shutil.disk_usage(facts.workspace.settings.data).free < _ROOM_TO_WRITE:
        yield "The disk is full, so nothing can be stored or published."


def _topics(facts: Facts) -> Iterator[str]:
    if problem := facts.workspace.topic_list.problem():
        yield problem


def _retention(facts: Facts) -> Iterator[str]:
    yield from filter(None, [retention.HTML.waiting(facts.workspace.db)])
    if not facts.workspace.activity_problem():
        yield from filter(None, [retention.ACTIVITY.waiting(facts.workspace.activity_db)])


def _activity_database(facts: Facts) -> Iterator[str]:
    if problem := facts.workspace.activity_problem():
        yield problem


def _activity_feeds(facts: Facts) -> Iterator[str]:
    yield from facts.activity["problems"]


def _watches(facts: Facts) -> Iterator[str]:
    unwell = [watch for watch in facts.watches if watch.problem]
    for watch in unwell[:_WATCHES_NAMED]:
        yield f"The watch '{watch.name}' is {watch.state}. {watch.problem}"
    if more := len(unwell[_WATCHES_NAMED:]):
        yield f"So are {more:,} more watches; see `techtrends watch list`."


class Check(NamedTuple):
    name: str
    problems: Callable[[Facts], Iterator[str]]
    # What every page tells its reader meanwhile, if the fault changes what they see.
    warning: str | None = None

    def run(self, facts: Facts) -> list[str]:
        return list(self.problems(facts))


_STALE = "Recent posts may be missing."
CHECKS = (
    Check("database", _database, "The database is damaged or lost, so searches may fail."),
    Check("snapshot", _snapshot, "The index is damaged, so posts may be missing."),
    Check("failing_sources", _failing_sources, _STALE),
    Check("stopped_sources", _stopped_sources, _STALE),
    Check("silent_sources", _silent_sources, _STALE),
    Check("silent_comments", _silent_comments, "Recent comments may be missing."),
    Check("comment_index", _comment_index, "Comments may be missing."),
    Check("feeds", _feeds),
    Check("clock", _clock, "The server's clock is or was wrong, so recent dates may be too."),
    Check("publishing", _publishing, _STALE),
    Check("jobs", _last_run, _STALE),
    Check("nightly_build", _nightly_build),
    Check("embedding_model", _embedding_model),
    Check("backlogs", _backlogs),
    Check("disk", _disk),
    Check("writing", _writing, _STALE),
    Check("topics", _topics),
    Check("retention", _retention),
    Check("activity_database", _activity_database),
    Check("activity_feeds", _activity_feeds),
    Check("watches", _watches),
)
