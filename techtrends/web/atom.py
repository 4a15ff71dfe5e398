"""A list as an Atom feed (RFC 4287)."""

import re
from urllib.parse import quote, urljoin
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from flask import Response, request

from techtrends.times import iso_time
from techtrends.web.feeds import Feed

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


def atom_response(listed: Feed, following: str | None, published: int) -> Response:
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, "id", uuid5(NAMESPACE_URL, request.url).urn)
    _add(feed, "title", f"TechTrends: {listed.subject}")
    _add(feed, "updated", iso_time(published))
    _add(_add(feed, "author"), "name", "TechTrends")
    _add_link(feed, "self", request.url)
    if following:
        _add_link(feed, "next", following)
    for item in listed.entries:
        entry = _add(feed, "entry")
        _add(entry, "id", f"urn:techtrends:{item.name}")
        _add(entry, "title", item.title)
        _add(entry, "published", item.published)
        _add(entry, "updated", item.updated or item.published)
        page, thread = (
            url if url and url.lower().startswith(("http://", "https://")) else None
            for url in (item.link, item.thread)
        )
        _add_link(entry, "alternate", page or thread or urljoin(request.url_root, item.own_page))
        if thread:
            _add_link(entry, "replies", thread, type="text/html")
        if item.author:
            _add(_add(entry, "author"), "name", item.author)
        for category in item.categories:
            _add(entry, "category", term=category)
        _add(entry, "summary", item.summary)
    return Response(tostring(feed, "utf-8", xml_declaration=True), mimetype="application/atom+xml")
