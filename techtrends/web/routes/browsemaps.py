"""Browsemaps, similar companies and companies to follow. No reply here is cached."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from apiflask import APIBlueprint, fields, validators

from techtrends.analysis.browsemap import keys, lookup
from techtrends.analysis.browsemap.variants import arm_name, variant_for
from techtrends.errors import NotFound, Unavailable
from techtrends.pipeline.browsemap.health import activity_status
from techtrends.settings.browsemaps import CONTROL, Browsemap, DropRemoved
from techtrends.store import companies
from techtrends.store.browsemap import items as activity_items
from techtrends.web.activity import is_published, known_visitor, may_track, published_lists
from techtrends.web.api import Parameters, describe, endpoint, limit_field, workspace
from techtrends.web.similar import (
    Recommendation,
    companies_to_follow,
    similar_companies,
    similar_posts,
)

blueprint = APIBlueprint("browsemaps", __name__)

_LONGEST_HISTORY = 50
_MOST_FOLLOWED = 200


def _keys_field(most: int, text: str) -> fields.List:
    return fields.List(
        fields.String(validate=validators.Length(max=keys.LONGEST_KEY)),
        load_default=list,
        validate=validators.Length(max=most),
        metadata=describe(text),
    )


class Limited(Parameters):
    limit = limit_field(10)


class Following(Limited):
    following = _keys_field(_MOST_FOLLOWED, "The ids of the companies that the reader follows.")


class LookUp(Limited):
    key = fields.String(
        required=True,
        validate=validators.Length(1, keys.LONGEST_KEY),
        metadata=describe("The item: a post's id, a company's id, a query."),
    )
    history = _keys_field(_LONGEST_HISTORY, "The reader's recent items, newest first.")
    visitor = fields.String(
        load_default=None, metadata=describe("Chooses the variant. Default: the cookie's.")
    )


@dataclass
class Recommendations:
    results: list[Recommendation]


@dataclass
class Browsed(Recommendations):
    # Set only for a reader who takes part in a comparison.
    variant: str | None


@dataclass
class Browsemaps:
    results: list[dict[str, Any]]


@endpoint(blueprint, "/browsemaps", reply=Browsemaps, cached=False)
def list_browsemaps() -> Browsemaps:
    """The maps, when each was built, and the click-through of their variants."""
    with suppress(Unavailable):
        return Browsemaps(activity_status(workspace(), int(time.time()))["maps"])
    return Browsemaps([])


@endpoint(blueprint, "/browsemaps/<name>", reply=Browsed, query=LookUp, cached=False)
def look_up(name: str, given: dict[str, Any]) -> Browsed:
    """The items that readers went on to from this one.

    Only those with the basis `activity` were seen with it. A thin list is filled from the lists
    of `history`, then with similar `content`, then with what is `popular`.
    """
    settings = workspace().settings
    browsemap = settings.browsemaps.get(name)
    if browsemap is None:
        raise NotFound(f"There is no such browsemap. There are: {', '.join(settings.browsemaps)}.")
    key, *history = (
        keys.canonical_key(browsemap.entity, item) for item in (given["key"], *given["history"])
    )
    limit, variant = given["limit"], None
    results: list[Recommendation] = []
    if browsemap.variants and may_track() and (visitor := known_visitor(given["visitor"])):
        assigned = variant_for(name, browsemap, visitor)
        if is_published(arm_name(name, assigned)):
            variant = assigned

    def fetch(part: str, items: Sequence[str]) -> lookup.Lists:
        if not settings.activity.enabled:
            return {}
        return published_lists(arm_name(name, variant or CONTROL), part, items)

    # Some of the similar items may be listed already, or in the history.
    alike = partial(_similar_content, browsemap.entity, limit + len(history))
    for tier in lookup.tiers(fetch, key, history, alike):
        results += _titled(browsemap.arms()[variant or CONTROL], tier)
        if len(results) >= limit:
            break
    return Browsed(results[:limit], variant)


@endpoint(
    blueprint, "/companies/<company_id>/similar", reply=Recommendations, query=Limited, cached=False
)
def similar(company_id: str, given: dict[str, Any]) -> Recommendations:
    """Companies like this one, by what readers do and by what is written of them."""
    with workspace().db.read() as connection:
        found = companies.resolve_company(connection, company_id)
    if found is None:
        raise NotFound("There is no such company.")
    return Recommendations(similar_companies(found, given["limit"]))


@endpoint(
    blueprint, "/recommendations/companies", reply=Recommendations, query=Following, cached=False
)
def to_follow(given: dict[str, Any]) -> Recommendations:
    """Companies that someone who follows these may want to follow."""
    following = [keys.canonical_key(keys.COMPANY, key) for key in given["following"]]
    return Recommendations(companies_to_follow(following, given["limit"]))


def _similar_content(entity: str, limit: int, key: str) -> lookup.Scored:
    if entity == keys.POST:
        return similar_posts(key)
    if entity == keys.COMPANY:
        return [(found.key, found.score) for found in similar_companies(key, limit)]
    return ()


def _titled(browsemap: Browsemap, entries: list[lookup.Entry]) -> list[Recommendation]:
    """A post removed since the map was built is dropped here."""
    titles, strict = {}, False
    if browsemap.entity in activity_items.STORED_ENTITIES:
        with workspace().db.read() as connection:
            titles = activity_items.titles(connection, browsemap.entity, (e.key for e in entries))
        strict = any(isinstance(step, DropRemoved) for step in browsemap.steps)
    return [
        Recommendation(key, float(f"{score:.4g}"), basis, titles.get(key))
        for key, score, basis in entries
        if key in titles or not strict
    ]
