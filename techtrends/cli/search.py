from typing import Any

import click

from techtrends.answers import search as answers
from techtrends.answers.results import Result
from techtrends.cli.asking import print_hints, published, query_options, reading_of, scope_of
from techtrends.cli.terminal import print_json, printable
from techtrends.index.paging import Cursor
from techtrends.index.snapshots import Snapshots
from techtrends.workspace import Workspace


@click.command()
@click.argument("words", nargs=-1)
@click.option("--id", "post_id", type=click.IntRange(0, 2**31 - 1), help="Find posts like this.")
@click.option("--sort", type=click.Choice(["relevance", "date", "popularity"]), default="relevance")
@click.option("--group", type=click.Choice(["story"]), help="One result per story.")
@click.option("--limit", type=click.IntRange(1, 200), default=20, show_default=True)
@click.option("--cursor", help="Go on from the 'next' of an earlier --json reply.")
@query_options
def search(words: tuple[str, ...], post_id: int | None, **options: Any) -> None:
    """Search posts. Quote a query that holds an exclusion: 'rust -game'."""
    if bool(words) == (post_id is not None):
        raise click.UsageError("Give either a query or --id.")
    workspace = Workspace.open()
    cursor = Cursor.parse(options["cursor"]) if options["cursor"] else None
    snapshot = (cursor and Snapshots(workspace.snapshots).get(cursor.snapshot)) or published(
        workspace
    )
    listed = answers.Listed(options["sort"], bool(options["group"]), options["limit"], cursor)
    how = reading_of(options, for_chart=False), scope_of(snapshot, options), listed
    if post_id is None:
        reply = answers.by_query(workspace, snapshot, " ".join(words), *how)
    else:
        reply = answers.like_post(workspace, snapshot, post_id, *how)
    if options["as_json"]:
        print_json(reply)
        return
    for result in reply.results:
        _print_result(result)
    unit = "stories" if listed.by_story else "posts"
    click.echo(f"{len(reply.results)} of {reply.total:,} {unit}")
    spelling = [f"Did you mean: {reply.correction}"] if reply.correction else []
    print_hints(reply.notices + spelling, [reply.topic])


def _print_result(result: Result) -> None:
    counts = {"votes": result.votes, "comments": result.comments, "posts": result.story_size}
    facts = [f"id {result.id}", result.time[:10], result.source]
    facts += [f"{count:,} {name}" for name, count in counts.items() if count is not None]
    click.secho(printable(result.title), bold=True)
    click.secho(f"  {printable(' · '.join(facts))}", dim=True)
    if result.snippet != result.title:
        click.echo(f"  {printable(result.snippet)}")
    click.echo(f"  {printable(result.url or result.discussion or '')}\n")
