"""Finding the article in a parsed page.

trafilatura proposes a text, readability-lxml steps in where that is implausibly short, and the
block model then trims and completes the proposal.
"""

import logging
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy

import trafilatura
from lxml.html import HtmlElement

from techtrends.preprocess.block_features import features
from techtrends.preprocess.block_model import shipped_model
from techtrends.preprocess.blocks import Block, Layout, layout_of
from techtrends.preprocess.markup import fragment_text

# Both libraries log an error for each page they give up on; here that is an ordinary outcome.
for _library in ("trafilatura", "readability"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)

_KEPT_ABOVE = 0.4
_SURELY_AN_ARTICLE = 1000
_LEAST_SHARE_OF_PROSE = 0.1
_PARAGRAPH = 100


def proposal(root: HtmlElement, layout: Layout) -> str:
    text = trafilatura.extract(root, include_comments=False, fast=True) or ""
    paragraphs = (block for block in layout.blocks if len(block.text) > _PARAGRAPH + block.linked)
    prose = sum(len(block.text) for block in paragraphs)
    if text and len(text) >= min(_SURELY_AN_ARTICLE, _LEAST_SHARE_OF_PROSE * prose):
        return text
    from readability.readability import Document, Unparseable

    with suppress(Unparseable):
        return max(text, fragment_text(Document(deepcopy(root)).summary()), key=len)
    return text


def refined(proposed: str, blocks: list[Block], probabilities: Iterable[float]) -> str:
    """Pages repeat paragraphs as pull quotes and for other screen sizes; one copy is kept."""
    lines, seen = [], set()
    for block, probability in zip(blocks, probabilities, strict=True):
        if probability > _KEPT_ABOVE and block.text not in seen:
            lines.append(block.text)
            if len(block.text) > _PARAGRAPH:
                seen.add(block.text)
    text = "\n".join(lines)
    # The model knows articles. Where it finds next to none, the page is of another kind.
    return text if 4 * len(text) > min(len(proposed), 4 * _SURELY_AN_ARTICLE) else proposed


def article_text(root: HtmlElement, title: str) -> str:
    layout = layout_of(root)
    if not layout.blocks:
        return ""
    proposed = proposal(root, layout)
    probabilities = shipped_model().probabilities(features(layout, proposed, title))
    return refined(proposed, layout.blocks, probabilities)
