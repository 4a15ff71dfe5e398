"""The company base: the operator's entries, and the whole base with its names for look-up."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection

from techtrends.analysis.companies.typed import domains_in, names_in
from techtrends.model import Company
from techtrends.preprocess.tokens import fold, tokens
from techtrends.store.database import LISTED, as_json
from techtrends.store.schema import collected, derived, row_of

_AS_JSON = "json_array(id, name, sector, domain, json(aliases), json(former_names), ticker)"
_FOUND = "(SELECT count(*) FROM found_mentions WHERE company_id = id)"
# Counting in the view `mentions` for each company would read all of it. This counts in an index
# and adds what corrections changed.
_COUNTED = f"""
    WITH corrected (company_id, change) AS MATERIALIZED (
        SELECT company_id, sum(change) FROM (
            SELECT company_id, 1 AS change FROM stated_mentions
            UNION ALL
            SELECT name, -1 FROM corrections AS said CROSS JOIN found_mentions AS found
            ON found.post_id = said.post_id AND found.company_id = name WHERE kind = 'company'
        ) GROUP BY company_id
    )
    SELECT id, name, {_FOUND} + coalesce(change, 0) AS posts
    FROM companies LEFT JOIN corrected ON company_id = id
"""
# A short name wins over another company's alias, and both over a ticker.
_SHORT_NAME, _OTHER_NAME, _TICKER = range(3)


class Covered(NamedTuple):
    id: str
    name: str
    posts: int


def unpacked(packed: str) -> list[Company]:
    return list(map(_company, orjson.loads(packed)))


def packed_base(connection: Connection) -> str:
    """Shipped and imported companies as one JSON text, which is cheap to hand to a worker."""
    query = f"SELECT json_group_array({_AS_JSON}) FROM companies WHERE NOT is_discovered"
    return connection.exec_driver_sql(query).scalar_one()


def base(connection: Connection) -> list[Company]:
    return unpacked(packed_base(connection))


def by_ids(connection: Connection, company_ids: Iterable[str]) -> dict[str, Company]:
    rows = connection.exec_driver_sql(
        f"SELECT id, {_AS_JSON} FROM companies WHERE id IN {LISTED}",
        (as_json(company_ids),),
    )
    return {company_id: _company(orjson.loads(packed)) for company_id, packed in rows}


def imported_entries(connection: Connection) -> list[Company]:
    rows = connection.exec_driver_sql("SELECT entry FROM imported_companies ORDER BY rowid")
    return [_company(orjson.loads(entry)) for entry in rows.scalars()]


def save_entries(connection: Connection, entries: Collection[Company]) -> None:
    """An entry replaces the earlier one of the same company and name."""
    if entries:
        connection.exec_driver_sql(
            f"INSERT INTO {row_of(collected.imported_companies)}"
            " ON CONFLICT DO UPDATE SET entry = excluded.entry",
            [(entry.id, fold(entry.name), as_json(entry)) for entry in entries],
        )


def delete_entries(connection: Connection) -> int:
    return connection.exec_driver_sql("DELETE FROM imported_companies").rowcount


def change_base(
    connection: Connection, changed: Collection[Company], removed: Collection[str]
) -> None:
    stale = (as_json([*removed, *(company.id for company in changed)]),)
    connection.exec_driver_sql(f"DELETE FROM companies WHERE id IN {LISTED}", stale)
    connection.exec_driver_sql(f"DELETE FROM company_names WHERE company_id IN {LISTED}", stale)
    _insert(connection, changed, discovered=False)


def add_discovered(connection: Connection, startups: Iterable[Sequence[str]]) -> None:
    """Takes ids with their names."""
    _insert(
        connection, [Company(company_id, name) for company_id, name in startups], discovered=True
    )


def unmentioned_discoveries(connection: Connection) -> list[str]:
    """The ids of discovered startups that no post or correction names any more."""
    rows = connection.exec_driver_sql(
        """
        SELECT id FROM companies WHERE is_discovered
            AND NOT EXISTS (SELECT 1 FROM found_mentions WHERE company_id = id)
            AND id NOT IN (SELECT coalesce(company_id, name) FROM corrections)
        """
    )
    return list(rows.scalars())


def _insert(connection: Connection, changed: Collection[Company], discovered: bool) -> None:
    if not changed:
        return
    connection.exec_driver_sql(
        f"INSERT OR IGNORE INTO {row_of(derived.companies)}",
        [
            (*firm[:4], *map(as_json, (firm.aliases, firm.former_names)), firm.ticker, discovered)
            for firm in changed
        ],
    )
    connection.exec_driver_sql(
        f"INSERT OR IGNORE INTO {row_of(derived.company_names)}",
        [row for company in changed for row in _name_rows(company)],
    )


def resolve_company(connection: Connection, typed: str) -> str | None:
    """The id for an id, any of a company's names, its legal name, its ticker or its address."""
    query = "SELECT id FROM companies WHERE id = ?"
    if company_id := connection.exec_driver_sql(query, (fold(typed.strip()),)).scalar():
        return company_id
    named = f"""
        SELECT id FROM company_names JOIN companies ON id = company_id
        WHERE key = ? ORDER BY rank = {_TICKER}, is_discovered, rank, {_FOUND} DESC, id LIMIT 1
    """
    owning = f"SELECT id FROM companies WHERE domain = ? ORDER BY {_FOUND} DESC, id LIMIT 1"
    attempts = [(named, name_key(name)) for name in names_in(typed)]
    attempts += [(owning, domain) for domain in domains_in(typed)]
    found = (connection.exec_driver_sql(query, (value,)).scalar() for query, value in attempts)
    return next(filter(None, found), None)


def covered(connection: Connection, company_ids: list[str]) -> list[Covered]:
    """In the order given."""
    rows = connection.exec_driver_sql(f"{_COUNTED} WHERE id IN {LISTED}", (as_json(company_ids),))
    return sorted(map(Covered._make, rows), key=lambda company: company_ids.index(company.id))


def name_keys(connection: Connection, prefix: str) -> list[str]:
    query = "SELECT DISTINCT key FROM company_names WHERE key >= ? AND key < ?"
    return list(connection.exec_driver_sql(query, (prefix, prefix + "\U0010ffff")).scalars())


def starting_with(connection: Connection, prefix: str, limit: int) -> list[Covered]:
    """Companies that posts mention and whose name or alias begins so, most covered first."""
    key = name_key(prefix)
    if not key:
        return []
    rows = connection.exec_driver_sql(
        f"""
        {_COUNTED}
        WHERE id IN (SELECT company_id FROM company_names WHERE key >= ? AND key < ? AND rank < ?)
            AND posts > 0
        ORDER BY posts DESC, id LIMIT ?
        """,
        (key, key + "\U0010ffff", _TICKER, limit),
    )
    return list(map(Covered._make, rows))


def find(connection: Connection, typed: str, sector: str | None) -> list[Covered]:
    """The company that is meant, and those that have a word in a name that begins so."""
    key = name_key(typed)
    if typed.strip() and not key:
        return []
    meant = resolve_company(connection, typed)
    rows = connection.exec_driver_sql(
        f"""
        {_COUNTED}
        WHERE (:sector IS NULL OR sector = :sector) AND (
            :key = '' OR id = :meant
            OR id IN (SELECT company_id FROM company_names WHERE instr(' ' || key, ' ' || :key))
        ) AND (NOT is_discovered OR posts)
        ORDER BY id = :meant DESC,
            id IN (SELECT company_id FROM company_names WHERE key = :key) DESC, posts DESC, id
        """,
        {"key": key, "meant": meant, "sector": sector and sector.strip().lower()},
    )
    return list(map(Covered._make, rows))


def _company(fields: list[Any]) -> Company:
    company_id, name, sector, domain, aliases, former_names, ticker = fields
    return Company(company_id, name, sector, domain, tuple(aliases), tuple(former_names), ticker)


def name_key(name: str) -> str:
    return " ".join(tokens(name.replace("'", "").replace("’", "")))


def _name_rows(company: Company) -> Iterator[tuple[str, str, int]]:
    ranked = [(company.name, _SHORT_NAME), *((name, _OTHER_NAME) for name in company.names[1:])]
    if company.ticker:
        ranked.append((company.ticker, _TICKER))
    return ((key, company.id, rank) for name, rank in ranked if (key := name_key(name)))
