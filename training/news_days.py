"""The model-labelled posts of big news days."""

import csv
from pathlib import Path
from typing import NamedTuple


class Labelled(NamedTuple):
    """A row of `sagas.tsv`."""

    affair: str
    first_day: str
    last_day: str
    source: str
    source_id: str
    saga: str
    event: str


def read_labels(data: Path) -> list[Labelled]:
    with (data / "gold" / "sagas" / "sagas.tsv").open(encoding="utf-8") as file:
        return list(map(Labelled._make, csv.reader(file, delimiter="\t")))[1:]
