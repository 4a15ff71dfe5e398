"""From the name in a register ("AMAZON COM INC /DE/") to the names that people write."""

import re
import unicodedata

from techtrends.analysis.companies.words import words_of

# Endings that make any name a company's.
LEGAL_FORMS = frozenset(
    {"inc", "incorporated", "corp", "corporation", "ltd", "llc", "llp", "plc", "gmbh", "oyj"}
)
# Endings that are dropped from a name too, but have other meanings.
_WEAK_FORMS = frozenset(
    {"co", "company", "limited", "group", "holding", "holdings", "lp", "pbc", "pte", "pty"}
    | {"ag", "sa", "nv", "bv", "se", "ab", "asa", "spa", "srl", "sas", "oy", "kk", "a/s", "&"}
)
ENDINGS = LEGAL_FORMS | _WEAK_FORMS
# Last words of firms' names.
TRADE_WORDS = LEGAL_FORMS | frozenset(
    """
    advisors aerospace airlines airways associates bancorp bank biosciences biotech capital co
    energy enterprises financial group holdings industries insurance investments labs logistics
    management motors networks partners pharma pharmaceuticals robotics securities semiconductor
    studios systems technologies therapeutics ventures
    """.split()  # noqa: SIM905
)
# Words that a register has and headlines leave out: Uber Technologies is Uber.
_LEFT_OUT = frozenset(
    {"technologies", "technology", "systems", "software", "communications", "international"}
    | {"platforms", "com", "motor", "pharmaceuticals", "laboratories", "interactive", "global"}
)
_NOT_IN_ID = re.compile(r"[\W_]+")
_DROPPED_FROM_ID = re.compile("['’&\u0300-\u036f]")
_LONGEST_ID = 60
_REGISTER_NOTE = re.compile(
    r"(?:\b(inc|corp|co|company|ltd|limited|plc|ag|sa|nv)\b(\.?) ?| )[/\\] ?[a-z]{0,4}[/\\]?$"
    r"|[/\\][a-z]{0,3}[/\\]$|/ad[rs]$",
    re.IGNORECASE,
)


def without_register_note(name: str) -> str:
    """The SEC appends the state of incorporation or the kind of share: "/DE/", "/ADR"."""
    return _REGISTER_NOTE.sub(r"\1\2", name)


def short_name(name: str) -> str:
    parts = name.split()
    while len(parts) > 1 and parts[-1].replace(".", "").strip(",()").lower() in ENDINGS:
        parts.pop()
    return " ".join(parts).rstrip(",")


def slug(name: str) -> str:
    plain = _DROPPED_FROM_ID.sub("", unicodedata.normalize("NFD", short_name(name).casefold()))
    return _NOT_IN_ID.sub("-", unicodedata.normalize("NFC", plain))[:_LONGEST_ID].strip("-")


def identity(name: str) -> str:
    """What all spellings of one company's name have in common."""
    words = [word for word in words_of(short_name(name)) if word != "and"]
    if len(words) > 1 and words[0] == "the":
        del words[0]
    return _NOT_IN_ID.sub("", "".join(words))


def identity_without_trade(name: str) -> str:
    words = short_name(name).replace(".com", " com").split()
    if len(words) > 1 and words[-1].lower() in _LEFT_OUT:
        words.pop()
    return identity(" ".join(words))
