"""Makes the stories' bursts.json: how much each clue says of two titles.

Usage: python -m training.bursts DATA

It learns from the pairs of posts of labelled affairs, and from `bursts.tsv`, which has other pairs
of the same months. `benchmarks.bursts` scores it.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from techtrends.analysis.stories import bursts, candidates, reading
from techtrends.analysis.stories.comparison import by_words
from techtrends.analysis.stories.features import Post, extract, numbered
from techtrends.analysis.stories.pairs import Pairs
from techtrends.index.embedder import load_embedder
from techtrends.pipeline.embeddings import locate
from techtrends.preprocess.urls import canonical_key, site_of
from techtrends.settings.core import Embeddings
from training import data
from training.news_days import Eventful, read_affairs

ORDINARY = Path(__file__).with_suffix(".tsv")
# An event's true pairs count for this much over its size, as B-cubed weighs posts and not pairs.
_EVENT_WEIGHT = 4
# The gold affairs are few, but are the only ones that fill the feed for days.
_PART_WEIGHTS = {"gold": 3, "fitted": 1, "held out": 0}
_STRENGTH = 0.3

Key = tuple[str, str]
Verdicts = Mapping[tuple[Key, Key], bool]


class Month(NamedTuple):
    labels: list[Eventful]
    keys: list[Key]
    posts: list[Post]


class Examples(NamedTuple):
    clues: dict[str, np.ndarray]
    same: np.ndarray
    weight: np.ndarray


def months(folder: Path, ordinary: Verdicts) -> Iterator[Month]:
    """The months of the affairs, in order. Only labelled posts are embedded."""
    labels = defaultdict(list)
    for label in read_affairs(folder):
        labels[label.month].append(label)
    rows: dict[str, dict[Key, dict[str, Any]]] = {month: {} for month in labels}
    for path in sorted(folder.glob("posts/*.jsonl.gz")):
        for row in data.read_rows(path):
            rows.get(row["time"][:7], {})[row["source"], row["id"]] = row
    embedder = load_embedder(locate(Embeddings().model))
    for month, listed in sorted(labels.items()):
        embedded = {(label.source, label.source_id) for label in listed}.union(*ordinary)
        ordered = dict(sorted(rows[month].items(), key=lambda item: item[1]["time"]))
        urls = [row.get("url") or "" for row in ordered.values()]
        links = numbered(list(map(canonical_key, urls))).tolist()
        posts = [
            Post(
                int(datetime.fromisoformat(row["time"]).timestamp()),
                row["title"],
                reading.read_report(row["title"]),
                site_of(url),
                link or None,
                vector=embedder.embed(row["title"]).tobytes() if key in embedded else b"",
            )
            for (key, row), url, link in zip(ordered.items(), urls, links, strict=True)
        ]
        yield Month(listed, list(ordered), posts)


def pairs_of(posts: Sequence[Post]) -> Pairs:
    features = extract(posts)
    return Pairs(features, *candidates.find(features, np.ones(len(posts), bool)))


def examples(month: Month, ordinary: Verdicts) -> Examples:
    pairs = pairs_of(month.posts)
    places, *_, clues = bursts.find(by_words(pairs), month.posts, pairs)
    labels = {(label.source, label.source_id): label for label in month.labels}
    events = {key: (label.affair, label.event) for key, label in labels.items()}
    sizes = Counter(events.values())
    same, weight = np.zeros(len(places), bool), np.zeros(len(places))
    for number, place in enumerate(places):
        one, other = month.keys[pairs.earlier[place]], month.keys[pairs.later[place]]
        if (one, other) in ordinary:
            same[number], weight[number] = ordinary[one, other], 1
        elif one in events and other in events and not pairs.same_page[place]:
            same[number] = events[one] == events[other]
            weight[number] = _EVENT_WEIGHT / sizes[events[one]] if same[number] else 1
            weight[number] *= min(_PART_WEIGHTS[labels[key].part] for key in (one, other))
    kept = weight > 0
    return Examples({clue: found[kept] for clue, found in clues.items()}, same[kept], weight[kept])


def fit(sets: Sequence[Examples]) -> bursts.Weights:
    clues = [clue for clue in sets[0].clues if clue != "base"]
    return [_fit(sets, clues), _fit(sets, [clue for clue in clues if clue != "meaning"])]


def _fit(sets: Sequence[Examples], clues: Sequence[str]) -> dict[str, float]:
    values = np.vstack([np.column_stack([each.clues[clue] for clue in clues]) for each in sets])
    spread = values.std(axis=0)
    model = LogisticRegression(C=_STRENGTH, solver="newton-cholesky").fit(
        values / spread,
        np.concatenate([each.same for each in sets]),
        np.concatenate([each.weight for each in sets]),
    )
    weights = np.append(model.intercept_, model.coef_[0] / spread).round(2).tolist()
    return dict(zip(["base", *clues], weights, strict=True))


def read_verdicts() -> Verdicts:
    return {
        ((row["source"], row["id"]), (row["later_source"], row["later_id"])): row["same"] == "1"
        for row in data.read_labels(ORDINARY)
    }


def main(folder: Path) -> None:
    ordinary = read_verdicts()
    sets = [examples(month, ordinary) for month in months(folder, ordinary)]
    bursts.FILE.write_text(json.dumps(fit(sets), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
