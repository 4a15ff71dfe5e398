"""Similar companies and similar posts."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from techtrends.analysis.browsemap import lookup, propensity
from techtrends.analysis.browsemap.keys import COMPANY
from techtrends.answers.reply import Reply
from techtrends.answers.request import Desk
from techtrends.errors import Unavailable
from techtrends.index.scope import Scope
from techtrends.index.search import MatchMode, similar
from techtrends.store import documents
from techtrends.store.browsemap import items, maps
from techtrends.workspace import Workspace

_SIMILAR_POSTS = 40


@dataclass
class Recommendation:
    key: str
    score: float
    basis: lookup.Basis
    title: str | None


@dataclass
class Recommendations(Reply):
    results: list[Recommendation]


def posts_like(desk: Desk, key: str) -> list[tuple[str, float]]:
    """One post from each of the nearest other stories, scored by the inverse of its rank."""
    snapshot = desk.current
    if not (key.isascii() and key.isdigit() and snapshot.posts.columns.holds(post_id := int(key))):
        return []
    with desk.workspace.db.read() as connection:
        found = documents.by_ids(connection, [post_id])
    if not found:
        return []
    matches = similar(snapshot, found[0].title, found[0].model_text, MatchMode(), Scope(), post_id)
    ids = matches.first_of_each_story("relevance", _SIMILAR_POSTS)
    story_keys = snapshot.posts.columns.story_keys
    others = ids[story_keys(ids) != story_keys(np.array([post_id]))]
    return [(str(other), 1 / rank) for rank, other in enumerate(others.tolist(), 1)]


def companies_like(
    workspace: Workspace, companies: Sequence[str], limit: int, fill: bool = False
) -> list[Recommendation]:
    """With `fill`, the most written-about companies follow where those say too little."""
    entries: list[lookup.Entry] = []
    with suppress(Unavailable), workspace.activity_db.read() as connection:
        weights = maps.FOLLOW_MODEL.get(connection) or propensity.STARTING_WEIGHTS

        def ranked(part: str, keys: Sequence[str]) -> list[lookup.Entry]:
            stored = maps.lists_of(connection, maps.SIMILAR_COMPANIES, part, keys)
            lists = {key: propensity.Candidates.of(*found) for key, found in stored.items()}
            return propensity.ranked(propensity.pooled(lists, keys), weights)

        entries = ranked(lookup.MAIN, companies)
        if fill and len(entries) < limit:
            listed = {*companies, *(entry.key for entry in entries)}
            prominent = ranked(lookup.POPULAR, [lookup.EVERYONE])
            entries += [e._replace(basis="popular") for e in prominent if e.key not in listed]
    with workspace.db.read() as connection:
        names = items.titles(connection, COMPANY, (entry.key for entry in entries))
    return [
        Recommendation(key, round(score, 4), basis, names[key])
        for key, score, basis in entries
        if key in names
    ][:limit]
