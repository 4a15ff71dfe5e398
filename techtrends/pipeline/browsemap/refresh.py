"""Running one map's steps over the stored activity, and publishing the result."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np
from sqlalchemy import Connection

from techtrends.analysis.browsemap import lookup
from techtrends.analysis.browsemap.click_through import click_through
from techtrends.analysis.browsemap.cooccurrence import Counter, PairCounts, Ranking
from techtrends.analysis.browsemap.keys import BROWSEMAP, POST, QUERY
from techtrends.analysis.browsemap.log import Array, Log, run_begins
from techtrends.analysis.browsemap.modules import run_steps
from techtrends.analysis.browsemap.searches import SearchSignals
from techtrends.analysis.browsemap.variants import trial_key
from techtrends.index.query import subject_words
from techtrends.pipeline.run import Run
from techtrends.settings.browsemaps import QUERIES, Browsemap, DropBots, SelectSegment
from techtrends.store.browsemap import activity, columns, maps
from techtrends.store.browsemap import items as activity_items
from techtrends.store.browsemap.maps import Build, Listed


class StoredActivity:
    """One entity's activity up to a row, with the facts that steps ask about it."""

    def __init__(
        self, run: Run, connection: Connection, entity: str, now: int, last_row: int
    ) -> None:
        self.now = now
        self.feeds = activity.feed_ids(connection)
        self._db, self._connection = run.db, connection
        self._entity, self._last_row = entity, last_row

    @cached_property
    def keys(self) -> dict[int, str]:
        return columns.item_keys(self._connection, self._entity)

    def read(self, weights: Mapping[tuple[str, str], float]) -> Log:
        by_feed = {self.feeds[feed]: weights[feed] for feed in weights if feed in self.feeds}
        rows = columns.rows_of(self._connection, by_feed, self._last_row)
        weight = np.zeros(max(by_feed, default=0) + 1, dtype=np.float32)
        weight[list(by_feed)] = list(by_feed.values())
        return Log.ordered(rows, weight[rows["feed"]])

    def filtered(self, browsemap: Browsemap) -> Log:
        """The map's rows after every step but the count."""
        return run_steps(self.read(browsemap.feeds), browsemap.filters, self)

    def removed_items(self) -> Array:
        if self._entity not in activity_items.STORED_ENTITIES:
            return np.zeros(0, dtype=np.int32)
        with self._db.read() as connection:
            titles = activity_items.titles(connection, self._entity, self.keys.values())
        return np.array([item for item, key in self.keys.items() if key not in titles])

    def items_older_than(self, time: float) -> Array:
        """A post's age is its own; any other item is as old as its first row."""
        if self._entity != POST:
            return np.array(columns.items_seen_before(self._connection, self._entity, time))
        with self._db.read() as connection:
            old = activity_items.posts_before(connection, self.keys.values(), time)
        return np.array([item for item, key in self.keys.items() if key in old])

    def segment(self, step: SelectSegment) -> Array:
        return np.array(
            columns.visitors_who(
                self._connection, step.entity, step.action, step.keys, step.min_items
            )
        )


def refresh(run: Run, name: str, browsemap: Browsemap, build: Build, incremental: bool) -> None:
    db = run.workspace.activity_db
    with db.read() as connection:
        stored = StoredActivity(run, connection, browsemap.entity, build.time, build.last_row)
        counter = Counter(stored.filtered(browsemap), browsemap.count)
        counts = counter.count(
            PairCounts.from_bytes(maps.counts_of(connection, name)) if incremental else None
        )
        ranking = counter.rank(counts)
        parts = {
            lookup.MAIN: _listed(ranking, stored.keys, stored.keys),
            lookup.POPULAR: _listed(counter.popular(), {0: lookup.EVERYONE}, stored.keys),
        }
        del counter
        if name == QUERIES and browsemap.entity == QUERY:
            parts |= _search_signals(stored, browsemap)
    build = build._replace(lists=int(run_begins(ranking.source).sum()))
    with db.write() as connection:
        maps.publish(connection, name, build, parts, counts.to_bytes())


def compare_variants(run: Run, name: str, browsemap: Browsemap) -> None:
    db = run.workspace.activity_db
    with db.read() as connection:
        last_row = activity.extent(connection).last_row
        stored = StoredActivity(run, connection, BROWSEMAP, run.now, last_row)
        log = stored.read({(BROWSEMAP, "view"): 1, (BROWSEMAP, "click"): 1})
        items = {key: item for item, key in stored.keys.items()}
    log = run_steps(log, [step for step in browsemap.steps if isinstance(step, DropBots)], stored)
    report = {}
    for variant in browsemap.arms():
        key = trial_key(name, browsemap, variant)
        rows = log.where(log.item == items.get(key))
        is_click = rows.feed == stored.feeds.get((BROWSEMAP, "click"))
        if found := click_through(rows, is_click, browsemap.count.min_visitors):
            report[key] = found._asdict()
    with db.write() as connection:
        maps.CLICK_THROUGH.of(name).put(connection, report)


def _search_signals(stored: StoredActivity, browsemap: Browsemap) -> dict[str, Iterator[Listed]]:
    typed, chosen, clicked = (QUERY, "search"), (QUERY, "click"), (POST, "click")
    log = run_steps(stored.read({typed: 1, chosen: 1, clicked: 1}), browsemap.filters, stored)
    signals = SearchSignals(
        log, stored.feeds.get(typed), stored.feeds.get(chosen), browsemap.count.min_visitors
    )
    return {
        lookup.SAME_CLICK: _listed(signals.same_click(), stored.keys, stored.keys),
        lookup.CHOSEN: _listed(signals.chosen(), stored.keys, stored.keys),
        lookup.SHARED_WORDS: (
            (word, queries, shares.astype(np.float32).tobytes())
            for word, (queries, shares) in signals.by_word(stored.keys, subject_words).items()
        ),
    }


def _listed(
    ranking: Ranking, sources: Mapping[int, str], targets: Mapping[int, str]
) -> Iterator[Listed]:
    for source, items, scores in ranking.lists():
        yield sources[source], [targets[item] for item in items], scores.tobytes()
