from typing import BinaryIO

import click

from techtrends.cli.terminal import log, printable
from techtrends.crawler.feeds import opml, subscriptions
from techtrends.crawler.feeds.reader import read_feed
from techtrends.crawler.fetcher import Fetcher
from techtrends.store import crawl_sources
from techtrends.times import iso_time
from techtrends.workspace import Workspace


@click.group()
def feeds() -> None:
    """Choose the blogs and news feeds to read."""


@feeds.command("list")
def list_() -> None:
    """Show each feed and how its last reading went."""
    workspace = Workspace.open()
    with workspace.db.read() as connection:
        for url in subscriptions.subscribed(connection, workspace.settings.sources.feeds):
            state = crawl_sources.recall(
                connection, subscriptions.SOURCE, subscriptions.key_of(url), {}
            )
            read = f"read {iso_time(state['read'])}" if "read" in state else "not read yet"
            failure = f"; failing: {state['error']}" if state.get("error") else ""
            click.echo(printable(f"{url}  {read}{failure}"))


@feeds.command()
@click.argument("address")
def add(address: str) -> None:
    """Subscribe to a feed, given its own address or that of its site."""
    workspace = Workspace.open()
    settings = workspace.settings
    url = address if "://" in address else f"https://{address}"
    reading = read_feed(Fetcher(settings.fetch, settings.data), url, url, {})
    # A feed on another host would become trusted, so there the site's address is what is kept.
    if subscriptions.site_name(reading.address) == subscriptions.site_name(url):
        url = reading.address
    with workspace.db.write() as connection:
        is_new = subscriptions.add(connection, settings.sources.feeds, {url: ""})
    verb = "Added" if is_new else "Already reading"
    site = printable(subscriptions.site_name(url))
    log.info("%s the feed of %s (%d entries).", verb, site, len(reading.entries or ()))


@feeds.command()
@click.argument("address")
def remove(address: str) -> None:
    """Stop reading a feed. Its posts stay."""
    workspace = Workspace.open()
    with workspace.db.write() as connection:
        subscriptions.remove(connection, workspace.settings.sources.feeds, address)


@feeds.command("import")
@click.argument("file", type=click.File("rb"))
@click.pass_context
def import_(context: click.Context, file: BinaryIO) -> None:
    """Subscribe to every feed in an OPML file."""
    found, complaints = opml.read_opml(file.read(opml.MAX_BYTES + 1))
    workspace = Workspace.open()
    with workspace.db.write() as connection:
        new = subscriptions.add(connection, workspace.settings.sources.feeds, found)
    for complaint in complaints:
        log.error(complaint)
    log.info("%d feeds in the file, %d of them new.", len(found), new)
    context.exit(1 if complaints else 0)


@feeds.command()
def export() -> None:
    """Write the feeds as OPML to standard output."""
    workspace = Workspace.open()
    with workspace.db.read() as connection:
        subscribed = subscriptions.subscribed(connection, workspace.settings.sources.feeds)
    click.echo(opml.write_opml(subscribed))
