"""What else the shipped names can mean, from `data/senses.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache

from techtrends.analysis.companies.base import DATA


@dataclass(frozen=True)
class Senses:
    # Names that, capitalised, usually or seldom mean the company. Others always do.
    usually: frozenset[str]
    seldom: frozenset[str]
    # Names that are verbs too, in lower case.
    verbs: frozenset[str]
    # Phrases that hold a name and are not about the company.
    other_phrases: tuple[str, ...]
    # By company id, the words nearby that speak for and against the company.
    words_for: dict[str, frozenset[str]]
    words_against: dict[str, frozenset[str]]


@cache
def senses() -> Senses:
    table = tomllib.loads((DATA / "senses.toml").read_text(encoding="utf-8"))
    return Senses(
        frozenset(_entries(table["usually"])),
        frozenset(_entries(table["seldom"])),
        frozenset(_entries(table["verbs"].lower())),
        _entries(table["other_phrases"]),
        {company: frozenset(words.split()) for company, words in table["for"].items()},
        {company: frozenset(words.split()) for company, words in table["against"].items()},
    )


def _entries(text: str) -> tuple[str, ...]:
    return tuple(entry.strip() for entry in text.split(","))
