"""The comments as one catalogue has them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

from techtrends.analysis.topics.tagger import Topics
from techtrends.effort import checkpoint
from techtrends.errors import Unavailable
from techtrends.index.comments.catalogue import Catalogue
from techtrends.index.comments.census import CommentCensus
from techtrends.index.comments.compile import check
from techtrends.index.comments.matches import CommentMatches
from techtrends.index.comments.part import Part
from techtrends.index.comments.schema import FACETS
from techtrends.index.compile import LONG_QUERY
from techtrends.index.fields import COMMENT_FIELDS
from techtrends.index.query import Field, Node, size, terms
from techtrends.index.scope import Scope
from techtrends.timespans import joined

# The names of the stand-ins: before any comment was published, and when no catalogue is sound.
EMPTY, LOST = "empty", "lost"


class CommentShelf:
    """`parts` are those that can be read. The catalogue's others are waiting, and are gaps."""

    noun, facet_fields, new_census = "comments", FACETS, CommentCensus

    def __init__(self, name: str, catalogue: Catalogue, parts: Sequence[Part]) -> None:
        self.name, self.catalogue = name, catalogue
        self.as_of, self.newest_id = catalogue.published, catalogue.newest_id
        self.parts = sorted(parts, key=lambda part: part.record.days[::-1], reverse=True)
        self.size = sum(part.record.size for part in parts)
        self.sources = sorted({name for part in parts for name in part.contents.sources})
        held = {part.record.name for part in parts}
        missing = [record for record in catalogue.parts if record.name not in held and record.size]
        self.waiting = sum(record.size for record in missing)
        spans = joined((record.days[0], record.days[1] + 1) for record in missing)
        # The first and last day of each stretch that has comments waiting.
        self.gaps = [(first, end - 1) for first, end in spans]
        # For cache keys: a part can be found damaged after its catalogue was published.
        self.edition = f"{name}/{len(parts)}"
        self._without = lru_cache(8)(self._without_recipes)

    @property
    def is_lost(self) -> bool:
        return self.name == LOST

    @cached_property
    def census(self) -> CommentCensus:
        return self.new_census(self.parts, self.gaps, self.catalogue.periods, self.as_of)

    def matching(self, node: Node, scope: Scope, thread: int | None = None) -> CommentMatches:
        """Every word as typed. `node`'s fields must be resolved."""
        if self.is_lost:
            raise Unavailable(
                f"The index of {self.noun} is damaged, missing or from another release. The next"
                " update begins it again: run `techtrends update`, or wait for `techtrends up`."
            )
        check(node, scope, self.noun)
        checkpoint(costly=size(node) > LONG_QUERY)
        matches = CommentMatches(self.parts, self.gaps, node, scope, self.facet_fields)
        return matches if thread is None else matches.in_threads([thread])

    def knowing(self, node: Node, topics: Topics) -> "CommentShelf":
        """Without the parts whose older recipe may never have heard of a topic or company here."""
        unaware = frozenset(
            recipe
            for term in terms(node)
            if isinstance(term, Field) and (field := COMMENT_FIELDS.get(term.name))
            for recipe, found in self._inferred.items()
            if field.is_inferred and f"{term.name}:{term.value}" not in found
            # The list of topics may have changed since the last update.
            if recipe != self.catalogue.recipe or field.edition(topics) not in recipe.split()
        )
        return self._without(unaware) if unaware else self

    @cached_property
    def _inferred(self) -> dict[str, set[str]]:
        """The tags that each recipe found anywhere."""
        found: dict[str, set[str]] = defaultdict(set)
        for part in self.parts:
            found[part.record.recipe].update(part.contents.inferred)
        return found

    def _without_recipes(self, recipes: frozenset[str]) -> "CommentShelf":
        parts = [part for part in self.parts if part.record.recipe not in recipes]
        return type(self)(self.name, self.catalogue, parts)
