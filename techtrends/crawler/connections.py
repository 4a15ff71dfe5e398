"""Connections that go only to addresses that were checked, and whose replies have a deadline."""

import http.client
import io
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

import urllib3
from requests.adapters import HTTPAdapter
from urllib3.util import connection

Address = IPv4Address | IPv6Address
Guard = Callable[[Address], bool]

# How long an address may stay silent while the host has others to try.
_SECONDS_FOR_AN_ADDRESS = 3
_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Tunnels, relays and reserved ranges, which some Python releases take for global.
_SPECIAL = tuple(
    map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20"))
)


class NotPublic(Exception):
    """The guard admits none of a host's addresses."""


def is_public(address: Address) -> bool:
    """An IPv6 address that stands for an IPv4 one is judged as that."""
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in _NAT64:
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in _GLOBAL_UNICAST:
            return False
    is_special = address.is_multicast or any(address in network for network in _SPECIAL)
    return address.is_global and not is_special


def is_public_or_loopback(address: Address) -> bool:
    return address.is_loopback or is_public(address)


class _DeadlineReader(io.RawIOBase):
    """Turns a socket's timeout, which limits silence, into a limit on the whole reply."""

    def __init__(self, raw: Any, sock: socket.socket) -> None:
        self._raw, self._sock = raw, sock
        self._deadline = time.monotonic() + (sock.gettimeout() or 0)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        self._sock.settimeout(_seconds_until(self._deadline))
        return self._raw.readinto(buffer)

    def close(self) -> None:
        self._raw.close()
        super().close()


def _seconds_until(deadline: float) -> float:
    remaining = deadline - time.monotonic()
    if remaining <= 0:
        raise TimeoutError
    return remaining


class _DeadlineResponse(http.client.HTTPResponse):
    def __init__(self, sock: socket.socket, *args: Any, **kwargs: Any) -> None:
        super().__init__(sock, *args, **kwargs)
        self.fp = io.BufferedReader(_DeadlineReader(self.fp.detach(), sock))


class _PlainConnection(urllib3.connection.HTTPConnection):
    response_class = _DeadlineResponse

    def __init__(self, *args: Any, guard: Guard, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._guard = guard

    def _new_conn(self) -> socket.socket:
        """The name is resolved once, so it cannot change between the check and the connection."""
        seconds: Any = self.timeout
        deadline = time.monotonic() + seconds
        *others, last = self._admitted_addresses()
        for position, address in enumerate(others):
            share = _seconds_until(deadline) / (len(others) + 1 - position)
            with suppress(OSError):
                return self._connect_to(address, min(share, _SECONDS_FOR_AN_ADDRESS), deadline)
        return self._connect_to(last, _seconds_until(deadline), deadline)

    def _admitted_addresses(self) -> list[str]:
        family = connection.allowed_gai_family()
        answers = socket.getaddrinfo(self.host.strip("[]"), self.port, family, socket.SOCK_STREAM)
        addresses = dict.fromkeys(str(answer[4][0]) for answer in answers)
        if admitted := [address for address in addresses if self._guard(ip_address(address))]:
            return admitted
        raise NotPublic

    def _connect_to(self, address: str, seconds: float, deadline: float) -> socket.socket:
        sock = connection.create_connection(
            (address, self.port), seconds, socket_options=self.socket_options
        )
        sock.settimeout(max(deadline - time.monotonic(), seconds))
        return sock


class _SecureConnection(_PlainConnection, urllib3.connection.HTTPSConnection):
    pass


class Adapter(HTTPAdapter):
    def __init__(self, guard: Guard) -> None:
        super().__init__()
        self._guard = guard

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        pool.ConnectionCls = _SecureConnection if pool.scheme == "https" else _PlainConnection
        pool.conn_kw["guard"] = self._guard
        return pool
