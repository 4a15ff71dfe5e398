import click

from techtrends.cli.terminal import log, progress
from techtrends.errors import InvalidInput, NotFound
from techtrends.index.shelf import Shelf
from techtrends.jobs import pipeline
from techtrends.jobs.job import Job
from techtrends.preprocess.urls import site_of
from techtrends.store import documents, removals
from techtrends.workspace import Workspace


@click.command()
@click.argument("posts", nargs=-1)
@click.option("--site", "sites", multiple=True, help="Every post of this site and its subdomains.")
def remove(posts: tuple[str, ...], sites: tuple[str, ...]) -> None:
    """Erase posts for good, and publish without them.

    Name a post by its id in the API (42), or by its source and the source's id (hackernews:8863).
    """
    if not posts and not sites:
        raise click.UsageError("Name a post or a --site.")
    workspace = Workspace.open()
    keys, hosts = [_key_of(workspace, post) for post in posts], [_host_of(site) for site in sites]
    with workspace.db.write() as connection:
        count = removals.remove_posts(connection, keys)
        count += sum(removals.remove_site(connection, host) for host in hosts)
    log.info("Erased %s posts. No import or crawl will bring them back.", f"{count:,}")
    pipeline.run(Job(workspace, full=False, progress=progress), skip=("embeddings",))
    with pipeline.exclusive(workspace):
        Shelf(workspace.snapshots).prune(keep=1)


def _key_of(workspace: Workspace, named: str) -> tuple[str, str]:
    source, _, source_id = named.partition(":")
    if source_id and not source_id.startswith("//"):
        return source, source_id
    if not (named.isdecimal() and len(named) <= 10):
        raise InvalidInput(f"'{named}' is neither an id such as 42 nor one like hackernews:8863.")
    with workspace.db.read() as connection:
        found = documents.listings(connection, [int(named)])
    if not found:
        raise NotFound(f"There is no post with the id {named}.")
    return found[0].source, found[0].source_id


def _host_of(named: str) -> str:
    """A path is refused, since the whole site would go and not just that part of it."""
    bare = named.split("://")[-1].rstrip("/")
    host = site_of(f"http://{bare}")
    if not host or "." not in host or "/" in bare:
        raise InvalidInput(f"'{named}' is no site; name one such as blog.example, with no path.")
    return host
