"""The results that a message holds, read at the moment that it is sent."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection

from techtrends.answers.comment_results import CommentResult, comment_results
from techtrends.answers.job_results import job_results
from techtrends.answers.marking import Marker
from techtrends.answers.request import Desk
from techtrends.answers.results import Result, add_others, results_of
from techtrends.errors import TechTrendsError
from techtrends.index.query import NOTHING, Node
from techtrends.index.snippets import Highlighter
from techtrends.store.watches import items
from techtrends.store.watches.items import MatchedItem
from techtrends.store.watches.records import News, Place, Rule
from techtrends.watches.kinship import Kinship
from techtrends.watches.reading import read_query
from techtrends.watches.sorting import grouped

MOST_RESULTS = 100
# A spike is explained by its largest stories or threads, and a thread by a few comments.
_BEHIND_A_SPIKE, _OF_EACH_THREAD = 10, 2


class Telling(NamedTuple):
    results: list[Result | CommentResult]
    # Stories, comments and jobs, with those that `results` has no room for.
    total: int


class SoughtWords(NamedTuple):
    nodes: dict[Place, Node]
    marker: Marker


def sought_by(desk: Desk, rule: Rule) -> SoughtWords:
    """News is still told when its query can no longer be read."""
    try:
        nodes = read_query(desk, rule).nodes
    except TechTrendsError:
        nodes = {}
    return SoughtWords(nodes, Marker(desk, next(iter(nodes.values()), NOTHING)))


def read_news(desk: Desk, sought: SoughtWords, news: News) -> Telling:
    """Best first, with one post for each story. What was removed is neither shown nor counted."""
    is_spike, marker = news.kind == "spike", sought.marker
    with desk.workspace.db.read() as connection:
        found = items.posts(connection, news.posts)
        if not is_spike:
            found = Kinship(desk, connection).regrouped(sought.nodes, found)
        stories = _stories(desk, found, by_size=is_spike)
        replies = _by_thread(items.replies(connection, "jobs", news.jobs))
        replies += _by_thread(items.replies(connection, "comments", news.comments))
        total = len(stories) + sum(map(len, replies))
        room = _BEHIND_A_SPIKE if is_spike else MOST_RESULTS
        posts = _posts(desk, connection, stories[:room], marker)
        shown = [
            each for thread in replies for each in thread[: _OF_EACH_THREAD if is_spike else None]
        ]
        return Telling([*posts, *_replies(connection, shown[: room - len(posts)], marker)], total)


def _stories(desk: Desk, posts: list[MatchedItem], by_size: bool) -> list[list[int]]:
    """The ids of each one's posts, the most voted first."""
    columns = desk.current.posts.columns

    def votes(post_id: int) -> int:
        return int(columns.votes[post_id]) if columns.holds(post_id) else 0

    stories = [sorted((p.id for p in group), key=votes, reverse=True) for group in grouped(posts)]
    return sorted(stories, key=lambda ids: (by_size * len(ids), votes(ids[0])), reverse=True)


def _by_thread(replies: Iterable[MatchedItem]) -> list[list[MatchedItem]]:
    """The largest first, and each in order of time."""
    return sorted(grouped(sorted(replies, key=lambda each: each.time)), key=len, reverse=True)


def _posts(
    desk: Desk, connection: Connection, stories: list[list[int]], marker: Marker
) -> list[Result]:
    if not stories:
        return []
    highlighter = Highlighter(marker.tokens(), exact=True)
    results = results_of(connection, desk.current, [ids[0] for ids in stories], highlighter)
    for result in results:
        result.highlights = marker.highlights(result.snippet)
        result.title_highlights = marker.highlights(result.title)
    add_others(connection, results, {ids[0]: ids for ids in stories})
    return results


def _replies(
    connection: Connection, shown: list[MatchedItem], marker: Marker
) -> list[CommentResult]:
    """A job that was edited and not yet read again is told as the comment that it is."""
    if not shown:
        return []
    found: dict[int, CommentResult] = {}
    if jobs := [each.id for each in shown if each.kind == "jobs"]:
        found.update(job_results(connection, jobs, marker))
    found |= comment_results(connection, [m.id for m in shown if m.id not in found], marker)
    return [found[each.id] for each in shown]
