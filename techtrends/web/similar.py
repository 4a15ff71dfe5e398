"""Similar companies and similar posts, for use inside a request."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from techtrends.browsemap import lookup, propensity
from techtrends.browsemap.keys import COMPANY
from techtrends.index.scope import Scope
from techtrends.index.search import Reading, similar
from techtrends.store import activity_items, activity_maps, documents
from techtrends.web.api import snapshot, workspace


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


def similar_posts(key: str, limit: int) -> list[tuple[str, float]]:
    """One post from each of the nearest other stories, with its LSI cosine."""
    index = snapshot()
    if not (key.isascii() and key.isdigit() and index.columns.holds(int(key))):
        return []
    with workspace().db.read() as connection:
        found = documents.by_ids(connection, [int(key)])
    if not found:
        return []
    post, itself = found[0], np.array([found[0].id])
    matches = similar(index, post.title, post.model_text, Reading(), Scope(), post.id)
    ids = matches.first_of_each_story("relevance", limit + 1)
    ids = ids[index.story_keys(ids) != index.story_keys(itself)]
    cosines = index.lsi.vectors(ids) @ index.lsi.vectors(itself)[0]
    return list(zip(map(str, ids), cosines.clip(0, 1).tolist(), strict=True))


def _recommended(companies: Sequence[str], limit: int, fill: bool) -> list[Recommendation]:
    with workspace().activity_db.read() as connection:
        weights = activity_maps.follow_model(connection) or propensity.STARTING_WEIGHTS

        def ranked(part: str, keys: Sequence[str]) -> list[lookup.Entry]:
            stored = activity_maps.lists_of(connection, activity_maps.SIMILAR_COMPANIES, part, keys)
            lists = {key: propensity.Candidates.of(*found) for key, found in stored.items()}
            return propensity.ranked(propensity.pooled(lists, keys), weights)

        entries = ranked(lookup.MAIN, companies)
        if fill and len(entries) < limit:
            listed = {*companies, *(entry.key for entry in entries)}
            prominent = ranked(lookup.POPULAR, [lookup.EVERYONE])
            entries += [e._replace(basis="popular") for e in prominent if e.key not in listed]
    with workspace().db.read() as connection:
        names = activity_items.titles(connection, COMPANY, (entry.key for entry in entries)) or {}
    return [
        Recommendation(key, round(score, 4), basis, names[key])
        for key, score, basis in entries
        if key in names
    ][:limit]
