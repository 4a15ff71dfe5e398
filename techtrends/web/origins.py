"""Keeping other sites' pages from using the server through a reader's browser."""

import ipaddress
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Any

from werkzeug.exceptions import BadRequest, Forbidden
from werkzeug.utils import redirect

_HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+?)\.?)(?::[0-9]{1,5})?")
_ORIGIN = re.compile(r"https?://([^/?#]+)")
_LOOPBACK_NAMES = ("localhost", "*.localhost")
_READING_METHODS = ("GET", "HEAD", "OPTIONS")
_FETCHING_PATH = "example"
# This page calls that path by itself, unless its query begins so.
_FETCHING_PAGE, _ASK_FIRST = "explore/link", "confirm=1&"


class OriginGuard:
    def __init__(self, app: Any, hosts: Iterable[str]) -> None:
        self._app = app
        self._hosts = tuple(hosts)

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        host = environ.get("HTTP_HOST", "localhost").lower()
        if not self._is_known(host, environ):
            raise BadRequest(
                f"This server does not answer for the host {host[:100]!r}. Its operator can add"
                " the name to the setting server.hosts."
            )
        if self._is_own(host, environ):
            return self._app(environ, start_response)
        path, query = environ.get("PATH_INFO", "").strip("/"), environ.get("QUERY_STRING", "")
        if path == _FETCHING_PAGE and not query.startswith(_ASK_FIRST):
            return redirect(f"?{_ASK_FIRST}{query}")(environ, start_response)
        if path == _FETCHING_PATH or environ["REQUEST_METHOD"] not in _READING_METHODS:
            raise Forbidden(
                "A browser may ask this only from this site's own pages. A program that calls"
                " itself a browser must send the header X-TechTrends."
            )
        return self._app(environ, start_response)

    def _is_known(self, host: str, environ: dict[str, Any]) -> bool:
        """A stranger can point a name at this machine (DNS rebinding), but not an IP address."""
        parts = _HOST.fullmatch(host)
        if not parts:
            return False
        name, known = parts["ipv6"] or parts["name"], [*_LOOPBACK_NAMES, *self._hosts]
        # This is nginx's server_name. Other servers may copy it from the request.
        if "uwsgi.version" in environ and (named := environ.get("SERVER_NAME", "").lower()):
            known += [named.removeprefix("www."), f"www.{named}", named]
        return any(fnmatchcase(name, pattern) for pattern in known) or _is_address(name)

    def _is_own(self, host: str, environ: dict[str, Any]) -> bool:
        """Whether the request comes from one of this site's pages, or from no page at all."""
        if site := environ.get("HTTP_SEC_FETCH_SITE"):
            return site in ("same-origin", "none")
        if page := environ.get("HTTP_ORIGIN") or environ.get("HTTP_REFERER"):
            origin = _ORIGIN.match(page.lower())
            # A proxy may have put its upstream's address in the place of the site's name.
            return bool(origin and origin[1] in (host, *self._hosts))
        # Over plain HTTP a page can have a browser send none of those. It can't add a header for
        # another origin, nor change the browser's name, which in all of them mentions Gecko.
        return "HTTP_X_TECHTRENDS" in environ or "Gecko" not in environ.get("HTTP_USER_AGENT", "")


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
