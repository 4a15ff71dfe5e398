"""The small tables of techtrends.toml."""

import re
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from techtrends.settings.base import Section


def _host_name(typed: str) -> str:
    """Also from a pasted address, such as https://Trends.example.org:8443/."""
    host = urlsplit(f"//{typed.strip().split('://')[-1]}").hostname or ""
    name = host.rstrip(".").encode("idna").decode()
    if not re.fullmatch(r"(\*\.)?[\w.:-]+", name):
        raise ValueError("write a name such as trends.example.org or *.example.org")
    return name


def _site_address(typed: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", typed.strip(), re.IGNORECASE):
        raise ValueError("write an address such as https://trends.example.org, with no password")
    return typed.strip().rstrip("/")


HostName = Annotated[str, AfterValidator(_host_name)]


class Embeddings(Section):
    budget_seconds: Annotated[float, Field(ge=0)] = 120
    # A model's name on the Hugging Face hub, or a local folder with the same files.
    model: str = "Xenova/all-MiniLM-L6-v2"


class Popularity(Section):
    duration: Annotated[float, Field(ge=0)] = 1
    votes: Annotated[float, Field(ge=0)] = 1
    comments: Annotated[float, Field(ge=0)] = 1


class Cache(Section):
    memcached: Annotated[str, Field(pattern=r"^(\S+:\d{1,5})?$")] = ""


class Server(Section):
    # The names that the site is reached by, besides localhost and IP addresses.
    hosts: tuple[HostName, ...] = ()
    # Where a person opens the site, for links that are made outside any request to it.
    url: Annotated[str, AfterValidator(_site_address)] = "http://127.0.0.1:8000"
    # How many HTTP proxies in front of the server may be believed about the client's address.
    trusted_proxies: Annotated[int, Field(ge=0, le=5)] = 0
    examples_per_minute: Annotated[int, Field(ge=1)] = 20


class Workers(Section):
    # Local processes; 0 means one per core, up to eight.
    processes: Annotated[int, Field(ge=0)] = 0
    # A redis:// address hands per-link work to `techtrends worker` processes instead.
    broker: Annotated[str, Field(repr=False, pattern=r"^(rediss?://.+)?$")] = ""
    # A chunk with no answer after this long is sent again.
    retry_seconds: Annotated[float, Field(gt=0)] = 120
    # About twice the number of worker processes keeps them all busy.
    chunks_in_flight: Annotated[int, Field(ge=1, le=1000)] = 16


class PagesSettings(Section):
    extraction_seconds: Annotated[float, Field(gt=0, le=3600)] = 20
    # HTML older than this is dropped once its text is extracted; 0 keeps it for ever.
    html_retention_days: Annotated[int, Field(ge=0, le=100_000)] = 0


class TopicsSettings(Section):
    # Replaces the shipped list of technologies; a relative path starts at the data folder.
    file: Path | None = None
    min_links: int = Field(default=4, ge=2)
    false_discovery_rate: float = Field(default=0.1, gt=0, lt=1)

    def within(self, data: Path) -> "TopicsSettings":
        """With `file` made absolute, so that every process reads the same one."""
        return self.model_copy(update={"file": self.file and data / self.file.expanduser()})


class CompaniesSettings(Section):
    # The least confidence of a mention. Unset, it is the one with the best F0.5 in training.
    threshold: float | None = Field(default=None, gt=0, le=1)


class UiSettings(Section):
    # Lead images load from the sites that host them, which then see each reader's address.
    remote_images: bool = False
