"""Joins the operator's entries to the shipped base, so that no company is there twice."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from techtrends.analysis.companies.legal_names import (
    identity,
    identity_without_trade,
    short_name,
    slug,
    without_register_note,
)
from techtrends.analysis.companies.senses import senses
from techtrends.model import Company

_MOST_NAMESAKES = 100
_SHORT_WORDS = frozenset(
    {"inc", "ltd", "co", "of", "and", "the", "new", "air", "oil", "gas", "one", "two", "sun", "old"}
)


class Base:
    """Companies by id. An entry joins the company it describes or else becomes a new one."""

    def __init__(self, companies: Iterable[Company]) -> None:
        self.companies: dict[str, Company] = {}
        self._ids_by_identity: dict[str, dict[str, None]] = defaultdict(dict)
        self._id_by_ticker: dict[str, str] = {}
        self._next_number: dict[str, int] = defaultdict(lambda: 2)
        for company in companies:
            self._keep(company)

    def add(self, entry: Company) -> Company:
        """Returns the entry with the id of its company. An entry without an id has id ""."""
        entry = _with_short_name(entry)
        known = self._find(entry)
        if known is None:
            entry = entry._replace(id=slug(entry.id) or self._free_id(entry))
            self._keep(entry)
            return entry
        self._keep(joined(known, entry))
        return entry._replace(id=known.id)

    def _find(self, entry: Company) -> Company | None:
        if entry.id and slug(entry.id) in self.companies:
            return self.companies[slug(entry.id)]
        if entry.ticker in self._id_by_ticker:
            holder = self.companies[self._id_by_ticker[entry.ticker]]
            # Exchanges give a ticker to another company once it is free.
            if _agree(holder, entry) and _resemble(holder, entry):
                return holder
        for key in dict.fromkeys((identity(entry.name), identity_without_trade(entry.name))):
            for company_id in islice(self._ids_by_identity.get(key, ()), _MOST_NAMESAKES):
                company = self.companies[company_id]
                if _agree(company, entry) and not _may_be_namesake(company, entry, key):
                    return company
        return None

    def _keep(self, company: Company) -> None:
        self.companies[company.id] = company
        for key in set(map(identity, company.names)):
            self._ids_by_identity[key][company.id] = None
        if company.ticker:
            self._id_by_ticker[company.ticker] = company.id

    def _free_id(self, entry: Company) -> str:
        stem = chosen = slug(entry.name) or "company"
        while chosen in self.companies:
            chosen = f"{stem}-{self._next_number[stem]}"
            self._next_number[stem] += 1
        return chosen


def merged_base(shipped: Iterable[Company], entries: Iterable[Company]) -> dict[str, Company]:
    """The whole base, from entries that `Base.add` has given their ids."""
    base = {company.id: company for company in shipped}
    for entry in entries:
        base[entry.id] = joined(base[entry.id], entry) if entry.id in base else entry
    return base


def joined(company: Company, entry: Company) -> Company:
    """The company keeps its id and short name, and gains what the entry adds."""
    names = {name.casefold() for name in company.names}

    def new(offered: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for name in offered if name.casefold() not in names)

    return company._replace(
        sector=company.sector or entry.sector,
        domain=company.domain or entry.domain,
        ticker=company.ticker or entry.ticker,
        aliases=company.aliases + new((entry.name, *entry.aliases)),
        former_names=company.former_names + new(entry.former_names),
    )


def _with_short_name(entry: Company) -> Company:
    """ACME ROBOTICS INC /DE/ is shown as Acme Robotics, and its full name becomes an alias."""
    full = without_register_note(entry.name)
    if full.isupper() and (entry.ticker or full != short_name(full)):
        full = " ".join(word.title() if _is_word(word) else word for word in full.split())
        full = full.replace("'S", "'s")
    name = short_name(full)
    aliases = dict.fromkeys(alias for alias in (full, *entry.aliases) if alias != name)
    return entry._replace(name=name, aliases=tuple(aliases))


def _is_word(capitals: str) -> bool:
    """As opposed to initials, which stay as they are."""
    return len(capitals) > 3 or capitals.strip(".,").lower() in _SHORT_WORDS


def _resemble(company: Company, entry: Company) -> bool:
    beginnings = {identity(name)[:3] for name in company.names}
    theirs = {identity(word)[:3] for word in (entry.name, *entry.name.split())}
    return not beginnings.isdisjoint(theirs)


def _may_be_namesake(company: Company, entry: Company, key: str) -> bool:
    """Mercury Systems is not Mercury, nor is the listed Genius Group the lyrics site Genius."""
    if entry.domain or not set(entry.aliases).isdisjoint(company.aliases):
        return False
    is_plain_word = any(name in senses().seldom and identity(name) == key for name in company.names)
    return is_plain_word and (entry.ticker is not None or key != identity(entry.name))


def _agree(company: Company, entry: Company) -> bool:
    """Namesakes with different domains are different companies."""
    if not company.domain or not entry.domain:
        return True
    ours, theirs = f".{company.domain}", f".{entry.domain}"
    return ours.endswith(theirs) or theirs.endswith(ours)
