"""The cheap pass: which pairs of posts deserve the full comparison."""

import numpy as np

from techtrends.analysis.stories.features import Features
from techtrends.times import DAY

# Posts are compared over a week; in a thin feed, over as long as a few hundred posts take.
REACH = 7 * DAY
THIN_REACH = 120 * DAY
THIN_REACH_POSTS = 200
# Bounds memory, and keeps time linear when a dump gives a great many posts one date.
MOST_REACH_POSTS = 3500
NEIGHBOURS = 20
LEAST_OVERLAP = 0.08
_SLAB = 500


def reach(times: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each post, the first post it is compared with and the one after the last."""
    rows = np.arange(len(times))
    thin_start = np.maximum(np.searchsorted(times, times - THIN_REACH), rows - THIN_REACH_POSTS)
    starts = np.minimum(np.searchsorted(times, times - REACH), thin_start)
    starts = np.maximum(starts, rows - MOST_REACH_POSTS)
    return starts, np.searchsorted(starts, rows, "right")


def find(features: Features, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Earlier and later rows that pair each `wanted` post with its nearest by title and names."""
    starts, ends = reach(features.times)
    count = len(starts)
    rows = np.flatnonzero(wanted)
    found = [_near_copies(features, wanted)]
    for offset in range(0, len(rows), _SLAB):
        slab = rows[offset : offset + _SLAB]
        first = starts[slab[0]]
        # Transposed, the sketches are an inverted index: only posts that share a term meet.
        index = features.sketches[first : ends[slab[-1]]].T
        overlaps = (features.sketches[slab] @ index).tocoo()
        enough = overlaps.data >= LEAST_OVERLAP
        post, other = slab[overlaps.row[enough]], overlaps.col[enough] + first
        near = (other >= starts[post]) & (other < ends[post]) & (other != post)
        post, other, overlap = post[near], other[near], overlaps.data[enough][near]
        # Among equals, the nearer in time; and in a burst, above all those of the same hours.
        closeness = overlap - np.abs(post - other) * (0.05 / MOST_REACH_POSTS)
        closeness *= 1 + np.exp(-np.abs(features.times[post] - features.times[other]) / (DAY / 2))
        order = np.argsort(post - closeness / 4)
        post, other = post[order], other[order]
        best = np.arange(len(post)) - np.searchsorted(post, post) < NEIGHBOURS
        found.append((np.minimum(post, other) * count + np.maximum(post, other))[best])
    pairs = np.sort(np.concatenate(found))
    return np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], count)


def _near_copies(features: Features, wanted: np.ndarray) -> np.ndarray:
    """Each post and the last before it with a near-copy of its page, whatever their titles."""
    order = np.argsort(features.pages, kind="stable")
    earlier, later = order[:-1], order[1:]
    are_copies = features.pages[earlier] == features.pages[later]
    are_copies &= features.links[earlier] != features.links[later]
    return (earlier * len(order) + later)[are_copies & (wanted[earlier] | wanted[later])]
