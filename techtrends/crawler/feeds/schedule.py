"""When a feed is next asked: pure functions of what is remembered of it, and of the time."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from techtrends.times import DAY

# Servers send lifetimes of years by mistake, so no hint puts a working feed off for longer.
LONGEST_WAIT = 3 * DAY
# A feed of fewer entries than this replaces them all in the ordinary course of things.
_FEWEST_TO_OVERFLOW = 5
_SHORTEST_BACKOFF = 120
_LONGEST_BACKOFF = DAY // 2
_WAIT_WHEN_GONE = 30 * DAY


class Hints(NamedTuple):
    """What the feed's own document says. Hours are UTC, and Monday is day 0."""

    seconds: int = 0
    skip_hours: Sequence[int] = ()
    skip_days: Sequence[int] = ()


@dataclass(frozen=True)
class FeedState:
    """What is remembered of a feed between rounds."""

    # Where the feed was found or has moved to, if that is not the subscribed address.
    address: str | None = None
    # The headers that make the next request conditional.
    conditions: dict[str, str] = field(default_factory=dict)
    # See `identity.Trace` and `dating.Guesses`.
    entries: list[list[Any]] = field(default_factory=list)
    guesses: dict[str, list[int]] = field(default_factory=dict)
    # The values of `Hints`, and the lifetime by HTTP. A 304 need not repeat either.
    hints: Sequence[Any] = ()
    lifetime: int = 0
    # Shorter for a feed that has been seen to drop its entries faster.
    longest_wait: int = LONGEST_WAIT
    # The last success, the last try, and the earliest next one.
    read: int | None = None
    asked: int = 0
    due: int = 0
    error: str | None = None
    failures: int = 0
    failing_since: int = 0
    is_gone: bool = False


def next_time(state: FeedState, now: int) -> int:
    """The first moment, from now on, at which the feed may be asked."""
    if state.asked > now:
        # The clock was ahead then or is behind now, so nothing that was planned can be trusted.
        return now
    hints, when = Hints(*state.hints), max(state.due, now)
    while when < state.asked + state.longest_wait and _is_skipped(hints, when):
        when += 3600 - when % 3600
    return when


def _is_skipped(hints: Hints, when: int) -> bool:
    moment = time.gmtime(when)
    return moment.tm_hour in hints.skip_hours or moment.tm_wday in hints.skip_days


def after_success(state: FeedState, now: int, age: int, retry_after: int) -> FeedState:
    hinted = min(max(Hints(*state.hints).seconds, state.lifetime - age), state.longest_wait)
    due = now + max(hinted, retry_after)
    return replace(state, read=now, asked=now, due=due, error=None, failures=0, is_gone=False)


def after_turnover(state: FeedState, now: int, entries: int, seen_before: int) -> FeedState:
    """Hints that made a feed's entries pass unseen are cut short, until there is room again."""
    waited = now - state.asked
    if not seen_before and entries >= _FEWEST_TO_OVERFLOW and waited > 0:
        return replace(state, longest_wait=min(state.longest_wait, waited // 2))
    if 4 * seen_before > 3 * entries:
        return replace(state, longest_wait=min(max(state.longest_wait, 2 * waited), LONGEST_WAIT))
    return state


def after_failure(
    state: FeedState, now: int, error: str, resume_at: int, is_gone: bool
) -> FeedState:
    """One failure costs nothing. After that a feed waits for as long as it has been failing."""
    since = min(state.failing_since, now) if state.failures else now
    wait = min(max(now - since, _SHORTEST_BACKOFF), _LONGEST_BACKOFF) if state.failures else 0
    return replace(
        state,
        asked=now,
        due=max(now + (_WAIT_WHEN_GONE if is_gone else wait), resume_at),
        error=error,
        failures=state.failures + 1,
        failing_since=since,
        is_gone=is_gone,
    )
