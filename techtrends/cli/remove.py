import click

from techtrends.answers.reading import site_name, source_name
from techtrends.cli.terminal import log, progress
from techtrends.errors import InvalidInput, NotFound
from techtrends.index.shelf import Shelf
from techtrends.jobs import pipeline
from techtrends.jobs.job import Job
from techtrends.store import documents, removals
from techtrends.store.posts import source_names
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
    keys, hosts = [_key_of(workspace, post) for post in posts], [site_name(site) for site in sites]
    if bare := [host for host in hosts if "." not in host]:
        raise InvalidInput(f"'{bare[0]}' is no site; name one such as blog.example.")
    with workspace.db.write() as connection:
        count = removals.remove_posts(connection, keys)
        count += sum(removals.remove_site(connection, host) for host in hosts)
    if count:
        log.info("Erased %s posts. No import or crawl will bring them back.", f"{count:,}")
    else:
        log.warning("No stored post matched. Any that arrives later will be refused.")
    pipeline.run(Job(workspace, full=False, progress=progress), skip=("embeddings",))
    with pipeline.exclusive(workspace):
        Shelf(workspace.snapshots).prune(keep=1)
    workspace.db.empty_log()


def _key_of(workspace: Workspace, named: str) -> tuple[str, str]:
    source, _, source_id = named.partition(":")
    if source_id and not source_id.startswith("//"):
        with workspace.db.read() as connection:
            known = {name.lower(): name for name in source_names(connection)}
        if (name := source_name(known, source)) not in known:
            raise NotFound(f"There is no source '{source}'; there are: {', '.join(known)}.")
        return known[name], source_id
    if not (named.isdecimal() and len(named) <= 10):
        raise InvalidInput(f"'{named}' is neither an id such as 42 nor one like hackernews:8863.")
    with workspace.db.read() as connection:
        found = documents.listings(connection, [int(named)])
    if not found:
        raise NotFound(f"There is no post with the id {named}.")
    return found[0].source, found[0].source_id
