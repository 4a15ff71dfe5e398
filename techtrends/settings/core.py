"""Settings of the index, the server and the jobs."""

import re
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
