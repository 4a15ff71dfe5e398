"""Fits the weights that choose an event's firms and roles: `python -m training.parties DATA`."""

import gzip
import sys
from pathlib import Path

import orjson

from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.events.choice import PARTIES_FILE
from training.data import training_titles
from training.parties.data import labelled_titles, written_examples
from training.parties.fitting import fit_tables


def main(data: Path) -> None:
    labelled = labelled_titles(training_titles(data)) + written_examples()
    tables = fit_tables(labelled, Linker(shipped_companies()))
    packed = orjson.dumps(tables, option=orjson.OPT_SORT_KEYS)
    PARTIES_FILE.write_bytes(gzip.compress(packed, mtime=0))
    print(f"{sum(map(len, tables.values())):,} weights from {len(labelled):,} sentences")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
