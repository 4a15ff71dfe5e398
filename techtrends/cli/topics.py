"""`techtrends topics`."""

from datetime import datetime
from functools import partial

import click

from techtrends.cli.terminal import print_json, printable
from techtrends.errors import InvalidInput, Unavailable
from techtrends.index.scope import Scope
from techtrends.index.shelf import Shelf
from techtrends.index.term_lists import Kind, TermList, list_terms
from techtrends.store import titles
from techtrends.times import day_of
from techtrends.trends.topics import Topics, load_topics
from techtrends.workspace import Workspace

_DATE = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.option(
    "--kind", type=click.Choice(["rising", "popular"]), default="rising", show_default=True
)
@click.option("--from", "first", type=_DATE, help="First day, in UTC.")
@click.option("--to", "last", type=_DATE, help="Last day, inclusive.")
@click.option("--source", "sources", multiple=True, help="Only this source; may be repeated.")
@click.option("--limit", type=click.IntRange(1, 200), default=20, show_default=True)
@click.option("--list", "listing", is_flag=True, help="List the topics that topic: can search.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def topics(
    kind: Kind,
    first: datetime | None,
    last: datetime | None,
    sources: tuple[str, ...],
    limit: int,
    listing: bool,
    as_json: bool,
) -> None:
    """Show the rising or popular terms of a window, by default the newest week of data."""
    workspace = Workspace.open()
    settings = workspace.settings.topics
    known = load_topics(settings.file)
    if listing:
        if as_json:
            print_json({"results": known.listed()})
        else:
            _print_topics(known)
        return
    if first and last and first > last:
        raise InvalidInput("--from must not be later than --to.")
    snapshot = Shelf(workspace.snapshots).current()
    if not snapshot.is_published:
        raise Unavailable("Nothing is published yet; run `techtrends build` first.")
    scope = Scope(
        first_day=day_of(first.date()) if first else None,
        last_day=day_of(last.date()) if last else None,
        sources=tuple(name.lower() for name in sources),
    )
    with workspace.db.read() as connection:
        read = partial(titles.by_ids, connection)
        found = list_terms(snapshot, known, read, settings, kind=kind, scope=scope, limit=limit)
    if as_json:
        print_json(found)
    else:
        _print_terms(found)


def _print_topics(known: Topics) -> None:
    for topic in known.by_id.values():
        click.echo(printable(f"topic:{topic.id:24} {', '.join(topic.names)}"))


def _print_terms(found: TermList) -> None:
    heading = f"{found['kind'].capitalize()} terms, {found['from']} to {found['to']}"
    click.echo(f"{heading} ({found['total']:,} posts)")
    if baseline := found["baseline"]:
        click.echo(f"Compared with {baseline['from']} to {baseline['to']}")
    if found["note"]:
        click.echo(found["note"])
    for term in found["results"]:
        rise = f"{term.expected:7.1f} expected  {term.pattern:9}  " if term.pattern else ""
        also = f"  (also {', '.join(term.variants)})" if term.variants else ""
        click.echo(printable(f"{term.count:7,} posts  {rise}{term.term}{also}"))
