"""The companies that ship with the product."""

import csv
import hashlib
from functools import cache
from pathlib import Path

from techtrends.model import Company
from techtrends.versions import VERSIONS

DATA = Path(__file__).parent / "data"


@cache
def shipped_companies() -> tuple[Company, ...]:
    with (DATA / "companies.csv").open(encoding="utf-8", newline="") as file:
        return tuple(
            Company(
                row["id"],
                row["name"],
                row["sector"],
                row["domain"],
                _names(row["aliases"]),
                _names(row["former_names"]),
                row["ticker"] or None,
            )
            for row in csv.DictReader(file)
        )


@cache
def linker_version() -> str:
    """Changes with the shipped base, the word lists, the weights and the code."""
    digest = hashlib.sha256()
    for path in sorted(DATA.iterdir()):
        digest.update(path.read_bytes())
    return f"{VERSIONS['companies']}.{digest.hexdigest()[:12]}"


def _names(cell: str) -> tuple[str, ...]:
    return tuple(cell.split("|")) if cell else ()
