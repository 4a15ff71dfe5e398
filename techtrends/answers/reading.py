"""Resolving the names in a query, and saying where the index lacks them."""

from dataclasses import dataclass

from techtrends.errors import BadParameter
from techtrends.index import query as language
from techtrends.index.fields import FIELDS
from techtrends.index.fields.base import Known
from techtrends.index.fields.site import site_name as site_name
from techtrends.index.interpreter import TopicPointer, topic_pointer
from techtrends.index.query import Field, Node
from techtrends.index.scope import Scope
from techtrends.index.search import Reading
from techtrends.index.snapshot import Snapshot
from techtrends.preprocess.words import base_forms
from techtrends.store import companies
from techtrends.workspace import Workspace

NOT_BUILT = "Nothing has been published yet: run `techtrends build`, or wait for `techtrends up`."


def scope_notices(snapshot: Snapshot, scope: Scope) -> list[str]:
    if not snapshot.is_published:
        return [NOT_BUILT]
    known = snapshot.posts.sources
    return [
        f"There is no source '{name}'; there are: {', '.join(known) or 'none'}."
        for name in scope.sources
        if name not in known
    ]


@dataclass
class Understood:
    """A query with its fields' values turned into the ids that the index holds."""

    node: Node
    topic: TopicPointer | None
    notices: list[str]


def known_in(workspace: Workspace, snapshot: Snapshot) -> Known:
    def company(name: str) -> str | None:
        with workspace.db.read() as connection:
            return companies.resolve_company(connection, name)

    def starting_with(prefix: str, limit: int) -> list[tuple[str, str]]:
        with workspace.db.read() as connection:
            return [found[:2] for found in companies.starting_with(connection, prefix, limit)]

    sources, titles = snapshot.posts.sources, snapshot.posts.titles
    return Known(workspace.topics, sources, lambda: titles.lexicon, company, starting_with)


def understand(
    workspace: Workspace, snapshot: Snapshot, query: str, reading: Reading
) -> Understood:
    if not query.strip():
        raise BadParameter("query", "it is empty.")
    known, recipe = known_in(workspace, snapshot), snapshot.posts.recipe.split()

    def value_of(term: Field) -> str:
        field = FIELDS[term.name]
        if snapshot.is_published and field.edition(known.topics) not in recipe:
            known.notices.append(f"Posts are tagged anew for {term.name}: in the next update.")
        return field.resolve(term.value, known)

    node = language.with_values(language.parse(query), value_of)
    typed = language.wanted_tokens(node)
    if (
        typed
        and reading.least_similarity is not None
        and snapshot.meaning.lsi.model.vector(typed if reading.raw else base_forms(typed)) is None
    ):
        known.notices.append(
            "The LSI model knows none of these words, so no post has a similarity to them."
            " Exact matching finds them."
        )
    return Understood(node, topic_pointer(query, known.topics), list(dict.fromkeys(known.notices)))
