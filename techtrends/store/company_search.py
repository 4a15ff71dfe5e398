"""The companies that may be meant by text that is no company's name."""

from collections.abc import Iterator
from difflib import get_close_matches

from sqlalchemy import Connection

from techtrends.analysis.companies.typed import domains_in, names_in
from techtrends.store import companies
from techtrends.store.companies import Covered

_LEAST_LIKENESS = 0.75
_MOST_WORDS = 4


def near(connection: Connection, typed: str, limit: int) -> list[Covered]:
    """Those with a longer name, or else a shorter one, or else one that is spelt alike."""
    domains = domains_in(typed)
    name = domains[-1].partition(".")[0] if domains else names_in(typed)[-1]
    if not (key := companies.name_key(name)):
        return []
    return companies.find(connection, key, None)[:limit] or companies.covered(
        connection, list(dict.fromkeys(_alike(connection, key, limit)))[:limit]
    )


def _alike(connection: Connection, key: str, limit: int) -> Iterator[str]:
    words = key.split()
    beginnings = [" ".join(words[:count]) for count in range(min(len(words), _MOST_WORDS), 0, -1)]
    # A slip of the finger rarely hits the first letter, and this spares most comparisons.
    spelt_alike = get_close_matches(
        key, companies.name_keys(connection, key[0]), limit, _LEAST_LIKENESS
    )
    for name in (*beginnings, *spelt_alike):
        if company_id := companies.resolve_company(connection, name):
            yield company_id
