"""Deciding which of a feed's entries have been seen before.

No one field can be trusted: ids are missing, reused or rewritten, links are shared, titles are
edited and dates are bumped. So an entry is known when enough fields agree with one seen earlier,
and each earlier entry can be claimed only once.
"""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from techtrends.crawler.feeds.entries import FeedEntry
from techtrends.preprocess.urls import canonical_key

# How many entries are remembered after leaving the feed, in case they come back.
_DEPARTED_KEPT = 500
_SCHEME = re.compile(r"^https?://(www\.)?", re.IGNORECASE)


class Trace(NamedTuple):
    """What is remembered of an entry: short hashes of its fields, and its post's id."""

    guid: str | None
    link: str | None
    title: str
    date: int | None
    post_id: str = ""


# Which fields must agree, surest first. Unless link, title and date all do, the first must be
# present and name no other entry of the document. Two absent dates are no evidence.
_RULES = (
    ("guid", "link", "title", "date"),
    ("link", "title", "date"),
    ("guid", "link"),
    ("guid", "title"),
    ("guid", "date"),
    ("link", "title"),
    ("link", "date"),
    ("link", "guid"),
    # Without ids, this is all that is left when a link is spelt anew, by its site or by our rules.
    ("title", "date", "guid"),
)


def _hash(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def _trace(entry: FeedEntry) -> Trace:
    link = None
    if entry.link:
        # Notes of one day often share a page and differ only in the fragment.
        link = _hash(canonical_key(entry.link) or entry.link, entry.link.partition("#")[2])
    guid = _hash(_SCHEME.sub("", entry.guid).rstrip("/")) if entry.guid else None
    return Trace(guid, link, _hash(entry.title), entry.date)


def _match(traces: Sequence[Trace], earlier: Sequence[Trace]) -> dict[int, str]:
    """The post id of each trace that is known, by position."""
    matched: dict[int, str] = {}
    for rule in _RULES:
        fields_of, claimed = attrgetter(*rule), set(matched.values())
        offers = defaultdict(list)
        for trace in reversed(earlier):
            if trace.post_id not in claimed:
                offers[fields_of(trace)].append(trace.post_id)
        uses = Counter(fields_of(trace)[0] for trace in traces)
        for position, trace in enumerate(traces):
            key = fields_of(trace)
            is_weak = key[0] is None or uses[key[0]] > 1 or (rule[1] == "date" and key[1] is None)
            is_sure = not is_weak or {"link", "title", "date"} <= set(rule)
            if position not in matched and offers[key] and is_sure:
                matched[position] = offers[key].pop()
    return matched


def identify(
    entries: Sequence[FeedEntry], earlier: Sequence[Trace], site: str
) -> tuple[dict[str, FeedEntry], list[Trace]]:
    """The distinct entries by post id, and what to pass as `earlier` next time.

    A new id depends on the entry and not on the feed, so a feed that moves, or two feeds that
    carry one article, give one post.
    """
    distinct: dict[Trace, FeedEntry] = {}
    for entry in entries:
        distinct.setdefault(_trace(entry), entry)
    traces = list(distinct)
    matched = _match(traces, earlier)
    taken = {trace.post_id for trace in earlier}
    by_id: dict[str, FeedEntry] = {}
    current = []
    for position, trace in enumerate(traces):
        post_id = matched.get(position)
        if post_id is None:
            post_id = _hash(trace.link, trace.title) if trace.link else _hash(site, trace)
            while post_id in taken:
                post_id = _hash(post_id, trace)
            taken.add(post_id)
        by_id[post_id] = distinct[trace]
        current.append(trace._replace(post_id=post_id))
    departed = [trace for trace in earlier if trace.post_id not in by_id]
    return by_id, current + departed[:_DEPARTED_KEPT]
