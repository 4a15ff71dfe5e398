"""Tells each month's real "Who is hiring?" thread from its copies and its sister threads."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

HIRING_ACCOUNTS = ("whoishiring", "_whoishiring")
# Until then, a month's thread could be anyone's, even where the account posted one too.
_SETTLED = date(2012, 1, 1)
# The comments that anyone else's thread needs, before that day and since.
_EARLY_SIZE, _LATER_SIZE = 20, 100
# A file may leave out the replies, which are up to half of a thread.
_LEAST_OF_A_WHOLE = 0.4
_HEAD_START = timedelta(days=3)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TITLE = re.compile(
    rf"""(?:ask\ hn\ )?who(?:\ is|\ ?s)\ hiring
    (?:\ (?:in\ )?(?P<month>{"|".join(_MONTHS)})[a-z]*(?:\ (?P<year>\d{{4}}))?(?:\ edition)?)?""",
    re.VERBOSE,
)


class HiringPost(NamedTuple):
    """A Hacker News post that may be a month's thread."""

    id: int | str
    title: str
    author: str | None
    time: int
    comments: int | None


def hiring_month(title: str, time: int) -> date | None:
    """The first day of the month for which a post of this title and time would ask."""
    found = _TITLE.fullmatch(" ".join(re.findall(r"\w+", title.lower())))
    if not found:
        return None
    posted = datetime.fromtimestamp(time, UTC).date()
    for day in (posted + _HEAD_START, posted):
        is_named = found["month"] in (None, _MONTHS[day.month - 1])
        if is_named and found["year"] in (None, str(day.year)):
            return day.replace(day=1)
    return None


def monthly_threads(posts: Iterable[HiringPost]) -> dict[date, HiringPost]:
    """Each month's one thread, under the month's first day, oldest first."""
    rivals: dict[date, list[HiringPost]] = {}
    for post in posts:
        month = hiring_month(post.title, post.time)
        if month and _may_be_real(post, month):
            rivals.setdefault(month, []).append(post)
    return {month: _likeliest(rivals[month], month) for month in sorted(rivals)}


def part_held(thread: HiringPost, stored: int) -> float:
    """How much of a thread so many comments are. It is 1 wherever they may be all its jobs."""
    part = stored / thread.comments if thread.comments else 1
    return part if part < _LEAST_OF_A_WHOLE else 1


def _may_be_real(post: HiringPost, month: date) -> bool:
    needed = _EARLY_SIZE if month < _SETTLED else _LATER_SIZE
    return post.author in HIRING_ACCOUNTS or (post.comments or 0) >= needed


def _likeliest(posts: list[HiringPost], month: date) -> HiringPost:
    def claim(post: HiringPost) -> tuple[bool, int, int]:
        return month >= _SETTLED and post.author in HIRING_ACCOUNTS, post.comments or 0, -post.time

    return max(posts, key=claim)
