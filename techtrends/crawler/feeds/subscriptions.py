"""Which feeds are read: the configured or starter list, with the operator's changes on top."""

import hashlib
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from urllib.parse import urlsplit

from sqlalchemy import Connection

from techtrends.crawler.feeds.schedule import FeedState
from techtrends.errors import NotFound
from techtrends.settings.crawl import FeedsSettings
from techtrends.store import crawl_sources

SOURCE = "feeds"
# Titles by address; None marks a feed of the starter list that was removed.
_CHANGES = "subscriptions"


def key_of(url: str) -> str:
    """The name of a feed's state. It survives a move to https and repeats no token."""
    address = url.partition("://")[2].removeprefix("www.").rstrip("/")
    return f"feed.{hashlib.blake2b(address.encode(), digest_size=8).hexdigest()}"


def site_name(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def label_of(url: str) -> str:
    """All that logs and `status` say of a feed, since its path, query or title may hold a token."""
    return f"{site_name(url)}#{key_of(url)[-6:]}"


def subscribed(connection: Connection, settings: FeedsSettings) -> dict[str, str]:
    """Titles by address, each feed once."""
    changes = crawl_sources.recall(connection, SOURCE, _CHANGES, {})
    if settings.urls is None:
        starter = tomllib.loads(files(__package__).joinpath("starter.toml").read_text("utf-8"))
        feeds = starter | changes
    else:
        feeds = changes | {url: changes.get(url) or "" for url in settings.urls}
    distinct = {key_of(url): (url, title) for url, title in feeds.items() if title is not None}
    return dict(distinct.values())


def states(connection: Connection, settings: FeedsSettings) -> dict[str, FeedState]:
    """What is remembered of each subscribed feed, by its address."""
    return {
        url: FeedState(**crawl_sources.recall(connection, SOURCE, key_of(url), {}))
        for url in subscribed(connection, settings)
    }


def address_to_keep(connection: Connection, settings: FeedsSettings, given: str, found: str) -> str:
    """A feed on another host would become trusted, so there the given address is what is kept."""
    is_known = key_of(given) in map(key_of, subscribed(connection, settings))
    return given if is_known or site_name(found) != site_name(given) else found


def ask_next_round(connection: Connection, url: str, found: str) -> None:
    """Whatever wait the feed was in, now that it is known to answer at `found`."""
    stored = crawl_sources.recall(connection, SOURCE, key_of(url), {})
    stored.update(address=None if found == url else found, conditions={}, asked=0, due=0)
    crawl_sources.remember(connection, SOURCE, {key_of(url): stored})


def add(connection: Connection, settings: FeedsSettings, feeds: Mapping[str, str]) -> int:
    """Returns how many were new."""
    known = set(map(key_of, subscribed(connection, settings)))
    new = {key_of(url): (url, title) for url, title in feeds.items() if key_of(url) not in known}
    _change(connection, dict(new.values()))
    return len(new)


def remove(connection: Connection, settings: FeedsSettings, name: str) -> None:
    """`name` is the feed's address or its label."""
    feeds = subscribed(connection, settings)
    found = [url for url in feeds if key_of(url) == key_of(name) or label_of(url) == name]
    if not found:
        raise NotFound("There is no feed with this address; see `techtrends feeds list`.")
    if key_of(found[0]) in map(key_of, settings.urls or ()):
        raise NotFound("This feed comes from sources.feeds.urls; remove it there.")
    _change(connection, dict.fromkeys(found))


def _change(connection: Connection, changes: Mapping[str, str | None]) -> None:
    earlier = crawl_sources.recall(connection, SOURCE, _CHANGES, {})
    crawl_sources.remember(connection, SOURCE, {_CHANGES: {**earlier, **changes}})
