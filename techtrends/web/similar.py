"""Similar companies and similar posts, for use inside a request."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import orjson
from flask import current_app

from techtrends.analysis.browsemap import lookup, propensity
from techtrends.analysis.browsemap.keys import COMPANY
from techtrends.errors import Unavailable
from techtrends.index.scope import Scope
from techtrends.index.search import Reading, similar
from techtrends.store import documents
from techtrends.store.browsemap import items, maps
from techtrends.times import DAY
from techtrends.web.api import snapshot, workspace

_SIMILAR_POSTS = 40


@dataclass
class Recommendation:
    key: str
    score: float
    basis: lookup.Basis
    title: str | None


def similar_companies(company_id: str, limit: int) -> list[Recommendation]:
    return _recommended([company_id], limit, fill=False)


def companies_to_follow(following: Sequence[str], limit: int) -> list[Recommendation]:
    """Where those say too little, the most written-about companies fill the list."""
    return _recommended(following, limit, fill=True)


def similar_posts(key: str) -> list[tuple[str, float]]:
    """One post from each of the nearest other stories, scored by the inverse of its rank."""
    if not (key.isascii() and key.isdigit() and snapshot().columns.holds(int(key))):
        return []
    # The reply that holds them may be personal, but this part of it is the same for everyone.
    cache, name = current_app.extensions["cache"], f"similar:{snapshot().name}:{int(key)}"
    packed = cache.get(name)
    if packed is None:
        packed = orjson.dumps(_nearest_stories(int(key)))
        cache.set(name, packed, DAY)
    return [(str(post_id), 1 / rank) for rank, post_id in enumerate(orjson.loads(packed), 1)]


def _nearest_stories(post_id: int) -> list[int]:
    with workspace().db.read() as connection:
        found = documents.by_ids(connection, [post_id])
    if not found:
        return []
    index = snapshot()
    matches = similar(index, found[0].title, found[0].model_text, Reading(), Scope(), post_id)
    ids = matches.first_of_each_story("relevance", _SIMILAR_POSTS)
    return ids[index.story_keys(ids) != index.story_keys(np.array([post_id]))].tolist()


def _recommended(companies: Sequence[str], limit: int, fill: bool) -> list[Recommendation]:
    entries: list[lookup.Entry] = []
    with suppress(Unavailable), workspace().activity_db.read() as connection:
        weights = maps.follow_model(connection) or propensity.STARTING_WEIGHTS

        def ranked(part: str, keys: Sequence[str]) -> list[lookup.Entry]:
            stored = maps.lists_of(connection, maps.SIMILAR_COMPANIES, part, keys)
            lists = {key: propensity.Candidates.of(*found) for key, found in stored.items()}
            return propensity.ranked(propensity.pooled(lists, keys), weights)

        entries = ranked(lookup.MAIN, companies)
        if fill and len(entries) < limit:
            listed = {*companies, *(entry.key for entry in entries)}
            prominent = ranked(lookup.POPULAR, [lookup.EVERYONE])
            entries += [e._replace(basis="popular") for e in prominent if e.key not in listed]
    with workspace().db.read() as connection:
        names = items.titles(connection, COMPANY, (entry.key for entry in entries))
    return [
        Recommendation(key, round(score, 4), basis, names[key])
        for key, score, basis in entries
        if key in names
    ][:limit]
