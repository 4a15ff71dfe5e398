"""The places that jobs name, from a file that `training.places` cuts from GeoNames."""

import gzip
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

PLACES_FILE = Path(__file__).parent / "data" / "places.tsv.gz"
PLACE_WORD = re.compile(r"[^\W\d_]+(?:\.[^\W\d_]\b)*")
_ACCENT = re.compile("[\u0300-\u036f]")


class Locality(NamedTuple):
    """A town, region, country or continent."""

    label: str
    # The label of the place that holds it.
    within: str
    currency: str
    # As `name_key` writes them, joined by commas.
    names: str
    # Names that count only beside a wider or narrower place: "Mobile, AL", "Portland, OR".
    weak_names: str


def name_key(name: str) -> str:
    if not name.isascii():
        name = _ACCENT.sub("", unicodedata.normalize("NFKD", name))
    return " ".join(PLACE_WORD.findall(name)).replace(".", "").lower()


class Gazetteer:
    def __init__(self, localities: Iterable[Locality]) -> None:
        """Of several places with one name, the likeliest must come first."""
        self.places = {place.label: place for place in localities}
        self.plainly: dict[str, list[str]] = {}
        self.weakly: dict[str, list[str]] = {}
        for place in self.places.values():
            for table, names in ((self.plainly, place.names), (self.weakly, place.weak_names)):
                for name in filter(None, names.split(",")):
                    table.setdefault(name, []).append(place.label)
        # How many words the longest name has that starts with a word.
        self.longest: dict[str, int] = {}
        for name in (*self.plainly, *self.weakly):
            words = name.split()
            self.longest[words[0]] = max(len(words), self.longest.get(words[0], 0))

    def named(self, key: str) -> list[str]:
        return self.plainly.get(key, []) + self.weakly.get(key, [])

    def holders(self, label: str) -> list[str]:
        """From the narrowest to the widest."""
        holders = []
        while label := self.places[label].within:
            holders.append(label)
        return holders


@cache
def gazetteer() -> Gazetteer:
    lines = gzip.decompress(PLACES_FILE.read_bytes()).decode().splitlines()
    return Gazetteer(Locality(*line.split("\t")) for line in lines)
