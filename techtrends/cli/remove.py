import sys

import click

from techtrends.cli.terminal import log, printable, progress
from techtrends.errors import InvalidInput
from techtrends.operate import removing
from techtrends.pipeline.run import Run
from techtrends.plurals import counted
from techtrends.preprocess.urls import site_name
from techtrends.workspace import Workspace

_UNEXPLAINED = (
    "An earlier release erased %s posts without noting why: by `remove`, with a site, or for being"
    " dead or filtered. `remove --undo --unexplained` lifts them all."
)


@click.command()
@click.argument("ids", nargs=-1)
@click.option("--site", "sites", multiple=True, help="Every post of this site and its subdomains.")
@click.option(
    "--author",
    "authors",
    multiple=True,
    metavar="SOURCE:NAME",
    help="Every post and comment of this person.",
)
@click.option("--yes", is_flag=True, help=f"Erase over {removing.MANY} items without asking.")
@click.option("--list", "to_list", is_flag=True, help="Show the removals that are in force.")
@click.option("--undo", is_flag=True, help="Lift these removals.")
@click.option("--unexplained", is_flag=True, help="With --undo: all that have no recorded cause.")
def remove(
    ids: tuple[str, ...],
    sites: tuple[str, ...],
    authors: tuple[str, ...],
    yes: bool,
    to_list: bool,
    undo: bool,
    unexplained: bool,
) -> None:
    """Erase posts and comments, keep them from coming back, and publish without them.

    Name either by its source and the source's id (hackernews:8863), or a post by its id in the API
    (42). The comments under an erased post stay.
    """
    if to_list and (ids or sites or authors or undo or unexplained):
        raise click.UsageError("--list takes nothing else.")
    if unexplained and not undo:
        raise click.UsageError("--unexplained goes with --undo.")
    if not (ids or sites or authors or to_list or unexplained):
        raise click.UsageError("Name a post or a comment, a --site or an --author.")
    workspace, hosts = Workspace.open(), [site_name(site) for site in sites]
    if to_list:
        _list(removing.standing(workspace))
    elif undo:
        counts = removing.lift(workspace, ids, hosts, unexplained, authors)
        lifted = "their posts and comments" if authors else _items(counts)
        log.info("Lifted. An import, crawl, backfill or restore can bring %s back.", lifted)
        if hosts:
            _mention_unexplained(removing.standing(workspace))
    else:
        _erase(workspace, removing.plan(workspace, ids, hosts, authors), yes)


def _erase(workspace: Workspace, plan: removing.Removal, yes: bool) -> None:
    if sum(plan.counts) > removing.MANY and not yes:
        warning = f"This would erase {_items(plan.counts)}."
        if not sys.stdin.isatty():
            raise InvalidInput(f"{warning} Nothing was changed; add --yes to go ahead.")
        click.confirm(f"{warning} Go ahead?", abort=True, err=True)
    if any(counts := removing.erase(workspace, plan)):
        log.info("Erased %s. Nothing brings them back until `remove --undo`.", _items(counts))
    else:
        log.warning("No stored post or comment matched. Any that arrives later will be refused.")
    removing.publish_without(Run(workspace, full=False, progress=progress))


def _list(standing: removing.InForce) -> None:
    for site, count in standing.sites.items():
        click.echo(f"--site {printable(site)}\t{counted(count, 'post')}")
    for author in standing.authors:
        click.echo(f"--author {printable(':'.join(author))}")
    for stone in standing.named:
        cause = "removed" if stone.cause == "operator" else stone.cause
        click.echo(f"{printable(f'{stone.source}:{stone.source_id}')}\t{cause}")
    if not any(standing):
        log.info("Nothing has been removed.")
    _mention_unexplained(standing)


def _mention_unexplained(standing: removing.InForce) -> None:
    if count := sum(stone.cause == "unexplained" for stone in standing.named):
        log.info(_UNEXPLAINED, f"{count:,}")


def _items(counts: removing.Counts) -> str:
    posts, comments = counted(counts.posts, "post"), counted(counts.comments, "comment")
    return f"{posts} and {comments}" if all(counts) else comments if counts.comments else posts
