"""Whole responses, cached in front of Flask by the state of the data and the request."""

import hashlib
import zlib
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import parse_qsl

import orjson
from werkzeug.http import parse_etags
from werkzeug.wrappers import Response

from techtrends.web.cache_stores import LocalCache

# Browsers may keep a reply but must ask again, since a snapshot can be published at any time.
CACHEABLE = "public, no-cache"
_LIFETIME_SECONDS = 24 * 3600
_COMPRESS_ABOVE = 64 * 1024
# memcached's default limit on an item, less room for its key.
_LARGEST_ENTRY = 1_000_000

Headers = list[tuple[str, str]]


class CachingMiddleware:
    def __init__(self, app: Any, store: LocalCache, freshness: Callable[[], object | None]) -> None:
        self._app, self._store, self._freshness = app, store, freshness

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET" or (state := self._freshness()) is None:
            return self._app(environ, start_response)
        key = self._key(environ, state)
        entry = self._store.get(key)
        if entry:
            (headers, body), outcome = _unpack(entry), "hit"
        else:
            response = Response.from_app(self._app, environ)
            if (
                response.status_code != 200
                or response.headers.get("Cache-Control") != CACHEABLE
                or "Set-Cookie" in response.headers
            ):
                return response(environ, start_response)
            body, outcome = response.get_data(), "miss"
            response.close()
            response.set_etag(hashlib.blake2b(body, digest_size=12).hexdigest())
            headers = response.headers.to_wsgi_list()
            if len(entry := _pack(headers, body)) <= _LARGEST_ENTRY:
                self._store.set(key, entry, _LIFETIME_SECONDS)
        headers.append(("X-Cache", outcome))
        held = environ.get("HTTP_IF_NONE_MATCH")
        # nginx weakens the tag of a reply that it compresses.
        if held and parse_etags(held).contains_weak(dict(headers)["ETag"].strip('"')):
            start_response("304 Not Modified", [h for h in headers if "Content-" not in h[0]])
            return []
        start_response("200 OK", headers)
        return [body]

    def _key(self, environ: dict[str, Any], state: object) -> str:
        pairs = parse_qsl(environ.get("QUERY_STRING", ""), True, encoding="latin-1")
        # The sort is stable, because the order of repeated parameters has meaning.
        pairs.sort(key=lambda pair: pair[0])
        # Feeds and links hold the site's address.
        place = [environ.get(name) for name in ("wsgi.url_scheme", "HTTP_HOST", "SCRIPT_NAME")]
        request = ascii((state, place, environ.get("PATH_INFO"), pairs))
        return f"reply:{hashlib.blake2b(request.encode(), digest_size=20).hexdigest()}"


def _pack(headers: Headers, body: bytes) -> bytes:
    compressed = len(body) > _COMPRESS_ABOVE
    head = orjson.dumps([headers, compressed])
    return head + b"\n" + (zlib.compress(body, 1) if compressed else body)


def _unpack(entry: bytes) -> tuple[Headers, bytes]:
    head, _, body = entry.partition(b"\n")
    headers, compressed = orjson.loads(head)
    return [(name, value) for name, value in headers], zlib.decompress(body) if compressed else body
