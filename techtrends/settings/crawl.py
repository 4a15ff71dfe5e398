"""Settings of the sources, the fetcher and the schedule."""

import datetime
from importlib.metadata import entry_points
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, ConfigDict, Field, SecretStr, ValidationError, model_validator

from techtrends.settings.base import Section

SOURCE_ENTRY_POINTS = "techtrends.sources"


def _web_address(text: str) -> str:
    parts = urlsplit(text.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("must be an address that begins with http:// or https://")
    return text.strip()


def _bare_name(text: str) -> str:
    return text.strip().lower().lstrip(".")


WebAddress = Annotated[str, AfterValidator(_web_address)]
BaseAddress = Annotated[WebAddress, AfterValidator(lambda address: address.rstrip("/"))]
BareName = Annotated[str, AfterValidator(_bare_name)]
Subreddit = Annotated[
    str,
    Field(pattern=r"^(/?r/)?[A-Za-z0-9_.]{2,32}$"),
    AfterValidator(lambda name: name.rpartition("/")[2].lower()),
]


class SourceSettings(Section):
    """What every `[sources.NAME]` table has."""

    enabled: bool = True
    interval_minutes: float = Field(15, gt=0, le=1440)


class RecheckedSettings(SourceSettings):
    # How many stored and hidden posts are asked about again in a day.
    recheck_per_day: int = Field(20_000, ge=0)


class HackerNewsSettings(RecheckedSettings):
    api: BaseAddress = "https://hacker-news.firebaseio.com/v0"
    search_api: BaseAddress = "https://hn.algolia.com/api/v1"
    # Where `backfill --dump` finds the dump. None stands for HF_ENDPOINT, or else huggingface.co.
    hub: BaseAddress | None = None
    history_years: float = Field(5, ge=0, le=100)
    # 0 turns comments off.
    comment_years: float = Field(2, ge=0, le=100)


class FeedsSettings(SourceSettings):
    # None stands for the starter list.
    urls: tuple[WebAddress, ...] | None = None


class RedditSettings(RecheckedSettings):
    enabled: bool = False
    recheck_per_day: int = Field(192_000, ge=0)
    client_id: str | None = None
    client_secret: SecretStr | None = None
    username: str | None = Field(None, pattern=r"^[A-Za-z0-9_-]+$")
    subreddits: tuple[Subreddit, ...] = Field(("programming", "technology"), min_length=1)
    api: BaseAddress = "https://oauth.reddit.com"
    token_url: WebAddress = "https://www.reddit.com/api/v1/access_token"
    archive_api: BaseAddress = "https://arctic-shift.photon-reddit.com/api"

    @model_validator(mode="before")
    @classmethod
    def _on_with_credentials(cls, table: Any) -> Any:
        if isinstance(table, dict) and (table.get("client_id") or table.get("client_secret")):
            return {"enabled": True, **table}
        return table


class LobstersSettings(RecheckedSettings):
    enabled: bool = False
    recheck_per_day: int = Field(384, ge=0, le=2400)
    api: BaseAddress = "https://lobste.rs"


class SourcesSettings(Section):
    """The built-in sources, and a table for any that an installed package adds."""

    model_config = ConfigDict(extra="allow")

    hackernews: HackerNewsSettings = HackerNewsSettings()
    feeds: FeedsSettings = FeedsSettings()
    reddit: RedditSettings = RedditSettings()
    lobsters: LobstersSettings = LobstersSettings()

    @model_validator(mode="after")
    def _check_outside_tables(self) -> Self:
        tables = self.model_extra or {}
        for name, table in tables.items():
            found = entry_points(group=SOURCE_ENTRY_POINTS, name=name)
            if not found:
                raise ValueError(f"unknown source sources.{name}: no installed package adds it")
            try:
                tables[name] = found[name].load().Settings.model_validate(table)
            except ValidationError as error:
                fault = error.errors()[0]
                key = ".".join(["sources", name, *map(str, fault["loc"])])
                raise ValueError(f"{key}: {fault['msg']}") from None
        return self


_SKIPPED_EXTENSIONS = """
    7z apk avi avif bmp bz2 deb dmg doc docx epub exe flac gif gifv gz heic ico iso jpeg jpg m4a m4v
    mkv mov mp3 mp4 ogg pdf png ppt pptx ps rar rpm svg tar tgz tif tiff wav webm webp xls xlsx xz
    zip
"""
_SKIPPED_SITES = """
    bsky.app discord.com discord.gg docs.google.com drive.google.com facebook.com figma.com
    imgur.com instagram.com linkedin.com lobste.rs open.spotify.com redd.it reddit.com threads.com
    threads.net tiktok.com twitch.tv twitter.com vimeo.com x.com youtu.be youtube.com
"""


class FetchSettings(Section):
    allow_loopback: bool = False
    host_delay_seconds: float = Field(1.0, ge=0, le=3600)
    max_age_days: float = Field(30, ge=0, le=36500)
    round_seconds: float = Field(60, ge=0, le=3600)
    timeout_seconds: float = Field(20, gt=0, le=300)
    max_bytes: int = Field(5_000_000, gt=0)
    workers: int = Field(64, ge=1, le=256)
    min_free_gb: float = Field(1.0, ge=0)
    # An address or e-mail for site owners, sent in the User-Agent.
    contact: str | None = Field(None, pattern=r"^[ -~]+$")
    skip_extensions: tuple[BareName, ...] = tuple(_SKIPPED_EXTENSIONS.split())
    skip_sites: tuple[BareName, ...] = tuple(_SKIPPED_SITES.split())


class ScheduleSettings(Section):
    # In the machine's time zone.
    build_at: datetime.time = datetime.time(3)
