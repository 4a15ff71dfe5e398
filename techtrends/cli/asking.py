"""What the commands that ask the index have in common."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import click

from techtrends.analysis.terms.hints import TopicPointer
from techtrends.answers.reading import NOT_BUILT, make_scope
from techtrends.cli.terminal import printable
from techtrends.errors import Unavailable
from techtrends.index.scope import Scope
from techtrends.index.search import Reading
from techtrends.index.snapshot import Snapshot
from techtrends.index.snapshots import Snapshots
from techtrends.workspace import Workspace

_DATE = click.DateTime(["%Y-%m-%d"])
_SCOPE_OPTIONS = (
    click.option("--from", "first", type=_DATE, metavar="DATE", help="First day, in UTC."),
    click.option("--to", "last", type=_DATE, metavar="DATE", help="Last day, inclusive."),
    click.option("--source", "sources", multiple=True, help="Only this source; may be repeated."),
    click.option("--min-votes", type=click.IntRange(-(2**31) + 1, 2**31 - 1), metavar="N"),
    click.option("--json", "as_json", is_flag=True, help="Print what the API would return."),
)
_READING_OPTIONS = (
    click.option("--match", type=click.Choice(["exact", "meaning"])),
    click.option("--in", "within", type=click.Choice(["title", "all"])),
    click.option("--min", "least", type=click.FloatRange(-1, 1), help="Least LSI cosine."),
)


def scope_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_SCOPE_OPTIONS):
        command = option(command)
    return command


def query_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_READING_OPTIONS):
        command = option(command)
    return scope_options(command)


def published(workspace: Workspace) -> Snapshot:
    snapshot = Snapshots(workspace.snapshots).current().for_questions()
    if not snapshot.is_published:
        raise Unavailable(NOT_BUILT)
    return snapshot


def scope_of(snapshot: Snapshot, options: dict[str, Any]) -> Scope:
    first, last = (_day(options[name]) for name in ("first", "last"))
    return make_scope(snapshot, first, last, options["sources"], options["min_votes"])


def reading_of(options: dict[str, Any], for_chart: bool) -> Reading:
    return Reading.of(options["match"], options["within"], options["least"], for_chart, for_chart)


def _day(when: datetime | None) -> Any:
    if when and not 1970 <= when.year <= 2099:
        raise click.BadParameter("dates lie between 1970 and 2099.", param_hint="--from or --to")
    return when and when.date()


def print_hints(notices: list[str], topics: list[TopicPointer | None]) -> None:
    for notice in notices:
        click.echo(printable(notice), err=True)
    for topic in filter(None, topics):
        hint = f"'{topic.word}' has several senses; for {topic.name} alone, ask for: {topic.query}"
        click.echo(printable(hint), err=True)
