"""Kinds of news that befall one subject once in days, however a headline words them."""

import re
from functools import cache

import numpy as np
from scipy import sparse

from techtrends.analysis.stories.reading import CODE, SHAPE_BITS, read_report, word_key

# Each wording is groups of words, parted by "+". A title needs one word of every group.
_WORDINGS = {
    "layoffs": (
        "layoff redundancies",
        "cut slash axe shed eliminate reduce trim fires + job employee headcount roles positions",
    ),
    "takeover": ("acquire merger buyout joining",),
    "funding": ("raises raised lands secures + series funding seed valuation round million",),
    "flotation": ("ipo",),
    "bankruptcy": ("bankrupt bankruptcy insolvency insolvent receivership",),
    "closure": (
        "shut shutdown shutter discontinue sunset seized seizure",
        "regulator authorities fdic + close takes",
    ),
    "death": ("die dies died rip obituary", "passed passes + away"),
    "outage": ("outage downtime offline disruption degraded",),
    "breach": (
        "breach hacked cyberattack ransomware backdoor compromised malicious malware hijacked",
        "supply + attack",
    ),
    "flaw": ("vulnerability flaw cve rce",),
    "fine": ("fined fines penalty",),
    "lawsuit": ("lawsuit antitrust indict indictment",),
    "inquiry": ("probe investigation inquiry",),
    "verdict": ("verdict injunction sentenced convicted guilty settle settlement",),
    "recall": ("recall",),
    "departure": (
        "resign resignation ousts ousted ouster sacked",
        "steps fires depart leave exit + ceo chief board",
    ),
    "relicensing": ("relicense license licensing licence",),
}
# The bits of those that befall a subject once at all, and that days may part from their rumour.
FINAL = sum(1 << list(_WORDINGS).index(kind) for kind in ("takeover", "bankruptcy"))
_AMOUNT = re.compile(r"[$€£][\d.]+[MB]\b", re.IGNORECASE)


def happenings(title_words: sparse.csr_array, keys: np.ndarray) -> np.ndarray:
    """For each post a bit per kind, from a matrix of posts by terms and the terms' keys."""
    found = np.zeros(title_words.shape[0], np.int64)
    for bit, groups in _keyed_wordings():
        matches = [title_words @ np.isin(keys, group) > 0 for group in groups]
        found[np.all(matches, axis=0)] |= bit
    return found


def happenings_in(title: str) -> set[int]:
    """The bits of one title, in which "$20M" is millions."""
    codes = np.frombuffer(read_report(_AMOUNT.sub("million", title)), CODE)
    keys = set((codes >> SHAPE_BITS).tolist())
    return {bit for bit, groups in _keyed_wordings() if not any(map(keys.isdisjoint, groups))}


@cache
def _keyed_wordings() -> list[tuple[int, list[list[int]]]]:
    return [
        (1 << kind, [list(map(word_key, group.split())) for group in wording.split("+")])
        for kind, wordings in enumerate(_WORDINGS.values())
        for wording in wordings
    ]
