"""Resolving the names in a query, and saying where the index lacks them."""

from dataclasses import dataclass, replace

from techtrends.answers.companies import SUGGESTED
from techtrends.answers.job_query import of_job
from techtrends.answers.linking import home_page, linked
from techtrends.answers.request import Desk
from techtrends.errors import BadParameter
from techtrends.index import query as language
from techtrends.index.compile import Compiler
from techtrends.index.fields import FIELDS, JOB_FIELDS
from techtrends.index.fields.base import Known
from techtrends.index.hints import right_forms
from techtrends.index.interpreter import InterpretedQuery, TopicPointer, interpret, topic_pointer
from techtrends.index.operators import URL
from techtrends.index.query import Field, Node
from techtrends.index.scope import Scope
from techtrends.index.search import MatchMode
from techtrends.index.snapshot import Snapshot
from techtrends.model import unknown_sources
from techtrends.preprocess.words import base_forms
from techtrends.store import companies, company_search

NOT_BUILT = "Nothing has been published yet: run `techtrends build`, or wait for `techtrends up`."


def scope_notices(snapshot: Snapshot, scope: Scope) -> list[str]:
    if not snapshot.is_published:
        return [NOT_BUILT]
    return unknown_sources(snapshot.posts.sources, scope.sources)


@dataclass
class ResolvedQuery:
    """A query with its fields' values turned into the ids that the index holds."""

    node: Node
    topic: TopicPointer | None
    notices: list[str]


def known_in(desk: Desk) -> Known:
    workspace, posts = desk.workspace, desk.snapshot.posts

    def company(name: str) -> str | None:
        with workspace.db.read() as connection:
            return companies.resolve_company(connection, name)

    def starting_with(prefix: str, limit: int) -> list[tuple[str, str]]:
        with workspace.db.read() as connection:
            return [found[:2] for found in companies.starting_with(connection, prefix, limit)]

    def near(name: str) -> list[str]:
        with workspace.db.read() as connection:
            return [found.id for found in company_search.near(connection, name, SUGGESTED)]

    sources = list(dict.fromkeys([*posts.sources, *desk.snapshot.comments.sources]))
    return Known(desk.topics, sources, lambda: posts.titles.lexicon, company, starting_with, near)


def resolve(desk: Desk, query: str, mode: MatchMode) -> ResolvedQuery:
    if not query.strip():
        raise BadParameter("query", "it is empty.")
    known, snapshot = known_in(desk), desk.snapshot

    def resolved(term: Field) -> Node:
        if mode.of_jobs and (own := of_job(term, snapshot.jobs, known)):
            return own
        if term.name in JOB_FIELDS:
            raise BadParameter("query", f"{term.name}: is a field of jobs, and needs in=jobs.")
        if term.name == URL:
            return linked(desk, term.value, known.notices)
        if term.name not in FIELDS:
            return term
        field = FIELDS[term.name]
        if (
            snapshot.is_published
            and field.edition(known.topics) not in snapshot.posts.recipe.split()
        ):
            known.notices.append(f"The next update tags posts anew for `{term.name}:`.")
        found = replace(term, value=field.resolve(term.value, known))
        if term.name == "channel" and not _has_posts(snapshot, found):
            known.notices.append(
                f"No post is of the channel '{term.value}'. A comment has only its post's channel."
            )
        return found

    node = language.parse(query)
    known.notices += right_forms(query, node)
    node = language.with_fields(node, resolved)
    node = node if mode.of_jobs else home_page(desk, query, node, known.notices)
    typed = language.wanted_tokens(node)
    if (
        typed
        and mode.least_similarity is not None
        and snapshot.meaning.lsi.model.vector(typed if mode.raw else base_forms(typed)) is None
    ):
        known.notices.append(
            "The LSI model knows none of these words, so no post has a similarity to them."
            " Exact matching finds them."
        )
    return ResolvedQuery(
        node, topic_pointer(query, known.topics), list(dict.fromkeys(known.notices))
    )


def _has_posts(snapshot: Snapshot, term: Field) -> bool:
    return snapshot.posts.count(Compiler(titles_only=False).exact(term)) > 0


def read_as_typed(
    desk: Desk, text: str, mode: MatchMode
) -> tuple[ResolvedQuery, list[InterpretedQuery]]:
    """As the search box, a follow and a watch do: names are topics, and a list is any of it."""
    meant = interpret([text], desk.topics, by_meaning=mode.match == "meaning")
    asked = " OR ".join(f"({each.query})" for each in meant) if meant[1:] else meant[0].query
    return resolve(desk, asked, mode), meant
