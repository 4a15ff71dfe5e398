import time
from typing import BinaryIO

import click

from techtrends.cli.terminal import log, printable
from techtrends.crawler.feeds import health, subscriptions
from techtrends.crawler.feeds.reader import FeedReader
from techtrends.crawler.fetcher import Fetcher
from techtrends.formats import opml
from techtrends.workspace import Workspace


@click.group()
def feeds() -> None:
    """Choose the blogs and news feeds to read."""


@feeds.command("list")
def list_() -> None:
    """Show each feed, its label in `status`, how its last reading went and when the next is."""
    workspace = Workspace.open()
    with workspace.db.read() as connection:
        states = subscriptions.states(connection, workspace.settings.sources.feeds)
    for url, state in states.items():
        facts = health.describe(state, int(time.time()))
        click.echo(printable(f"{url}  {facts}  [{subscriptions.label_of(url)}]"))


@feeds.command()
@click.argument("address")
def add(address: str) -> None:
    """Subscribe to a feed, given its own address or that of its site."""
    workspace = Workspace.open()
    settings = workspace.settings
    url = address if "://" in address else f"https://{address}"
    reading = FeedReader(Fetcher(settings.fetch, settings.data), url).find()
    with workspace.db.write() as connection:
        url = subscriptions.address_to_keep(
            connection, settings.sources.feeds, url, reading.address
        )
        is_new = subscriptions.add(connection, settings.sources.feeds, {url: ""})
        subscriptions.ask_next_round(connection, url, reading.address)
    verb = "Added" if is_new else "Already reading"
    entries = len(reading.document.entries) if reading.document else 0
    log.info("%s the feed %s (%d entries).", verb, printable(subscriptions.label_of(url)), entries)


@feeds.command()
@click.argument("address")
def remove(address: str) -> None:
    """Stop reading a feed, given its address or its label. Its posts stay."""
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
