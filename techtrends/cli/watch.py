from typing import Any

import click

from techtrends.answers.reply import Reply
from techtrends.cli.questions import flag_of
from techtrends.cli.terminal import log, printable
from techtrends.cli.views import print_remarks, show
from techtrends.errors import BadParameter
from techtrends.library import TechTrends
from techtrends.watches.managing import PREVIEWED, WatchManager
from techtrends.watches.rules import PLACES
from techtrends.workspace import Workspace

_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def watch() -> None:
    """Be told, once, when something is mentioned."""


@watch.command()
@click.argument("name")
@click.argument("query")
@click.option(
    "--notify",
    multiple=True,
    required=True,
    metavar="ADDRESS",
    help="A webhook, Slack's or Discord's address, or one of Apprise's. It may be repeated.",
)
@click.option(
    "--in",
    "in_",
    multiple=True,
    type=click.Choice(PLACES),
    help="Where to look. It may be repeated.  [default: posts and comments]",
)
@click.option("--min-votes", type=int, metavar="N", help="Only posts, once they have these votes.")
@click.option("--every", metavar="PERIOD", help="Send one digest each 6h, 1d or 1w, say.")
@click.option(
    "--on",
    type=click.Choice(["match", "spike"]),
    default="match",
    show_default=True,
    help="Tell of each match, or only when the query's share jumps.",
)
def add(name: str, query: str, **options: Any) -> None:
    """Watch for QUERY from now on. A webhook's signing secret is printed, this once."""
    try:
        added = _watches().add(name, query, **options)
    except BadParameter as error:
        hint = error.name.upper() if error.name in ("name", "query") else flag_of(error.name)
        raise click.BadParameter(error.cause, param_hint=f"'{hint}'") from None
    log.info("Watching %s for %s.", " and ".join(added.places), printable(added.read_as))
    for notice in added.notices:
        log.warning("%s", printable(notice))
    if added.secret:
        log.info("Keep the secret that its webhooks are signed with. It is not shown again.")
        click.echo(added.secret)


@watch.command("list")
@_json
def list_(as_json: bool) -> None:
    """Show each watch's rule and health."""
    _print(_watches().list(), as_json)


@watch.command()
@click.argument("name")
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=PREVIEWED,
    show_default=True,
    help="How many of the newest messages to show.",
)
@_json
def preview(name: str, limit: int, as_json: bool) -> None:
    """Show what it would have sent in the last 30 days, and how often. Nothing is sent."""
    _print(_watches().preview(name, limit), as_json)


@watch.command()
@click.argument("name")
@click.pass_context
def test(context: click.Context, name: str) -> None:
    """Send a test to each of its addresses. Exits with 1 if one fails."""
    outcomes = _watches().test(name)
    for receiver, error in outcomes:
        click.echo(printable(f"{receiver}: {f'failed. {error}' if error else 'sent'}"))
    context.exit(1 if any(error for _, error in outcomes) else 0)


@watch.command("log")
@click.argument("name")
@_json
def log_(name: str, as_json: bool) -> None:
    """Show its messages and what became of them, newest first."""
    _print(_watches().log(name), as_json)


@watch.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete it, with its addresses, its log and the messages that still wait."""
    _watches().remove(name)
    log.info("Removed the watch '%s'.", name)


def _watches() -> WatchManager:
    library = click.get_current_context().with_resource(TechTrends(Workspace.open()))
    return library.watch


def _print(reply: Reply, as_json: bool) -> None:
    if as_json:
        click.echo(reply.to_json(indent=True))
    else:
        show(reply)
        print_remarks(reply)
