"""What a watch's query asks of each place that it looks in."""

from typing import NamedTuple

from techtrends.answers.comment_query import for_comments
from techtrends.answers.request import Desk
from techtrends.answers.resolving import read_as_typed
from techtrends.index.comments.compile import check
from techtrends.index.query import Node, Or, Word, is_link, parse
from techtrends.index.scope import Scope
from techtrends.index.search import MatchMode
from techtrends.index.snapshots import Snapshots
from techtrends.store.watches.records import Place, Rule
from techtrends.workspace import Workspace


class WatchedQuery(NamedTuple):
    # Jobs come before comments, so that what is both is told as a job.
    nodes: dict[Place, Node]
    # With topics in place of their names.
    read_as: str
    notices: list[str]


def desk_of(workspace: Workspace, snapshots: Snapshots | None = None) -> Desk:
    snapshots = snapshots or Snapshots(workspace.snapshots)
    return Desk(workspace, snapshots, snapshots.current())


def read_query(desk: Desk, rule: Rule) -> WatchedQuery:
    """Raises `BadParameter` if it can't be asked of one of the rule's places."""
    nodes: dict[Place, Node] = {}
    notices: list[str] = []
    for of_jobs in (True, False):
        if not (places := [place for place in rule.places if (place == "jobs") == of_jobs]):
            continue
        resolved, meant = read_as_typed(desk, rule.query, MatchMode("exact", of_jobs=of_jobs))
        # A bare host is a link from the day that it is posted, and its mentions are still news.
        if is_link(resolved.node) and isinstance(host := parse(rule.query), Word):
            resolved.node, resolved.notices = Or((host, resolved.node)), []
        notices += resolved.notices
        for place in places:
            nodes[place] = resolved.node
            if place in ("comments", "jobs"):
                nodes[place] = for_comments(desk, resolved.node)
                check(nodes[place], Scope(), place)
    return WatchedQuery(nodes, " OR ".join(each.query for each in meant), notices)
