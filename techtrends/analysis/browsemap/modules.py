"""The steps that come before counting. Each takes a log and returns one."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Protocol, assert_never

import numpy as np

from techtrends.analysis.browsemap.log import Array, Log, run_begins
from techtrends.settings.browsemaps import (
    Decay,
    DropBots,
    DropExpired,
    DropRemoved,
    Filter,
    SelectSegment,
)
from techtrends.times import DAY


class Surroundings(Protocol):
    """What steps need to know beyond the log of their own map."""

    now: int

    def removed_items(self) -> Array: ...

    def items_older_than(self, time: float) -> Array: ...

    def segment(self, step: SelectSegment) -> Array:
        """The visitors in it."""


def run_steps(log: Log, steps: Iterable[Filter], facts: Surroundings) -> Log:
    for step in steps:
        if not len(log):
            break
        match step:
            case DropBots():
                log = drop_bots(log, step)
            case DropRemoved():
                log = log.where(~np.isin(log.item, facts.removed_items()))
            case DropExpired():
                expired = facts.items_older_than(facts.now - step.max_age_days * DAY)
                log = log.where(~np.isin(log.item, expired))
            case SelectSegment():
                log = log.where(np.isin(log.visitor, facts.segment(step)))
            case Decay():
                log = decay(log, step, facts.now)
            case _:
                assert_never(step)
    return log


def drop_bots(log: Log, limits: DropBots) -> Log:
    """Drop every row of a visitor, or of a day's address, that was ever faster than a person."""
    log = log.where(~_too_fast(log.visitor, log.time, limits))
    live = np.flatnonzero(log.address)
    live = live[np.lexsort((log.time[live], log.address[live]))]
    keep = np.ones(len(log), dtype=bool)
    keep[live] = ~_too_fast(log.address[live], log.time[live], limits)
    return log.where(keep)


def _too_fast(who: Array, time: Array, limits: DropBots) -> Array:
    person = np.cumsum(run_begins(who))
    flagged = np.zeros(len(who) + 1, dtype=bool)
    for most, seconds in ((limits.max_per_minute, 60), (limits.max_per_day, DAY)):
        burst = (person[most:] == person[:-most]) & (time[most:] - time[:-most] < seconds)
        flagged[person[most:][burst]] = True
    return flagged[person]


def decay(log: Log, step: Decay, now: int) -> Log:
    # Ages are whole days, so that weights, and the counts made of them, hold for the day.
    age = np.maximum(now // DAY - log.time // DAY, 0)
    return replace(log, weight=log.weight * halved(age / step.half_life_days))


def halved(times: Array) -> Array:
    """Never quite zero, so that the oldest rows still count where there is nothing newer."""
    return np.exp2(-np.minimum(times, 60)).astype(np.float32)
