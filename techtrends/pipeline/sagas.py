"""The sagas stage: the days around what changed are read again for running affairs."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain
from math import ceil
from typing import Any, NamedTuple

from sqlalchemy import Connection

from techtrends.analysis.sagas import bursts
from techtrends.analysis.sagas.affairs import sagas as find_sagas
from techtrends.analysis.sagas.citations import often_cited
from techtrends.analysis.sagas.uses import Headline
from techtrends.analysis.stories import identity
from techtrends.analysis.stories.joining import Cluster
from techtrends.pipeline.pool import map_locally
from techtrends.pipeline.stage import Stage
from techtrends.store import addresses, logs, saga_queue, sagas, stories
from techtrends.store.sagas import Membership
from techtrends.times import DAY
from techtrends.versions import VERSIONS

# In days: how far a post reaches by moving stories, and how far by being part of a burst.
_NEAR, _LONGEST, _HISTORY = 7, bursts.LONGEST // DAY, bursts.HISTORY // DAY
_STRETCH_POSTS = 80_000
# History only gives rates, so a sample of a busy feed's stories does as well.
_HISTORY_POSTS = 12_000
# An update reads at most this many posts, and so many more for each that changed.
_UPDATE_BUDGET, _UPDATE_BUDGET_PER_POST = 30_000, 4
# A cited story joins if it began within so many days of the saga's own.
_CITED_WITHIN = 1


class _Stretch(NamedTuple):
    """From one queued day to another."""

    days: range
    posts: int

    def widened(self, days: int) -> range:
        return range(self.days.start - days, self.days.stop + days)


class SagasStage(Stage):
    reads = logs.POST_CONTENTS
    batch = 50_000
    _changed = 0

    def version(self) -> str:
        names = "sagas", "stories", "words", "events", "records"
        return " ".join(str(VERSIONS[name]) for name in names)

    def save(self, connection: Connection, result: list[int]) -> None:
        saga_queue.add(connection, result)
        self._changed += len(result)

    def finish(self) -> None:
        run = self.run
        with run.db.read() as connection:
            last_shown = sagas.last_id(connection)
            due = list(_stretches(connection, saga_queue.waiting(connection, placed_too=run.full)))
            if not run.full:
                due = _newest(
                    connection, due, _UPDATE_BUDGET + _UPDATE_BUDGET_PER_POST * self._changed
                )
        if not due:
            return
        found = map_locally(finder, None, map(self._chunk, due), run.processes)
        with run.progress("Finding sagas", sum(stretch.posts for stretch in due)) as advance:
            for groups, stretch in zip(found, due, strict=True):
                self._store(stretch, groups, last_shown)
                advance(stretch.posts)
        if run.full:
            with run.db.write() as connection:
                saga_queue.settle(connection)

    def _chunk(self, stretch: _Stretch) -> dict[str, Any]:
        days = stretch.widened(_LONGEST)
        history = range(days.start - _HISTORY, days.start)
        with self.run.db.read() as connection:
            one_in = max(1, ceil(sagas.count_posts(connection, history) / _HISTORY_POSTS))
            earlier = sagas.headlines(connection, history, one_in)
            return {
                "headlines": earlier + sagas.headlines(connection, days),
                "in_sagas": list(sagas.memberships(connection, days, ())),
                "records": sagas.stories_of_records(connection, days),
            }

    def _store(self, stretch: _Stretch, groups: list[list[int]], last_shown: int) -> None:
        """Only the sagas that come near the queued days change; the rest was read for context."""
        near = stretch.widened(_NEAR)
        with self.run.db.read() as connection:
            began = sagas.beginnings(connection, chain(*groups))
            before = sagas.memberships(connection, stretch.widened(_LONGEST), began)
            former = {story: saga for story, (saga, _) in before.items()}
            reopened = {saga for saga, day in before.values() if day in near}
            # Stories may have been removed meanwhile.
            groups = [[story for story in group if story in began] for group in groups]
            groups = [
                group
                for group in groups
                if any(began[story] in near or former.get(story) in reopened for story in group)
            ]
            for group in groups:
                cited = _cited(connection, group, began)
                group += cited
                began |= cited
            grouped = set(chain(*groups))
            continued = {former[story] for story in grouped & former.keys()}
            # Readers may have cited a saga that now falls apart, so its largest part keeps the id.
            fallen = (saga for saga in reopened - continued if saga <= last_shown)
            staying = grouped | {sagas.largest_story(connection, saga) for saga in fallen}
        reopened |= continued
        leaving = [story for story in former if story not in staying and former[story] in reopened]
        inherited = identity.inherited_ids([Cluster(group, None) for group in groups], former, ())

        with self.run.db.write() as connection:
            fresh = iter(sagas.new_ids(connection, inherited.count(None)))
            joining: dict[int, Membership] = {}
            for group, inherited_id in zip(groups, inherited, strict=True):
                saga = inherited_id or next(fresh)
                joining |= {story: Membership(saga, began[story]) for story in group}
            joining = {story: now for story, now in joining.items() if before.get(story) != now}
            current = {story: membership.saga for story, membership in joining.items()}
            # No record depends on a saga, so the next update need not join these posts again.
            with logs.POST_CHANGES.unseen_by(connection, "events"):
                sagas.move(connection, joining, leaving, identity.successors(former, current))
            saga_queue.mark_placed(connection, stretch.days)


def finder(_shared: None) -> Callable[[dict[str, Any]], list[list[int]]]:
    return _find


def _find(chunk: dict[str, Any]) -> list[list[int]]:
    headlines = list(map(Headline._make, chunk["headlines"]))
    return list(map(sorted, find_sagas(headlines, set(chunk["in_sagas"]), chunk["records"])))


def _stretches(connection: Connection, days: Sequence[int]) -> Iterator[_Stretch]:
    """Days are read together where what is read around them would overlap anyway."""
    stretch = None
    for day in days:
        if stretch and (day - stretch.days.stop > _HISTORY or stretch.posts > _STRETCH_POSTS):
            yield stretch
            stretch = None
        days_so_far, posts = stretch or (range(day, day), 0)
        posts += sagas.count_posts(connection, range(days_so_far.stop, day + 1))
        stretch = _Stretch(range(days_so_far.start, day + 1), posts)
    if stretch:
        yield stretch


def _newest(connection: Connection, stretches: list[_Stretch], budget: int) -> list[_Stretch]:
    """Posts scattered over history would have one update read all of it. The rest wait."""
    chosen: list[_Stretch] = []
    while stretches and budget > 0:
        chosen.insert(0, stretches.pop())
        budget -= sagas.count_posts(connection, chosen[0].widened(_LONGEST))
    return chosen


def _cited(connection: Connection, group: Collection[int], began: dict[int, int]) -> dict[int, int]:
    """The stories of its days that a saga's threads link to, and that `began` does not have yet."""
    cited = often_cited(sagas.talk(connection, group))
    posts = [post for address in cited for post in addresses.post_ids(connection, address)]
    if not posts:
        return {}
    others = set(stories.story_ids(connection, posts).values()).difference(began)
    found = sagas.beginnings(connection, others)
    days = [began[story] for story in group]
    first, last = min(days) - _CITED_WITHIN, max(days) + _CITED_WITHIN
    return {story: day for story, day in found.items() if first <= day <= last}
