"""Links: one row per canonical URL."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection

from techtrends.preprocess.urls import canonical_key, site_of
from techtrends.store.database import LISTED, as_json
from techtrends.store.inserting import insert

# By URL: its canonical key, unless it is unusable, and its site.
Identities = Mapping[str, tuple[str | None, str | None]]


def identify(urls: Iterable[str]) -> Identities:
    """The part of `ensure` that needs no database, and that another process can do."""
    return {url: _identity(url) for url in urls}


def _identity(url: str) -> tuple[str | None, str | None]:
    return canonical_key(url), site_of(url)


def _ids_of_keys(connection: Connection, keys: Iterable[str]) -> dict[str, int]:
    rows = connection.exec_driver_sql(
        f"SELECT key, id FROM links WHERE key IN {LISTED}", (as_json(keys),)
    )
    return dict(rows.all())


def ensure(
    connection: Connection, urls: Iterable[str], known: Identities | None = None
) -> dict[str, int]:
    """The link id of each usable URL, adding the links that are new."""
    known = known or {}
    identities = {url: known.get(url) or _identity(url) for url in urls}
    keys = {url: key for url, (key, _) in identities.items() if key}
    ids = _ids_of_keys(connection, keys.values())
    new = {key: identities[url][1] for url, key in keys.items() if key not in ids}
    if new:
        insert(connection, "links", "key, site", [*new.items()])
        ids |= _ids_of_keys(connection, new)
    return {url: ids[key] for url, key in keys.items()}


def find(connection: Connection, url: str) -> int | None:
    key = canonical_key(url)
    return _ids_of_keys(connection, [key]).get(key) if key else None
