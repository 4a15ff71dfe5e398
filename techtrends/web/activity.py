"""Who is asking, and what readers' activity has to say to them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from flask import request

from techtrends.analysis.browsemap import keys, lookup
from techtrends.errors import InvalidInput, Unavailable
from techtrends.settings.browsemaps import QUERIES
from techtrends.store.browsemap import maps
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
    fetch = partial(published_lists, QUERIES)
    return lookup.related_searches(fetch, keys.canonical_key(keys.QUERY, query), limit)


def published_lists(name: str, part: str, items: Sequence[str]) -> lookup.Lists:
    """None while activity.db can't be read: pages do without, and `status` says why."""
    with suppress(Unavailable), workspace().activity_db.read() as connection:
        return maps.lists_of(connection, name, part, items)
    return {}


def is_published(name: str) -> bool:
    with suppress(Unavailable), workspace().activity_db.read() as connection:
        return maps.is_built(connection, name)
    return False
