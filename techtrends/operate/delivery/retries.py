"""Which letter goes next, and when one that failed is tried again."""

import math
from collections.abc import Sequence

from techtrends.store.watches.letters import Letter
from techtrends.times import DAY

_FIRST_PAUSE, _LONGEST_PAUSE = 5, 6 * 3600
_GROWTH = 3
# In a brief outage news is worth an attempt at once. In a long one it waits, but never for long.
_BRIEF_OUTAGE, _LONGEST_REST_FROM_NEWS = 600, 3600
# Both must be past, so that a machine that was off, or a clock that jumped, loses nothing.
_GIVE_UP_SECONDS, _GIVE_UP_ATTEMPTS = 7 * DAY, 12
# A letter that was tried may have arrived, so it keeps its id and items. Trying only a few leaves
# the others free to be merged, while one that the receiver chokes on blocks nothing.
_MOST_TRIED = 3
_MOST_SENT_SINGLY = 10
_MOST_SUMMARIES = 5


def next_letter(waiting: Sequence[Letter]) -> Letter | None:
    """Once enough were tried in vain, news is only a reason to try one of those again."""
    due = [each for each in waiting if each.is_due]
    tried = [each for each in waiting if each.attempts]
    if due and len(tried) >= _MOST_TRIED:
        return next((each for each in tried if each.is_due), tried[0])
    return due[0] if due else None


def is_last_straw(failed: Letter, waiting: Sequence[Letter]) -> bool:
    """Whether the rest must now wait with it."""
    return len({failed.id, *(each.id for each in waiting if each.attempts)}) >= _MOST_TRIED


def summaries(waiting: Sequence[Letter]) -> list[Sequence[Letter]]:
    """The groups that a backlog is merged into, if there is one."""
    backlog = [each for each in waiting if not each.attempts and each.kind != "spike"]
    if len(backlog) <= _MOST_SENT_SINGLY:
        return []
    size = max(_MOST_SENT_SINGLY, math.ceil(len(backlog) / _MOST_SUMMARIES))
    return [backlog[start : start + size] for start in range(0, len(backlog), size)]


def pause_after(failed: Letter, now: int) -> int:
    """News brings extra attempts, so its age limits the pause too."""
    by_attempts = _FIRST_PAUSE * _GROWTH**failed.attempts
    by_age = (_GROWTH - 1) * (now - failed.created)
    return max(_FIRST_PAUSE, min(by_attempts, by_age, _LONGEST_PAUSE))


def rest_from_news(failing_since: int | None, now: int) -> int:
    """For how long not even news is a reason to try an address that takes nothing."""
    beyond_brief = now - (failing_since or now) - _BRIEF_OUTAGE
    return max(0, min(beyond_brief // 2, _LONGEST_REST_FROM_NEWS))


def expired(failed: Letter, waiting: Sequence[Letter], now: int) -> list[Letter]:
    if failed.attempts < _GIVE_UP_ATTEMPTS:
        return []
    return [each for each in waiting if now - each.created > _GIVE_UP_SECONDS]
