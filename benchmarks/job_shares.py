"""How often the monthly shares of plain words among jobs agree with another study's.

Usage: python -m benchmarks.job_shares DATA_FOLDER PERCENT_CSV

The data folder is built from the hiring threads. The file is the table of keywords of
controlarm/hn-hiring-analysis, with a row for each month and a column for each keyword.
"""

import csv
import sys
from pathlib import Path

import numpy as np

import techtrends

# Each is its column's name. Columns that count a family of words are left out.
WORDS = (
    *("Python", "TypeScript", "JavaScript", "Rust", "Golang", "Java", "PHP", "Scala"),
    *("Docker", "Terraform", "AWS", "Kafka", "Hadoop", "PyTorch", "TensorFlow", "React"),
)


def main(data: Path, table: Path) -> None:
    theirs = {row["month"]: row for row in csv.DictReader(table.read_text("utf-8").splitlines())}
    with techtrends.open(data) as tt:
        charts = [tt.trends(word, in_="jobs", interval="month") for word in WORDS]
    for [series] in (chart.series for chart in charts):
        ours = {f"{point.start:%Y-%m}": point.share for point in series.points if point.total}
        errors = [
            100 * (share or 0) - float(theirs[month][series.query])
            for month, share in ours.items()
            if month in theirs
        ]
        print(
            f"{series.query:12} within a point in {np.mean(np.abs(errors) <= 1):4.0%} of"
            f" {len(errors)} months; mean difference {np.mean(errors):+.2f}"
        )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
