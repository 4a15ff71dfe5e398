import sys

import click

from techtrends.cli.terminal import log, printable, progress
from techtrends.errors import InvalidInput
from techtrends.operate import removing
from techtrends.pipeline.run import Run
from techtrends.preprocess.urls import site_name
from techtrends.workspace import Workspace

_UNEXPLAINED = (
    "An earlier release erased %s posts without noting why: by `remove`, with a site, or for being"
    " dead or filtered. `remove --undo --unexplained` lifts them all."
)


@click.command()
@click.argument("posts", nargs=-1)
@click.option("--site", "sites", multiple=True, help="Every post of this site and its subdomains.")
@click.option("--yes", is_flag=True, help=f"Erase over {removing.MANY_POSTS} posts without asking.")
@click.option("--list", "to_list", is_flag=True, help="Show the removals that are in force.")
@click.option("--undo", is_flag=True, help="Lift the removal of these posts and sites.")
@click.option("--unexplained", is_flag=True, help="With --undo: all that have no recorded cause.")
def remove(
    posts: tuple[str, ...],
    sites: tuple[str, ...],
    yes: bool,
    to_list: bool,
    undo: bool,
    unexplained: bool,
) -> None:
    """Erase posts, keep them from coming back, and publish without them.

    Name a post by its id in the API (42), or by its source and the source's id (hackernews:8863).
    """
    if to_list and (posts or sites or undo or unexplained):
        raise click.UsageError("--list takes nothing else.")
    if unexplained and not undo:
        raise click.UsageError("--unexplained goes with --undo.")
    if not (posts or sites or to_list or unexplained):
        raise click.UsageError("Name a post or a --site.")
    workspace, hosts = Workspace.open(), [site_name(site) for site in sites]
    if to_list:
        _list(removing.standing(workspace))
    elif undo:
        count = removing.lift(workspace, posts, hosts, unexplained)
        log.info("Lifted. An import, crawl, backfill or restore can bring %s back.", _posts(count))
        if hosts:
            _mention_unexplained(removing.standing(workspace))
    else:
        _erase(workspace, removing.plan(workspace, posts, hosts), yes)


def _erase(workspace: Workspace, plan: removing.Plan, yes: bool) -> None:
    if plan.post_count > removing.MANY_POSTS and not yes:
        warning = f"This would erase {_posts(plan.post_count)}."
        if not sys.stdin.isatty():
            raise InvalidInput(f"{warning} Nothing was changed; add --yes to go ahead.")
        click.confirm(f"{warning} Go ahead?", abort=True, err=True)
    if count := removing.erase(workspace, plan):
        log.info("Erased %s. Nothing brings them back until `remove --undo`.", _posts(count))
    else:
        log.warning("No stored post matched. Any that arrives later will be refused.")
    removing.publish_without(Run(workspace, full=False, progress=progress))


def _list(standing: removing.InForce) -> None:
    for site, count in standing.sites.items():
        click.echo(f"--site {printable(site)}\t{_posts(count)}")
    for stone in standing.posts:
        cause = "removed" if stone.cause == "operator" else stone.cause
        click.echo(f"{printable(f'{stone.source}:{stone.source_id}')}\t{cause}")
    if not (standing.sites or standing.posts):
        log.info("Nothing has been removed.")
    _mention_unexplained(standing)


def _mention_unexplained(standing: removing.InForce) -> None:
    if count := sum(stone.cause == "unexplained" for stone in standing.posts):
        log.info(_UNEXPLAINED, f"{count:,}")


def _posts(count: int) -> str:
    return "1 post" if count == 1 else f"{count:,} posts"
