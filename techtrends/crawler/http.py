"""One HTTP exchange, limited in time and size, optionally to public addresses only."""

import io
import logging
import os
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version
from statistics import median_low
from typing import IO, Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3

from techtrends.crawler.connections import Adapter, NotPublic, is_public, is_public_or_loopback
from techtrends.crawler.failures import FetchError, Reason
from techtrends.errors import Unavailable

PRODUCT = "TechTrendsBot"
VERSION = version("techtrends")
MAX_REDIRECTS = 8
MAX_PAUSE_SECONDS = 7 * 86400
_MAX_ADDRESS_LENGTH = 8000

# Its warnings quote whole addresses, which may hold a token. Every failure is reported here.
logging.getLogger("urllib3").setLevel(logging.ERROR)


def user_agent(contact: str | None) -> str:
    return f"{PRODUCT}/{VERSION} (self-hosted news search{f'; +{contact}' if contact else ''})"


def web_address(url: str) -> str:
    """The address as it will be sent, so that checks and the connection read it alike."""
    try:
        if len(url) <= _MAX_ADDRESS_LENGTH and urlsplit(url.strip()).scheme in ("http", "https"):
            prepared = requests.PreparedRequest()
            prepared.prepare_url(url.strip(), None)
            address = str(prepared.url).partition("#")[0]
            host_of(address).encode("idna")
            return address
    except ValueError:
        pass
    raise FetchError(Reason.BAD_ADDRESS, "not a valid http or https address")


def host_of(address: str) -> str:
    """The host's name, with its port where that is unusual."""
    parts = urlsplit(address)
    name = (parts.hostname or "").rstrip(".")
    return name if parts.port in (None, 80, 443) else f"{name}:{parts.port}"


@dataclass
class HttpReply:
    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes = b""

    def address_in(self, header: str) -> str:
        # Headers are decoded as Latin-1, while sites send addresses in UTF-8.
        return self.headers.get(header, "").encode("latin-1").decode(errors="replace")

    def redirect(self) -> str | None:
        location = self.address_in("Location")
        if self.status not in (301, 302, 303, 307, 308) or not location:
            return None
        try:
            return web_address(urljoin(self.url, location))
        except (ValueError, FetchError):
            message = f"{host_of(self.url)} redirects to something that is not a web address"
            raise FetchError(Reason.BAD_ADDRESS, message) from None

    def seconds_until(self, header: str, now: float) -> float | None:
        """To the date in a header, by the server's own clock where it tells the time."""
        date = _http_date(self.headers.get(header, ""))
        return None if date is None else date - (_http_date(self.headers.get("Date", "")) or now)

    def retry_after(self, now: float) -> float | None:
        """The seconds for which the server asked to be left alone."""
        seconds = self.seconds_until("Retry-After", now)
        try:
            seconds = int(self.headers.get("Retry-After", "")) if seconds is None else seconds
        except ValueError:
            return None
        return min(max(seconds, 0), MAX_PAUSE_SECONDS)

    def stated_status(self) -> str:
        meaning = {410: " (gone for good)", 429: " (a rate limit: too many requests)"}
        return f"HTTP status {self.status}{meaning.get(self.status, '')}"

    def failure(self) -> FetchError:
        passing = self.status >= 500 or self.status in (408, 429)
        return FetchError(
            Reason.SERVER_ERROR if passing else Reason.REFUSED,
            f"{host_of(self.url)} answered with {self.stated_status()}",
            self.status,
        )


def _http_date(value: str) -> int | None:
    try:
        date = parsedate_tz(value)
        return mktime_tz(date) if date else None
    except (ValueError, OverflowError):
        return None


class Http:
    """Sends through adapters, because a session reads a redirect's body whatever its size.

    Follows no redirect and keeps no cookie. Safe to share between threads.
    """

    def __init__(self, agent: str, allow_loopback: bool) -> None:
        self._headers = {"User-Agent": agent, "Accept-Encoding": "gzip, deflate", "Accept": "*/*"}
        self._clock_leads: dict[str, float] = {}
        self._trusted = Adapter(lambda address: True)
        self._guarded = Adapter(is_public_or_loopback if allow_loopback else is_public)

    def send(
        self,
        request: requests.Request,
        *,
        seconds: float,
        max_bytes: int,
        trusted: bool = False,
        wanted: Callable[[HttpReply], bool] = lambda reply: True,
        into: IO[bytes] | None = None,
    ) -> HttpReply:
        """Only a `trusted` address, one the operator chose, may be private or go through a proxy.

        A body is read where the status is 2xx and the headers are `wanted`. Reading stops just
        past `max_bytes` of decoded data, so a longer `body` means that it was cut. With `into`, the
        body goes to that file instead.
        """
        address = request.url = web_address(request.url)
        host, parts = host_of(address), urlsplit(address)
        if not trusted and parts.port not in (None, 80, 443) and (parts.port or 0) < 1024:
            raise FetchError(Reason.BAD_ADDRESS, f"port {parts.port} is not one for web pages")
        request.headers = self._headers | request.headers
        adapter = self._trusted if trusted else self._guarded
        timeout: Any = urllib3.Timeout(total=seconds)
        started = time.monotonic()
        try:
            with adapter.send(
                request.prepare(),
                stream=True,
                timeout=timeout,
                verify=os.getenv("REQUESTS_CA_BUNDLE") or os.getenv("CURL_CA_BUNDLE") or True,
                proxies=requests.utils.get_environ_proxies(address) if trusted else {},
            ) as response:
                reply = HttpReply(address, response.status_code, response.headers)
                if date := _http_date(reply.headers.get("Date", "")):
                    self._clock_leads[host] = date - time.time()
                if 200 <= reply.status < 300 and wanted(reply):
                    memory = io.BytesIO()
                    _copy(response, into or memory, max_bytes)
                    reply.body = memory.getvalue()
                return reply
        except NotPublic:
            raise FetchError(Reason.PRIVATE_ADDRESS, f"{host} is not a public address") from None
        except requests.exceptions.SSLError:
            raise FetchError(Reason.UNREACHABLE, f"no secure connection to {host}") from None
        except (OSError, ValueError, urllib3.exceptions.HTTPError):
            if time.monotonic() - started >= seconds:
                raise FetchError(Reason.TIMEOUT, f"{host} took too long to answer") from None
            message = f"{host} could not be reached, or broke off its reply"
            raise FetchError(Reason.UNREACHABLE, message) from None

    def clock_lead(self) -> float | None:
        """The seconds by which most servers asked since `close` are ahead, if any told the time."""
        leads = list(self._clock_leads.values())
        return median_low(leads) if leads else None

    def close(self) -> None:
        self._clock_leads.clear()
        for adapter in (self._trusted, self._guarded):
            adapter.close()


def _copy(response: requests.Response, file: IO[bytes], max_bytes: int) -> None:
    for chunk in response.iter_content(65536):
        try:
            file.write(chunk)
        except OSError as error:
            raise Unavailable(f"a download could not be saved: {error.strerror}") from None
        if file.tell() > max_bytes:
            break


def whole(reply: HttpReply, max_bytes: int) -> bytes:
    """The body of a successful reply that was not cut."""
    if not 200 <= reply.status < 300:
        raise reply.failure()
    if len(reply.body) > max_bytes:
        message = f"the reply from {host_of(reply.url)} is over the limit of {max_bytes:,} bytes"
        raise FetchError(Reason.TOO_LARGE, message)
    return reply.body
