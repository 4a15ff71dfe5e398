"""All sections together, and reading them from the file and the environment."""

import os
import tomllib
from pathlib import Path
from typing import Any

import platformdirs
from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from techtrends.errors import InvalidInput
from techtrends.settings.browsemaps import SHIPPED_MAPS, ActivitySettings, Browsemaps
from techtrends.settings.core import (
    Cache,
    CompaniesSettings,
    Embeddings,
    PagesSettings,
    Popularity,
    Server,
    TopicsSettings,
    UiSettings,
    Workers,
)
from techtrends.settings.crawl import FetchSettings, ScheduleSettings, SourcesSettings

_PREFIX = "TECHTRENDS_"
FILE_NAME = "techtrends.toml"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX, env_nested_delimiter="__", extra="forbid", frozen=True
    )

    data: Path
    sources: SourcesSettings = Field(default_factory=SourcesSettings)
    fetch: FetchSettings = Field(default_factory=FetchSettings)
    schedule: ScheduleSettings = Field(default_factory=ScheduleSettings)
    pages: PagesSettings = Field(default_factory=PagesSettings)
    embeddings: Embeddings = Field(default_factory=Embeddings)
    popularity: Popularity = Field(default_factory=Popularity)
    topics: TopicsSettings = Field(default_factory=TopicsSettings)
    activity: ActivitySettings = Field(default_factory=ActivitySettings)
    browsemaps: Browsemaps = Field(default_factory=SHIPPED_MAPS.copy)
    companies: CompaniesSettings = Field(default_factory=CompaniesSettings)
    cache: Cache = Field(default_factory=Cache)
    server: Server = Field(default_factory=Server)
    ui: UiSettings = Field(default_factory=UiSettings)
    workers: Workers = Field(default_factory=Workers)

    @classmethod
    def settings_customise_sources(cls, settings_cls: Any, *_: Any, **sources: Any) -> Any:
        return sources["env_settings"], sources["init_settings"]


def data_folder() -> Path:
    named = os.environ.get(f"{_PREFIX}DATA")
    return (
        Path(named).expanduser().absolute() if named else platformdirs.user_data_path("techtrends")
    )


def load_settings(data: Path | None = None) -> Settings:
    data = data or data_folder()
    for name in os.environ:
        section = name.removeprefix(_PREFIX).partition("__")[0].lower()
        if name.startswith(_PREFIX) and "__" in name and section not in Settings.model_fields:
            raise InvalidInput(f"Unknown setting {name}: there is no section '{section}'.")
    try:
        settings = Settings(**_read_file(data / FILE_NAME), data=data)
    except ValidationError as error:
        raise InvalidInput("\n".join(map(_describe, error.errors()))) from None
    except SettingsError as error:
        raise InvalidInput(f"Bad setting in the environment: {error}; lists are JSON.") from None
    return settings.model_copy(update={"data": data, "topics": settings.topics.within(data)})


def _read_file(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InvalidInput(f"{FILE_NAME} is not valid TOML in UTF-8: {error}") from None
    for name in tables:
        if name == "data" or name not in Settings.model_fields:
            raise InvalidInput(f"Unknown setting '{name}' in {FILE_NAME}.")
    return tables


def _describe(problem: Any) -> str:
    key = ".".join(map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        return f"Unknown setting '{key}'."
    return f"Bad setting '{key}': {problem['msg'].removeprefix('Value error, ')}"
