"""Search results as an Atom feed (RFC 4287)."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote, urljoin
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from flask import Response, request

from techtrends.answers.comment_results import CommentResult
from techtrends.answers.listing import Listing
from techtrends.answers.results import Result
from techtrends.times import iso_time

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SITE = re.compile(r"https?://(?:\[[0-9a-f:.]+\])?", re.IGNORECASE)
_NOT_IRI = re.compile(r"%(?![0-9A-Fa-f]{2})|[^\w%.~:/?@!$&'()*+,;=-]")


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    child = SubElement(parent, tag, {k: _NOT_XML.sub("", v) for k, v in attributes.items()})
    child.text = text and _NOT_XML.sub(" ", text)
    return child


def _add_link(parent: Element, rel: str, address: str, **attributes: str) -> None:
    _add(parent, "link", rel=rel, href=_as_iri(address), **attributes)


def _as_iri(address: str) -> str:
    """Escapes what RFC 3987 does not allow where it stands, and leaves the rest as it is."""
    site = _SITE.match(address)
    start = site.end() if site else 0
    return address[:start] + "#".join(
        _NOT_IRI.sub(lambda found: quote(found[0], errors="replace"), part)
        for part in address[start:].split("#", 1)
    )


def _entry_id(result: Result | CommentResult, group: str | None) -> str:
    """A reader shows each id once, so that of a group is the group's."""
    if group == "story" and result.kind == "post" and result.story:
        return f"urn:techtrends:story:{result.story}"
    if group == "thread" and result.kind == "comment":
        return f"urn:techtrends:thread:{quote(result.thread, ':')}"
    return f"urn:techtrends:{result.kind}:{quote(result.source, '')}:{quote(result.source_id, '')}"


def _heading(result: Result | CommentResult) -> tuple[str, str | None, int | None]:
    """An entry's title, the page that it links to, and the id of its post."""
    if result.kind == "post":
        return result.title, result.url, result.id
    return result.heading, None, result.post


def atom_response(
    asked: Listing[Any],
    results: Sequence[Result | CommentResult],
    following: str | None,
    published: int,
) -> Response:
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, "id", uuid5(NAMESPACE_URL, request.url).urn)
    _add(feed, "title", f"TechTrends: {asked.subject}")
    _add(feed, "updated", iso_time(published))
    _add(_add(feed, "author"), "name", "TechTrends")
    _add_link(feed, "self", request.url)
    if following:
        _add_link(feed, "next", following)
    for result in results:
        entry = _add(feed, "entry")
        _add(entry, "id", _entry_id(result, asked.group))
        title, link, post = _heading(result)
        _add(entry, "title", title)
        _add(entry, "published", result.time)
        _add(entry, "updated", result.time)
        page, thread = (
            url if url and url.lower().startswith(("http://", "https://")) else None
            for url in (link, result.discussion)
        )
        own_page = urljoin(request.url_root, f"explore/post/{post}" if post else "explore")
        _add_link(entry, "alternate", page or thread or own_page)
        if thread:
            _add_link(entry, "replies", thread, type="text/html")
        if result.author:
            _add(_add(entry, "author"), "name", result.author)
        _add(entry, "category", term=result.source)
        _add(entry, "summary", result.snippet)
    return Response(tostring(feed, "utf-8", xml_declaration=True), mimetype="application/atom+xml")
