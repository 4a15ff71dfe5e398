"""Checking what the operator asks to have watched."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Literal, get_args

from techtrends.answers.request import Desk
from techtrends.errors import BadParameter
from techtrends.index.query import wanted
from techtrends.store.watches.records import Place, Rule
from techtrends.times import DAY, duration_seconds
from techtrends.watches.reading import WatchedQuery, read_query

PLACES = get_args(Place)
_NAME = re.compile(r"\w[\w .+#-]{0,63}(?<! )")
_LONGEST_PERIOD_DAYS = 366
_MOST_VOTES = 10**9


def check_name(name: str) -> None:
    """It is public, so an address that was typed in its place is refused, and not repeated."""
    if not _NAME.fullmatch(name):
        raise BadParameter("name", "it takes up to 64 letters, digits, spaces and . _ - + #.")


def checked_rule(
    desk: Desk,
    query: str,
    places: Sequence[str],
    min_votes: int | None,
    every: str | timedelta | None,
    on: Literal["match", "spike"],
) -> tuple[Rule, WatchedQuery]:
    if on not in ("match", "spike"):
        raise BadParameter("on", "it should be 'match' or 'spike'.")
    if min_votes is not None and not (isinstance(min_votes, int) and 0 <= min_votes <= _MOST_VOTES):
        raise BadParameter("min_votes", "it should be a whole number, from 0 to a billion.")
    if on == "spike" and (every is not None or min_votes is not None):
        raise BadParameter("on", "a spike is told at once, so it takes no period and no votes.")
    text = query.encode(errors="replace").decode().strip()
    rule = Rule(text, _places(places, min_votes, on), min_votes, _seconds(every), on)
    try:
        read = read_query(desk, rule)
    except BadParameter as error:
        if places:
            raise
        # It may ask for what only posts have, such as a title.
        rule = replace(rule, places=rule.places[:1])
        read = read_query(desk, rule)
        read.notices.append(f"Only posts are watched: {error.cause.partition(';')[0].rstrip('.')}.")
    if not any(wanted(next(iter(read.nodes.values())))):
        raise BadParameter("query", " ".join(["it names nothing to look for.", *read.notices]))
    return rule, read


def _places(given: Sequence[str], min_votes: int | None, on: str) -> tuple[Place, ...]:
    asked = {*given} or ({"posts", "comments"} if min_votes is None else {"posts"})
    if asked - {*PLACES}:
        raise BadParameter("in", f"it should be one of {', '.join(PLACES)}.")
    if min_votes is not None and asked & {"comments", "jobs"}:
        raise BadParameter("min_votes", "only posts have votes, so leave out comments and jobs.")
    if on == "spike" and "jobs" in asked:
        raise BadParameter("on", "jobs come once a month, so they have no daily spikes.")
    # Old posts have fewer pages than new ones, so only their titles can be compared.
    if on == "spike" and "posts" in asked:
        asked = asked - {"posts"} | {"titles"}
    return tuple(p for p in PLACES if p in asked and not (p == "titles" and "posts" in asked))


def _seconds(every: str | timedelta | None) -> int | None:
    if every is None:
        return None
    try:
        seconds = (
            int(every.total_seconds()) if isinstance(every, timedelta) else duration_seconds(every)
        )
    except ValueError:
        raise BadParameter("every", "it should be a duration such as 30m, 6h, 1d or 1w.") from None
    if not 0 < seconds <= _LONGEST_PERIOD_DAYS * DAY:
        raise BadParameter("every", "it should be more than nothing, and a year at most.")
    return seconds
