"""Downloading a file from an address that the operator chose, and from where that redirects."""

import logging
import time
from pathlib import Path

from requests import Request

from techtrends.crawler.failures import FetchError, Reason
from techtrends.crawler.fetcher import Fetcher
from techtrends.crawler.http import MAX_REDIRECTS, HttpReply, host_of

log = logging.getLogger(__name__)

_BACKOFF_SECONDS = (2.0, 15.0)
_PATIENCE_SECONDS = 600
_SLOWEST_BYTES_A_SECOND = 100_000
# A file may have grown since its size was announced.
_MOST_GROWTH_BYTES = 500_000_000


def download(fetcher: Fetcher, url: str, path: Path, size: int = 0) -> None:
    """Write over `path`. The expected `size` sets the limits, and passing failures are retried."""
    for backoff in (*_BACKOFF_SECONDS, None):
        asked = 0.0
        try:
            reply = _follow(fetcher, url, path, size)
            if reply.status == 200:
                return
            asked = reply.retry_after(time.time()) or 0
            raise reply.failure()
        except FetchError as error:
            if backoff is None or not error.may_pass or asked > _PATIENCE_SECONDS:
                raise
            log.info("%s; trying again", error)
            time.sleep(max(backoff, asked))


def _follow(fetcher: Fetcher, url: str, path: Path, size: int) -> HttpReply:
    seconds = fetcher.settings.timeout_seconds + size / _SLOWEST_BYTES_A_SECOND
    most = size + _MOST_GROWTH_BYTES
    for _ in range(MAX_REDIRECTS + 1):
        host = host_of(url)
        with path.open("wb") as file:
            reply = fetcher.http.send(
                Request("GET", url), seconds=seconds, max_bytes=most, trusted=True, into=file
            )
            if file.tell() > most:
                raise FetchError(Reason.TOO_LARGE, f"{host} sent far more than it announced")
        target = reply.redirect()
        if target is None:
            return reply
        if reply.url.startswith("https:") and not target.startswith("https:"):
            raise FetchError(Reason.BAD_ADDRESS, f"{host} redirects to an insecure address")
        url = target
    raise FetchError(Reason.REDIRECTS, f"{host} redirects too often")
