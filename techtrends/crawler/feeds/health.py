"""How each feed is doing. Nothing here repeats a feed's path, query or password."""

from sqlalchemy import Connection

from techtrends.crawler.feeds import subscriptions
from techtrends.crawler.feeds.schedule import FeedState, next_time
from techtrends.settings.crawl import FeedsSettings
from techtrends.times import DAY, iso_time

_DEAD_AFTER = 3 * DAY
# So that two tries, with the machine off in between, condemn no feed.
_DEAD_AFTER_FAILURES = 3
_MOST_NAMED = 5


def problems(connection: Connection, settings: FeedsSettings, now: int) -> list[str]:
    """The feeds that will hardly come back without the operator."""
    states = subscriptions.states(connection, settings)
    dead = {url: state for url, state in states.items() if _is_dead(state, now)}
    if not dead:
        return []
    count = "A feed is" if len(dead) == 1 else f"{len(dead)} feeds are"
    return [
        f"{count} gone or failing for days: {name_failures(dead)}."
        " See `techtrends feeds list`, and mend or remove what is dead."
    ]


def _is_dead(state: FeedState, now: int) -> bool:
    is_long = state.failures >= _DEAD_AFTER_FAILURES and now - state.failing_since >= _DEAD_AFTER
    return state.is_gone or is_long


def name_failures(failing: dict[str, FeedState]) -> str:
    named = [f"{subscriptions.label_of(url)}: {state.error}" for url, state in failing.items()]
    more = [f"and {len(named) - _MOST_NAMED} more"] if len(named) > _MOST_NAMED else []
    return "; ".join(named[:_MOST_NAMED] + more)


def describe(state: FeedState, now: int) -> str:
    facts = ["not read yet" if state.read is None else f"read {iso_time(state.read)}"]
    if (when := next_time(state, now)) > now:
        facts.append(f"next {iso_time(when)}")
    if state.error:
        facts.append(f"failing: {state.error}")
    return "; ".join(facts)
