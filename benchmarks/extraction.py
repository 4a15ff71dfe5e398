"""Extraction against trafilatura and readability-lxml alone: F1 of word 4-grams, and CPU time.

    python -m benchmarks.extraction DATA

The block model was trained on these pages, so its F1 here is too kind. For pages it has not seen,
run `python -m training.extraction DATA --folds 4`, though its settings were chosen on those folds.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import readability
import trafilatura

from techtrends.preprocess.extraction import extract
from techtrends.preprocess.language import language_of
from techtrends.preprocess.markup import fragment_text
from training.gold_pages import GoldPage, f1, gold_pages

EXTRACTORS: dict[str, Callable[[GoldPage], str]] = {
    "readability-lxml": lambda page: fragment_text(readability.Document(page.html).summary()),
    "trafilatura": lambda page: trafilatura.extract(page.html, include_comments=False) or "",
    "TechTrends": lambda page: extract(page.html, page.url).text,
}


def main() -> None:
    everything = gold_pages(Path(sys.argv[1]))
    # Loading code and models is paid once by a process, and is left out of the times.
    language_of("Guten Tag")
    for extractor in EXTRACTORS.values():
        extractor(everything[0])
    for kind in ("scrapinghub", "wcxb article"):
        pages = [page for page in everything if page.kind == kind]
        baseline = None
        for name, extractor in EXTRACTORS.items():
            started = time.process_time()
            texts = list(map(extractor, pages))
            seconds = time.process_time() - started
            baseline = baseline or seconds
            score = mean(f1(text, page.text) for text, page in zip(texts, pages, strict=True))
            print(
                f"{kind:14}{name:18}F1 {score:.3f}  {1000 * seconds / len(pages):5.1f} ms a page"
                f"  {seconds / baseline:.2f} of readability-lxml's CPU"
            )


if __name__ == "__main__":
    main()
