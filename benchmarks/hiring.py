"""How well jobs are read, against a model's labels and a person's, and at what cost.

Usage: python -m benchmarks.hiring DATA_FOLDER

It reads `hiring/`, as training/__init__.py describes it, and in `gold/hiring/` the labels of
hacker-job/hacker-job (`model_labels`) and perspectivezoom/curated-hn-hiring (`curated_2013-09`).
The rules were tuned on March and July of other years than 2025.
"""

import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from techtrends.analysis.hiring.gazetteer import gazetteer
from techtrends.analysis.hiring.places import places_in, wider_places
from techtrends.analysis.hiring.reader import read_job
from techtrends.analysis.hiring.records import JobFacts
from techtrends.formats.sites.typed_text import from_html
from techtrends.preprocess.tokens import tokens
from training.data import read_rows

Label = dict[str, Any]
Verdicts = Iterator[tuple[str, bool]]
# A label's least salary below this is an hour's or a month's, or lacks its thousands.
LEAST_YEARLY = 15_000
_EXTRAS = re.compile(r"\(.*?\)|^the |\b(?:inc|llc|ltd|gmbh|corp)\b|\.(?:com|io|ai|co)\b")


def is_same_company(ours: str | None, theirs: str) -> bool:
    """But for case, punctuation, brackets, a legal form and a site's ending."""
    one, other = (re.sub(r"\W", "", _EXTRAS.sub("", name.lower())) for name in (ours or "", theirs))
    return one == other


def has_place(job: JobFacts, written: str) -> Verdicts:
    if named := places_in(written, gazetteer()):
        yield "first place", any(named[0].label in wider_places(own) for own in job.locations)


def against_model(job: JobFacts, label: Label) -> Verdicts:
    if label["company"] not in (None, "", "Not specified", "Unknown"):
        yield "company", is_same_company(job.company, label["company"])
    yield from has_place(job, label["location"] or "")
    if kind := label["remote_type"]:
        yield "remote, hybrid or on site", job.remote == kind
        if kind != "hybrid":
            yield "remote or on site", job.remote == kind
    if least := label["salary_min"]:
        is_same = job.salary is not None and job.salary.min == least
        yield "least salary", is_same
        if least >= LEAST_YEARLY:
            yield "least salary, if yearly", is_same
        if is_same and job.salary and label["salary_currency"]:
            yield "currency", job.salary.currency == label["salary_currency"]
    if job.salary:
        yield "our salary has a label", bool(least or label["salary_max"])
    if job.visa is not None and label["visa"] is not None:
        yield "visa, where both say", job.visa == label["visa"]


def against_person(job: JobFacts, label: Label) -> Verdicts:
    yield "company", is_same_company(job.company, label["company"])
    yield from has_place(job, (label["locations"] or [""])[0])
    yield "remote or not", (job.remote == "remote") == ("Remote" in label["tags"])


def main(data: Path) -> None:
    for year, name, judge in (
        (2025, "model_labels", against_model),
        (2013, "curated_2013-09", against_person),
    ):
        labels = {row["id"]: row for row in read_rows(data / f"gold/hiring/{name}.jsonl.gz")}
        rows = read_rows(data / f"hiring/hiring_{year}.jsonl.gz")
        texts = {
            row["id"]: from_html(row["text"])
            for row in rows
            if row["id"] in labels and "text" in row
        }
        print(f"\n{name}, {year}")
        read_job("Acme, in Berlin")
        started = time.process_time()
        jobs = {key: read_job(text) for key, text in texts.items()}
        middle = time.process_time()
        for text in texts.values():
            tokens(text)
        ratio = (middle - started) / (time.process_time() - middle)
        print(f"{(middle - started) / len(jobs) * 1e6:.0f} µs each, {ratio:.1f} times tokenizing")
        verdicts = defaultdict(list)
        for key, job in jobs.items():
            for measure, agrees in judge(job, labels[key]):
                verdicts[measure].append(agrees)
        for measure, found in sorted(verdicts.items()):
            print(f"{measure:28}{mean(found):6.3f} of {len(found)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
