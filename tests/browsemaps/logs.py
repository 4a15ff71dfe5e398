"""Small logs for the engine, and rows for the store."""

import numpy as np

from techtrends.analysis.browsemap.addresses import address_hash
from techtrends.analysis.browsemap.cooccurrence import Counter
from techtrends.analysis.browsemap.log import Log
from techtrends.settings.browsemaps import CountCooccurrence
from techtrends.times import DAY

TODAY = 20_000
_RECORD = [(name, "i8") for name in ("id", "visitor", "item", "feed", "time", "address")]


def visit(visitor, items, day=TODAY, address=None, second=0, pause=10, weight=1.0, feed=1):
    hashed = address_hash(address, day, str(day).encode()) if address else 0
    return [
        (visitor, item, feed, day * DAY + second + place * pause, hashed, weight)
        for place, item in enumerate(items)
    ]


def log_of(*visits):
    rows = [row for rows in visits for row in rows]
    records = np.array([(number, *row[:-1]) for number, row in enumerate(rows)], dtype=_RECORD)
    return Log.ordered(records, np.array([row[-1] for row in rows], dtype=np.float32))


def as_dict(ranking):
    return {source: targets for source, targets, _ in ranking.lists()}


def lists(*visits, **step):
    counter = Counter(log_of(*visits), CountCooccurrence(**step))
    return as_dict(counter.rank(counter.count()))
