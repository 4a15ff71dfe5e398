"""From statements to flows: who counts once, and whether the counts support a direction."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import Literal, NamedTuple

from scipy.special import bdtr

from techtrends.analysis.topics.tagger import Topics

Direction = Literal["forward", "reverse", "unclear"]
Pair = tuple[str, str]

_LEVEL = 0.05


class Statement(NamedTuple):
    id: int
    old: str
    new: str
    time: int
    is_plain: bool
    # A number for a comment's author, or for a title's words.
    speaker: int
    # A title's own post, and that post's story and link if it has them. None for a comment.
    post: int | None
    story: int | None
    link: int | None


def twins(topics: Topics) -> dict[str, str]:
    """For each twin, the topic that it counts as. One with twins of its own stays itself."""
    known = topics.by_id
    listed = ((twin, topic.id) for topic in known.values() for twin in topic.twins)
    return {twin: main for twin, main in listed if twin in known and not known[twin].twins}


def joined(statements: Iterable[Statement], mains: dict[str, str]) -> Iterator[Statement]:
    """With each twin's main topic in its place. To go from one to the other is no switch."""
    for each in statements:
        old, new = mains.get(each.old, each.old), mains.get(each.new, each.new)
        if old != new:
            yield each if (old, new) == (each.old, each.new) else each._replace(old=old, new=new)


def by_pair(statements: Iterable[Statement]) -> dict[Pair, list[Statement]]:
    pairs: dict[Pair, list[Statement]] = defaultdict(list)
    for statement in statements:
        pairs[statement.old, statement.new].append(statement)
    return {pair: once_each(found) for pair, found in pairs.items()}


def once_each(statements: Iterable[Statement]) -> list[Statement]:
    """The first of each person and of each story, newest first.

    A link or a title that is posted again is the same story, however much later.
    """
    heard: set[Hashable] = set()
    kept = []
    for statement in sorted(statements, key=_age):
        marks = list(_marks(statement))
        if heard.isdisjoint(marks):
            kept.append(statement)
        heard.update(marks)
    return kept[::-1]


def _age(statement: Statement) -> tuple[int, int]:
    return statement.time, statement.id


def _marks(statement: Statement) -> Iterator[Hashable]:
    yield statement.speaker
    if statement.story is not None:
        yield "story", statement.story
    if statement.link is not None:
        yield "link", statement.link


def direction(forward: int, reverse: int) -> tuple[Direction, float]:
    """With the p-value of the exact two-sided test that either way is as likely."""
    p_value = min(1.0, 2 * float(bdtr(min(forward, reverse), forward + reverse, 0.5)))
    if p_value >= _LEVEL:
        return "unclear", p_value
    return "forward" if forward > reverse else "reverse", p_value
