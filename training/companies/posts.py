"""The posts that shipped models may learn from."""

import gzip
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import orjson

FIRST_EVALUATION_YEAR = "2025"


class Title(NamedTuple):
    text: str
    site: str
    time: str


def titles(data: Path) -> dict[tuple[str, str], Title]:
    """Every title in the folder's `posts/`, by source and id."""
    found = {}
    for path in sorted((data / "posts").glob("*.jsonl.gz")):
        with gzip.open(path) as lines:
            for post in map(orjson.loads, lines):
                site = _site(post.get("url") or "")
                found[post["source"], post["id"]] = Title(post["title"], site, post["time"])
    return found


def training_titles(data: Path) -> dict[tuple[str, str], Title]:
    return {key: title for key, title in titles(data).items() if title.time < FIRST_EVALUATION_YEAR}


def _site(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""
