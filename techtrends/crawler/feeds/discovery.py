"""The feeds that a web page names, and where sites that name none usually keep theirs."""

import re

from w3lib.encoding import html_to_unicode
from w3lib.html import get_base_url

from techtrends.crawler.http import HttpReply
from techtrends.crawler.refresh import refresh_target
from techtrends.formats import fields
from techtrends.preprocess.markup import parse

_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/feed+json")
# Feeds are named like this too, but so are other things.
_GENERAL_TYPES = ("application/json", "application/rdf+xml", "application/xml", "text/xml")
_NO_FEED = re.compile(r"wp-json|rest_route=|oembed", re.IGNORECASE)
_OF_COMMENTS = re.compile(r"\bcomments?\b", re.IGNORECASE)
_USUAL_PLACES = ("feed", "rss.xml", "atom.xml", "feed.xml", "index.xml", "feed.json")
_MOST_TRIED = 5


def feeds_named_by(reply: HttpReply) -> list[str]:
    """The likeliest first. Feeds of comments count only where the page names no other."""
    _, html = html_to_unicode(reply.headers.get("Content-Type"), reply.body)
    base = get_base_url(html, reply.url)
    ranks: dict[str, tuple[bool, bool]] = {}
    for link in parse(html).iter("link"):
        relations = link.get("rel", "").lower().split()
        kind = link.get("type", "").partition(";")[0].strip().lower()
        address = fields.address(link.get("href"), base)
        if not address or not {"alternate", "feed"}.intersection(relations):
            continue
        if kind in _FEED_TYPES or (kind in _GENERAL_TYPES and not _NO_FEED.search(address)):
            is_comments = bool(_OF_COMMENTS.search(f"{link.get('title')} {link.get('href')}"))
            ranks.setdefault(address, (is_comments, kind in _GENERAL_TYPES))
    ranked = sorted(ranks, key=ranks.__getitem__)
    named = [address for address in ranked if not ranks[address][0]] or ranked
    moved_to = refresh_target(reply, html)
    return named[:_MOST_TRIED] + ([moved_to] if moved_to else [])


def usual_places(reply: HttpReply) -> list[str]:
    folder = reply.url.partition("?")[0].rstrip("/")
    return [f"{folder}/{name}" for name in _USUAL_PLACES]
