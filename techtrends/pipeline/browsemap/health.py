"""What `status` says of activity and browsemaps."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from techtrends.analysis.browsemap import audit
from techtrends.analysis.browsemap.variants import trial_key
from techtrends.settings.browsemaps import CONTROL, Browsemap
from techtrends.store.browsemap import activity, readers
from techtrends.store.browsemap import maps as activity_maps
from techtrends.times import DAY, date_of, iso_time
from techtrends.workspace import Workspace


def feed_fault(
    connection: Connection, feed: tuple[str, str], volumes: Mapping[int, int], today: int
) -> audit.Day | None:
    """One client's flood is no fault: it has one vote, and must not be able to freeze the maps."""
    fault = audit.fault(volumes, today)
    if fault is None or fault.verdict != "high":
        return fault
    without_busiest = {
        day: volumes[day] - activity.rows_of_busiest_address(connection, feed, day)
        for day in volumes.keys() & {today - 1, today}
    }
    remaining = audit.fault({**volumes, **without_busiest}, today)
    return remaining and remaining._replace(rows=volumes.get(remaining.day, 0))


def activity_status(workspace: Workspace, now: int) -> dict[str, Any]:
    """It names no visitor and no item, and only feeds that some map reads."""
    settings, today = workspace.settings, now // DAY
    maps = settings.browsemaps if settings.activity.enabled else {}
    used = {feed for block in maps.values() for arm in block.arms().values() for feed in arm.feeds}
    with workspace.activity_db.read() as connection:
        volumes = activity.daily_volumes(connection, today - audit.DAYS_NEEDED)
        faults = {feed: feed_fault(connection, feed, volumes.get(feed, {}), today) for feed in used}
        broken = {feed: day for feed, day in faults.items() if day}
        builds = activity_maps.builds(connection)
        lists = {name: builds[name].lists if name in builds else 0 for name in maps}
        crowd = readers.crowd(connection)
        return {
            "enabled": settings.activity.enabled,
            "rows": activity.row_count(connection),
            "feeds": [
                {
                    "entity": feed[0],
                    "action": feed[1],
                    "broken": feed in broken,
                    "days": [
                        _day(audit.judge(volumes[feed], day))
                        for day in range(today - audit.DAYS_REPORTED, today)
                    ],
                }
                for feed in sorted(used & volumes.keys())
            ],
            "maps": [
                {
                    "name": name,
                    "entity": block.entity,
                    "built": iso_time(builds[name].time) if name in builds else None,
                    "lists": lists[name],
                    "missing": None if lists[name] else _missing(block, crowd),
                    "held": name in builds and bool(block.feeds.keys() & broken.keys()),
                    "variants": _variants(connection, name, block) if block.variants else [],
                }
                for name, block in maps.items()
            ],
            "problems": [
                f"The activity feed {entity} {action} looks broken: {day.rows:,} rows on"
                f" {date_of(day.day)}, against a usual {day.usual:,.0f}."
                " Its browsemaps keep their last good lists."
                for (entity, action), day in sorted(broken.items())
            ],
        }


def _missing(block: Browsemap, crowd: readers.Crowd) -> str:
    """Why a map has no list."""
    floor = block.count.min_visitors
    need = f"A list needs {floor} readers who chose the same two items"
    if crowd.readers < floor:
        return f"{need}; readers so far: {crowd.readers}."
    if crowd.addresses < floor:
        addresses = "one address" if crowd.addresses == 1 else f"{crowd.addresses} addresses"
        return (
            f"{need}, from different addresses. The {crowd.readers:,} recent readers came from only"
            f" {addresses}. Behind a proxy, set `server.trusted_proxies`; on one shared address,"
            " lower the map's `min_visitors`."
        )
    return f"{need}, and the last refresh found none."


def _day(day: audit.Day) -> dict[str, Any]:
    return day._asdict() | {"day": date_of(day.day).isoformat()}


def _variants(connection: Connection, name: str, block: Browsemap) -> list[dict[str, Any]]:
    report = activity_maps.CLICK_THROUGH.of(name).get(connection)
    percents = {variant: settings.percent for variant, settings in block.variants.items()}
    return [
        {
            "name": variant,
            "percent": percent,
            "click_through": report.get(trial_key(name, block, variant)),
        }
        for variant, percent in ({CONTROL: 100 - sum(percents.values())} | percents).items()
    ]
