"""What is known of names: which are a product's, which are no firm's, and which are the same."""

import re
from functools import cache, lru_cache

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.legal_names import TRADE_WORDS, identity, short_name
from techtrends.analysis.events.sentences import read_lines

# What products.txt has as the maker of a community's project.
NO_MAKER = "-"
# What one report adds to a name and the next leaves out: Neptune.ai, Neptune AI, Neptune Labs.
_OPTIONAL_ENDING = re.compile(
    r"(?<=\w\w)(?:\.(?:ai|io|com|co|dev|app|sh|so|fm|tv|net|org)"
    r"| (?:ai|labs?|technologies|technology|software|systems|networks|security))$",
    re.IGNORECASE,
)


@lru_cache(maxsize=10_000)
def firm_key(name: str) -> str:
    """What the spellings of one firm's name have in common."""
    return identity(_OPTIONAL_ENDING.sub("", short_name(name)))


@cache
def listed_keys() -> frozenset[str]:
    """The shipped companies, whose names the linker passes over where it is in doubt."""
    return frozenset(
        firm_key(name)
        for company in shipped_companies()
        for name in (company.name, *company.aliases, *company.former_names)
    )


@cache
def makers() -> dict[str, str]:
    """The company behind each product: "Gmail" is no firm, and stands for one."""
    return {word: maker for maker, *words in read_lines("products.txt") for word in words}


@cache
def kinds() -> dict[str, str]:
    """Whether a word is a person's name, a place, an authority and so on."""
    return {word: kind for kind, *words in read_lines("kinds.txt") for word in words}


class Names:
    def may_be_firm(self, name: str) -> bool:
        """Whether a name that the linker's recogniser found is no known person or place."""
        words = name.lower().split()
        return words[-1] in TRADE_WORDS or kinds().keys().isdisjoint(words)
