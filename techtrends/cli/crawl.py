import time
from datetime import datetime

import click

from techtrends.cli import child
from techtrends.cli.terminal import log, progress
from techtrends.crawler import backfill as backfilling
from techtrends.crawler import rounds as crawling
from techtrends.crawler.backfill import Plan
from techtrends.crawler.history import HACKER_NEWS_BEGAN, comment_spans, post_spans
from techtrends.crawler.sources import registry
from techtrends.errors import InvalidInput, Unavailable
from techtrends.operate.supervisor import run_together, supervising
from techtrends.times import DAY, day_of
from techtrends.workspace import Workspace

_DATE = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.argument("source", required=False)
@click.option("--once", is_flag=True, help="Do one round. The status is 1 if a source failed.")
@click.pass_context
def crawl(context: click.Context, source: str | None, once: bool) -> None:
    """Collect what is new from SOURCE, or from all enabled sources, then fetch linked pages.

    SOURCE is hackernews, feeds, reddit, lobsters, or one that another package adds.
    """
    workspace = Workspace.open()
    sources = workspace.settings.sources
    if source and not registry.settings_of(sources, source).enabled:
        how = "give its credentials" if source == "reddit" else "set enabled = true"
        raise InvalidInput(f"{source} is off. To turn it on, {how} under [sources.{source}].")
    names = [source] if source else registry.enabled(sources)

    if len(names) == 1:
        crawler = crawling.Crawler(workspace, names[0])
        if not once:
            crawler.run_forever()
        context.exit(0 if crawler.run_once() else 1)
    elif names and once:
        commands = {name: ["crawl", name, "--once"] for name in names}
        context.exit(0 if run_together(child.program(), commands) else 1)
    elif names:
        with supervising(child.program()) as supervisor:
            for name in names:
                supervisor.keep_running(name, ["crawl", name])
            while not supervisor.stop_signal:
                supervisor.tick()
    elif once:
        crawling.fetch_pages_only(workspace)
    else:
        raise InvalidInput("No source is enabled. `crawl --once` still fetches imported links.")


@click.command()
@click.argument("source")
@click.option("--from", "first", type=_DATE, metavar="DATE", help="The first day, in UTC.")
@click.option("--to", "last", type=_DATE, metavar="DATE", help="The last day. Default: today.")
@click.option("--dump", is_flag=True, help="Read the whole-site dump of hackernews first.")
def backfill(source: str, first: datetime | None, last: datetime | None, dump: bool) -> None:
    """Collect the past of hackernews, comments included, or of reddit. Resumable; fetches no pages.

    Without dates, hackernews takes the last week, every hiring thread, the rest of `history_years`
    and then `comment_years`. With --dump it takes everything since 2006.
    """
    workspace, now = Workspace.open(), int(time.time())
    sources = workspace.settings.sources
    settings = registry.settings_of(sources, source)
    if dump and source != "hackernews":
        raise InvalidInput("Only hackernews has a dump to download. `import` reads other dumps.")
    if first or dump:
        start = max(day_of(first.date()) * DAY, 0) if first else HACKER_NEWS_BEGAN
        end = min((day_of(last.date()) + 1) * DAY, now) if last else now
        if start >= end:
            raise InvalidInput("--from must be neither after --to nor in the future.")
        plan = Plan([(start, end)], [(start, end)], (start, end) if dump else None)
        if not backfilling.backfill(workspace, source, plan, progress):
            raise Unavailable(f"Another backfill of {source} is running; try again after it.")
    elif last or source != "hackernews":
        raise InvalidInput("Give the first day with --from, such as --from 2024-01-31.")
    elif not settings.enabled:
        log.info("hackernews is off, so its history is not collected.")
    else:
        comments = comment_spans(sources.hackernews, now)
        plan = Plan(post_spans(sources.hackernews, now), comments, hiring=bool(comments))
        if not backfilling.backfill(workspace, source, plan, progress):
            log.info("Another backfill of hackernews is running.")
