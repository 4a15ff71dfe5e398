"""The operator's removals: weighing one, carrying it out and lifting it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from publicsuffixlist import PublicSuffixList
from sqlalchemy import Connection

from techtrends.crawler.feeds import subscriptions
from techtrends.errors import InvalidInput, NotFound
from techtrends.index.publisher import Publisher
from techtrends.locks import exclusive
from techtrends.model import Key
from techtrends.operate import training
from techtrends.pipeline import runner
from techtrends.pipeline.run import Run
from techtrends.settings.crawl import FeedsSettings
from techtrends.store import crawl_sources, hiding, posts, recovery, references, removals
from techtrends.store.removals import Tombstone
from techtrends.workspace import Workspace

# A removal of more posts than this must be confirmed.
MANY_POSTS = 20
_ALL_TIME = (0, 2**62)


class Plan(NamedTuple):
    keys: list[Key]
    sites: list[str]
    # The stored posts that would be erased.
    post_count: int


class InForce(NamedTuple):
    """The removals that the operator made, or may have made."""

    # How many posts each removed site lost.
    sites: dict[str, int]
    posts: list[Tombstone]


def plan(workspace: Workspace, named: Sequence[str], sites: Sequence[str]) -> Plan:
    suffixes = PublicSuffixList()
    for site in sites:
        if "." not in site:
            raise InvalidInput(f"'{site}' is no site; name one such as blog.example.")
        if suffixes.is_public(site):
            raise InvalidInput(
                f"'{site}' is a public suffix, under which unrelated sites have their names."
                f" Name one of them, such as example.{site}."
            )
    with workspace.db.read() as connection:
        keys = [references.key_of(connection, reference) for reference in named]
        stored = {*posts.find(connection, keys), *hiding.stored_among(connection, keys)}
        stored.update(*(removals.posts_of_site(connection, site) for site in sites))
    return Plan(keys, list(sites), len(stored))


def erase(workspace: Workspace, planned: Plan) -> int:
    with training.unlearning(workspace.db) as connection:
        count = removals.remove_posts(connection, planned.keys)
        count += sum(removals.remove_site(connection, site) for site in planned.sites)
    recovery.note_removals(workspace.db.path)
    return count


def publish_without(run: Run) -> None:
    """Publish, and clear what was erased out of older snapshots and the write-ahead log."""
    try:
        runner.run(run, skip=("embeddings", "browsemaps"))
        with exclusive(run.workspace):
            Publisher(run.workspace.snapshots).prune(keep=1)
    finally:
        run.db.empty_log()


def standing(workspace: Workspace) -> InForce:
    with workspace.db.read() as connection:
        stones, sites = removals.liftable(connection), removals.sites(connection)
    lost = Counter(stone.site for stone in stones)
    return InForce(
        {site: lost[site] for site in sites}, [stone for stone in stones if not stone.site]
    )


def lift(
    workspace: Workspace, named: Sequence[str], sites: Sequence[str], unexplained: bool
) -> int:
    """Returns how many posts may now come back. All of the removals are lifted, or none."""
    with workspace.db.write() as connection:
        removed_sites = removals.sites(connection)
        for site in sites:
            if site not in removed_sites:
                raise NotFound(f"{site} is not a removed site. `remove --list` shows those.")
        stones = {_tombstone(connection, reference, sites) for reference in named} | {
            stone
            for stone in removals.liftable(connection)
            if stone.site in sites or (unexplained and stone.cause == "unexplained")
        }
        removals.lift(connection, [(stone.source, stone.source_id) for stone in stones], sites)
        for source in {stone.source for stone in stones}:
            times = {stone.post_time for stone in stones if stone.source == source}
            spans = [_ALL_TIME if time is None else (time, time + 1) for time in times]
            crawl_sources.reopen(connection, source, spans)
        # While a site was removed, its posts of any date were refused without a trace.
        for source in posts.source_names(connection) if sites else ():
            crawl_sources.reopen(connection, source, [_ALL_TIME])
        if sites or any(stone.source == "feeds" for stone in stones):
            _read_feeds_anew(connection, workspace.settings.sources.feeds)
    recovery.note_removals(workspace.db.path)
    return len(stones)


def _read_feeds_anew(connection: Connection, settings: FeedsSettings) -> None:
    """An unchanged feed would otherwise answer that there is nothing to read."""
    states = subscriptions.states(connection, settings)
    unconditional: dict[str, object] = {
        subscriptions.key_of(url): vars(state) | {"conditions": {}} for url, state in states.items()
    }
    crawl_sources.remember(connection, "feeds", unconditional)


def _tombstone(connection: Connection, reference: str, lifted_sites: Sequence[str]) -> Tombstone:
    for stone in removals.tombstones_of(connection, [references.key_of(connection, reference)]):
        if stone.site and stone.site not in lifted_sites:
            raise InvalidInput(f"{reference} went with its site: lift --site {stone.site}.")
        return stone
    raise NotFound(f"{reference} is not a removed post. `remove --list` shows those.")
