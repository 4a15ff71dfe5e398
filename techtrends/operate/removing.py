"""The operator's removals: weighing one, carrying it out and lifting it."""

import logging
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from publicsuffixlist import PublicSuffixList
from sqlalchemy import Connection

from techtrends.crawler.feeds import subscriptions
from techtrends.errors import InvalidInput, NotFound
from techtrends.index.publisher import Publisher
from techtrends.locks import exclusive
from techtrends.model import Author, Key
from techtrends.operate import training
from techtrends.pipeline import runner
from techtrends.pipeline.run import Run
from techtrends.settings.crawl import FeedsSettings
from techtrends.store import comments, crawl_sources, hiding, posts, recovery, references, removals
from techtrends.store.comments import erasing
from techtrends.store.removals import Tombstone
from techtrends.workspace import Workspace

log = logging.getLogger(__name__)

# A removal of more posts and comments than this must be confirmed.
MANY = 20
_ALL_TIME = (0, 2**62)


class Counts(NamedTuple):
    posts: int
    comments: int


class Removal(NamedTuple):
    keys: list[Key]
    sites: list[str]
    authors: list[Author]
    # Finding them reads every comment, which no writer should have to wait for.
    authors_comments: erasing.Search
    # What is stored and would be erased.
    counts: Counts


class InForce(NamedTuple):
    """The removals that the operator made, or may have made."""

    # How many posts each removed site lost.
    sites: dict[str, int]
    authors: list[Author]
    named: list[Tombstone]


def plan(
    workspace: Workspace, named: Sequence[str], sites: Sequence[str], authors: Sequence[str] = ()
) -> Removal:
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
        others = [key for key in keys if key not in stored]
        stored.update(*(removals.posts_of_site(connection, site) for site in sites))
        people = [references.author_of(connection, reference) for reference in authors]
        stored.update(*(removals.posts_of_author(connection, author) for author in people))
        found = erasing.by_authors(connection, people)
        live = comments.by_ids(connection, erasing.named(connection, others))
    return Removal(keys, list(sites), people, found, Counts(len(stored), len({*found.ids, *live})))


def erase(workspace: Workspace, planned: Removal) -> Counts:
    """The comments under a post stay when it goes, since they are other people's words."""
    with training.unlearning(workspace.db) as connection:
        count = removals.remove_posts(connection, planned.keys)
        count += sum(removals.remove_site(connection, site) for site in planned.sites)
        count += sum(removals.remove_author(connection, author) for author in planned.authors)
        found = erasing.by_authors(connection, planned.authors, planned.authors_comments)
        erased = erasing.erase(connection, [*found.ids, *erasing.refused(connection)])
    recovery.note_removals(workspace.db.path)
    return Counts(count, erased)


def publish_without(run: Run) -> None:
    """Publish, and clear what was erased out of older snapshots and the write-ahead log."""
    try:
        runner.run(run, skip=("embeddings", "browsemaps"))
        with exclusive(run.workspace):
            Publisher(run.workspace.snapshots).prune(keep=1)
    finally:
        if not run.db.empty_log():
            log.warning(
                "A backup, export or build is still reading, so the erased words are still in the"
                " database's files. Run the same command again when it has ended."
            )


def standing(workspace: Workspace) -> InForce:
    with workspace.db.read() as connection:
        stones, sites = removals.liftable(connection), removals.sites(connection)
        authors = removals.authors(connection)
    lost = Counter(stone.site for stone in stones)
    named = [stone for stone in stones if not (stone.site or stone.author)]
    return InForce({site: lost[site] for site in sites}, authors, named)


def lift(
    workspace: Workspace,
    named: Sequence[str],
    sites: Sequence[str],
    unexplained: bool,
    authors: Sequence[str] = (),
) -> Counts:
    """All of the removals are lifted, or none."""
    with workspace.db.write() as connection:
        removed_sites = removals.sites(connection)
        for site in sites:
            if site not in removed_sites:
                raise NotFound(f"{site} is not a removed site. `remove --list` shows those.")
        people = [_removed_author(connection, reference) for reference in authors]
        stones = {_tombstone(connection, reference, sites, people) for reference in named} | {
            stone
            for stone in removals.liftable(connection)
            if stone.site in sites
            or (stone.source, stone.author) in people
            or (unexplained and stone.cause == "unexplained")
        }
        removals.lift(connection, [stone[:2] for stone in stones], sites, people)
        of_comments = erasing.lift(connection, [s[:2] for s in stones if s.post_time is None])
        stones = {stone for stone in stones if stone[:2] not in of_comments}
        hiding.await_posts(connection, [stone[:2] for stone in stones])
        for source in {stone.source for stone in stones}:
            times = {stone.post_time for stone in stones if stone.source == source}
            spans = [_ALL_TIME if time is None else (time, time + 1) for time in times]
            crawl_sources.reopen(connection, source, spans)
        # While a site or author was removed, posts of any date were refused without a trace.
        refused = posts.source_names(connection) if sites else []
        for source in {*refused, *(author.source for author in people)}:
            crawl_sources.reopen(connection, source, [_ALL_TIME])
        if sites or "feeds" in {each[0] for each in (*stones, *people)}:
            _read_feeds_anew(connection, workspace.settings.sources.feeds)
    recovery.note_removals(workspace.db.path)
    return Counts(len(stones), len(of_comments))


def _read_feeds_anew(connection: Connection, settings: FeedsSettings) -> None:
    """An unchanged feed would otherwise answer that there is nothing to read."""
    states = subscriptions.states(connection, settings)
    unconditional: dict[str, object] = {
        subscriptions.key_of(url): vars(state) | {"conditions": {}} for url, state in states.items()
    }
    crawl_sources.remember(connection, "feeds", unconditional)


def _removed_author(connection: Connection, reference: str) -> Author:
    author = references.author_of(connection, reference)
    if author not in removals.authors(connection):
        raise NotFound(f"{reference} is not a removed author. `remove --list` shows those.")
    return author


def _tombstone(
    connection: Connection, reference: str, lifted_sites: Sequence[str], people: Sequence[Author]
) -> Tombstone:
    for stone in removals.tombstones_of(connection, [references.key_of(connection, reference)]):
        if stone.site and stone.site not in lifted_sites:
            raise InvalidInput(f"{reference} went with its site: lift --site {stone.site}.")
        if stone.author and (stone.source, stone.author) not in people:
            author = f"{stone.source}:{stone.author}"
            raise InvalidInput(f"{reference} went with its author: lift --author {author}.")
        return stone
    raise NotFound(f"{reference} is not a removed post. `remove --list` shows those.")
