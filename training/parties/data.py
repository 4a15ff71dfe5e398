"""The labelled titles and the written patterns that parties are learnt from and measured on."""

import random
import re
from pathlib import Path
from typing import NamedTuple

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.events.records import ROLES
from training.data import Titles, read_labels

FOLDER = Path(__file__).parent
_FILLINGS = 3
_FIRST_NAMES = ("Priya", "Tomasz", "Jane", "Kwame", "Mark", "Ingrid", "Yusuf", "Wei", "Sam")
_SURNAMES = ("Baker", "Nowak", "Adeyemi", "Lindgren", "Stone", "Tanaka", "Young", "Ferreira")
_PRODUCT_HALVES = (("Quill", "Vex", "Lumo", "Tarn", "Zeph"), ("ify", "DB", "ora", "Kit", "ix"))


class Labelled(NamedTuple):
    event: str
    title: str
    # The role of each party, by its name as written. "None" is a party of unknown role.
    parties: dict[str, str]


def parties_of(cell: str) -> dict[str, str]:
    """A cell such as "buyer=Acme|target=Initech"."""
    pairs = (party.split("=", 1) for party in cell.split("|") if party)
    return {name: role for role, name in pairs}


def labelled_titles(titles: Titles) -> list[Labelled]:
    """`labels.csv` is model-labelled: half drawn evenly, half where a first model was unsure."""
    return [
        Labelled(row["event"], titles[row["source"], row["id"]].text, parties_of(row["parties"]))
        for row in read_labels(FOLDER / "labels.csv")
    ]


def written_examples() -> list[Labelled]:
    chance = random.Random(0)
    firms = [company.name for company in shipped_companies()]
    examples: list[Labelled] = []
    event = ""
    for line in (FOLDER / "patterns.txt").read_text("utf-8").splitlines():
        if line in ROLES:
            event = line
        elif not line.startswith("#"):
            examples += [_filled(event, line, firms, chance) for _ in range(_FILLINGS)]
    return examples


def _filled(event: str, pattern: str, firms: list[str], chance: random.Random) -> Labelled:
    parties = {}

    def fill(slot: re.Match[str]) -> str:
        if slot[1] == "person":
            return f"{chance.choice(_FIRST_NAMES)} {chance.choice(_SURNAMES)}"
        if slot[1] == "product":
            return "".join(map(chance.choice, _PRODUCT_HALVES))
        name = chance.choice(firms)
        if slot[1] != "other":
            parties[name] = slot[1]
        return name

    return Labelled(event, re.sub(r"\{(\w+)\}", fill, pattern), parties)
