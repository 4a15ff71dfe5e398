"""What an RSS, Atom or JSON Feed document says: its entries, and how often to ask for it."""

import io
import json
import logging
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import feedparser

from techtrends.crawler.feeds.dates import is_placeholder, parse_date
from techtrends.crawler.feeds.hints import hints_in
from techtrends.crawler.feeds.schedule import Hints
from techtrends.crawler.http import HttpReply, host_of
from techtrends.formats import fields

log = logging.getLogger(__name__)

_HEADLINE_LENGTH = 100
_CHARACTER_REFERENCE = re.compile(rb"&#(?:[xX]([0-9a-fA-F]{4,})|(\d{5,}));?")
# feedparser would let it replace the entry's description; under another name it keeps both.
_MEDIA_DESCRIPTION = re.compile(rb"(</?media:)description\b")


class FeedEntry(NamedTuple):
    guid: str | None
    link: str | None
    title: str
    # As the feed states it, so it may lie in the future.
    date: int | None
    body: str | None = None
    author: str | None = None
    discussion: str | None = None
    has_unreadable_date: bool = False


class FeedDocument(NamedTuple):
    entries: list[FeedEntry]
    hints: Hints


def parse_document(reply: HttpReply) -> FeedDocument | None:
    """None where the reply is not a feed at all."""
    try:
        document = json.loads(reply.body, strict=False)
    except (ValueError, RecursionError):
        return _parse_xml(reply)
    if not isinstance(document, dict) or not isinstance(document.get("items"), list):
        return None
    return FeedDocument(
        _readable(_from_json, fields.records(document["items"]), reply.url), Hints()
    )


def _parse_xml(reply: HttpReply) -> FeedDocument | None:
    body = _CHARACTER_REFERENCE.sub(_unless_impossible, reply.body)
    # Given bytes rather than a stream, feedparser would try them as a file name.
    parsed = feedparser.parse(
        io.BytesIO(_MEDIA_DESCRIPTION.sub(rb"\1about", body)),
        response_headers={"content-type": reply.headers.get("Content-Type", "")},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not parsed.get("version"):
        return None
    entries = _readable(partial(_from_xml, body), parsed.entries, reply.url)
    return FeedDocument(entries, hints_in(parsed.feed, body))


def _unless_impossible(reference: re.Match[bytes]) -> bytes:
    """One reference to a character that cannot exist makes feedparser give up the whole feed."""
    code = int(reference[1], 16) if reference[1] else int(reference[2][:20])
    return b"&#xFFFD;" if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else reference[0]


def _readable(
    read: Callable[[Any, str], FeedEntry], items: Iterable[Any], base: str
) -> list[FeedEntry]:
    entries = []
    for item in items:
        try:
            entries.append(read(item, base))
        except Exception as error:
            # Whatever one odd entry does to a parser, the others are still read.
            log.warning("An entry at %s is unreadable (%s).", host_of(base), type(error).__name__)
    return [entry for entry in entries if entry.title]


def _from_xml(document: bytes, item: Any, base: str) -> FeedEntry:
    body, link = _xml_body(item), _xml_link(document, item, base)
    # Indexing the entry itself would alias the dates, with a warning.
    stated = dict(item)
    date, is_unreadable = _date(*map(stated.get, ("published", "updated", "created")))
    return FeedEntry(
        guid=fields.line(item.get("id")),
        link=link,
        title=_xml_title(item) or _headline(body) or link or "",
        date=date,
        body=body,
        author=fields.line(item.get("author")),
        discussion=fields.address(item.get("comments"), base),
        has_unreadable_date=is_unreadable,
    )


def _xml_link(document: bytes, item: Any, base: str) -> str | None:
    """feedparser offers an id in place of a link, and even completes it by `xml:base`."""
    offered = item.get("link", "")
    links = [one.get("href") for one in item.get("links", ()) if one["rel"] == "alternate"]
    if any(links):
        return fields.address(offered if offered in links else next(filter(None, links)), base)
    is_as_written = b"xml:base" not in document or offered.partition("&")[0].encode() in document
    return fields.address(offered) if is_as_written else None


def _xml_body(item: Any) -> str | None:
    texts = [_text_of(part) for part in (*item.get("content", ()), item.get("summary_detail", {}))]
    # What is said of a video or a recording is the entry's text; a picture's caption is not.
    media = item.get("media_content", ())
    is_caption = media and not any(map(_is_played, media))
    if not (is_caption and any(texts)):
        texts.append(fields.html_text(item.get("media_about")))
    return _fullest(*texts)


def _is_played(medium: dict[str, str]) -> bool:
    return (medium.get("medium") or medium.get("type", "")).startswith(("video", "audio", "applic"))


def _text_of(part: dict[str, str]) -> str | None:
    kind = part.get("type", "")
    if "html" in kind:
        return fields.html_text(part.get("value"))
    return fields.text(part.get("value")) if kind.startswith("text") else None


def _xml_title(item: Any) -> str | None:
    title = fields.line(item.get("title")) or ""
    is_markup = item.get("title_detail", {}).get("type", "text/plain") != "text/plain"
    # Without a closing tag, "<head>" is what the title is about, whatever type it claims.
    if is_markup and "</" in title:
        return fields.line(fields.html_text(title))
    return fields.escaped_line(title) if is_markup else title


def _from_json(item: dict[str, Any], base: str) -> FeedEntry:
    body = _fullest(
        fields.text(item.get("content_text")),
        fields.html_text(item.get("content_html")),
        fields.text(item.get("summary")),
    )
    link = fields.address(item.get("url"), base) or fields.address(item.get("external_url"), base)
    listed = item.get("authors")
    authors = fields.records(listed if isinstance(listed, list) else [item.get("author")])
    date, is_unreadable = _date(item.get("date_published"), item.get("date_modified"))
    return FeedEntry(
        guid=None if item.get("id") is None else fields.line(str(item["id"])),
        link=link,
        title=fields.line(item.get("title")) or _headline(body) or link or "",
        date=date,
        body=body,
        author=fields.line(authors[0].get("name")) if authors else None,
        has_unreadable_date=is_unreadable,
    )


def _date(*spellings: Any) -> tuple[int | None, bool]:
    """The first date that can be read, and whether there were only ones that cannot."""
    date = next(filter(None, map(parse_date, spellings)), None)
    return date, date is None and not all(map(is_placeholder, spellings))


def _fullest(*texts: str | None) -> str | None:
    return max(texts, key=lambda text: len(text or ""))


def _headline(body: str | None) -> str:
    """Short notes have no title, so their first words stand in."""
    words = fields.line(body) or ""
    if len(words) <= _HEADLINE_LENGTH:
        return words
    return words[:_HEADLINE_LENGTH].rsplit(" ", 1)[0] + "…"
