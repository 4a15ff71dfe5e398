"""How often a variant's lists were clicked, and how sure that figure is."""

from typing import NamedTuple

import numpy as np

from techtrends.analysis.browsemap.log import Array, Log
from techtrends.analysis.browsemap.votes import Voters
from techtrends.analysis.trends.statistics import wilson


class ClickThrough(NamedTuple):
    visitors: int
    views: int
    clicks: int
    rate: float
    low: float
    high: float


def click_through(log: Log, is_click: Array, floor: int) -> ClickThrough | None:
    """From one variant's views and clicks; None until `floor` different people have seen it.

    Visitors, not views, are assigned at random, and a keen one clicks again and again. So the
    95% Wilson interval is for the number of independent views that would vary as much.
    """
    voters = Voters(log)
    if voters.people(np.flatnonzero(~is_click)) < floor:
        return None
    # Of the visitors that first came from one address on one day, only one is counted.
    _, visitor = np.unique(log.visitor, return_inverse=True)
    counted = voters.one_per_client()
    views = np.bincount(visitor, counted & ~is_click)
    clicks = np.minimum(np.bincount(visitor, counted & is_click), views)
    total, visitors = float(views.sum()), int(np.count_nonzero(views))
    if not visitors:
        return None
    rate = float(clicks.sum()) / total
    variance = float(np.square(clicks - rate * views).sum()) / total**2
    size = min(total, rate * (1 - rate) / variance) if variance else visitors
    _, low, high = wilson(np.array(rate * size), np.array(size))
    return ClickThrough(visitors, int(total), int(clicks.sum()), rate, float(low), float(high))
