"""What the block model sees of each block: its wording, its surroundings, and a first opinion.

The first opinion is the text that a general extractor found on the same page.
"""

import re
from collections import Counter
from functools import lru_cache

import numpy as np

from techtrends.preprocess.blocks import Layout

# Kinds of container, by tag and by the words in class names. The first thirteen are asides.
_ROLES = [
    re.compile(pattern)
    for pattern in (
        r"<nav>|nav|menu|breadcrumb|pagina|\btoc\b|table-of-contents|<button>",
        r"<footer>|footer|copyright|disclaim|disclosure|legal",
        r"<header>|header|hero|masthead",
        r"<aside>|sidebar|widget|\brail\b|complementary",
        r"comment(?!ary)|disqus|respond|reply",
        r"related|recommend|more|popular|trending|teaser|card|next|prev|latest|recent",
        r"<form>|newsletter|subscri|sign-?up|\bcta\b|promo|banner|\bads?\b|advert|sponsor",
        r"share|social|follow|\btags?\b",
        r"author|byline|\bbio\b|meta|date",
        r"<figure>|<figcaption>|caption|credit|gallery|slide|video|image|photo",
        r"cookie|consent|modal|popup|dialog|tooltip|<noscript>",
        r"hidden|\bhide\b|sr-only|screen-reader|print",
        r"<unseen>",
        r"<article>|<main>",
        r"(?:article|entry|post|story|blog|rich)[-_]*(?:body|content|text)|prose|markdown",
        r"<table>",
        r"<blockquote>|tweet",
        r"<ul>|<ol>|<dl>",
        r"faq|accordion|<details>",
    )
]
_ASIDE_ROLES = 13
_TAG_GROUPS = (("p",), ("h1",), ("h2", "h3", "h4", "h5", "h6"), ("li", "dd", "dt"), ("pre",))
_TAG_GROUP = {tag: number for number, group in enumerate(_TAG_GROUPS) for tag in group}
_POINTS_ELSEWHERE = re.compile(
    r"\W*(?:read (?:more|also|next)|see (?:more|also)|related|also (?:read|on)|more from|click here"
    r"|you (?:may|might) (?:also )?like|learn more|check out|don.t miss|recommended|watch)\b"
)
_ENDS_ARTICLE = re.compile(
    r"about the author|(?:written|reviewed|posted) by|share th|leave a |\d* ?comments?$|tags?\b"
    r"|related|more from|recent posts|you (?:may|might) (?:also )?like"
)
_HOUSEKEEPING = re.compile(
    r"subscri|sign up|newsletter|cookie|rights reserved|©|copyright|privacy policy|affiliate"
    r"|advertis|follow (?:us|him|her)|getty|credit:|photo:|min read|updated|published|contact us"
)
_SENTENCE_ENDS = tuple('.!?…"”’)。！？')
CUT_SHORT = ("...", "…", "…]", "...]")
_PROBE = 30
_LONGEST_SEARCHED = 100_000
_ANCESTOR_LEVELS = 3


def _ratio(part: np.ndarray, whole: np.ndarray | float) -> np.ndarray:
    return part / np.maximum(whole, 1)


def _running(values: np.ndarray) -> np.ndarray:
    return np.concatenate((np.zeros((1, *values.shape[1:])), np.cumsum(values, axis=0)))


@lru_cache(maxsize=20_000)
def _roles_of_name(name: str) -> tuple[int, ...]:
    name = name.lower().replace("_", "-")
    return tuple(number for number, role in enumerate(_ROLES) if role.search(name))


def _chosen(texts: list[str], opinion: str) -> np.ndarray:
    """Which blocks the first opinion holds, whatever it did to spaces, bullets and table rules."""
    lines = [
        "".join(line.split()).replace("|", "").replace("-", "") for line in opinion.split("\n")
    ]
    starts = {line[:_PROBE] for line in lines}
    joined = "".join(lines)[:_LONGEST_SEARCHED]
    probes = (
        "".join(text[: 4 * _PROBE].split()).replace("|", "").replace("-", "")[:_PROBE]
        for text in texts
    )
    return np.array(
        [probe in starts or (len(probe) == _PROBE and probe in joined) for probe in probes], float
    )


def _wording(layout: Layout, title: str) -> np.ndarray:
    repeats = Counter(block.text[:60] for block in layout.blocks)
    seen: set[str] = set()
    title = title.lower()
    rows = []
    for block in layout.blocks:
        text = block.text
        size, start = len(text), text[:200].lower()
        rows.append(
            (
                size,
                min(block.linked / size, 1),
                text.endswith(_SENTENCE_ENDS),
                _TAG_GROUP.get(layout.containers[block.container].tag, -1),
                size > 15 and start[:40] in title,
                _POINTS_ELSEWHERE.match(start) is not None,
                size < 60 and _ENDS_ARTICLE.match(start) is not None,
                size > 25 and _HOUSEKEEPING.search(start) is not None,
                block.emphasised / size,
                block.strong / size,
                block.follows_image,
                text.isupper(),
                text.endswith(":"),
                repeats[text[:60]],
                text[:60] in seen,
                text.endswith(CUT_SHORT),
            )
        )
        seen.add(text[:60])
    return np.array(rows, float)


def _roles(layout: Layout, prose: np.ndarray) -> np.ndarray:
    """For each role, the share of the page's prose in the nearest container that has it.

    The share tells a sidebar from a wrapper named "has-sidebar" around everything.
    """
    shares = np.full((len(_ROLES), len(prose)), 2.0)
    before = _ratio(_running(prose), prose.sum()).tolist()
    for box in layout.containers:
        if box.end > box.start:
            names = (f"<{box.tag}>", *box.names.split())
            for role in {role for name in names for role in _roles_of_name(name)}:
                shares[role, box.start : box.end] = before[box.end] - before[box.start]
    aside = shares[:_ASIDE_ROLES]
    return np.column_stack((shares.T, aside.min(axis=0), (aside < 0.3).sum(axis=0)))


def _summaries(sums: np.ndarray, totals: np.ndarray) -> list[np.ndarray]:
    """Of groups of blocks, given their sums of (size, chosen, prose, linked, count)."""
    size, chosen, prose, linked, count = sums.T
    return [
        _ratio(chosen, size),
        _ratio(chosen, totals[1]),
        _ratio(prose, totals[2]),
        _ratio(linked, size),
        _ratio(size, count),
    ]


def _surroundings(layout: Layout, amounts: np.ndarray) -> list[np.ndarray]:
    boxes = layout.containers
    running, totals = _running(amounts), amounts.sum(axis=0)
    start, end = np.array([(box.start, box.end) for box in boxes]).T
    inside = running[end] - running[start]

    # Wrappers that add no text are passed over, and look-alike paths share a style number.
    wider, depth, style = [0], [0], [0]
    styles: dict[tuple[int, str, str], int] = {}
    for box in boxes[1:]:
        parent = boxes[box.parent]
        same = (parent.start, parent.end) == (box.start, box.end)
        wider.append(wider[box.parent] if same else box.parent)
        depth.append(depth[box.parent] + 1)
        look = (style[box.parent], box.tag, box.names.partition(" ")[0])
        style.append(styles.setdefault(look, len(styles) + 1))
    own = np.array([block.container for block in layout.blocks])
    wider_of, style_of, depth_of = np.array(wider), np.array(style), np.array(depth)

    columns = []
    level = np.where(end[own] - start[own] > 1, own, wider_of[own])
    for _ in range(_ANCESTOR_LEVELS):
        columns += _summaries(inside[level], totals)
        level = wider_of[level]
    parent_of = np.array([box.parent for box in boxes])
    for groups in (style_of[own], style_of[parent_of[own]]):
        sums = np.column_stack([np.bincount(groups, column) for column in amounts.T])
        columns += _summaries(sums[groups], totals)

    siblings = np.bincount(wider_of[own], amounts[:, 2])
    columns.append(_ratio(siblings[wider_of[own]], siblings.max()))

    # The cores are the innermost containers with most of the chosen text, and of the prose.
    position = np.arange(len(own))
    for kind in (1, 2):
        core = np.flatnonzero(inside[:, kind] >= 0.6 * totals[kind])[-1]
        columns.append(np.where(position < start[core], -1, position >= end[core]))
        columns.append(depth_of[own] - depth[core])
    columns.append(depth_of[own] - depth_of[own][np.argmax(amounts[:, 1])])
    return columns


def _sequence(
    layout: Layout, wording: np.ndarray, amounts: np.ndarray, chosen: np.ndarray
) -> list[np.ndarray]:
    count = len(chosen)
    position = np.arange(count)
    running, totals = _running(amounts), amounts.sum(axis=0)
    chosen_before, prose_before = running[:-1, 1], running[:-1, 2]
    columns = [
        _ratio(chosen_before, totals[1]),
        _ratio(totals[1] - running[1:, 1], totals[1]),
        _ratio(prose_before, totals[2]),
        _ratio(wording[:, 0], totals[1]),
    ]
    for offset in (-1, 1):
        neighbour = np.clip(position + offset, 0, count - 1)
        columns += [chosen[neighbour], *wording[neighbour, :4].T]
    for first, last in ((-5, 0), (1, 6)):
        window = running[np.clip(position + last, 0, count)]
        window = window - running[np.clip(position + first, 0, count)]
        columns += [_ratio(window[:, kind], window[:, 0]) for kind in (1, 2, 3)]

    is_headline = (wording[:, 3] == _TAG_GROUP["h1"]) * 2 + wording[:, 4]
    headline = np.argmax(is_headline)
    columns.append(np.clip(position - headline, -3, 30))
    columns.append(_ratio(prose_before - prose_before[headline], totals[1]))
    # Teasers and comments sit in other branches of the page than the headline does.
    start, end = np.array([(box.start, box.end) for box in layout.containers]).T
    around = np.flatnonzero((start <= headline) & (headline < end))
    shared = np.zeros(count)
    for box in around:
        shared[start[box] : end[box]] = running[end[box], 2] - running[start[box], 2]
    columns.append(_ratio(shared, totals[2]))
    enough = max(200, 0.1 * totals[2])
    columns.append(_ratio(shared, np.min(shared[shared >= enough], initial=totals[2])))
    closings = np.flatnonzero(wording[:, 6] * (chosen_before > 0.5 * totals[1]))
    columns.append(np.clip(position - (closings[0] if len(closings) else count + 9), -9, 30))
    return columns


def features(layout: Layout, opinion: str, title: str) -> np.ndarray:
    """One row for each block. A change here needs the model to be trained again."""
    chosen = _chosen([block.text for block in layout.blocks], opinion)
    wording = _wording(layout, title)
    size, link_share, ends_sentence = wording[:, :3].T
    prose = size * (1 - link_share) * np.where(ends_sentence * (size > 50) + (size > 150), 1, 0.1)
    amounts = np.column_stack((size, size * chosen, prose, size * link_share, np.ones_like(size)))
    columns = [
        chosen,
        wording,
        _roles(layout, prose),
        *_surroundings(layout, amounts),
        *_sequence(layout, wording, amounts, chosen),
    ]
    return np.column_stack(columns).astype(np.float32)
