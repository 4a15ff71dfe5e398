"""Finding sources by name, without importing those that are not asked for."""

from importlib.metadata import EntryPoint, entry_points
from typing import Any

from techtrends.errors import InvalidInput
from techtrends.settings.crawl import SOURCE_ENTRY_POINTS, SourceSettings, SourcesSettings

_BUILT_IN = {
    "hackernews": "techtrends.crawler.sources.hackernews:HackerNews",
    "feeds": "techtrends.crawler.sources.feeds:Feeds",
    "reddit": "techtrends.crawler.sources.reddit:Reddit",
    "lobsters": "techtrends.crawler.sources.lobsters:Lobsters",
}


def configured(sources: SourcesSettings) -> dict[str, SourceSettings]:
    """The built-in sources, and each outside one that has a table in the settings."""
    return dict(iter(sources))


def enabled(sources: SourcesSettings) -> list[str]:
    return [name for name, settings in configured(sources).items() if settings.enabled]


def settings_of(sources: SourcesSettings, name: str) -> SourceSettings:
    known = configured(sources)
    if name in known:
        return known[name]
    if entry_points(group=SOURCE_ENTRY_POINTS, name=name):
        raise InvalidInput(f"To use {name}, add a [sources.{name}] table to techtrends.toml.")
    raise InvalidInput(f"There is no source {name!r}. Choose from: {', '.join(known)}.")


def load(name: str) -> Any:
    """The source's class."""
    if name in _BUILT_IN:
        return EntryPoint(name, _BUILT_IN[name], SOURCE_ENTRY_POINTS).load()
    return entry_points(group=SOURCE_ENTRY_POINTS)[name].load()
