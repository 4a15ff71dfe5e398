"""The lists of data/words.toml, as sets and as parts of patterns."""

import re
import tomllib
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple

Form = Literal["base", "present", "past", "gerund"]

_TABLES = tomllib.loads((Path(__file__).parent / "data" / "words.toml").read_text("utf-8"))


class Verb(NamedTuple):
    family: str
    form: Form


def _verbs() -> Iterator[tuple[str, Verb]]:
    for family, listed in _TABLES["verbs"].items():
        for base, present, *pasts, gerund in map(str.split, listed.split(",")):
            yield base, Verb(family, "base")
            yield present, Verb(family, "present")
            yield gerund, Verb(family, "gerund")
            yield from ((past, Verb(family, "past")) for past in pasts)


def _phrases(listed: str) -> frozenset[str]:
    entries = ([word.split("/") for word in entry.split()] for entry in listed.split(","))
    return frozenset(" ".join(words) for entry in entries for words in product(*entry))


VERBS = dict(_verbs())
LISTS = {name: _phrases(listed) for name, listed in _TABLES["words"].items()} | {
    family: frozenset(word for word, verb in VERBS.items() if verb.family == family)
    for family in _TABLES["verbs"]
}


def pattern(template: str) -> re.Pattern[str]:
    """For text in which a space follows each word. `<a|b>` is an entry of either list."""

    def choices(named: re.Match[str]) -> str:
        entries = frozenset().union(*map(LISTS.__getitem__, named[1].split("|")))
        return f"(?:(?:{'|'.join(sorted(entries, key=lambda entry: (-len(entry), entry)))}) )"

    return re.compile(re.sub(r"(?<!\?P)<([a-z_|]+)>", choices, template))
