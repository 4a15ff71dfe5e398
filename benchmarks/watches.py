"""What 1,000 watches add to an update, and whether a new comment goes with the first one.

python -m benchmarks.watches DATA_FOLDER NEW_FOLDER

Two copies of one installation get the same rounds of real items, dated now. One has the watches,
of topics, companies' names and pairs of words from titles, and sends to a webhook on loopback.
"""

import random
import shutil
import sys
import time
from itertools import islice
from pathlib import Path
from typing import Any

import techtrends as library
from benchmarks.common import command, environment, read_lines, techtrends, write_lines
from benchmarks.measuring import measure
from techtrends.preprocess.tokens import tokens
from techtrends.preprocess.words import STOP_WORDS
from tests.standins.receivers import Receiver

WATCHES, ROUNDS = 1000, 3
# Fifteen minutes of Hacker News.
_COMMENTS, _POSTS = 125, 15
_OLD_POSTS = 15_000
_SETTINGS = {"embeddings__budget_seconds": "0"}

Row = dict[str, Any]


def build(shared: Path, data: Path, posts: list[Row]) -> None:
    data.mkdir(parents=True)
    write_lines(file := data.with_suffix(".jsonl"), posts)
    comments = shared / "comments/hn_2025-09_frontpage.jsonl.gz"
    techtrends(data, "import", file, comments, **_SETTINGS)
    techtrends(data, "build", **_SETTINGS)


def add_watches(shared: Path, data: Path, posts: list[Row], address: str) -> None:
    rng = random.Random(0)
    firms = [row["Security"] for row in read_lines(shared / "companies/sp500.jsonl.gz")]
    titles = ([w for w in tokens(post["title"]) if w not in STOP_WORDS] for post in posts)
    pairs = [" ".join(words[:2]) for words in titles if words[1:] and all(map(str.isalpha, words))]
    with library.open(data) as tt:
        topics = [topic.name for topic in tt.topic_list().results]
        queries = [*rng.sample(topics, 200), *(f'"{name}"' for name in rng.sample(firms, 300))]
        queries += [*rng.sample(pairs, WATCHES - len(queries) - 1), "quillfeather"]
        for number, query in enumerate(queries):
            tt.watch.add(f"w{number}", query, address)


def main(shared: Path, folder: Path) -> None:
    posts = list(read_lines(shared / "posts/hn_2022_2026_frontpage.jsonl.gz"))[-_OLD_POSTS:]
    old, new_posts = posts[: -ROUNDS * _POSTS], iter(posts[-ROUNDS * _POSTS :])
    items = read_lines(shared / "comments/hn_2025-10_frontpage.jsonl.gz")
    new_comments = (item for item in items if item["type"] == "comment")
    plain, watched, receiver = folder / "plain", folder / "watched", Receiver()
    build(shared, plain, old)
    shutil.copytree(plain, watched, symlinks=True)
    add_watches(shared, watched, old, receiver.url)
    costs: dict[Path, list[tuple[float, float]]] = {plain: [], watched: []}
    for number in range(ROUNDS):
        now, marked = int(time.time()), f"Quillfeather in round {number}"
        comments = [each | {"time": now} for each in islice(new_comments, _COMMENTS)]
        comments[-1]["text"] = marked
        write_lines(folder / "comments.jsonl", comments)
        write_lines(folder / "posts.jsonl", (p | {"time": now} for p in islice(new_posts, _POSTS)))
        for data, taken in costs.items():
            techtrends(data, "import", folder / "posts.jsonl", folder / "comments.jsonl")
            taken.append(measure(command("update"), environment(data, **_SETTINGS))[:2])
        sent = [each["snippet"] for body in receiver.taken for each in body["data"]["results"]]
        if marked not in sent:
            raise SystemExit(f"The update of round {number} did not deliver its new comment.")
    print(
        f"Each update delivered its new comment, and {len(receiver.taken) / ROUNDS:.0f} messages."
    )
    for place, name in enumerate(["seconds", "CPU seconds"]):
        without, with_them = (sum(cost[place] for cost in each) / ROUNDS for each in costs.values())
        print(f"{without:.2f} {name}, {with_them:.2f} with watches: {with_them / without - 1:+.0%}")
    receiver.close()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
