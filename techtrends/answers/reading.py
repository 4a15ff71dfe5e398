"""Understanding a query as it was typed."""

from dataclasses import dataclass, field
from datetime import date

from techtrends.analysis.terms.hints import TopicPointer, topic_pointer
from techtrends.errors import InvalidInput
from techtrends.index import query as language
from techtrends.index.fields import FIELDS
from techtrends.index.fields.base import Known
from techtrends.index.fields.site import site_name as site_name
from techtrends.index.query import Field, Node
from techtrends.index.scope import Scope
from techtrends.index.search import Reading
from techtrends.index.snapshot import Snapshot
from techtrends.model import source_name
from techtrends.preprocess.words import base_forms
from techtrends.store import companies
from techtrends.times import day_of
from techtrends.workspace import Workspace

_TOPICS_CHANGED = "The list of topics has changed; posts are tagged anew in the next update."
NOT_BUILT = "Nothing has been published yet: run `techtrends build`, or wait for `techtrends up`."


def make_scope(
    snapshot: Snapshot,
    first: date | None,
    last: date | None,
    sources: list[str] | tuple[str, ...],
    min_votes: int | None = None,
    with_text: bool = False,
) -> Scope:
    """`sources` may hold several names in one, separated by commas."""
    if first and last and first > last:
        raise InvalidInput("Bad parameter 'from': it is later than 'to'.")
    names = {
        source_name(snapshot.posts.sources, name) for given in sources for name in given.split(",")
    }
    first_day, last_day = (None if day is None else day_of(day) for day in (first, last))
    return Scope(first_day, last_day, tuple(sorted(names - {""})), min_votes, with_text)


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

    node: Node = language.NOTHING
    topic: TopicPointer | None = None
    notices: list[str] = field(default_factory=list)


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
        raise InvalidInput("Bad parameter 'query': it is empty.")
    known = known_in(workspace, snapshot)

    def value_of(term: Field) -> str:
        is_behind = snapshot.is_published and known.topics.digest not in snapshot.posts.recipe
        if term.name == "topic" and is_behind and _TOPICS_CHANGED not in known.notices:
            known.notices.append(_TOPICS_CHANGED)
        return FIELDS[term.name].resolve(term.value, known)

    node = language.with_values(language.parse(query), value_of)
    understood = Understood(node, topic_pointer(query, known.topics), known.notices)
    typed = language.wanted_tokens(understood.node)
    if (
        typed
        and reading.least_similarity is not None
        and snapshot.meaning.lsi.model.vector(typed if reading.raw else base_forms(typed)) is None
    ):
        understood.notices.append(
            "The LSI model knows none of these words, so no post has a similarity to them."
            " Exact matching finds them."
        )
    return understood
