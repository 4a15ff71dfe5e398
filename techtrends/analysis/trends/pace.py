"""How long a source may go without a post before that is a fault."""

from typing import NamedTuple

import numpy as np

from techtrends.times import DAY

# Two weeks hold a source's weekends; a slow one needs more to show its pauses.
_RECENT_SECONDS = 14 * DAY
_RECENT_POSTS = 30
# The very longest pauses may have been outages themselves.
_PAUSES_IGNORED = 2
_TIMES_USUAL = 4
_LEAST_PATIENCE = DAY // 2
_FEW_POSTS = 10
_PATIENCE_WITH_FEW = 14 * DAY


class Pace(NamedTuple):
    newest: int
    # Seconds after the newest post.
    patience: int


def pace_of(times: np.ndarray) -> Pace:
    times = np.sort(times)
    newest = int(times.max(initial=0))
    recent = times[-max(int((times > newest - _RECENT_SECONDS).sum()), _RECENT_POSTS) :]
    pauses = np.sort(np.diff(recent))
    if len(recent) < _FEW_POSTS:
        return Pace(newest, max(_PATIENCE_WITH_FEW, _TIMES_USUAL * int(pauses.max(initial=0))))
    return Pace(newest, max(_LEAST_PATIENCE, _TIMES_USUAL * int(pauses[-1 - _PAUSES_IGNORED])))
