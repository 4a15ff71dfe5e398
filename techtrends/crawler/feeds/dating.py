"""The times of a feed's posts: the stated date where it can be used, and otherwise a guess."""

from collections.abc import Mapping

from techtrends.crawler.feeds.entries import FeedEntry
from techtrends.formats import fields
from techtrends.model import Observation
from techtrends.store.rewinding import TOLERANCE_SECONDS
from techtrends.times import DAY

# By post id, the times that a post dated by our clock might have. The latest that has come holds.
# Keeping them all is what lets its date recover from a clock that was ahead, or is behind.
Guesses = dict[str, list[int]]

# More undated entries than this in a new feed are its archive, not today's news.
_MOST_UNDATED_NEWS = 10


def date_entries(
    entries: Mapping[str, FeedEntry],
    known: Mapping[str, Observation],
    now: int,
    last_read: int | None,
) -> tuple[dict[str, int], Guesses]:
    """Each entry's time, and the guesses behind those that are dated by the clock."""
    archive = _archive_times(entries, now) if last_read is None else {}
    times, guesses = {}, {}
    for post_id, entry in entries.items():
        stated = fields.moment(entry.date, now)
        if post := known.get(post_id):
            # An edit must not move a post, but a date that can now be read replaces a guess.
            was_guessed = post.time == post.first_seen
            times[post_id] = min(stated, post.time) if stated and was_guessed else post.time
        elif found := stated or archive.get(post_id):
            times[post_id] = found
        else:
            times[post_id] = now
            # A stated date or a last reading that lies ahead may mean that our clock is behind.
            ahead = [time for time in (entry.date, last_read) if time and time > now]
            guesses[post_id] = [now, *ahead[:1]]
    return times, guesses


def _archive_times(entries: Mapping[str, FeedEntry], now: int) -> dict[str, int]:
    """For the entries of unknown age in a new feed: each a day before the entry above it."""
    undated = [entry for entry in entries.values() if not fields.moment(entry.date, now)]
    is_archive = sum(entry.date is None for entry in undated) > _MOST_UNDATED_NEWS
    stated = (fields.moment(entry.date, now) for entry in entries.values())
    times, above = {}, next(filter(None, stated), now) + DAY
    for post_id, entry in entries.items():
        if entry.date is None and (is_archive or entry.has_unreadable_date):
            times[post_id] = above = above - DAY
        else:
            above = fields.moment(entry.date, now) or above
    return times


def reconsider(guesses: list[int], now: int, clock_lead: float | None) -> tuple[int, list[int]]:
    """The best of a post's guesses by today's clock, and those that are worth keeping."""
    past = [guess for guess in guesses if guess <= now]
    if not past:
        return now, [*guesses, now]
    best = max(past)
    # Once the clock is trusted, a time that it gave while it was ahead must never come true.
    is_confirmed = clock_lead is not None and abs(clock_lead) <= TOLERANCE_SECONDS
    is_settled = now - best > (TOLERANCE_SECONDS if is_confirmed else 7 * DAY)
    return best, [best] if is_settled else guesses
