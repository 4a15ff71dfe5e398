"""Reads the labelled sets in `sets/`, which were written for this project and are model-labelled.

Each text file explains its columns. A page's article lies between its `article` comments.
"""

import hashlib
import html
import re
from pathlib import Path

SETS = Path(__file__).with_name("sets")
_ARTICLE = re.compile(r"<!--article-->(.*?)<!--/article-->", re.DOTALL)


def rows(name):
    lines = (SETS / f"{name}.txt").read_text("utf-8").splitlines()
    return [[cell.strip() for cell in line.split("|")] for line in lines if line[0] != "#"]


def pages():
    """Each page's name, its HTML without the labels, and the text of its article."""
    for path in sorted(SETS.glob("pages/*.html")):
        marked = path.read_text("utf-8")
        article = re.sub(r"<[^>]+>", " ", " ".join(_ARTICLE.findall(marked)))
        yield path.stem, _ARTICLE.sub(r"\1", marked), html.unescape(article)


def digest(pattern):
    texts = [path.read_text("utf-8") for path in sorted(SETS.glob(pattern))]
    return fingerprint("".join(texts))


def fingerprint(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]
