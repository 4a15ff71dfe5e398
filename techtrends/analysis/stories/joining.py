"""From the strengths of pairs to groups of posts, by average linkage."""

import heapq
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from techtrends.analysis.stories.comparison import REPOST_AFTER, Tie
from techtrends.times import DAY

# A link that is posted again and again does not make one endless story.
LONGEST_LINK_STORY = 30 * DAY
_MATCHES_ASKED = 4
_DENSE_MATCHES_ASKED = 20


class Member(NamedTuple):
    id: int
    time: int
    site: str | None
    link: int | None
    # The link, or the one of which its page is a near-copy.
    page: int | None
    # For a post that stays where it is: its story, and when that story began.
    story: int | None = None
    story_began: int | None = None


class TieSums(NamedTuple):
    """Sums of strengths between two groups' pages. Minus infinity keeps the groups apart."""

    sparse: float = 0
    dense: float = 0


_NO_TIES = TieSums()


@dataclass(slots=True)
class Cluster:
    posts: list[int]
    # The story of the group's fixed posts, if it has any.
    story: int | None
    pages: int = 1
    # By other group.
    ties: dict[int, TieSums] = field(default_factory=dict)


class _Run(NamedTuple):
    """The posts of one page so far."""

    group: Cluster
    last: Member
    began: int


def join(members: Iterable[Member], ties: Sequence[Tie]) -> list[Cluster]:
    """Every member ends in one group, and two stories of fixed posts never in the same."""
    forbidden = {frozenset((one, other)) for one, other, strength, _ in ties if strength < 0}
    groups = dict(enumerate(_by_page(members, forbidden)))
    _tie(groups, ties)
    holders: dict[int, int] = {}
    for key, group in list(groups.items()):
        if group.story is not None and holders.setdefault(group.story, key) != key:
            _merge(groups, holders[group.story], key)

    queue = [
        (-fit, key, other)
        for key, group in groups.items()
        for other in group.ties
        if key < other and (fit := _fit(groups, key, other)) >= 1
    ]
    heapq.heapify(queue)
    while queue:
        queued_fit, key, other = heapq.heappop(queue)
        if key in groups and other in groups and _fit(groups, key, other) == -queued_fit:
            if len(groups[key].ties) < len(groups[other].ties):
                key, other = other, key
            _merge(groups, key, other)
            for neighbour in groups[key].ties:
                if (fit := _fit(groups, key, neighbour)) >= 1:
                    heapq.heappush(queue, (-fit, key, neighbour))
    return list(groups.values())


def _by_page(members: Iterable[Member], forbidden: set[frozenset[int]]) -> list[Cluster]:
    """Posts of one link or of near-copies belong together, until they are reposts."""
    groups = []
    runs_by_link: dict[int | None, _Run] = {}
    runs_by_page: dict[int | None, _Run] = {}
    for member in sorted(members, key=lambda member: (member.time, member.id)):
        for run in (runs_by_link.get(member.link), runs_by_page.get(member.page)):
            if run and _continues(run, member, forbidden):
                group, began = run.group, run.began
                break
        else:
            group, began = Cluster([], None), member.time
            groups.append(group)
        group.posts.append(member.id)
        if member.story_began is not None:
            group.story, began = member.story, min(began, member.story_began)
        if member.link is not None:
            runs_by_link[member.link] = runs_by_page[member.page] = _Run(group, member, began)
    return groups


def _continues(run: _Run, member: Member, forbidden: set[frozenset[int]]) -> bool:
    last = run.last
    if member.time - last.time > REPOST_AFTER or member.time - run.began > LONGEST_LINK_STORY:
        return False
    if member.story is not None and run.group.story not in (None, member.story):
        return False
    # Pages of one site can be near-copies by their template alone, so those are left to compare.
    return member.link == last.link or (
        member.site != last.site and frozenset((last.id, member.id)) not in forbidden
    )


def _tie(groups: dict[int, Cluster], ties: Sequence[Tie]) -> None:
    """Two pages are as close as the closest of the titles they were posted under."""
    key_of = {post: key for key, group in groups.items() for post in group.posts}
    for earlier, later, strength, is_dense in ties:
        key, other = key_of.get(earlier), key_of.get(later)
        if key is not None and other is not None and key != other:
            known = groups[key].ties.get(other, _NO_TIES)
            if strength < 0:
                known = TieSums(-math.inf)
            elif 0 <= sum(known) < strength:
                known = TieSums(dense=strength) if is_dense else TieSums(strength)
            groups[key].ties[other] = groups[other].ties[key] = known


def _fit(groups: dict[int, Cluster], key: int, other: int) -> float:
    """The mean strength between two groups, over what is asked of groups of their sizes."""
    first, second = groups[key], groups[other]
    if first.story is not None and second.story is not None:
        return 0
    fewer, more = sorted((first.pages, second.pages))
    sums = first.ties[other]
    # A post is tied only to its nearest neighbours, so it cannot be asked to match a whole crowd.
    mean = sums.sparse / (fewer * min(more, _MATCHES_ASKED))
    # A mean of many pairs is less likely to be chance than a single one.
    fit = mean / max(1 - 0.07 * math.log(fewer * more), 0.6)
    # In a flood it must match most of them, or the story would swallow its affair.
    return fit + sums.dense / (fewer * min(more, _DENSE_MATCHES_ASKED)) ** 0.8


def _merge(groups: dict[int, Cluster], key: int, other: int) -> None:
    kept, gone = groups[key], groups.pop(other)
    kept.posts += gone.posts
    kept.pages += gone.pages
    if kept.story is None:
        kept.story = gone.story
    for neighbour, sums in gone.ties.items():
        del groups[neighbour].ties[other]
        if neighbour != key:
            known = kept.ties.get(neighbour, _NO_TIES)
            total = TieSums(known.sparse + sums.sparse, known.dense + sums.dense)
            kept.ties[neighbour] = groups[neighbour].ties[key] = total
