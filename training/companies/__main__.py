"""Makes the linker's word lists and model: `python -m training.companies DATA`."""

import sys
from pathlib import Path

import orjson

from techtrends.analysis.companies.linker import MODEL_FILE
from training.companies import recogniser, weights
from training.data import training_titles


def save(model: dict[str, object]) -> None:
    MODEL_FILE.write_bytes(orjson.dumps(model, option=orjson.OPT_SORT_KEYS))


if __name__ == "__main__":
    data = Path(sys.argv[1])
    titles = training_titles(data)
    distinct = sorted({title.text for title in titles.values()})
    recogniser.write_word_lists(distinct)
    # The weights are fitted on what a linker with the new recogniser reads.
    model = recogniser.fit(distinct)
    save(model | {"weights": {}, "threshold": 1.0})
    save(model | weights.fit(data, titles))
