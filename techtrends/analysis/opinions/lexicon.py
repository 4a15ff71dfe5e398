"""The words that judge and the small words around them, from the two files in data/."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

DATA = Path(__file__).parent / "data"
GENERAL = "general"
_SIGNS = {"good": 1, "bad": -1, "neutral": 0}

Phrase = tuple[str, ...]


class Aspect(NamedTuple):
    """What a judgement may be about."""

    id: str
    name: str
    # Whatever is said of its things is about it: slow support is not about speed.
    decides: bool


class Gloss(NamedTuple):
    # 1 for praise, -1 for a complaint, and 0 for neither.
    sign: int = 0
    aspect: str = GENERAL


class OpinionLexicon:
    def __init__(self) -> None:
        self.aspects: dict[str, Aspect] = {}
        # By kind of word, such as "qualities" or "copula".
        self.glosses: dict[str, dict[Phrase, Gloss]] = defaultdict(dict)
        for kind, listed in _table("grammar.toml").items():
            self._add(kind, listed, Gloss())
        for aspect, kinds in _table("lexicon.toml").items():
            self.aspects[aspect] = Aspect(aspect, kinds.pop("name"), kinds.pop("decides", False))
            self._add("things", kinds.pop("things", ""), Gloss(0, aspect))
            self._add("things", kinds.pop("burdens", ""), Gloss(-1, aspect))
            for kind, sides in kinds.items():
                for side, listed in sides.items():
                    self._add(kind, listed, Gloss(_SIGNS[side], aspect))
        # By first or last word, and then by kind, the lengths of the phrases.
        self.beginning, self.ending = (_lengths(self.glosses, place) for place in (0, -1))

    def _add(self, kind: str, listed: str, gloss: Gloss) -> None:
        for entry in filter(None, map(str.split, listed.split(","))):
            self.glosses[kind].update(dict.fromkeys(product(*map(_forms, entry)), gloss))


@cache
def lexicon() -> OpinionLexicon:
    return OpinionLexicon()


def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / name).read_text(encoding="utf-8"))


def _forms(choices: str) -> Iterator[str]:
    for choice in choices.replace("COMMA", ",").split("|"):
        yield (word := choice.removesuffix("~"))
        if word != choice:
            stem = word.removesuffix("e")
            yield word + ("es" if word.endswith(("s", "sh", "ch")) else "s")
            yield from (f"{stem}ed", f"{stem}ing")


def _lengths(glosses: dict[str, dict[Phrase, Gloss]], place: int) -> dict[str, dict[str, set[int]]]:
    lengths: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for kind, phrases in glosses.items():
        for phrase in phrases:
            lengths[phrase[place]][kind].add(len(phrase))
    return lengths
