"""Published lists. While activity.db can't be read there are none, and `status` says why."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from techtrends.analysis.browsemap import keys, lookup
from techtrends.errors import Unavailable
from techtrends.index.query import subject_words
from techtrends.settings.browsemaps import QUERIES
from techtrends.store.browsemap import maps
from techtrends.workspace import Workspace


def lists_of(workspace: Workspace, name: str, part: str, items: Sequence[str]) -> lookup.Lists:
    if workspace.settings.activity.enabled:
        with suppress(Unavailable), workspace.activity_db.read() as connection:
            return maps.lists_of(connection, name, part, items)
    return {}


def is_published(workspace: Workspace, name: str) -> bool:
    with suppress(Unavailable), workspace.activity_db.read() as connection:
        return maps.is_built(connection, name)
    return False


def related_searches(workspace: Workspace, query: str, limit: int) -> list[lookup.Related]:
    fetch = partial(lists_of, workspace, QUERIES)
    return lookup.related_searches(
        fetch, keys.canonical_key(keys.QUERY, query), subject_words(query), limit
    )
