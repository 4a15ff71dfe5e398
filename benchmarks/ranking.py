"""nDCG@10 of `/search`, beside BM25 and LSI alone.

python -m benchmarks.ranking DATA_FOLDER [SCRATCH_FOLDER]

The ranking's weights were tuned on CISI and Cranfield, so those figures are too kind. The UCI and
AllSides sets tuned the clustering of stories, but not the ranking.
"""

import math
import re
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import numpy as np

from benchmarks.common import read_lines, techtrends, write_lines
from benchmarks.metrics import ndcg_at_10
from techtrends.preprocess.words import model_words
from techtrends.web.app import create_app
from techtrends.workspace import Workspace

Ranker = Callable[[str], list[str]]


class Collection(NamedTuple):
    documents: list[dict[str, Any]]
    queries: dict[str, str]
    gains: dict[str, dict[str, int]]


def judged(folder: Path) -> Collection:
    gains: dict[str, dict[str, int]] = defaultdict(dict)
    for line in (folder / "qrels.tsv").read_text().splitlines():
        query, document, gain = line.split()
        gains[query][document] = int(gain)
    queries = {q["id"]: q["text"] for q in read_lines(folder / "queries.jsonl") if q["id"] in gains}
    return Collection(list(read_lines(folder / "docs.jsonl.gz")), queries, gains)


def from_stories(path: Path) -> Collection:
    """One headline of each story is the query; the story's other articles answer it."""
    stories = defaultdict(list)
    for article in read_lines(path):
        stories[article["cluster"]].append(article)
    asked = {story: articles for story, articles in stories.items() if len(articles) > 1}
    return Collection(
        [article for articles in stories.values() for article in articles[len(articles) > 1 :]],
        {story: articles[0]["title"] for story, articles in asked.items()},
        {story: {other["id"]: 1 for other in articles[1:]} for story, articles in asked.items()},
    )


def ndcg(collection: Collection, rank: Ranker) -> float:
    return mean(
        ndcg_at_10(rank(re.sub(r"\W+", " ", query)), collection.gains[key])
        for key, query in collection.queries.items()
    )


def bm25(documents: list[dict[str, Any]]) -> Ranker:
    texts = [Counter(model_words(f"{d['title']} {d['text']}")) for d in documents]
    lengths = np.array([text.total() for text in texts])
    damping = 1.2 * (0.25 + 0.75 * lengths / lengths.mean())

    def rank(query: str) -> list[str]:
        scores = np.zeros(len(texts))
        for word in model_words(query):
            counts = np.array([text[word] for text in texts])
            holders = np.count_nonzero(counts)
            rarity = math.log(1 + (len(texts) - holders + 0.5) / (holders + 0.5))
            scores += rarity * counts / (counts + damping)
        return [documents[place]["id"] for place in np.argsort(-scores)[:10]]

    return rank


def install(documents: list[dict[str, Any]], data: Path) -> Workspace:
    if not data.exists():
        data.mkdir(parents=True)
        fixed = {"source": "collection", "time": "2020-01-01T00:00:00Z"}
        posts = (
            fixed | {"id": d["id"], "title": d["title"] or "untitled", "text": d["text"] or None}
            for d in documents
        )
        write_lines(data / "posts.jsonl", posts)
        techtrends(data, "import", data / "posts.jsonl")
        techtrends(data, "build")
    return Workspace.open(data)


def rankers(collection: Collection, data: Path) -> dict[str, Ranker]:
    app = create_app(install(collection.documents, data))
    client, lsi = app.test_client(), app.extensions["library"].snapshots.current().meaning.lsi
    every_id = np.ones(len(collection.documents) + 1, bool)

    def by_lsi(query: str) -> list[str]:
        vector = lsi.model.vector(model_words(query))
        best = [] if vector is None else np.argsort(-lsi.similarities(vector, every_id)[1:])[:10]
        return [collection.documents[place]["id"] for place in best]

    def fused(query: str) -> list[str]:
        reply = client.get("/search", query_string={"query": query, "limit": 10}).json
        return [result["source_id"] for result in reply["results"]]

    return {"BM25": bm25(collection.documents), "LSI": by_lsi, "TechTrends": fused}


def main(gold: Path, scratch: Path) -> None:
    collections = {
        f"{name} (tuned on)": judged(gold / "search" / name) for name in ("cisi", "cranfield")
    }
    for name in ("uci", "allsides"):
        collections[f"{name} (not tuned on)"] = from_stories(gold / "stories" / f"{name}.jsonl.gz")
    for name, collection in collections.items():
        peers = rankers(collection, scratch / name.split()[0])
        scores = {peer: ndcg(collection, rank) for peer, rank in peers.items()}
        figures = "  ".join(f"{peer} {score:.3f}" for peer, score in scores.items())
        print(f"{name:24} {figures}  ({scores['TechTrends'] / scores['BM25'] - 1:+.0%} on BM25)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]) / "gold", Path(sys.argv[2] if len(sys.argv) > 2 else temporary))
