"""Search results as an Atom feed (RFC 4287)."""

import re
from urllib.parse import quote, urljoin
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from flask import Response, request

from techtrends.answers.results import Result
from techtrends.answers.search import SearchReply
from techtrends.times import iso_time

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    child = SubElement(parent, tag, {k: _NOT_XML.sub("", v) for k, v in attributes.items()})
    child.text = text and _NOT_XML.sub(" ", text)
    return child


def _entry_id(result: Result, by_story: bool) -> str:
    if by_story and result.story:
        return f"urn:techtrends:story:{result.story}"
    return f"urn:techtrends:post:{quote(result.source, '')}:{quote(result.source_id, '')}"


def atom_response(title: str, reply: SearchReply, by_story: bool, published: int) -> Response:
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, "id", uuid5(NAMESPACE_URL, request.url).urn)
    _add(feed, "title", f"TechTrends: {title}")
    _add(feed, "updated", iso_time(published))
    _add(_add(feed, "author"), "name", "TechTrends")
    _add(feed, "link", rel="self", href=request.url)
    if reply.next:
        _add(feed, "link", rel="next", href=reply.next)
    for result in reply.results:
        entry = _add(feed, "entry")
        _add(entry, "id", _entry_id(result, by_story))
        _add(entry, "title", result.title)
        _add(entry, "published", result.time)
        _add(entry, "updated", result.time)
        page, thread = (
            url if url and url.lower().startswith(("http://", "https://")) else None
            for url in (result.url, result.discussion)
        )
        own_page = urljoin(request.url_root, f"explore/post/{result.id}")
        _add(entry, "link", rel="alternate", href=page or thread or own_page)
        if thread:
            _add(entry, "link", rel="replies", type="text/html", href=thread)
        if result.author:
            _add(_add(entry, "author"), "name", result.author)
        _add(entry, "category", term=result.source)
        _add(entry, "summary", result.snippet)
    return Response(tostring(feed, "utf-8", xml_declaration=True), mimetype="application/atom+xml")
