"""What 1,000 watches add to an update, and whether a new comment goes with the first one.

python -m benchmarks.watches DATA_FOLDER NEW_FOLDER

Four copies of one installation get the same rounds of real items, dated now. One has no watches.
The others send to a webhook on loopback, and none, some or all of their watches have news.
"""

import random
import shutil
import sys
import time
from collections.abc import Iterable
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


def rare_word(number: int) -> str:
    return "quill" + "".join("bcdfghjklm"[int(digit)] for digit in str(number))


def usual_queries(shared: Path, data: Path, posts: list[Row]) -> list[str]:
    """Topics, companies' names and pairs of words from titles."""
    rng = random.Random(0)
    firms = [row["Security"] for row in read_lines(shared / "companies/sp500.jsonl.gz")]
    titles = ([w for w in tokens(post["title"]) if w not in STOP_WORDS] for post in posts)
    pairs = [" ".join(words[:2]) for words in titles if words[1:] and all(map(str.isalpha, words))]
    with library.open(data) as tt:
        topics = [topic.name for topic in tt.topic_list().results]
    queries = [*rng.sample(topics, 200), *(f'"{name}"' for name in rng.sample(firms, 300))]
    return [*queries, *rng.sample(pairs, WATCHES - len(queries) - 1), "quillfeather"]


def write_round(folder: Path, posts: Iterable[Row], comments: Iterable[Row], mark: str) -> None:
    """The comments also hold each of the rare words once."""
    now = {"time": int(time.time())}
    dated = [each | now for each in comments]
    for first, comment in enumerate(dated[:-1]):
        words = map(rare_word, range(first, WATCHES, len(dated) - 1))
        comment["text"] = " ".join([comment.get("text") or "", *words])
    dated[-1]["text"] = mark
    write_lines(folder / "comments.jsonl", dated)
    write_lines(folder / "posts.jsonl", (each | now for each in posts))


def main(shared: Path, folder: Path) -> None:
    posts = list(read_lines(shared / "posts/hn_2022_2026_frontpage.jsonl.gz"))[-_OLD_POSTS:]
    old, new_posts = posts[: -ROUNDS * _POSTS], iter(posts[-ROUNDS * _POSTS :])
    items = read_lines(shared / "comments/hn_2025-10_frontpage.jsonl.gz")
    new_comments = (item for item in items if item["type"] == "comment")
    if not (built := folder / "built").exists():
        build(shared, built, old)
    usual = usual_queries(shared, built, old)
    cases = {
        "no watches": [],
        "none has news": [f"{query} quillless" for query in usual],
        "some have news": usual,
        "all have news": list(map(rare_word, range(WATCHES))),
    }
    receivers = {case: Receiver() for case in cases}
    for case, queries in cases.items():
        shutil.rmtree(folder / case, ignore_errors=True)
        with library.open(shutil.copytree(built, folder / case, symlinks=True)) as tt:
            for number, query in enumerate(queries):
                tt.watch.add(f"w{number}", query, receivers[case].url)
    seconds = dict.fromkeys(cases, 0.0)
    for number in range(ROUNDS):
        mark = f"Quillfeather in round {number}"
        write_round(folder, islice(new_posts, _POSTS), islice(new_comments, _COMMENTS), mark)
        for case in cases:
            techtrends(folder / case, "import", folder / "posts.jsonl", folder / "comments.jsonl")
            cost = measure(command("update"), environment(folder / case, **_SETTINGS))
            seconds[case] += cost.cpu_seconds
        bodies = receivers["some have news"].taken
        if mark not in [each["snippet"] for body in bodies for each in body["data"]["results"]]:
            raise SystemExit(f"The update of round {number} did not deliver its new comment.")
    print("Each update delivered its new comment.")
    for case, receiver in receivers.items():
        added, messages = seconds[case] / seconds["no watches"] - 1, len(receiver.taken) / ROUNDS
        print(f"{case}: {seconds[case] / ROUNDS:.2f} CPU s, {added:+.0%}, {messages:.0f} messages")
        receiver.close()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
