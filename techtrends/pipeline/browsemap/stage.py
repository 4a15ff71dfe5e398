"""The browsemaps stage: forget what is past its time, and refresh the maps that are due."""

import logging

from techtrends.analysis.browsemap import audit
from techtrends.analysis.browsemap.variants import arm_name
from techtrends.errors import Unavailable
from techtrends.pipeline.browsemap.health import feed_fault
from techtrends.pipeline.run import Run
from techtrends.pipeline.stage import Stage
from techtrends.settings.browsemaps import COMPANY_MAPS, Browsemap
from techtrends.store import retention
from techtrends.store.browsemap import activity, maps
from techtrends.store.browsemap.activity import Extent
from techtrends.store.browsemap.daily_key import DailyKey
from techtrends.store.browsemap.maps import SIMILAR_COMPANIES, Build
from techtrends.times import DAY
from techtrends.versions import VERSIONS

log = logging.getLogger(__name__)

_SIMILAR_COMPANIES_REFRESH = DAY
_SECONDS_FOR_READERS = 5


class BrowsemapsStage(Stage):
    """Each map keeps its own place in the log of activity, in activity.db."""

    def finish(self) -> None:
        """A damaged activity.db is a problem in `status`, and fails no build."""
        run, db = self.run, self.run.workspace.activity_db
        DailyKey(run.settings.data).discard_stale(run.now // DAY)
        try:
            db.check()
            days = run.settings.activity.retention_days
            if oldest := retention.ACTIVITY.oldest_kept(db, days, run.now):
                activity.expire(db, oldest)
            _refresh_maps(run)
            db.empty_log(_SECONDS_FOR_READERS)
        except Unavailable as error:
            if not db.damage.is_known():
                raise
            log.warning("Browsemaps were not refreshed. %s", error)


def _refresh_maps(run: Run) -> None:
    settings, db = run.settings, run.workspace.activity_db
    with db.read() as connection:
        builds = maps.builds(connection)
        extent = activity.extent(connection)
        feeds = activity.feed_ids(connection).keys()

    wanted, refreshed = {SIMILAR_COMPANIES}, {}
    for name, browsemap in settings.browsemaps.items() if settings.activity.enabled else ():
        for variant, arm in browsemap.arms().items():
            published = arm_name(name, variant)
            if not feeds & arm.feeds.keys():
                continue
            wanted.add(published)
            last = builds.get(published)
            build = _next_build(run, arm, last, extent)
            if build is not None:
                _refresh(run, published, arm, build, last)
                refreshed[published] = build
        if browsemap.variants and name in refreshed:
            from techtrends.pipeline.browsemap.refresh import compare_variants

            compare_variants(run, name, browsemap)
    for name in builds.keys() - wanted:
        with db.write() as connection:
            maps.drop(connection, name)

    last = builds.get(SIMILAR_COMPANIES)
    changed = refreshed.keys() | (builds.keys() - wanted)
    stale = last is None or not _is_fresh(last, run.now, _SIMILAR_COMPANIES_REFRESH)
    if run.full or stale or changed.intersection(COMPANY_MAPS):
        from techtrends.pipeline.browsemap.companies import refresh_companies

        refresh_companies(run, extent)


def _is_fresh(build: Build, now: int, seconds: float) -> bool:
    """One that is dated in the future was made under a wrong clock."""
    return 0 <= now - build.time < seconds


def _next_build(run: Run, arm: Browsemap, last: Build | None, extent: Extent) -> Build | None:
    """What to build the map from now, or None to leave it as it is."""
    block = arm.model_dump_json(exclude={"refresh", "variants"})
    recipe = f"{VERSIONS['browsemaps']} {run.settings.activity.retention_days} {block}"
    build = Build(run.now, recipe, *extent, lists=0)
    if last is None:
        return build
    outdated = last.recipe != recipe or last.erasures != extent.erasures
    if _is_held(run, arm, last, extent):
        log.warning("A feed of %s activity looks broken; its last good map is kept.", arm.entity)
        # An erasure or a stricter floor cannot wait, so count the last good rows again.
        return last._replace(recipe=recipe, erasures=extent.erasures) if outdated else None
    due = last.imports != extent.imports or not _is_fresh(last, run.now, arm.refresh)
    return build if run.full or outdated or due else None


def _is_held(run: Run, arm: Browsemap, last: Build, extent: Extent) -> bool:
    today = run.now // DAY
    with run.workspace.activity_db.read() as connection:
        volumes = activity.daily_volumes(connection, today - audit.DAYS_NEEDED)
        for feed in arm.feeds:
            if (fault := feed_fault(connection, feed, volumes[feed], today)) is None:
                continue
            if fault.verdict == "high" or last.imports == extent.imports:
                return True
            # Logs that are imported days late always end in silence, and must still count.
            days = activity.days_added(connection, feed, last.last_row)
            if all(audit.judge(volumes[feed], day).verdict == "low" for day in days):
                return True
    return False


def _refresh(run: Run, name: str, arm: Browsemap, build: Build, last: Build | None) -> None:
    # SciPy is imported only when there is work, which most updates do not have.
    from techtrends.pipeline.browsemap.refresh import refresh

    incremental = not run.full and last is not None and last.recipe == build.recipe
    with run.progress(f"Browsemap {name}", None):
        refresh(run, name, arm, build, incremental)
