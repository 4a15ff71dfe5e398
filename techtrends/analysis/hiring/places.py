"""Places by name, and the wider places that hold them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from techtrends.analysis.companies.lexicon import common_words
from techtrends.analysis.hiring.gazetteer import PLACE_WORD, Gazetteer, gazetteer, name_key

# A job that names only the area is also found under its chief city.
_CHIEF_CITIES = {"San Francisco Bay Area": ("San Francisco, CA",)}
_USA = "United States"
# What may stand between a town and its state or country.
_JOINTS = frozenset({",", "", "(", "-", ".,"})
# A town that is also a framework, and the words that show the framework.
_NAMESAKES = {"phoenix": re.compile(r"(?i)elixir(?!.*phoenix,? a[zr])|phoenix\W+liveview")}
# As in "Woods Hole, MA". The codes left out are more often a word, a visa, a country or a city.
_ADDRESS = re.compile(
    r"\b(?!Remote|Time|Onsite|Site|Hybrid)[A-Z][a-z]+, ?(?!OK|OR|IN|ME|MS|TN|AR|DE|ID|LA|DC)"
    r"([A-Z]{2})\b"
)
# Where a job is not: "anywhere except the US", "Remote (not US)".
_BARRED = re.compile(
    r"(?i:\bex(?:cept|cluding|cl)\b)[^()|;]*|\b(?i:not(?: in)?(?: the)? |non-)(?:USA?|UK|EU)\b"
)


class NamedPlace(NamedTuple):
    label: str
    start: int
    end: int


class _Name(NamedTuple):
    key: str
    start: int
    end: int


def wider_places(location: str) -> tuple[str, ...]:
    """One of a job's locations, and then the other places under which the job is found."""
    known = gazetteer()
    holders = known.holders(location) if location in known.places else []
    return (location, *_CHIEF_CITIES.get(location, ()), *holders)


def places_named(typed: str) -> tuple[str, ...]:
    """The places that a user may mean, likeliest first."""
    known, key = gazetteer(), name_key(typed)
    if labels := known.plainly.get(key) or known.weakly.get(key):
        return tuple(labels)
    # A facet's own value, though a job that wrote "Richmond, CA" might mean Canada.
    namesakes = known.named(name_key(typed.partition(",")[0]))
    if labels := [label for label in namesakes if name_key(label) == key]:
        return tuple(labels)
    capitals = typed.upper()
    found = places_in(capitals, known)
    if len(found) == 1 and name_key(capitals[found[0].start : found[0].end]) == key:
        return (found[0].label,)
    return ()


def local_currency(locations: Iterable[str]) -> str | None:
    """The currency of these places, if they all have the same."""
    currencies = {gazetteer().places[label].currency for label in locations}
    return (currencies.pop() or None) if len(currencies) == 1 else None


def places_in(text: str, known: Gazetteer) -> list[NamedPlace]:
    """A town and the state or country after it are one place."""
    found: list[NamedPlace] = []
    names = list(_names(text, known))[::-1]
    if names:
        barred = [range(*each.span()) for each in _BARRED.finditer(text)]
        names = [name for name in names if not any(name.start in span for span in barred)]
    codes = {each.start(1): each.start() for each in _ADDRESS.finditer(text)} if names else {}
    is_list = sum(name.key not in ("us", "usa") for name in names) > 2
    while names:
        name = names.pop()
        if _is_another_word(name, text):
            continue
        labels, end = known.named(name.key), name.end
        plain = known.plainly.get(name.key, [])
        if not plain and name.start in codes and (state := _state(name, known)):
            labels = plain = [state]
        while names and text[end : names[-1].start].strip() in _JOINTS:
            wider = set(known.named(names[-1].key))
            inside = [label for label in labels if _is_within(label, wider, plain, known)]
            is_town = _is_town(names[-1], known)
            if not inside or (plain and plain[0] not in inside and is_town):
                # Among other places, "Amsterdam, NY" is two of them.
                is_address = codes.get(names[-1].start, end) < end and not (is_town and is_list)
                if not (is_address and (inside := inside or _moved(labels, names[-1], known))):
                    break
            labels = plain = inside
            end = names.pop().end
        if plain:
            found.append(NamedPlace(labels[0], name.start, end))
    return found


def _state(code: _Name, known: Gazetteer) -> str | None:
    states = (each for each in known.named(code.key) if known.places[each].within == _USA)
    return next(states, None)


def _moved(towns: list[str], code: _Name, known: Gazetteer) -> list[str]:
    """Only the state, if all the known towns of that name are abroad: "Brisbane, CA"."""
    is_abroad = all("," in town and _USA not in known.holders(town) for town in towns)
    state = _state(code, known)
    return [state] if state and is_abroad and not _is_town(code, known) else []


def _is_another_word(name: _Name, text: str) -> bool:
    """As in "Remote OK (US)", "Berlin OR US" and "Elixir/Phoenix"."""
    if name.key in ("ok", "or", "in"):
        return not text[: name.start].rstrip().endswith(",")
    return name.key in _NAMESAKES and bool(_NAMESAKES[name.key].search(text))


def _is_town(name: _Name, known: Gazetteer) -> bool:
    """As New York is, so "Boston, New York" lists two towns, though the state has a Boston too."""
    return "," in known.plainly.get(name.key, [""])[0]


def _is_within(label: str, wider: set[str], plain: list[str], known: Gazetteer) -> bool:
    holders = known.holders(label)
    # American towns borrow famous names, and so need their state: "Paris, US" lists two places.
    # Nor does a continent, which has no currency, make a town of a famous name: "APAC, Africa".
    if plain and label not in plain:
        holders = [h for h in holders[:2] if h != _USA and known.places[h].currency]
    return not wider.isdisjoint(holders)


def _names(text: str, known: Gazetteer) -> Iterator[_Name]:
    written = PLACE_WORD.findall(text)
    if text.isascii():
        keys = " ".join(written).replace(".", "").lower().split()
    else:
        keys = list(map(name_key, written))
    if known.longest.keys().isdisjoint(keys):
        return
    words, free = list(PLACE_WORD.finditer(text)), 0
    for first, word in enumerate(keys):
        if first < free or word not in known.longest:
            continue
        for last in reversed(range(first, min(first + known.longest[word], len(keys)))):
            key = " ".join(keys[first : last + 1])
            if key in known.plainly or key in known.weakly:
                start, end = words[first].start(), words[last].end()
                if _is_written_as_place(text[start:end], key, key in known.plainly):
                    yield _Name(key, start, end)
                    free = last + 1
                    break


def _is_written_as_place(written: str, key: str, is_plain: bool) -> bool:
    if len(key) <= 2:
        return written.isupper()
    return "," not in written and (
        not written.islower() or (is_plain and key not in common_words())
    )
