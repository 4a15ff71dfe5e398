import multiprocessing
import time

from techtrends.pipeline.pool import map_locally


def sleeper(_shared):
    return time.sleep


def test_work_that_nobody_waits_for_is_not_finished():
    results = map_locally(sleeper, None, [0, 3600, 3600, 3600], processes=2)
    next(results)
    results.close()
    assert not multiprocessing.active_children()
