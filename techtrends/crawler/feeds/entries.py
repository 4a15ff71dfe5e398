"""The entries of an RSS, Atom or JSON Feed document, and the feeds that a web page names."""

import calendar
import io
import json
import re
import warnings
from datetime import UTC, datetime
from typing import Any, NamedTuple

import feedparser
from bs4 import BeautifulSoup, UnusualUsageWarning
from dateutil import parser as date_parser

from techtrends.crawler import fields
from techtrends.crawler.http import Reply

_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/feed+json")
_HEADLINE_LENGTH = 100
_HOURS_BY_ZONE = {
    **{"UT": 0, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8},
    **{"PDT": -7, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "JST": 9},
    **{"KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13},
}
_ZONES = {zone: hours * 3600 for zone, hours in _HOURS_BY_ZONE.items()}
# A weekday may be wrong or in any language, and dateutil reads "GMT+0200" with the sign reversed.
_DATE_NOISE = re.compile(r"^[^\W\d]+\.?,|(?:GMT|UTC)(?= ?[+-]\d)")
# Some site generators write this for "no date", and dateutil would make it 2001.
_YEAR_ONE = re.compile(r"(^| )0001\b")
# Without a year, a date falls before any that is accepted.
_NO_DATE = datetime(1971, 1, 1, tzinfo=UTC)

warnings.filterwarnings("ignore", category=date_parser.UnknownTimezoneWarning)
warnings.filterwarnings("ignore", category=UnusualUsageWarning)


class Entry(NamedTuple):
    guid: str | None
    link: str | None
    title: str
    # As the feed states it, so it may lie in the future.
    date: int | None
    body: str | None = None
    author: str | None = None
    discussion: str | None = None


def parse_date(value: Any) -> int | None:
    """feedparser's own reading takes "2020/1/10" for December."""
    spelling = _DATE_NOISE.sub("", fields.text(value, 100) or "")
    if _YEAR_ONE.search(spelling):
        return None
    try:
        parsed = date_parser.parse(spelling, default=_NO_DATE, tzinfos=_ZONES)
        return calendar.timegm(parsed.utctimetuple()) if parsed.year > _NO_DATE.year else None
    except (ValueError, ArithmeticError):
        return None


def parse_feed(reply: Reply) -> list[Entry] | None:
    """None where the reply is not a feed at all."""
    try:
        document = json.loads(reply.body)
    except (ValueError, RecursionError):
        return _parse_xml(reply)
    if not isinstance(document, dict) or not isinstance(document.get("items"), list):
        return None
    entries = (_from_json(item, reply.url) for item in fields.records(document["items"]))
    return [entry for entry in entries if entry.title]


def feeds_named_by(reply: Reply) -> list[str]:
    """In the page's order, which puts the main feed before those of comments."""
    links = BeautifulSoup(reply.body, "lxml").find_all("link", href=True, type=True)
    found = (
        fields.address(link["href"], reply.url)
        for link in links
        if "alternate" in str(link.get("rel")).lower() and str(link["type"]).lower() in _FEED_TYPES
    )
    return list(filter(None, found))


def _parse_xml(reply: Reply) -> list[Entry] | None:
    # Given bytes rather than a stream, feedparser would try them as a file name.
    parsed = feedparser.parse(
        io.BytesIO(reply.body),
        response_headers={"content-type": reply.headers.get("Content-Type", "")},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not parsed.get("version"):
        return None
    entries = (_from_xml(item, reply.url) for item in parsed.entries)
    return [entry for entry in entries if entry.title]


def _from_xml(item: Any, base: str) -> Entry:
    content = (item.get("content") or [item.get("summary_detail") or {}])[0]
    is_plain = content.get("type") == "text/plain"
    body = (fields.text if is_plain else fields.html_text)(content.get("value"))
    # feedparser offers an id as the link where there is none; only a whole address is one.
    link = fields.address(item.get("link"), base if item.get("links") else "")
    # Indexing the entry itself would alias the two dates, with a warning.
    stated = dict(item)
    return Entry(
        guid=fields.line(item.get("id")),
        link=link,
        title=_xml_title(item) or _headline(body) or link or "",
        date=parse_date(stated.get("published")) or parse_date(stated.get("updated")),
        body=body,
        author=fields.line(item.get("author")),
        discussion=fields.address(item.get("comments"), base),
    )


def _xml_title(item: Any) -> str | None:
    title = fields.line(item.get("title")) or ""
    is_markup = item.get("title_detail", {}).get("type", "text/plain") != "text/plain"
    # Without a closing tag, "<head>" is what the title is about, whatever type it claims.
    if is_markup and "</" in title:
        return fields.line(fields.html_text(title))
    return fields.escaped_line(title) if is_markup else title


def _from_json(item: dict[str, Any], base: str) -> Entry:
    body = (
        fields.text(item.get("content_text"))
        or fields.html_text(item.get("content_html"))
        or fields.text(item.get("summary"))
    )
    link = fields.address(item.get("url") or item.get("external_url"), base)
    listed = item.get("authors")
    authors = fields.records(listed if isinstance(listed, list) else [item.get("author")])
    return Entry(
        guid=None if item.get("id") is None else fields.line(str(item["id"])),
        link=link,
        title=fields.line(item.get("title")) or _headline(body) or link or "",
        date=parse_date(item.get("date_published")) or parse_date(item.get("date_modified")),
        body=body,
        author=fields.line(authors[0].get("name")) if authors else None,
    )


def _headline(body: str | None) -> str:
    """Short notes have no title, so their first words stand in."""
    words = fields.line(body) or ""
    if len(words) <= _HEADLINE_LENGTH:
        return words
    return words[:_HEADLINE_LENGTH].rsplit(" ", 1)[0] + "…"
