"""Finding the article in a parsed page.

trafilatura proposes a text, readability-lxml steps in where that is implausibly short, and the
block model then trims and completes the proposal.
"""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate

import numpy as np
import trafilatura
from lxml import etree
from lxml.html import HtmlElement

from techtrends.preprocess.block_features import CUT_SHORT, features
from techtrends.preprocess.block_model import shipped_model
from techtrends.preprocess.blocks import Layout, layout_of
from techtrends.preprocess.markup import fragment_text

# Both libraries log an error for each page they give up on; here that is an ordinary outcome.
for _library in ("trafilatura", "readability"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)

_KEPT_ABOVE = 0.42
_SURELY_AN_ARTICLE = 1000
_LEAST_SHARE_OF_PROSE = 0.1
_PARAGRAPH = 100
_MENU_ITEMS = 5


def _empty_menus(layout: Layout) -> None:
    """Menus hold most of a page's elements, and the extractors' time goes by the element."""
    unlinked = [0, *accumulate(len(block.text) - block.linked > 3 for block in layout.blocks)]
    emptied_up_to = 0
    for box in layout.containers[1:]:
        is_menu = box.end - box.start >= _MENU_ITEMS and unlinked[box.start] == unlinked[box.end]
        if is_menu and box.start >= emptied_up_to:
            box.element.clear(keep_tail=True)
            emptied_up_to = box.end


def proposal(root: HtmlElement, layout: Layout) -> str:
    """Uses up the tree."""
    _empty_menus(layout)
    etree.strip_elements(root, "meta", "link", with_tail=False)
    text = trafilatura.extract(root, include_comments=False, fast=True) or ""
    paragraphs = (block for block in layout.blocks if len(block.text) > _PARAGRAPH + block.linked)
    prose = sum(len(block.text) for block in paragraphs)
    if text and len(text) >= min(_SURELY_AN_ARTICLE, _LEAST_SHARE_OF_PROSE * prose):
        return text
    from readability.readability import Document, Unparseable

    with suppress(Unparseable):
        return max(text, fragment_text(Document(root).summary()), key=len)
    return text


def _without_repeats(lines: Iterable[str]) -> Iterator[str]:
    """Pages repeat paragraphs for other screen sizes, and whole articles for search engines."""
    seen: set[str] = set()
    for line in lines:
        if len(line) > _PARAGRAPH and "\n" not in line:
            ends = (
                {line[:_PARAGRAPH], line[-_PARAGRAPH:]} if len(line) > _SURELY_AN_ARTICLE else set()
            )
            if line in seen or ends & seen:
                continue
            seen |= {line, line[:_PARAGRAPH], line[-_PARAGRAPH:]}
        yield line


def _is_teaser(text: str, proposed: str) -> bool:
    return text.endswith(CUT_SHORT) and len(text) > _PARAGRAPH and text[-40:] not in proposed


def _body_paragraphs(proposed: str, layout: Layout) -> set[int]:
    """Plain paragraphs of the proposal, side by side with most of it. No model may drop these."""
    lines = set(proposed.split("\n"))
    by_parent: dict[int, list[int]] = defaultdict(list)
    for number, block in enumerate(layout.blocks):
        box = layout.containers[block.container]
        is_plain = not (box.names or block.linked or block.emphasised or block.strong)
        if box.tag == "p" and is_plain and block.text in lines:
            by_parent[box.parent].append(number)
    for numbers in by_parent.values():
        if 2 * sum(len(layout.blocks[number].text) for number in numbers) > len(proposed):
            return set(numbers)
    return set()


def refined(proposed: str, layout: Layout, probabilities: np.ndarray) -> str:
    certain = _body_paragraphs(proposed, layout)
    kept = (
        block.text
        for number, block in enumerate(layout.blocks)
        if number in certain
        or (probabilities[number] > _KEPT_ABOVE and not _is_teaser(block.text, proposed))
    )
    text = "\n".join(_without_repeats(kept))
    # The model knows articles. Where it finds next to none, the page is of another kind.
    if 4 * len(text) > min(len(proposed), 4 * _SURELY_AN_ARTICLE):
        return text
    return "\n".join(line.strip("| ") for line in proposed.split("\n"))


def article_text(root: HtmlElement, title: str) -> str:
    layout = layout_of(root)
    if not layout.blocks:
        return ""
    proposed = proposal(root, layout)
    probabilities = shipped_model().probabilities(features(layout, proposed, title))
    return refined(proposed, layout, probabilities)
