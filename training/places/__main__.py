"""Chooses the towns of GeoNames that jobs may name, and which of them need no state or country.

python -m training.places DATA
"""

import gzip
import sys
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import orjson

from techtrends.analysis.companies.lexicon import common_words
from techtrends.analysis.hiring.gazetteer import (
    PLACES_FILE,
    Gazetteer,
    Locality,
    name_key,
)
from techtrends.analysis.hiring.places import places_in
from training.data import comments

LISTS = tomllib.loads(Path(__file__).with_name("regions.toml").read_text("utf-8"))
# The people that a town needs to be kept though no job has named it, and to need no country.
KEPT, WELL_KNOWN = 40_000, 400_000
# A name stands alone if this share of its uses, at least, are with the town's state or country.
TOWN_SHARE = 0.12
# Or if it has so many such uses.
OFTEN = 40
HEADLINE = 200

Rows = dict[str, dict[str, Any]]


def keys(names: Iterable[str]) -> str:
    return ",".join(dict.fromkeys(filter(None, map(name_key, names))))


def locality(
    label: str, within: str, currency: str, names: Iterable[str], weak: Iterable[str] = ()
) -> Locality:
    plain = keys([*names, *LISTS["aliases"].get(label, ())])
    return Locality(label, within, currency, plain, keys(weak))


def name_of(row: dict[str, Any]) -> str:
    return LISTS["renamed"].get(row["name"], row["name"].strip())


def regions(countries: Rows, states: Rows) -> dict[tuple[str, str], Locality]:
    """Under their codes of country and province, where they have them."""
    widest = dict.fromkeys(LISTS["continents"].values(), "") | LISTS["regions"]
    widest |= {"North America": "Americas", "South America": "Latin America"}
    found = {("", name): locality(name, within, "", [name]) for name, within in widest.items()}
    for code, row in countries.items():
        name, continent = name_of(row), LISTS["continents"].get(row["continentcode"], "")
        plain = [] if name in LISTS["weak_countries"] else [name]
        weak = [code, name]
        found[code, ""] = locality(name, continent, row["currencycode"], plain, weak)
    provinces = LISTS["provinces"] | {"US": {c: [row["name"], c] for c, row in states.items()}}
    for code, listed in provinces.items():
        country = found[code, ""]
        for province, (name, *short) in listed.items():
            label = f"{name} State" if name in ("New York", "Washington", "Georgia") else name
            names = [label] if name in ("New York", "Victoria") else [label, name]
            found[code, province] = locality(
                label, country.label, country.currency, names, [name, *short]
            )
    bay = LISTS["bay_area"]["label"]
    return found | {("", bay): locality(bay, "California", "USD", [bay])}


def towns(cities: Rows, wider: dict[tuple[str, str], Locality]) -> Iterator[tuple[Locality, int]]:
    """Each with its population, largest first, and with its own name still weak."""
    bay, taken = LISTS["bay_area"], {place.label for place in wider.values()}
    boroughs = {part: city for city, parts in LISTS["boroughs"].items() for part in parts}
    for row in sorted(cities.values(), key=lambda row: (-row["population"], row["geonameid"])):
        code, name = row["countrycode"], name_of(row)
        country = wider[code, ""]
        label = f"{name}, {row['admin1code'] if code == 'US' else country.label}"
        if label in taken or name == country.label or len(name_key(name)) < 3:
            continue
        taken.add(label)
        within = wider.get((code, row["admin1code"]), country).label
        if all(bay[f"{a}s"][0] < row[a] < bay[f"{a}s"][1] for a in ("latitude", "longitude")):
            within = bay["label"]
        town = locality(label, boroughs.get(label, within), country.currency, [], [name])
        yield town, row["population"]


def uses(known: Gazetteer, headlines: Iterable[str]) -> tuple[Counter[str], Counter[str]]:
    """How often each place has its state or country after it, and each name is used at all."""
    qualified: Counter[str] = Counter()
    written: Counter[str] = Counter()
    for line in headlines:
        for label, start, end in places_in(line, known):
            qualified[label] += "," in line[start:end]
        words = name_key(line).split()
        for size in (1, 2, 3):
            written.update(map(" ".join, zip(*(words[n:] for n in range(size)), strict=False)))
    return qualified, written


def main(data: Path) -> None:
    countries, states, cities = (
        orjson.loads((data / "geonames" / f"{name}.json").read_bytes())
        for name in ("countries", "us_states", "cities5000")
    )
    wider = regions(countries, states)
    people = dict(towns(cities, wider))
    headlines = {text.partition("\n")[0][:HEADLINE] for text in comments(data, "hiring").values()}
    qualified, written = uses(Gazetteer([*people, *wider.values()]), headlines)
    region_names = {name for place in wider.values() for name in place.names.split(",")}
    kept = []
    for town in sorted(people, key=lambda town: -qualified[town.label]):
        name, seen = town.weak_names, qualified[town.label]
        is_usual = seen >= min(max(2, TOWN_SHARE * written[name]), OFTEN)
        is_large = people[town] >= WELL_KNOWN and name not in common_words()
        is_large &= name not in region_names and 50 * (seen + 0.1) >= written[name]
        if is_usual or is_large:
            kept.append(town._replace(names=keys([name, *town.names.split(",")]), weak_names=""))
        elif seen or town.names or people[town] >= KEPT:
            kept.append(town)
    rows = "".join("\t".join(place) + "\n" for place in (*kept, *wider.values()))
    PLACES_FILE.write_bytes(gzip.compress(rows.encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
