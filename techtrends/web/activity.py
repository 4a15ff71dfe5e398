"""Who is asking, and what readers' activity has to say to them."""

from functools import partial

from flask import request

from techtrends.browsemap import keys, lookup
from techtrends.errors import InvalidInput
from techtrends.settings.browsemaps import QUERIES
from techtrends.store import activity_maps
from techtrends.web.api import workspace

COOKIE = "techtrends_visitor"


def may_track() -> bool:
    opted_out = "1" in (request.headers.get("DNT", "")[:1], request.headers.get("Sec-GPC", "")[:1])
    return workspace().settings.activity.enabled and not opted_out


def known_visitor(named: str | None = None) -> str | None:
    """The id that a program named, or else the browser's cookie."""
    if named:
        return keys.checked_visitor(named)
    try:
        return keys.checked_visitor(request.cookies.get(COOKIE, ""))
    except InvalidInput:
        return None


def related_searches(query: str, limit: int) -> list[lookup.Related]:
    """The same for every reader."""
    if not workspace().settings.activity.enabled:
        return []
    with workspace().activity_db.read() as connection:
        fetch = partial(activity_maps.lists_of, connection, QUERIES)
        return lookup.related_searches(fetch, keys.canonical_key(keys.QUERY, query), limit)
