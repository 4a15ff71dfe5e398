"""The base with a real register imported."""

from pathlib import Path

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.merging import Base
from techtrends.formats.companies import read_companies
from techtrends.model import Company


def with_sec_companies(data: Path) -> list[Company]:
    """The base as it is after importing the SEC's tickers."""
    base = Base(shipped_companies())
    for entry in read_companies(data / "companies" / "sec_tickers.jsonl.gz"):
        if isinstance(entry, Company):
            base.add(entry)
    return list(base.companies.values())
