"""Precision and recall of switches in the held-out comments, and what they cost.

Usage: python -m benchmarks.switches DATA_FOLDER

It reads `comments/`, as training/__init__.py describes it. The labels cover every held-out comment
that `net` or the reader picked. They were given in a shuffled order, without sight of which
had picked a comment or of what the reader found, but for the last twelve. Replies are timed on
made-up rows.
"""

import random
import re
import sys
import time
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.metrics import precision_recall
from techtrends.analysis.comments.reader import CommentReader
from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.switches.reader import SwitchReader
from techtrends.analysis.switches.records import Switch
from techtrends.analysis.topics.tagger import Topics, load_topics
from techtrends.analysis.topics.topic_file import Topic
from techtrends.library import TechTrends
from techtrends.model import Comment
from techtrends.pipeline.run import Run
from techtrends.pipeline.runner import run_stages
from techtrends.preprocess.own_prose import own_paragraphs
from techtrends.preprocess.sentences import sentences
from techtrends.preprocess.tokens import tokens
from techtrends.store import comments as stored
from techtrends.store.switches import IdRange, SwitchRow, save_comments
from techtrends.workspace import Workspace
from training.data import comments, read_labels

LABELS = Path(__file__).with_name("switch_labels.tsv")
FLOORS = {"precision": 0.9, "recall": 0.6, "recall within a sentence": 0.7}
# About twice what all of Hacker News should hold.
MADE_UP_SWITCHES = 100_000
_CUE = re.compile(
    r"\b(switch(ed|ing)|mov(ed|ing)|migrat\w+|ported|rewr[io]t\w+|replac(ed|ing)|ditch\w+|dropped"
    r"|abandoned|dumped|swapped|left|gave up|used to|went (from|back|to)|transition\w*|converted"
    r"|jumped|in favou?r of|stopped using|no longer use|now use|cancell?ed)\b",
    re.IGNORECASE,
)
_REACH = 120


def net(text: str, topics: Topics) -> list[tuple[int, int]]:
    """The passages with a verb of change near the names of two rivals, in whatever sense."""
    passages = [(max(0, cue.start() - _REACH), cue.end() + _REACH) for cue in _CUE.finditer(text)]
    return [(start, end) for start, end in passages if _has_rivals(text[start:end], topics)]


def _has_rivals(passage: str, topics: Topics) -> bool:
    return any(one.rivals(other) for one, other in combinations(_named(passage, topics), 2))


def _named(passage: str, topics: Topics) -> set[Topic]:
    names, words = topics.names_in(tuple(tokens(passage))), set(re.findall(r"\w+", passage))
    named = {name.topic for name in names if not name.is_ambiguous or name.spelling in passage}
    return named | {t for t in topics.by_id.values() if not words.isdisjoint(t.nicknames)}


def accuracy(texts: dict[str, str], topics: Topics) -> dict[str, float]:
    reader = SwitchReader(topics)
    labels = {row["id"]: row["pairs"].strip("-").split() for row in read_labels(LABELS)}
    true = {(id_, pair) for id_, pairs in labels.items() for pair in pairs}
    found = {(id_, f"{s.old}>{s.new}") for id_, text in texts.items() for s in reader.read(text)}
    judged = {each for each in found if each[0] in labels}
    netted = {each for each in true if net(texts[each[0]], topics)}
    together = {(id_, pair) for id_, pair in netted if _share_a_sentence(texts[id_], pair, topics)}
    print(f"{len(found)} found in {len(texts):,} comments; {len(found - judged)} have no label")
    print(f"{len(netted)} real ones in the net; {len(together)} name both ends in one sentence")
    return {
        "precision": precision_recall(judged, true)[0],
        "recall": precision_recall(found, netted)[1],
        "recall within a sentence": precision_recall(found, together)[1],
    }


def _share_a_sentence(text: str, pair: str, topics: Topics) -> bool:
    return any(
        _CUE.search(sentence) and set(pair.split(">")) <= {t.id for t in _named(sentence, topics)}
        for paragraph, _ in own_paragraphs(text)
        for sentence, _ in sentences(paragraph)
    )


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def cost(texts: dict[str, str], folder: Path) -> None:
    workspace = _filled(folder, list(texts.values()))
    indexer = CommentReader(workspace.topics, Linker(shipped_companies()))
    stage = cpu_seconds(lambda: run_stages(Run(workspace, full=True), "comment switches"))
    reading = cpu_seconds(lambda: list(map(indexer.read, texts.values())))
    print(f"the stage: {stage / len(texts) * 1e6:.1f} µs a comment")
    print(f"  which is {stage / reading:.2f} of reading it for the index")


def replies(topics: Topics, folder: Path) -> None:
    draw = random.Random(0)
    rivals = [pair for pair in combinations(topics.by_id.values(), 2) if pair[0].rivals(pair[1])]
    pairs = draw.choices(
        rivals, [1 / rank for rank in range(1, len(rivals) + 1)], k=MADE_UP_SWITCHES
    )
    workspace = _filled(folder, ["We switched from this to that."] * len(pairs))
    with workspace.db.write() as connection:
        rows = [
            SwitchRow.of_comment(comment, Switch(old.id, new.id, 0, 30, 17, 21, 25, 29, True))
            for comment, (old, new) in zip(stored.after(connection, 0), pairs, strict=True)
        ]
        save_comments(connection, IdRange("comments", 0, len(pairs)), 0, rows)
    tt = TechTrends(workspace)
    largest = tt.switches().results[0]
    for name, ask in (
        ("all flows", tt.switches),
        ("the commonest topic", lambda: tt.switches(largest.old)),
        ("its largest flow", lambda: tt.switch_sentences(old=largest.old, new=largest.new)),
    ):
        print(f"{name}, of {MADE_UP_SWITCHES:,} switches: {cpu_seconds(ask):.2f} s")


def _filled(folder: Path, texts: list[str]) -> Workspace:
    workspace = Workspace.open(folder)
    rows = (
        Comment("bench", str(n), 10**9 + n, "0", text, f"u{n}", "0")
        for n, text in enumerate(texts, 1)
    )
    with workspace.db.write() as connection:
        stored.save(connection, rows)
    return workspace


def main(data: Path) -> None:
    texts, topics = comments(data, "comments", held_out=True), load_topics(None)
    figures = accuracy(texts, topics)
    print(", ".join(f"{name} {figure:.3f}" for name, figure in figures.items()))
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        cost(texts, Path(one))
        replies(topics, Path(other))
    if any(figures[name] < floor for name, floor in FLOORS.items()):
        raise SystemExit(f"Below the floors: {FLOORS}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
