"""Understanding a query as it was typed."""

from dataclasses import dataclass, field
from datetime import date

from techtrends.analysis.events.records import EVENT_NAMES
from techtrends.analysis.terms.hints import TopicPointer, topic_pointer
from techtrends.errors import InvalidInput
from techtrends.index import query as language
from techtrends.index.query import And, Field, Node, Not, Or
from techtrends.index.scope import Scope
from techtrends.index.search import Reading
from techtrends.index.snapshot import Snapshot
from techtrends.model import source_name
from techtrends.preprocess.urls import site_of
from techtrends.preprocess.words import base_forms
from techtrends.store.companies import resolve_company
from techtrends.times import day_of
from techtrends.workspace import Workspace

_TOPICS_CHANGED = "The list of topics has changed; posts are tagged anew in the next update."
NOT_BUILT = "Nothing has been published yet: run `techtrends build`, or wait for `techtrends up`."


def site_name(typed: str) -> str:
    """A path is refused, since the whole site would be taken for that part of it."""
    host, _, path = typed.split("://")[-1].partition("/")
    if path:
        raise InvalidInput(f"'{typed}' is no site; name one such as {host}, with no path.")
    return site_of(f"http://{host}") or host.lower()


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
        source_name(snapshot.manifest.sources, name)
        for given in sources
        for name in given.split(",")
    }
    first_day, last_day = (None if day is None else day_of(day) for day in (first, last))
    return Scope(first_day, last_day, tuple(sorted(names - {""})), min_votes, with_text)


def scope_notices(snapshot: Snapshot, scope: Scope) -> list[str]:
    if not snapshot.is_published:
        return [NOT_BUILT]
    known = snapshot.manifest.sources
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


def understand(
    workspace: Workspace, snapshot: Snapshot, query: str, reading: Reading
) -> Understood:
    if not query.strip():
        raise InvalidInput("Bad parameter 'query': it is empty.")
    understood = Understood()

    def value_of(name: str, typed: str) -> str:
        if name == "topic":
            topics = workspace.topics
            if topic := topics.resolve(typed):
                is_behind = snapshot.is_published and topics.digest not in snapshot.manifest.recipe
                if is_behind and _TOPICS_CHANGED not in understood.notices:
                    understood.notices.append(_TOPICS_CHANGED)
                return topic
            raise InvalidInput(f"Bad parameter 'query': no topic '{typed}'; see /topics/list.")
        if name == "event" and typed.lower() not in EVENT_NAMES:
            raise InvalidInput(
                f"Bad parameter 'query': no event '{typed}'; there are: {', '.join(EVENT_NAMES)}."
            )
        if name == "company":
            with workspace.db.read() as connection:
                if company := resolve_company(connection, typed):
                    return company
            understood.notices.append(f"No company is known as '{typed}'.")
        if name == "site":
            return site_name(typed)
        return source_name(snapshot.manifest.sources, typed) if name == "source" else typed.lower()

    def resolved(node: Node) -> Node:
        match node:
            case Field(name, typed):
                return Field(name, value_of(name, typed))
            case Not(part):
                return Not(resolved(part))
            case And(parts) | Or(parts):
                return type(node)(tuple(map(resolved, parts)))
        return node

    understood.node = resolved(language.parse(query))
    understood.topic = topic_pointer(query, workspace.topics)
    typed = language.wanted_tokens(understood.node)
    if (
        typed
        and reading.least_similarity is not None
        and snapshot.lsi.model.vector(typed if reading.raw else base_forms(typed)) is None
    ):
        understood.notices.append(
            "The LSI model knows none of these words, so no post has a similarity to them."
            " Exact matching finds them."
        )
    return understood
