"""Precision and recall of `topic:` and `company:` in comments, and the cost of reading one.

Usage: python -m benchmarks.prose DATA_FOLDER

It reads `comments/` and `hiring/`, as training/__init__.py describes them. Each group's sample is
of the comments that have its word outside a link, and no plainer name (golang, AWS) as well. They
were drawn from three strata: those tagged, those passed over with a capital, and the other ones.
The group `companies` is of tagged comments alone, so it has no recall.
"""

import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from techtrends.analysis.comments.reader import CommentReader
from techtrends.analysis.companies.base import shipped_companies
from techtrends.analysis.companies.linker import Linker
from techtrends.analysis.topics.tagger import load_topics
from techtrends.preprocess.tokens import tokens
from training.data import comments, read_labels

LABELS = Path(__file__).with_name("prose_labels.tsv")


def is_tagged(reader: CommentReader, text: str, tag: str) -> bool:
    field, _, value = tag.partition(":")
    reading = reader.read(text)
    return value in (reading.topics if field == "topic" else reading.companies)


def report(reader: CommentReader, texts: dict[str, str], rows: list[dict[str, str]]) -> None:
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        tagged, meant = is_tagged(reader, texts[row["id"]], row["tag"]), row["meant"] == "1"
        weight = round(100 * float(row["weight"]))
        groups[row["group"]].update(
            rows=1,
            every=weight,
            tagged=weight * tagged,
            meant=weight * meant,
            both=weight * (tagged and meant),
        )
    print(f"{'':16}{'labels':>7}{'precision':>11}{'recall':>8}{'bare word':>11}")
    for name, count in groups.items():
        line = f"{name:16}{count['rows']:7}{count['both'] / count['tagged']:11.3f}"
        if name != "companies":
            line += f"{count['both'] / count['meant']:8.3f}{count['meant'] / count['every']:11.3f}"
        print(line)


def main(data: Path) -> None:
    labels = read_labels(LABELS)
    for folder in ("comments", "hiring"):
        texts = comments(data, folder, held_out=True)
        # As in the product, no companies are sought in a job's text.
        companies = shipped_companies() if folder == "comments" else []
        reader = CommentReader(load_topics(None), Linker(companies))
        print(f"\n{folder}")
        for name, work in (("reading", reader.read), ("tokenizing alone", tokens)):
            started = time.process_time()
            for text in texts.values():
                work(text)
            print(f"{name}: {(time.process_time() - started) / len(texts) * 1e6:.1f} µs each")
        report(reader, texts, [row for row in labels if row["folder"] == folder])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
