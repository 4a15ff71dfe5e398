"""Keeping the stored base equal to the shipped companies joined with the operator's entries."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import Connection

from techtrends.analysis.companies.base import linker_version, shipped_companies
from techtrends.analysis.companies.merging import Base, joined, merged_base
from techtrends.model import Company
from techtrends.preprocess.tokens import fold
from techtrends.store import companies
from techtrends.store.database import Database
from techtrends.store.state import Key

_SHIPPED = Key("companies.shipped", "")
# Rises whenever the base changes.
BASE_REVISION = Key("companies.revision", 0)


def install_base(db: Database) -> None:
    """Store the shipped companies, at first start and after an upgrade."""
    with db.read() as connection:
        if _SHIPPED.get(connection) == linker_version():
            return
    with db.write() as connection:
        _rebuild(connection)
        _SHIPPED.put(connection, linker_version())


def import_companies(db: Database, entries: Iterable[Company]) -> Counter[str]:
    """Returns how many companies were `new`, `updated` and `unchanged`."""
    install_base(db)
    with db.read() as connection:
        base = Base(companies.base(connection))
    known = set(base.companies)
    placed: dict[tuple[str, str], Company] = {}
    for entry in map(base.add, entries):
        # The SEC lists a company once for each class of share.
        key = (entry.id, fold(entry.name))
        placed[key] = joined(placed[key], entry) if key in placed else entry
    with db.write() as connection:
        companies.save_entries(connection, placed.values())
        changed = _rebuild(connection)
    return Counter(
        "new" if company not in known else "updated" if company in changed else "unchanged"
        for company in {entry.id for entry in placed.values()}
    )


def clear_imported(db: Database) -> int:
    with db.write() as connection:
        count = companies.delete_entries(connection)
        _rebuild(connection)
    return count


def _rebuild(connection: Connection) -> set[str]:
    """Returns the ids of the companies that are new or different."""
    old = {company.id: company for company in companies.base(connection)}
    new = merged_base(shipped_companies(), companies.imported_entries(connection))
    changed = [company for company in new.values() if company != old.get(company.id)]
    removed = old.keys() - new.keys()
    if changed or removed:
        companies.change_base(connection, changed, removed)
        BASE_REVISION.put(connection, BASE_REVISION.get(connection) + 1)
    return {company.id for company in changed}
