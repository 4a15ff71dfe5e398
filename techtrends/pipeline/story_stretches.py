"""Cutting the queue of posts into stretches of time that can be compared on their own."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from techtrends.analysis.stories.candidates import MOST_REACH_POSTS, REACH, THIN_REACH_POSTS
from techtrends.store import story_queue
from techtrends.store.database import Database
from techtrends.store.story_queue import Moment

STRETCH_POSTS = 5000
# The posts within reach of either end are read twice, and a busy feed has thousands. So a stretch
# grows to be this many times as long as one such margin, unless its texts would fill the memory.
_MARGINS_IN_STRETCH = 7
# Word counts are taken over at least this many posts, where there are that many.
_LEAST_CONTEXT = 3000
_ALL_TIME = 2**40


class StoryStretch(NamedTuple):
    """Post ids in order of time."""

    # The queued posts to decide on.
    due: list[int]
    # Those, and every post that they are compared with.
    reach: list[int]
    # Those, and the posts that only lend their word counts.
    context: list[int]


def stretches(db: Database, waiting: np.ndarray) -> Iterator[StoryStretch]:
    """`waiting` has a row of time and id for each queued post, in order."""
    while len(waiting):
        with db.read() as connection:
            stretch = _first_stretch(connection, waiting)
        waiting = waiting[len(stretch.due) :]
        if stretch.reach:
            yield stretch


def _first_stretch(connection: Connection, waiting: np.ndarray) -> StoryStretch:
    first: Moment = tuple(waiting[0].tolist())
    margin = int(np.searchsorted(waiting[:MOST_REACH_POSTS, 0], first[0] + REACH))
    length = max(STRETCH_POSTS, _MARGINS_IN_STRETCH * margin)
    moments: list[Moment] = [(time, post_id) for time, post_id in waiting[:length].tolist()]
    # After a gap, the settled posts in between are not worth reading.
    ahead = story_queue.ids_from(connection, first, moments[-1], length, STRETCH_POSTS)
    places = {post_id: place for place, post_id in enumerate(ahead)}
    count, end = 1, 1
    for number, (_, post_id) in enumerate(moments, 1):
        if (place := places.get(post_id)) is not None:
            if place - end > _LEAST_CONTEXT:
                break
            count, end = number, place + 1
    last, core = moments[count - 1], ahead[:end]

    before = story_queue.ids_before(connection, first, REACH, MOST_REACH_POSTS)
    after = story_queue.ids_after(connection, last, REACH, MOST_REACH_POSTS)
    reach_before, reach_after = (max(len(side), THIN_REACH_POSTS) for side in (before, after))
    lacking = max(_LEAST_CONTEXT - len(core), THIN_REACH_POSTS)
    if len(after) < (wanted := max(lacking // 2, THIN_REACH_POSTS)):
        after = story_queue.ids_after(connection, last, _ALL_TIME, wanted)
    if len(before) < (wanted := max(lacking - len(after), THIN_REACH_POSTS)):
        before = story_queue.ids_before(connection, first, _ALL_TIME, wanted)
    return StoryStretch(
        due=[post_id for _, post_id in moments[:count]],
        reach=before[-reach_before:] + core + after[:reach_after],
        context=before + core + after,
    )
