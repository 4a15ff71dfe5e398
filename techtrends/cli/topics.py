"""`techtrends topics`."""

from typing import Any

import click

from techtrends.analysis.topics.tagger import Topics
from techtrends.answers.terms import Kind, TermList, list_terms
from techtrends.cli.asking import published, scope_of, scope_options
from techtrends.cli.terminal import print_json, printable
from techtrends.workspace import Workspace


@click.command()
@click.option(
    "--kind", type=click.Choice(["rising", "popular"]), default="rising", show_default=True
)
@click.option("--limit", type=click.IntRange(1, 200), default=20, show_default=True)
@click.option("--list", "listing", is_flag=True, help="List the topics that topic: can search.")
@scope_options
def topics(kind: Kind, limit: int, listing: bool, as_json: bool, **filters: Any) -> None:
    """Show the rising or popular terms of a window, by default the newest week of data."""
    workspace = Workspace.open()
    if listing and as_json:
        print_json({"results": workspace.topics.listed()})
    elif listing:
        _print_topics(workspace.topics)
    else:
        snapshot = published(workspace)
        found = list_terms(workspace, snapshot, kind, scope_of(snapshot, filters), limit)
        (print_json if as_json else _print_terms)(found)


def _print_topics(known: Topics) -> None:
    for topic in known.by_id.values():
        click.echo(printable(f"topic:{topic.id:24} {', '.join(topic.names)}"))


def _print_terms(found: TermList) -> None:
    heading = f"{found['kind'].capitalize()} terms, {found['from']} to {found['to']}"
    click.echo(f"{heading} ({found['total']:,} posts)")
    if baseline := found["baseline"]:
        click.echo(f"Compared with {baseline['from']} to {baseline['to']}")
    if found["note"]:
        click.echo(printable(found["note"]))
    for term in found["results"]:
        rise = f"{term.expected:7.1f} expected  {term.pattern:9}  " if term.pattern else ""
        also = f"  (also {', '.join(term.variants)})" if term.variants else ""
        click.echo(printable(f"{term.count:7,} posts  {rise}{term.term}{also}"))
