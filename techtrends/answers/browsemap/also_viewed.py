"""One item's list in one browsemap."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Annotated

from pydantic import BeforeValidator, Field, WithJsonSchema

from techtrends.analysis.browsemap import keys, lookup
from techtrends.analysis.browsemap.variants import arm_name, variant_for
from techtrends.answers.browsemap.lists import is_published, lists_of
from techtrends.answers.browsemap.similar import (
    Recommendation,
    Recommendations,
    companies_like,
    posts_like,
)
from techtrends.answers.parameters import ONE_OR_MORE, Limit
from techtrends.answers.request import Desk, Request, about
from techtrends.errors import NotFound
from techtrends.settings.browsemaps import CONTROL, Browsemap, DropRemoved
from techtrends.store.browsemap import items
from techtrends.workspace import Workspace

# A post's key is its id, which Python has as a number.
ItemKey = Annotated[
    str | int,
    BeforeValidator(str),
    Field(min_length=1, max_length=keys.LONGEST_KEY),
    WithJsonSchema({"type": "string", "maxLength": keys.LONGEST_KEY}),
]


@dataclass
class AlsoViewed(Recommendations):
    # Set only for a reader who takes part in a comparison.
    variant: str | None


@dataclass(frozen=True)
class BrowsemapRequest(Request[AlsoViewed]):
    """The items that readers went on to from this one.

    Only those with the basis `activity` were seen with it. A thin list is filled from the lists
    of `history`, then with similar `content`, then with what is `popular`.
    """

    path = "/browsemaps/{name}"
    is_live = True

    name: Annotated[str, about("The map.", examples=["posts"])]
    _: KW_ONLY
    key: Annotated[
        ItemKey, about("The item: a post's id, a company's id, a query.", examples=["1"])
    ]
    history: Annotated[
        Sequence[ItemKey],
        about("The reader's recent items, newest first.", max_length=50),
        ONE_OR_MORE,
    ] = ()
    visitor: Annotated[str | None, about("Chooses the variant. Default: the cookie's.")] = None
    limit: Limit = 10

    def answer(self, desk: Desk) -> AlsoViewed:
        workspace, known = desk.workspace, desk.workspace.settings.browsemaps
        if (browsemap := known.get(self.name)) is None:
            raise NotFound(f"There is no such browsemap. There are: {', '.join(known)}.")
        key, *history = (
            keys.canonical_key(browsemap.entity, str(item)) for item in (self.key, *self.history)
        )
        variant = self._variant(workspace, browsemap)
        fetch = partial(lists_of, workspace, arm_name(self.name, variant or CONTROL))
        # Some of the similar items may be listed already, or in the history.
        alike = partial(_similar_content, desk, browsemap.entity, self.limit + len(history))
        results: list[Recommendation] = []
        for tier in lookup.tiers(fetch, key, history, alike):
            results += _titled(workspace, browsemap.arms()[variant or CONTROL], tier)
            if len(results) >= self.limit:
                break
        return AlsoViewed(results[: self.limit], variant)

    def _variant(self, workspace: Workspace, browsemap: Browsemap) -> str | None:
        if not (browsemap.variants and self.visitor and workspace.settings.activity.enabled):
            return None
        assigned = variant_for(self.name, browsemap, keys.checked_visitor(self.visitor))
        return assigned if is_published(workspace, arm_name(self.name, assigned)) else None


def _similar_content(desk: Desk, entity: str, limit: int, key: str) -> lookup.Scored:
    if entity == keys.POST:
        return posts_like(desk, key)
    if entity == keys.COMPANY:
        return [(found.key, found.score) for found in companies_like(desk.workspace, [key], limit)]
    return ()


def _titled(
    workspace: Workspace, browsemap: Browsemap, entries: list[lookup.Entry]
) -> list[Recommendation]:
    """A post removed since the map was built is dropped here."""
    titles, strict = {}, False
    if browsemap.entity in items.STORED_ENTITIES:
        with workspace.db.read() as connection:
            titles = items.titles(connection, browsemap.entity, (e.key for e in entries))
        strict = any(isinstance(step, DropRemoved) for step in browsemap.steps)
    return [
        Recommendation(key, float(f"{score:.4g}"), basis, titles.get(key))
        for key, score, basis in entries
        if key in titles or not strict
    ]
