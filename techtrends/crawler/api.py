"""Asking a source's JSON API, within the limits that it announces."""

import json
import time
from contextlib import suppress
from typing import Any

from requests import Request

from techtrends.crawler.failures import FetchError, HostBusy, Reason
from techtrends.crawler.fetcher import Fetcher
from techtrends.crawler.http import MAX_PAUSE_SECONDS, HttpReply, host_of, whole

# A type, or the shapes of an object's members by name.
Shape = type | dict[str, Any]

_MAX_BYTES = 50_000_000
_BACKOFF_SECONDS = (0.5, 2.0)
_UNSPECIFIED_PAUSE_SECONDS = 10


class Garbled(FetchError):
    """An error sent as a success, or a reply cut short. The next one may be sound."""


def _parse(body: bytes, host: str, shape: Shape) -> Any:
    """A reply of the wrong shape is a failure, never an empty result."""
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        raise Garbled(Reason.REFUSED, f"{host} answered with something other than JSON") from None
    if not _fits(value, shape):
        raise Garbled(Reason.REFUSED, f"{host} answered without what was asked for")
    return value


def _fits(value: Any, shape: Shape) -> bool:
    if isinstance(shape, type):
        return isinstance(value, shape)
    return isinstance(value, dict) and all(_fits(value.get(name), shape[name]) for name in shape)


def _pause_asked(reply: HttpReply, now: float) -> float:
    pauses = [reply.retry_after(now) or 0]
    # Reddit and Arctic Shift count seconds from now; Lobsters gives a time.
    with suppress(KeyError, ValueError):
        if reply.status == 429 or float(reply.headers["X-Ratelimit-Remaining"]) < 1:
            pauses.append(float(reply.headers["X-Ratelimit-Reset"]))
    if reply.status == 429:
        with suppress(KeyError, ValueError):
            pauses.append(float(reply.headers["RateLimit-Reset"]) - now)
        return min(max(pauses) or _UNSPECIFIED_PAUSE_SECONDS, MAX_PAUSE_SECONDS)
    return min(max(pauses), MAX_PAUSE_SECONDS)


class Api:
    """A pause outlives the process; one longer than `patience` seconds fails the call."""

    def __init__(self, fetcher: Fetcher, patience: float) -> None:
        self._fetcher = fetcher
        self._patience = patience

    def json(
        self,
        url: str,
        *,
        shape: Shape = object,
        rest: float = 0,
        method: str = "GET",
        **request: Any,
    ) -> Any:
        """The decoded reply. `request` takes `params`, `headers`, `data` and `auth`.

        With `rest`, calls to the host from all processes take turns that many seconds apart.
        """
        for backoff in _BACKOFF_SECONDS:
            try:
                return self._attempt(Request(method, url, **request), shape, rest)
            except FetchError as error:
                may_pass = error.may_pass or isinstance(error, Garbled)
                if not may_pass or isinstance(error, HostBusy):
                    raise
            time.sleep(backoff)
        return self._attempt(Request(method, url, **request), shape, rest)

    def _attempt(self, request: Request, shape: Shape, rest: float) -> Any:
        hosts, host = self._fetcher.hosts, host_of(request.url)
        name = f"the API at {host}"
        if rest:
            with hosts.turn(name, rest, self._patience) as turn:
                reply = self._send(request)
                turn.asked = _pause_asked(reply, time.time())
        else:
            wait = hosts.resume_at(name) - time.time()
            if wait > self._patience:
                raise HostBusy(name, time.time() + wait)
            time.sleep(max(wait, 0))
            reply = self._send(request)
            hosts.pause(name, _pause_asked(reply, time.time()))
        return _parse(whole(reply, _MAX_BYTES), host, shape)

    def _send(self, request: Request) -> HttpReply:
        seconds = self._fetcher.settings.timeout_seconds
        return self._fetcher.http.send(request, seconds=seconds, max_bytes=_MAX_BYTES, trusted=True)
