"""The model-labelled posts of big news days."""

import csv
from pathlib import Path
from typing import NamedTuple

from training import data

MORE_AFFAIRS = Path(__file__).with_name("affairs.tsv")


class Labelled(NamedTuple):
    """A row of `sagas.tsv`."""

    affair: str
    first_day: str
    last_day: str
    source: str
    source_id: str
    saga: str
    event: str


class Eventful(NamedTuple):
    """A row of `affairs.tsv`. Its part is "fitted" or "held out", or "gold" for `sagas.tsv`."""

    affair: str
    month: str
    part: str
    source: str
    source_id: str
    event: str


def read_labels(folder: Path) -> list[Labelled]:
    with (folder / "gold" / "sagas" / "sagas.tsv").open(encoding="utf-8") as file:
        return list(map(Labelled._make, csv.reader(file, delimiter="\t")))[1:]


def read_affairs(folder: Path) -> list[Eventful]:
    gold = [
        Eventful(row.affair, row.first_day[:7], "gold", row.source, row.source_id, row.event)
        for row in read_labels(folder)
    ]
    return gold + [Eventful(**row) for row in data.read_labels(MORE_AFFAIRS)]
