"""Signs, in a source's posts, that they began to be chosen differently."""

from collections.abc import Sequence

import numpy as np

# Without collection for this long, a source has ended rather than paused.
ENDED_DAYS = 90
# Volume is compared over up to this many days with posts on each side of a date.
_LONG, _SHORT = 56, 14
_LEAST_AT_FILE_EDGE = 7
_STEP_AT_FILE_EDGE, _STEP_ANYWHERE = 1.5, 1.9
_LEAST_POSTS_A_DAY = 5
# A trickle's days have under this part of the usual count, and all together so many days' worth.
_THIN, _TRICKLE_DAYS = 1 / 3, 2
# A kind's share is compared over up to this many days with posts on each side of a date.
_KIND_DAYS, _KIND_STEP, _KIND_EVIDENCE = 180, 4, 20
_CHANNEL_DAYS, _CHANNEL_SHARE, _CHANNEL_POSTS = 28, 0.15, 20


def without_trickles(counts: np.ndarray) -> np.ndarray:
    """A file of threads begins and ends with a few days of stray early and late comments."""
    counts, days = counts.copy(), np.flatnonzero(counts)
    for edge in (days[:_LONG], days[::-1][:_LONG]) if len(days) else ():
        near = counts[edge]
        usual = np.quantile(near, 0.75)
        is_thin = (near < _THIN * usual) & (np.cumsum(near) < _TRICKLE_DAYS * usual)
        counts[edge[np.logical_and.accumulate(is_thin)]] = 0
    return counts


def volume_steps(
    counts: np.ndarray, file_edges: Sequence[int], noun: str = "posts"
) -> list[tuple[int, str]]:
    """Abrupt and lasting jumps in posts per day, from an array indexed by day."""
    days = np.flatnonzero(counts)
    places = np.arange(_LEAST_AT_FILE_EDGE, len(days) - _LEAST_AT_FILE_EDGE + 1)
    running = np.concatenate(([0], np.cumsum(np.log(counts[days]))))

    def sides(width: int) -> tuple[np.ndarray, np.ndarray]:
        start, end = (places - width).clip(0), (places + width).clip(max=len(days))
        before = (running[places] - running[start]) / (places - start)
        return before, (running[end] - running[places]) / (end - places)

    (before, after), (just_before, just_after) = sides(_LONG), sides(_SHORT)
    lasting = np.abs(after - before)
    abrupt = (just_after - just_before) * np.sign(after - before)
    at_edge = np.isin(places, np.searchsorted(days, file_edges))
    inside = (places >= _SHORT) & (places <= len(days) - _SHORT)
    is_step = np.minimum(lasting, abrupt) >= np.log(
        np.where(at_edge, _STEP_AT_FILE_EDGE, np.where(inside, _STEP_ANYWHERE, np.inf))
    )
    is_step &= np.maximum(before, after) >= np.log(_LEAST_POSTS_A_DAY)
    # Where a source returns there is a break already.
    for returned in np.flatnonzero(np.diff(days) > ENDED_DAYS) + 1:
        is_step &= np.abs(places - returned) > _SHORT
    strength = (lasting + abrupt) * is_step * (1 + at_edge)
    steps = []
    while strength.any():
        best = int(strength.argmax())
        low, high = np.exp([just_before[best], just_after[best]])
        steps.append(
            (
                int(days[places[best]]),
                f"selection changed from {low:.0f} to {high:.0f} {noun} a day",
            )
        )
        strength[max(0, best - _SHORT) : best + _SHORT + 1] = 0
    return steps


def kind_turns(of_kind: np.ndarray, counts: np.ndarray) -> list[tuple[int, bool, float]]:
    """When a kind of post appears or all but vanishes, from arrays indexed by day.

    Gives each day, whether the kind began there, and its share on the side that has it.
    """
    days = np.flatnonzero(counts)
    places = np.arange(_SHORT, len(days) - _SHORT + 1)
    bounds = np.array([places - _KIND_DAYS, places, places + _KIND_DAYS]).clip(0, len(days))
    own, posts = (
        np.diff(np.concatenate(([0], np.cumsum(by_day[days])))[bounds], axis=0)
        for by_day in (of_kind, counts)
    )
    shares = own / posts
    # The log likelihood ratio of a share on each side against one for both.
    if_steady = posts * own.sum(axis=0) / posts.sum(axis=0)
    evidence = np.sum(own * np.log(np.maximum(own, 1e-9) / np.maximum(if_steady, 1e-9)), axis=0)
    evidence *= shares.max(axis=0) >= _KIND_STEP * shares.min(axis=0)
    turns = []
    while evidence.max(initial=0) >= _KIND_EVIDENCE:
        best = int(evidence.argmax())
        before, after = shares[:, best].tolist()
        turns.append((int(days[places[best]]), after > before, max(before, after)))
        evidence[max(0, best - _KIND_DAYS) : best + _KIND_DAYS + 1] = 0
    return turns


def channel_turns(days: np.ndarray, channels: np.ndarray) -> list[tuple[int, str]]:
    """When a subreddit or feed that is a large part of its source begins or ends."""
    sizes = np.bincount(channels)
    large = [channel for channel in np.argsort(-sizes)[:100] if sizes[channel] >= _CHANNEL_POSTS]
    turns = []
    # An end is a beginning with time reversed.
    for direction, cause in ((1, "began"), (-1, "ended")):
        times = np.sort(direction * days)
        for channel in filter(None, large):
            own = direction * days[channels == channel]
            start = own.min()
            earlier, first, last = np.searchsorted(
                times, [start - _CHANNEL_DAYS, start, start + _CHANNEL_DAYS]
            )
            posts = np.count_nonzero(own < start + _CHANNEL_DAYS)
            # The source must have been running without it, long enough to miss it.
            was_missed = (first - earlier) * posts >= _CHANNEL_POSTS * (last - first)
            if was_missed and posts >= max(_CHANNEL_POSTS, _CHANNEL_SHARE * (last - first)):
                day = int(direction * start) + (direction < 0)
                turns.append((day, f"a large channel {cause}"))
    return turns
