"""Lists of posts: by query, by example, or all of them."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from techtrends.analysis.terms.hints import TopicPointer, corrected
from techtrends.answers.reading import scope_notices, understand
from techtrends.answers.results import Result, add_stories, results_of
from techtrends.effort import checkpoint
from techtrends.errors import NotFound
from techtrends.index import inverted, paging, search
from techtrends.index.compile import all_of, among
from techtrends.index.matches import Matches, Sort
from techtrends.index.query import wanted_tokens
from techtrends.index.scope import Scope
from techtrends.index.search import Reading
from techtrends.index.snapshot import Snapshot
from techtrends.index.snippets import Highlighter
from techtrends.preprocess.tokens import spans
from techtrends.preprocess.words import base_forms, model_words
from techtrends.store import companies, documents, links
from techtrends.workspace import Workspace

# A word that this many pages hold is no misspelling, though no title has it.
_KNOWN_FROM_PAGES = 8
# Posts are read with their pages' whole text, so only this many are held at once.
_READ_AT_ONCE = 100


@dataclass(frozen=True)
class Listed:
    """Which page of which order, and what to show with it."""

    sort: Sort = "relevance"
    by_story: bool = False
    limit: int = 20
    cursor: paging.Cursor | None = None
    facets: tuple[str, ...] = ()


@dataclass
class FacetValue:
    value: str
    label: str
    count: int


@dataclass
class SearchReply:
    total: int
    results: list[Result]
    # A cursor here; the API turns it into the next page's URL.
    next: str | None
    facets: dict[str, list[FacetValue]] | None = None
    # A better spelling to offer. It is never what was counted.
    correction: str | None = None
    topic: TopicPointer | None = None
    notices: list[str] = field(default_factory=list)


def by_query(
    workspace: Workspace,
    snapshot: Snapshot,
    query: str,
    reading: Reading,
    scope: Scope,
    listed: Listed,
) -> SearchReply:
    understood = understand(workspace, snapshot, query, reading)
    matches = search.search(snapshot, understood.node, reading, scope)
    as_typed = reading.match == "exact" or reading.raw
    highlighter = Highlighter(wanted_tokens(understood.node), exact=as_typed)
    reply = _reply(workspace, matches, scope, listed, highlighter)
    reply.topic = understood.topic
    reply.notices += understood.notices
    reply.correction = corrected(
        query,
        snapshot.titles.lexicon,
        lambda word: snapshot.searcher.doc_freq(inverted.TEXT, word) >= _KNOWN_FROM_PAGES,
    )
    return reply


def like_post(
    workspace: Workspace,
    snapshot: Snapshot,
    post_id: int,
    reading: Reading,
    scope: Scope,
    listed: Listed,
) -> SearchReply:
    with workspace.db.read() as connection:
        found = documents.by_ids(connection, [post_id])
    if not found:
        raise NotFound(f"There is no post with the id {post_id}.")
    matches = search.similar(snapshot, found[0].title, found[0].model_text, reading, scope, post_id)
    return _reply(workspace, matches, scope, listed)


def like_text(
    workspace: Workspace,
    snapshot: Snapshot,
    title: str,
    text: str,
    reading: Reading,
    scope: Scope,
    listed: Listed,
) -> SearchReply:
    return _reply(workspace, search.similar(snapshot, title, text, reading, scope), scope, listed)


def topics_of(snapshot: Snapshot, title: str, text: str, count: int) -> list[str]:
    """A text's most telling words, each in its commonest spelling there."""
    whole = f"{title}\n{text}"
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for token, start, end in spans(whole):
        for word in base_forms([token]):
            if not word.replace(".", "").isdigit():
                spellings[word][whole[start:end]] += 1
    in_title = set(model_words(title))

    def telling(word: str) -> float:
        # A word that is used once is seldom the subject, however rare it is.
        uses = math.log(0.2 + spellings[word].total() + (word in in_title))
        return uses * snapshot.rarity(word) * (1 + (word in in_title))

    best = sorted(spellings, key=telling, reverse=True)
    return [spellings[word].most_common(1)[0][0] for word in best[:count]]


def all_posts(
    workspace: Workspace, snapshot: Snapshot, url: str | None, scope: Scope, listed: Listed
) -> SearchReply:
    """With `url`, only the posts of that link, in any of its spellings."""
    conditions = scope.queries()
    if url:
        with workspace.db.read() as connection:
            link = links.find(connection, url)
            ids = documents.ids_of_link(connection, link) if link else []
        conditions.append(among(np.array(ids)))
    return _reply(workspace, Matches(snapshot, all_of(conditions)), scope, listed)


def _reply(
    workspace: Workspace,
    matches: Matches,
    scope: Scope,
    listed: Listed,
    highlighter: Highlighter | None = None,
) -> SearchReply:
    snapshot = matches.snapshot
    page = paging.page(matches, listed.sort, listed.by_story, listed.limit, listed.cursor)
    reply = SearchReply(page.total, [], str(page.next) if page.next else None)
    reply.notices = scope_notices(snapshot, scope)
    for start in range(0, len(page.ids), _READ_AT_ONCE):
        checkpoint()
        ids = page.ids[start : start + _READ_AT_ONCE]
        with workspace.db.read() as connection:
            results = results_of(connection, snapshot, ids, highlighter, matches.probe.lsi)
            if listed.by_story:
                add_stories(connection, snapshot, results)
        reply.results += results
    if listed.facets:
        reply.facets = {
            name: [FacetValue(value, value, count) for value, count in values]
            for name, values in matches.facets(listed.facets).items()
        }
        with workspace.db.read() as connection:
            named = companies.by_ids(connection, [facet.value for facet in reply.facets["company"]])
        for facet in reply.facets["company"]:
            facet.label = named[facet.value].name if facet.value in named else facet.value
    return reply
