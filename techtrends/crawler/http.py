"""One HTTP exchange, limited in time and size, optionally to public addresses only."""

import http.client
import io
import logging
import os
import socket
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from requests.adapters import HTTPAdapter
from requests_hardened.ip_filter import InvalidIPAddress
from requests_hardened.ip_filter_adapter import IPFilterAdapter

from techtrends.crawler.failures import FetchError, Reason

PRODUCT = "TechTrendsBot"
VERSION = version("techtrends")
MAX_REDIRECTS = 8
MAX_PAUSE_SECONDS = 7 * 86400
_MAX_ADDRESS_LENGTH = 8000

# Their warnings quote whole addresses, which may hold a token. Every failure is reported here.
for _library in ("urllib3", "requests_hardened"):
    logging.getLogger(_library).setLevel(logging.ERROR)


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
class Reply:
    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes = b""

    def redirect(self) -> str | None:
        location = self.headers.get("Location")
        if self.status not in (301, 302, 303, 307, 308) or not location:
            return None
        # Headers are decoded as Latin-1, while sites send addresses in UTF-8.
        location = location.encode("latin-1").decode(errors="replace")
        try:
            return web_address(urljoin(self.url, location))
        except (ValueError, FetchError):
            message = f"{host_of(self.url)} redirects to something that is not a web address"
            raise FetchError(Reason.BAD_ADDRESS, message) from None

    def retry_after(self, now: float) -> float | None:
        """The seconds for which the server asked to be left alone."""
        value = self.headers.get("Retry-After", "").strip()
        if self.status < 300 or not value:
            return None
        try:
            date = parsedate_tz(value)
            seconds = mktime_tz(date) - now if date else int(value)
        except (ValueError, OverflowError):
            return None
        return min(max(seconds, 0), MAX_PAUSE_SECONDS)

    def failure(self) -> FetchError:
        passing = self.status >= 500 or self.status in (408, 429)
        return FetchError(
            Reason.SERVER_ERROR if passing else Reason.REFUSED,
            f"{host_of(self.url)} answered with HTTP status {self.status}",
            self.status,
        )


class _DeadlineReader(io.RawIOBase):
    """Turns a socket's timeout, which limits silence, into a limit on the whole reply."""

    def __init__(self, raw: Any, sock: socket.socket) -> None:
        self._raw, self._sock = raw, sock
        self._deadline = time.monotonic() + (sock.gettimeout() or 0)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        remaining = self._deadline - time.monotonic()
        if remaining <= 0:
            raise TimeoutError
        self._sock.settimeout(remaining)
        return self._raw.readinto(buffer)

    def close(self) -> None:
        self._raw.close()
        super().close()


class _DeadlineResponse(http.client.HTTPResponse):
    def __init__(self, sock: socket.socket, *args: Any, **kwargs: Any) -> None:
        super().__init__(sock, *args, **kwargs)
        self.fp = io.BufferedReader(_DeadlineReader(self.fp.detach(), sock))


class _PlainConnection(urllib3.connection.HTTPConnection):
    response_class = _DeadlineResponse


class _SecureConnection(urllib3.connection.HTTPSConnection):
    response_class = _DeadlineResponse


class _Adapter(HTTPAdapter):
    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        pool.ConnectionCls = _SecureConnection if pool.scheme == "https" else _PlainConnection
        return pool


class _GuardedAdapter(_Adapter, IPFilterAdapter):
    pass


class Http:
    """Sends through adapters, because a session reads a redirect's body whatever its size.

    Follows no redirect and keeps no cookie. Safe to share between threads.
    """

    def __init__(self, agent: str, allow_loopback: bool) -> None:
        self._headers = {"User-Agent": agent, "Accept-Encoding": "gzip, deflate", "Accept": "*/*"}
        self._trusted = _Adapter()
        self._guarded = {
            scheme: _GuardedAdapter(scheme == "https", allow_loopback)
            for scheme in ("http", "https")
        }

    def send(
        self,
        request: requests.Request,
        *,
        seconds: float,
        max_bytes: int,
        trusted: bool = False,
        wanted: Callable[[Reply], bool] = lambda reply: True,
    ) -> Reply:
        """Only a `trusted` address, one the operator chose, may be private or go through a proxy.

        A body is read where the status is 2xx and the headers are `wanted`. Reading stops just
        past `max_bytes` of decoded data, so a longer `body` means that it was cut.
        """
        address = request.url = web_address(request.url)
        host, parts = host_of(address), urlsplit(address)
        if not trusted and parts.port not in (None, 80, 443) and (parts.port or 0) < 1024:
            raise FetchError(Reason.BAD_ADDRESS, f"port {parts.port} is not one for web pages")
        request.headers = self._headers | request.headers
        adapter = self._trusted if trusted else self._guarded[parts.scheme]
        timeout: Any = urllib3.Timeout(total=seconds)
        started = time.monotonic()
        try:
            with adapter.send(
                request.prepare(),
                stream=True,
                timeout=timeout,
                verify=os.environ.get("REQUESTS_CA_BUNDLE") or True,
                proxies=requests.utils.get_environ_proxies(address) if trusted else {},
            ) as response:
                reply = Reply(address, response.status_code, response.headers)
                if 200 <= reply.status < 300 and wanted(reply):
                    reply.body = _read(response, max_bytes)
                return reply
        except InvalidIPAddress:
            raise FetchError(Reason.PRIVATE_ADDRESS, f"{host} is not a public address") from None
        except requests.exceptions.SSLError:
            raise FetchError(Reason.UNREACHABLE, f"no secure connection to {host}") from None
        except (OSError, ValueError, urllib3.exceptions.HTTPError):
            if time.monotonic() - started >= seconds:
                raise FetchError(Reason.TIMEOUT, f"{host} took too long to answer") from None
            message = f"{host} could not be reached, or broke off its reply"
            raise FetchError(Reason.UNREACHABLE, message) from None

    def close(self) -> None:
        for adapter in (self._trusted, *self._guarded.values()):
            adapter.close()


def _read(response: requests.Response, max_bytes: int) -> bytes:
    body = bytearray()
    for chunk in response.iter_content(65536):
        body += chunk
        if len(body) > max_bytes:
            break
    return bytes(body)


def whole(reply: Reply, max_bytes: int) -> bytes:
    """The body of a successful reply that was not cut."""
    if not 200 <= reply.status < 300:
        raise reply.failure()
    if len(reply.body) > max_bytes:
        message = f"the reply from {host_of(reply.url)} is over the limit of {max_bytes:,} bytes"
        raise FetchError(Reason.TOO_LARGE, message)
    return reply.body
