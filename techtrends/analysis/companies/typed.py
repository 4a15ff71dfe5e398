"""What someone may mean by the text that they typed for a company."""

import re

from techtrends.analysis.companies.legal_names import ENDINGS, without_register_note
from techtrends.preprocess.urls import site_of

_EXCHANGE = r"(?:nasdaq|nyse|lse|otc|tsx)\w*: ?"
_BEFORE_TICKER = re.compile(rf"^(?:\$|{_EXCHANGE})", re.IGNORECASE)
_TICKER_AFTER_NAME = re.compile(rf" \((?:\$|(?i:{_EXCHANGE}))?[A-Z.]{{1,6}}\)$")
# A server merges the slashes of an address that is part of a path.
_SCHEME = re.compile(r"^https?:/+", re.IGNORECASE)


def names_in(typed: str) -> list[str]:
    """As typed, and then with less and less of what surrounds a name: "The X Group, Inc. (X)"."""
    bare = _TICKER_AFTER_NAME.sub("", _BEFORE_TICKER.sub("", typed.strip()))
    words = without_register_note(bare).replace(",", " ").split()
    names = [typed, " ".join(words)]
    while len(words) > 1 and words[-1].replace(".", "").lower() in ENDINGS:
        words.pop()
        names.append(" ".join(words))
    if len(words) > 1 and words[0].lower() == "the":
        names.append(" ".join(words[1:]))
    return list(dict.fromkeys(names))


def domains_in(typed: str) -> list[str]:
    """The host of an address and each domain above it, or none if it is no address."""
    labels = (site_of(f"https://{_SCHEME.sub('', typed.strip())}") or "").split(".")
    return [".".join(labels[start:]) for start in range(len(labels) - 1)]
