"""The rules of data/grammar.toml and the lists of data/words.toml, which explain their notation."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, Literal, NamedTuple

Form = Literal["base", "present", "past", "gerund"]

_SYMBOL = re.compile(
    r"(?P<kept>\(\?<![^)]*\)|\(\?[=!]|\{[\d,]+\})|<(?:(?P<group>\w+):)?(?P<names>[\w|]+)>"
    r"|(?P<word>[a-z']+|[,;@%/→])|\S"
)
_SHORTHANDS = {"(": "(?:", "_": "(?:[^ ]+ )"}


class Verb(NamedTuple):
    family: str
    form: Form


def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / name).read_text("utf-8"))


def _verbs(families: dict[str, str]) -> Iterator[tuple[str, Verb]]:
    for family, listed in families.items():
        for base, present, *pasts, gerund in map(str.split, listed.split(",")):
            yield base, Verb(family, "base")
            yield present, Verb(family, "present")
            yield gerund, Verb(family, "gerund")
            yield from ((past, Verb(family, "past")) for past in pasts)


def _phrases(listed: str) -> frozenset[str]:
    entries = ([word.split("/") for word in entry.split()] for entry in listed.split(","))
    return frozenset(" ".join(words) for entry in entries for words in product(*entry))


_RULES, _WORDS = _table("grammar.toml"), _table("words.toml")
VERBS = dict(_verbs(_WORDS["verbs"]))
LISTS = {name: _phrases(listed) for name, listed in _WORDS["words"].items()} | {
    family: frozenset(word for word, verb in VERBS.items() if verb.family == family)
    for family in _WORDS["verbs"]
}


@cache
def rule(name: str) -> re.Pattern[str]:
    """For an outline's text, in which a space follows each word."""
    return re.compile(_expression(name))


@cache
def _expression(name: str) -> str:
    if name in LISTS:
        return f"(?:{'|'.join(sorted(LISTS[name], key=lambda entry: (-len(entry), entry)))}) "
    return "".join(map(_translated, _SYMBOL.finditer(_RULES[name].replace("~", "<adverbs>{0,4}"))))


def _translated(symbol: re.Match[str]) -> str:
    if symbol["names"]:
        opening = f"(?P<{symbol['group']}>" if symbol["group"] else "(?:"
        return opening + "|".join(map(_expression, symbol["names"].split("|"))) + ")"
    return f"(?:{symbol[0]} )" if symbol["word"] else _SHORTHANDS.get(symbol[0], symbol[0])
